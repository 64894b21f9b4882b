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
_STANDS = "kind = 'play' AND undone = 0"

# Format 1 has no `landmark` column: its index looks for the marks in the body, which is not compressed.
IN_PLAIN_BODY = "(" + " OR ".join(f"instr(body, '{mark}')" for mark in _MARKS) + ")"
INDEX = f"CREATE INDEX turns_landmarks ON turns (number) WHERE {_STANDS} AND landmark = 1"


def is_landmark(body: str) -> bool:
    return any(mark in body for mark in _MARKS)


def gists(journal: Journal, before: int, count: int, *, newest_first: bool) -> list[list[str]]:
    """For each landmark, the public lines that make it one."""
    order = "DESC" if newest_first else "ASC"
    marked = IN_PLAIN_BODY if journal.format == 1 else "landmark = 1"
    sql = f"SELECT number, body FROM turns INDEXED BY turns_landmarks WHERE {_STANDS} AND {marked} AND number < ?"
    rows = journal.query(f"{sql} ORDER BY number {order} LIMIT ?", before, count)
    turns = [Record.from_body(*row).seen_by(TABLE) for row in rows]
    return [[event.text for event in events if event.tag in ("scene", "note", "result")] for events in turns]
