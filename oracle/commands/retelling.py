"""Changing the words of a turn. Its dice and its consequences stay as they are."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from oracle.api.result import Result
from oracle.api.session import Session, SessionCommand
from oracle.core.audience import TABLE
from oracle.core.errors import Refusal
from oracle.core.model import Name, Text
from oracle.engine.command import Arg, Flag, Usage
from oracle.engine.state import Brief
from oracle.journal.records import Narration, Record

if TYPE_CHECKING:
    from oracle.journal.store import Journal

_Turn = Annotated[
    int | None,
    Field(ge=1, le=10**9),
    Flag("The turn; by default, the last", "Le tour ; par défaut, le dernier", "tour"),
]


class Retell(SessionCommand):
    usage = Usage(
        "retell", "reconter", "Tell a turn again, with no new roll", "Reconter un tour, sans relancer les dés"
    )
    wish: Annotated[
        Name | None,
        Arg("How to tell it, such as: darker", "La manière, par exemple : plus sombre", "souhait", rest=True),
    ] = None
    turn: _Turn = None

    def use(self, session: Session) -> Result:
        journal = session.campaign.journal
        record = _chosen(journal, self.turn)
        if not session.narration:
            raise Refusal("commands.retelling.narration_off")
        if not record.brief:
            raise Refusal("commands.retelling.not_narrated", turn=record.number)
        brief, told = Brief.model_validate(record.brief), journal.narration(record.number)
        if told and told.text.endswith(brief.prose):
            for beat in brief.beats:
                beat.prose = beat.spare or beat.prose
        return session.retell(record.number, brief, self.wish or "", told.text if told else "")


class Edit(SessionCommand):
    usage = Usage("edit", "corriger", "Replace a turn's narration with your own", "Remplacer le récit d'un tour")
    text: Annotated[Text, Arg("The new narration", "Le nouveau récit", "texte", rest=True)]
    turn: _Turn = None

    def use(self, session: Session) -> Result:
        journal, narration = session.campaign.journal, Narration(self.text, "user")
        with journal.writing():
            number = _chosen(journal, self.turn).number
            journal.add_narration(number, narration)
        result = session.reply()
        result.turn, result.narration = number, narration if session.narration else None
        return result.show("commands.retelling.edited", turn=number)


def _chosen(journal: Journal, turn: int | None) -> Record:
    """The turn to reword. It must not be undone or secret. By default, it is the last turn that was narrated."""
    journal.catch_up()
    if turn is not None:
        found = [each for each in journal.preceding(turn + 1) if each.number == turn]
        if not (found and (found[0].brief or found[0].seen_by(TABLE))):
            raise Refusal("commands.retelling.no_such_turn", turn=turn)
        return found[0]
    before = journal.head + 1
    while page := journal.preceding(before):
        if told := [each for each in page if each.brief]:
            return told[-1]
        before = page[0].number
    raise Refusal("commands.retelling.nothing_told")
