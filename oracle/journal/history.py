"""A journal's whole past, undos included: reading it with every check, and writing it into a new file.

Everything here goes one turn at a time, so a long campaign needs little more memory than a short one.
"""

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
from oracle.journal import disk, row_cache, search_index, sqlite
from oracle.journal.records import Narration, Record, digest, dumps, told_digest, unpacked
from oracle.journal.store import Journal


@dataclass
class StoredTurn:
    """A turn as the file holds it, with its narrations, oldest first."""

    body: str
    digest: str
    at: int
    request_id: str | None
    narrations: list[Narration]


@dataclass
class Replay:
    """Plays turns from the first, and refuses the first one that does not follow from those before."""

    document: dict[str, Any] = field(default_factory=dict)
    rows: MemoryRows = field(default_factory=MemoryRows)
    head: int = -1
    digest: str = ""
    standing: list[tuple[int, str]] = field(default_factory=list)  # each turn, and the digest of its patch
    undone: list[tuple[int, int, str]] = field(default_factory=list)  # each undo, then the same for its target

    def take(self, turn: StoredTurn) -> Record:
        record = Record.from_body(self.head + 1, turn.body)
        try:
            document = patch.apply(self.document, split(record.patch)[0])
            sound = record.number == self.head + 1 and digest(self.digest, turn.body) == turn.digest
            sound = sound and self._follows(record) and record.redo == (self.undone[-1][0] if self.undone else None)
            self.rows.apply(record.patch)
        except (patch.Misfit, IndexError):
            sound = False
        if not sound:
            raise Refusal("journal.damaged_turn", number=self.head + 1)
        self.document, self.head, self.digest = document, record.number, turn.digest
        return record

    def _follows(self, record: Record) -> bool:
        """An undo must reverse the last turn that stands, and a redo must repeat the last one undone."""
        if record.kind == "undo":
            self.undone.append((record.number, *self.standing.pop()))
            return (record.target, digest("", dumps(patch.reverse(record.patch)))) == self.undone[-1][1:]
        if record.kind == "redo":
            self.standing.append(self.undone.pop()[1:])
            return (record.target, digest("", dumps(record.patch))) == self.standing[-1]
        if record.kind == "play":
            self.standing.append((record.number, digest("", dumps(record.patch))))
            self.undone.clear()
        return record.target is None and (record.kind == "start") == (record.number == 0)


def turns(conn: sqlite3.Connection, *, salvage: bool = False) -> Iterator[StoredTurn]:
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
        narrations = [Narration(*each) for each in told if isinstance(each[0], str)]
        yield StoredTurn(unpacked(number, body), chained, at, request_id, narrations)


def refill(journal: Journal, past: Iterable[StoredTurn]) -> None:
    """Check these turns, and append them to an empty journal."""
    replay = Replay()
    for turn in past:
        first = next(iter(turn.narrations), None)
        journal.append(record := replay.take(turn), turn.request_id, first, at=turn.at)
        for narration in turn.narrations[1:]:
            journal.add_narration(record.number, narration)


@contextmanager
def inspecting(path: Path) -> Iterator[sqlite3.Connection]:
    """An unchanging view of a file that may be damaged, or in play."""
    try:
        with closing(disk.open_campaign(path, damaged=True)) as conn:
            conn.execute("PRAGMA writable_schema = ON")  # makes SQLite tolerate missing pages
            conn.execute("PRAGMA query_only = ON")
            conn.execute("BEGIN")
            with disk.private_copy(conn) as private:
                if private:
                    conn.close()
                    private.execute("PRAGMA writable_schema = ON")
                yield private or conn
    except sqlite3.DatabaseError as error:
        raise sqlite.refusal(error, path) from error


@dataclass(frozen=True)
class Findings:
    sound: int  # the last sound turn, or -1
    document: dict[str, Any]  # the state after it
    turn_damaged: bool = False  # the next turn is damaged or missing
    file_damaged: bool = False  # something outside the turns is
    altered: int | None = None  # the first turn whose narration is not what Oracle wrote

    @property
    def ok(self) -> bool:
        return not self.turn_damaged and not self.file_damaged and self.altered is None


def examine(conn: sqlite3.Connection) -> Findings:
    replay, altered = Replay(), None
    format_1 = sqlite.setting(conn, "user_version") == 1  # it has no keyed rows, and no digest of its narrations
    try:
        for turn in turns(conn, salvage=True):
            replay.take(turn)
            if altered is None and not format_1:
                told = conn.execute("SELECT told FROM turns WHERE number = ?", [replay.head]).fetchall()
                altered = None if told == [(told_digest(turn.narrations),)] else replay.head
    except Refusal as refusal:
        if refusal.code != "damaged_turn":
            raise
        return Findings(replay.head, replay.document, turn_damaged=True)
    try:
        # Turns cut from the end leave a sound chain, but they also leave their words in the search index.
        if replay.head < max(0, search_index.last_indexed(conn)):
            return Findings(replay.head, replay.document, turn_damaged=True)
        flagged = conn.execute("SELECT number FROM turns WHERE kind = 'play' AND undone = 0 ORDER BY number").fetchall()
        whole = [number for (number,) in flagged] == [number for number, _ in replay.standing]
        whole = whole and (format_1 or row_cache.agrees(conn, replay.rows))
        whole = whole and conn.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except sqlite3.DatabaseError:
        whole = False
    return Findings(replay.head, replay.document, file_damaged=not whole, altered=altered)
