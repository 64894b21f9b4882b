"""A journal's whole past, undos included: reading it with every check, and writing it into a new file."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from oracle.core import patch
from oracle.core.errors import Refusal
from oracle.core.rows import MemoryRows, split
from oracle.journal import disk, row_cache, search
from oracle.journal.records import Narration, Record, digest, unpacked
from oracle.journal.store import Journal


@dataclass
class Row:
    """A turn as it is stored, with its narrations, oldest first."""

    body: str
    digest: str
    at: int
    request_id: str | None
    narrations: list[Narration]


@dataclass
class Replay:
    """Plays rows from the first, and refuses the first one that does not follow from those before."""

    document: dict[str, Any] = field(default_factory=dict)
    rows: MemoryRows = field(default_factory=MemoryRows)
    head: int = -1
    digest: str = ""
    standing: list[tuple[int, patch.Patch]] = field(default_factory=list)
    undone: list[tuple[int, int, patch.Patch]] = field(default_factory=list)  # each undo, its target, and its patch

    def take(self, row: Row) -> Record:
        record = Record.from_body(self.head + 1, row.body)
        try:
            document = patch.apply(self.document, split(record.patch)[0])
            sound = record.number == self.head + 1 and digest(self.digest, row.body) == row.digest
            sound = sound and self._follows(record) and record.redo == (self.undone[-1][0] if self.undone else None)
            self.rows.apply(record.patch)
        except (patch.Misfit, IndexError):
            sound = False
        if not sound:
            raise Refusal("journal.damaged_turn", number=self.head + 1)
        self.document, self.head, self.digest = document, record.number, row.digest
        return record

    def _follows(self, record: Record) -> bool:
        if record.kind == "undo":
            target, changes = self.standing.pop()
            self.undone.append((record.number, target, changes))
            return (record.target, record.patch) == (target, patch.reverse(changes))
        if record.kind == "redo":
            self.standing.append(self.undone.pop()[1:])
            return (record.target, record.patch) == self.standing[-1]
        if record.kind == "play":
            self.standing.append((record.number, record.patch))
            self.undone.clear()
        return record.target is None and (record.kind == "start") == (record.number == 0)


def rows(conn: sqlite3.Connection, *, salvage: bool = False) -> Iterator[Row]:
    """One look-up a turn, so that a bad page hides no turn before it. `salvage` drops unreadable narration."""
    for number in count():
        try:
            found = conn.execute("SELECT body, digest, at, request_id FROM turns WHERE number = ?", [number]).fetchall()
            if not found and not conn.execute("SELECT 1 FROM turns WHERE number > ? LIMIT 1", [number]).fetchall():
                return
            body, chained, at, request_id = found[0]
        except (sqlite3.DatabaseError, IndexError):
            raise Refusal("journal.damaged_turn", number=number) from None
        told = []
        with suppress(*([sqlite3.DatabaseError] if salvage else [])):
            told = conn.execute("SELECT text, source FROM narrations WHERE turn = ? ORDER BY id", [number]).fetchall()
        yield Row(
            unpacked(number, body),
            chained,
            at,
            request_id,
            [Narration(*each) for each in told if isinstance(each[0], str)],
        )


def refill(journal: Journal, past: Iterable[Row]) -> None:
    """Append checked rows to an empty journal."""
    replay = Replay()
    for row in past:
        first = next(iter(row.narrations), None)
        journal.append(record := replay.take(row), row.request_id, first, at=row.at)
        for narration in row.narrations[1:]:
            journal.add_narration(record.number, narration)


@contextmanager
def inspecting(path: Path) -> Iterator[sqlite3.Connection]:
    """One unchanging view of a file that may be damaged, or in play."""
    try:
        with closing(disk.open_campaign(path, damaged=True)) as conn:
            conn.execute("PRAGMA writable_schema = ON")  # makes SQLite bear with missing pages
            conn.execute("PRAGMA query_only = ON")
            conn.execute("BEGIN")
            yield conn
    except sqlite3.DatabaseError as error:
        raise disk.refusal(error, path) from error


@dataclass(frozen=True)
class Findings:
    sound: int  # the last turn that is, or -1
    document: dict[str, Any]  # the state after it
    turn_damaged: bool = False
    file_damaged: bool = False  # outside the turns


def examine(conn: sqlite3.Connection) -> Findings:
    replay = Replay()
    try:
        for row in rows(conn, salvage=True):
            replay.take(row)
    except Refusal as refusal:
        if refusal.code != "damaged_turn":
            raise
        return Findings(replay.head, replay.document, turn_damaged=True)
    try:
        # Turns cut from the end leave a sound chain, but they also leave their words in the index.
        if replay.head < max(0, search.last_indexed(conn)):
            return Findings(replay.head, replay.document, turn_damaged=True)
        flagged = conn.execute("SELECT number FROM turns WHERE kind = 'play' AND undone = 0 ORDER BY number").fetchall()
        whole = [number for (number,) in flagged] == [number for number, _ in replay.standing]
        if conn.execute("PRAGMA user_version").fetchone()[0] > 1:
            whole = whole and row_cache.agrees(conn, replay.rows)
        whole = whole and conn.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except sqlite3.DatabaseError:
        whole = False
    return Findings(replay.head, replay.document, file_damaged=not whole)
