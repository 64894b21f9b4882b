"""Turns that must be found without reading the others: landmarks, and the GM's secret notes.

Landmarks are what a summary is made of: scenes, public notes, and the ends of fights and trials. SQLite keeps both
kinds in partial indexes, which follow undo and redo.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from oracle.core.audience import GM, TABLE
from oracle.journal.records import Record

if TYPE_CHECKING:
    from oracle.journal.store import Journal

LANDMARK, SECRET_NOTE = 1, 2  # the values of the `landmark` column

# What to look for in a turn's JSON. Quotes within a text are escaped there, so no text can pass for one of these.
_MARKS = {
    LANDMARK: ('"table","scene",true', '"table","note",true', '["story","verdict"'),
    SECRET_NOTE: ('"gm","note",true',),
}
_STANDS = "kind = 'play' AND undone = 0"

# Format 1 has no `landmark` column. Its bodies are not compressed, so SQL can look for the marks in them.
IN_PLAIN_BODY = {
    kind: "(" + " OR ".join(f"instr(body, '{mark}')" for mark in marks) + ")" for kind, marks in _MARKS.items()
}
INDEXES = [
    f"CREATE INDEX turns_landmarks ON turns (number) WHERE {_STANDS} AND landmark = {LANDMARK}",
    f"CREATE INDEX turns_secret_notes ON turns (kind, undone, landmark) WHERE landmark = {SECRET_NOTE}",
]


def kind_of(body: str) -> int:
    return next((kind for kind, marks in _MARKS.items() if any(mark in body for mark in marks)), 0)


def gists(journal: Journal, before: int, count: int, *, newest_first: bool) -> list[list[str]]:
    """For each landmark, the public lines that make it one."""
    order = "DESC" if newest_first else "ASC"
    sql = f"SELECT number, body FROM turns INDEXED BY turns_landmarks WHERE {_marked(journal, LANDMARK)}"
    rows = journal.query(f"{sql} AND number < ? ORDER BY number {order} LIMIT ?", before, count)
    turns = [Record.from_body(*row).seen_by(TABLE) for row in rows]
    return [[event.text for event in events if event.tag in ("scene", "note", "result")] for events in turns]


def secret_notes(journal: Journal) -> list[str]:
    """Those that stand, oldest first."""
    turns = journal.select(f"{_marked(journal, SECRET_NOTE)} ORDER BY number")
    return [event.text for turn in turns for event in turn.seen_by(GM) if (event.audience, event.tag) == (GM, "note")]


def _marked(journal: Journal, kind: int) -> str:
    return f"{_STANDS} AND " + (IN_PLAIN_BODY[kind] if journal.format == 1 else f"landmark = {kind}")
