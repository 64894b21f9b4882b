"""Reading the journal back."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from oracle.core.audience import TABLE
from oracle.core.model import Text
from oracle.engine.command import Arg, Flag, Usage
from oracle.engine.events import Event
from oracle.journal import search
from oracle.journal.records import Passage
from oracle.journal.store import Journal
from oracle.result import Result
from oracle.tools import Tool

if TYPE_CHECKING:
    from oracle.director import Session

_Count = Annotated[
    int | None,
    Field(ge=1, le=1_000_000),
    Flag("Only the last so many turns", "Seulement ce nombre de tours, les derniers", "nombre", short="n"),
]
USUAL_MATCHES = 100


class Log(Tool):
    usage = Usage("log", "journal", "Read the story so far", "Relire l'histoire", reads=True)
    count: _Count = None

    def use(self, session: Session) -> Result:
        passages = _last(session.campaign.journal, session.audience, self.count)
        return _read_out(session, passages) if passages else session.reply(entries=[]).show("tools.reading.empty")


class Search(Tool):
    usage = Usage("search", "chercher", "Find words in the story", "Retrouver des mots dans l'histoire", reads=True)
    text: Annotated[Text, Arg("Words, or their starts", "Des mots, ou leur début", "texte", rest=True)]
    count: _Count = None

    def use(self, session: Session) -> Result:
        limit = self.count or USUAL_MATCHES
        found = search.find(session.campaign.journal, self.text, session.audience, limit + 1)
        result = _read_out(session, found[-limit:])
        if not found:
            result.show("tools.reading.not_found", text=self.text[:60])
        elif len(found) > limit:
            result.show("tools.reading.more", count=limit)
        return result


def _last(journal: Journal, audience: str, count: int | None) -> list[Passage]:
    """Turns of which this audience sees nothing do not count."""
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
        result.show("tools.reading.turn", number=passage.turn)
        result.events += passage.events
        if passage.narration:
            result.events.append(Event("narration", passage.narration.text, TABLE, "prose", fact=False))
    return result
