"""Turns that must be found without reading the others: landmarks, and the GM's secret notes.

Landmarks are what a summary is made of: scenes, public notes, and the ends of fights and trials. SQLite keeps both
kinds in partial indexes, which follow undo and redo.
"""

from __future__ import annotations

from oracle.core.audience import GM, TABLE
from oracle.journal.landmark_index import IN_PLAIN_BODY, LANDMARK, SECRET_NOTE, STANDS
from oracle.journal.records import Record
from oracle.journal.store import Journal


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
    return f"{STANDS} AND " + (IN_PLAIN_BODY[kind] if journal.format == 1 else f"landmark = {kind}")
