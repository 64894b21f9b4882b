"""The turns that a summary is made of: scenes, notes, and the ends of fights and trials.

SQLite keeps them in a partial index, which follows undo and redo and costs nothing to read.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from oracle.core.audience import TABLE
from oracle.journal.records import Record

if TYPE_CHECKING:
    from oracle.journal.store import Journal

# Quotes within a text are escaped in a turn's JSON, so no text can pass for one of these.
_MARKS = ('"table","scene",true', '"table","note",true', '["story","verdict"')
_IS_LANDMARK = "kind = 'play' AND undone = 0 AND (" + " OR ".join(f"instr(body, '{mark}')" for mark in _MARKS) + ")"

INDEX = f"CREATE INDEX turns_landmarks ON turns (number) WHERE {_IS_LANDMARK}"


def gists(journal: Journal, before: int, count: int, *, newest_first: bool) -> list[list[str]]:
    """For each landmark, the table's lines that make it one."""
    order = "DESC" if newest_first else "ASC"
    sql = f"SELECT number, body FROM turns INDEXED BY turns_landmarks WHERE {_IS_LANDMARK} AND number < ?"
    rows = journal.rows(f"{sql} ORDER BY number {order} LIMIT ?", before, count)
    turns = [Record.from_body(*row).seen_by(TABLE) for row in rows]
    return [[event.text for event in events if event.tag in ("scene", "note", "result")] for events in turns]
