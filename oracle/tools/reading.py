"""Reading the journal back."""

from __future__ import annotations

from typing import TYPE_CHECKING

from oracle.engine.command import Usage
from oracle.result import Result
from oracle.tools import Tool

if TYPE_CHECKING:
    from oracle.director import Session


class Log(Tool):
    usage = Usage("log", "journal", "Read the story so far", "Relire l'histoire", reads=True)

    def use(self, session: Session) -> Result:
        journal, entries = session.campaign.journal, []
        for record in journal.standing():
            told = journal.narration(record.number)
            lines = [event.text for event in record.seen_by(session.audience)] + ([told.text] if told else [])
            if lines:
                entries.append({"turn": record.number, "text": "\n".join(lines)})
        result = session.reply(entries=entries)
        for entry in entries:
            result.show("core.verbatim", text=entry["text"])
        return result
