"""Reading the journal back: `log`, `search` and `luck`."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field

from oracle.api.result import Result
from oracle.api.session import Session, SessionCommand
from oracle.core.audience import TABLE
from oracle.core.model import Text
from oracle.core.text import Phrase
from oracle.engine.command import Arg, Flag, Usage
from oracle.engine.events import Event
from oracle.journal import luck, search
from oracle.journal.records import Passage
from oracle.journal.store import Journal

_Count = Annotated[
    int | None,
    Field(ge=1, le=1_000_000),
    Flag("Show at most this many turns, the latest", "Seulement ce nombre de tours, les derniers", "nombre", short="n"),
]
USUAL_MATCHES = 100
CHARTED_SIDES = 20


class Log(SessionCommand):
    usage = Usage("log", "journal", "Read the story so far", "Relire l'histoire", reads=True)
    count: _Count = None

    def use(self, session: Session) -> Result:
        passages = _last(session.campaign.journal, session.audience, self.count)
        return (
            _read_out(session, passages) if passages else session.reply(entries=[]).show("commands.read_journal.empty")
        )


class Search(SessionCommand):
    usage = Usage("search", "chercher", "Find words in the story", "Retrouver des mots dans l'histoire", reads=True)
    text: Annotated[Text, Arg("Words, or their first letters", "Des mots, ou leur début", "texte", rest=True)]
    count: _Count = None

    def use(self, session: Session) -> Result:
        limit = self.count or USUAL_MATCHES
        found = search.find(session.campaign.journal, self.text, session.audience, limit + 1)
        result = _read_out(session, found[-limit:])
        if not found:
            result.show("commands.read_journal.not_found", text=self.text[:60])
        elif len(found) > limit:
            result.show("commands.read_journal.more", count=limit)
        return result


class Luck(SessionCommand):
    usage = Usage("luck", "chance", "Compare your dice with the odds", "Comparer vos dés à leur espérance", reads=True)

    def use(self, session: Session) -> Result:
        tallies = luck.tallies(session.campaign.journal.standing(), session.audience)
        result = session.reply(dice=[])
        for tally in tallies:
            mean, rank = tally.total / tally.count, tally.rank
            figures = {"sides": tally.sides, "count": tally.count, "expected": tally.expected}
            faces = {str(face): tally.faces[face] for face in sorted(tally.faces)}
            result.fields["dice"].append(
                {**figures, "entered": tally.entered, "mean": mean, "rank": rank, "faces": faces}
            )
            verdict = "very_" * (abs(rank - 0.5) > 0.475) + (
                "high" if rank > 0.85 else "low" if rank < 0.15 else "usual"
            )
            result.show(
                "commands.read_journal.own_dice" if tally.entered else "commands.read_journal.dice",
                **figures,
                mean=round(mean, 2),
                rank=round(100 * rank),
                verdict=Phrase(f"commands.read_journal.{verdict}"),
            )
            if tally.sides <= CHARTED_SIDES and tally.count >= tally.sides:
                result.show("commands.read_journal.chart", text=_chart(tally))
        return result if tallies else result.show("commands.read_journal.no_dice")


def _chart(tally: luck.Tally) -> str:
    most = max(tally.faces.values())
    times = [(face, tally.faces[face]) for face in range(1, tally.sides + 1)]
    return "\n".join(f"{face:>4} {'█' * round(30 * count / most):<30} {count}" for face, count in times)


def _last(journal: Journal, audience: str, count: int | None) -> list[Passage]:
    """The last `count` turns, not counting those of which this audience sees nothing."""
    passages: list[Passage] = []
    journal.catch_up()
    before = journal.head + 1
    while (count is None or len(passages) < count) and (page := journal.preceding(before)):
        passages += [passage for record in reversed(page) if (passage := journal.passage(record, audience)).text]
        before = page[0].number
    return passages[:count][::-1]


def _read_out(session: Session, passages: list[Passage]) -> Result:
    result = session.reply(entries=[{"turn": passage.turn, "text": passage.text} for passage in passages])
    for passage in passages:
        result.show("commands.read_journal.turn", number=passage.turn)
        result.events += passage.events
        if passage.narration:
            result.events.append(Event("narration", passage.narration.text, TABLE, "prose", fact=False))
    return result
