"""The campaign file: turns are appended, one durable transaction each, and never deleted."""

from __future__ import annotations

import json
import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from oracle.core import patch, rows
from oracle.core.audience import at_turn
from oracle.core.errors import Refusal
from oracle.journal import disk, landmarks, schema, search
from oracle.journal.records import Narration, Passage, Record, digest, dumps, packed, told_digest, unpacked
from oracle.journal.row_cache import RowCache

if TYPE_CHECKING:
    from sqlite_utils import Database

SNAPSHOT_EVERY = 32
_STANDS = "kind = 'play' AND undone = 0"


class Journal:
    """One connection and one lock. `document` is the state after `head`, brought up to date by `catch_up`."""

    def __init__(self, path: Path, blank: sqlite3.Connection | None = None, *, migrate: bool = True) -> None:
        self.path = path
        self.lock = threading.RLock()
        self.document: dict[str, Any] = {}
        self.head = -1
        self.redo: int | None = None
        self._digest = ""
        self._snapshot = 0  # the turn of the last one known
        self.rows = RowCache(self)
        self.format = schema.current_format()
        self.is_writing = bool(blank)
        if blank:
            self.conn = blank
            return
        with self.guarded():
            self.conn = disk.open_campaign(path)
            try:
                self.conn.execute("PRAGMA synchronous = FULL")
                self.format = self._format()
                self._load_snapshot()
                self.catch_up()
                if self.head < 0:
                    raise Refusal("journal.damaged", file=str(path))
                if migrate and self.format < schema.current_format() and disk.is_writable(path):
                    self._migrate()
            except BaseException:
                self.conn.close()
                raise

    @classmethod
    def create(cls, path: Path, document: dict[str, Any], first_rows: Iterable[list[Any]] = ()) -> Journal:
        with cls.building(path) as journal:
            journal.append(Record(0, "start", [["set", [], {}, document], *first_rows]))
        return cls(path)

    @classmethod
    @contextmanager
    def building(cls, path: Path) -> Iterator[Journal]:
        """An empty journal to append to. Its file appears only if all goes well."""
        with disk.building(path) as conn:
            journal = cls(path, conn)
            conn.execute("BEGIN")
            schema.create_tables(journal.db)
            yield journal
            conn.execute("COMMIT")

    @cached_property
    def db(self) -> Database:
        """sqlite-utils, over the same connection. A plain turn does without it, to start sooner."""
        from sqlite_utils import Database

        return Database(self.conn, execute_plugins=False)

    def close(self) -> None:
        with self.lock:
            self.conn.close()

    def backup(self, path: Path) -> None:
        with self.guarded():
            disk.copy(self.conn, path)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Hold the lock, and put SQLite's errors into words."""
        with self.lock:
            try:
                yield
            except sqlite3.DatabaseError as error:
                raise disk.refusal(error, self.path) from error

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction, on the newest state. Inside another it can fail alone, and is durable with it."""
        with self.guarded():
            if self.format < schema.current_format():
                raise Refusal("journal.cannot_write", file=str(self.path))
            known, was_writing, self.is_writing = None, self.is_writing, True
            try:
                with self._transaction():
                    self.catch_up()
                    known = (self.document, self.head, self.redo, self._digest)
                    yield
            except BaseException:
                if known:
                    self.document, self.head, self.redo, self._digest = known
                self.rows.rolled_back()
                raise
            finally:
                self.is_writing = was_writing

    @contextmanager
    def reading(self) -> Iterator[None]:
        """One unchanging view, whatever other processes write meanwhile."""
        with self.guarded(), self._transaction("DEFERRED"):
            yield

    def rename(self, name: str) -> None:
        """Inside `writing`. It is no move of the game, so undo and redo pass over it."""
        changes = [["set", ["setup", "name"], self.document["setup"]["name"], name]]
        self.append(Record(self.head + 1, "rename", changes, redo=self.redo))

    def query(self, sql: str, *values: object) -> list[Any]:
        with self.guarded():
            return self.conn.execute(sql, values).fetchall()

    def catch_up(self) -> None:
        """Replay the turns that other processes have added."""
        sql = "SELECT number, body, digest FROM turns WHERE number > ? ORDER BY number LIMIT 200"
        with self.lock:
            while page := self.query(sql, self.head):
                for number, column, stored in page:
                    record = Record.from_body(number, body := unpacked(number, column))
                    if digest(self._digest, body) != stored:
                        raise Refusal("journal.damaged_turn", number=self.head + 1)
                    self._advance(record, stored)

    def append(
        self, record: Record, request_id: str | None = None, told: Narration | None = None, *, at: int | None = None
    ) -> None:
        """Inside `writing`."""
        body = record.body()
        chained = digest(self._digest, body)
        self._advance(record, chained, with_rows=True)
        at = int(time.time()) if at is None else at
        landmark = record.kind == "play" and landmarks.is_landmark(body)
        self.conn.execute(
            "INSERT INTO turns (number, kind, at, request_id, body, digest, landmark) VALUES (?, ?, ?, ?, ?, ?, ?)",
            [record.number, record.kind, at, request_id, packed(body), chained, landmark],
        )
        if record.target is not None:
            self.conn.execute("UPDATE turns SET undone = ? WHERE number = ?", [record.kind == "undo", record.target])
        if record.kind == "play":
            search.index(self.conn, record, told.text if told else "")
        if told:
            self._keep(record.number, told)
        if record.number >= self._snapshot + SNAPSHOT_EVERY:
            self._save_snapshot()

    def add_narration(self, turn: int, narration: Narration) -> None:
        """Inside `writing`. A turn's newest narration is the one that counts."""
        self._keep(turn, narration)
        search.index_narration(self.conn, turn, narration.text)

    def narration(self, turn: int) -> Narration | None:
        found = self.query("SELECT text, source FROM narrations WHERE turn = ? ORDER BY id DESC LIMIT 1", turn)
        return Narration(*found[0]) if found else None

    def passage(self, record: Record, audience: str) -> Passage:
        events = record.seen_by(self.audience_at(audience, record.number))
        return Passage(record.number, events, self.narration(record.number))

    def audience_at(self, audience: str, turn: int) -> str:
        """Who this reader was at that turn, which differs if their character has been renamed since."""
        return at_turn(audience, turn, self.document.get("renamed", []))

    def record(self, number: int) -> Record:
        found = self._select("number = ?", number)
        if not found:
            raise Refusal("journal.damaged_turn", number=number)
        return found[0]

    def answered(self, request_id: str) -> Record | None:
        return next(iter(self._select("request_id = ?", request_id)), None)

    def latest(self, count: int) -> list[Record]:
        """The newest turns that stand, oldest first."""
        return self._select(f"{_STANDS} ORDER BY number DESC LIMIT ?", count)[::-1]

    def standing(self, after: int = 0) -> Iterator[Record]:
        """Every turn that stands, in order, a page at a time."""
        while page := self._select(f"{_STANDS} AND number > ? ORDER BY number LIMIT 500", after):
            yield from page
            after = page[-1].number

    def following(self, turn: int) -> list[Record]:
        """The next page of turns of every kind, undos included."""
        return self._select("number > ? ORDER BY number LIMIT 200", turn)

    def preceding(self, turn: int) -> list[Record]:
        """The page of standing turns just before this one, oldest first."""
        return self._select(f"{_STANDS} AND number < ? ORDER BY number DESC LIMIT 60", turn)[::-1]

    def tellings(self, after: int) -> list[tuple[int, int, Narration]]:
        """The next page of narrations in the order written, each with its own number and its turn's."""
        sql = "SELECT id, turn, text, source FROM narrations WHERE id > ? ORDER BY id LIMIT 200"
        return [(row[0], row[1], Narration(*row[2:])) for row in self.query(sql, after)]

    def last_telling(self) -> int:
        return self.query("SELECT max(id) FROM narrations")[0][0] or 0

    def _select(self, where: str, value: object) -> list[Record]:
        return [Record.from_body(*row) for row in self.query(f"SELECT number, body FROM turns WHERE {where}", value)]

    def _keep(self, turn: int, told: Narration) -> None:
        self.conn.execute(
            "INSERT INTO narrations (turn, text, source) VALUES (?, ?, ?)", [turn, told.text, told.source]
        )
        for (previous,) in self.query("SELECT told FROM turns WHERE number = ?", turn):
            self.conn.execute("UPDATE turns SET told = ? WHERE number = ?", [told_digest([told], previous or ""), turn])

    @contextmanager
    def _transaction(self, kind: str = "IMMEDIATE") -> Iterator[None]:
        """A writer's is IMMEDIATE, since a deferred one that reads first fails when writers meet."""
        nested = self.conn.in_transaction
        self.conn.execute("SAVEPOINT part" if nested else f"BEGIN {kind}")
        try:
            yield
            self.conn.execute("RELEASE part" if nested else "COMMIT")
        except BaseException:
            if self.conn.in_transaction:
                for statement in ["ROLLBACK TO part", "RELEASE part"] if nested else ["ROLLBACK"]:
                    self.conn.execute(statement)
            raise

    def _advance(self, record: Record, chained: str, *, with_rows: bool = False) -> None:
        try:
            if record.number != self.head + 1:
                raise patch.Misfit("a turn is missing")
            on_document, on_rows = rows.split(record.patch)
            document = patch.apply(self.document, on_document)
            if with_rows:  # a turn that is only read back has changed the rows already
                self.rows.apply(on_rows)
        except patch.Misfit:
            raise Refusal("journal.damaged_turn", number=self.head + 1) from None
        self.document, self.head, self.redo, self._digest = document, record.number, record.redo, chained

    def _save_snapshot(self) -> None:
        stored = dumps(self.document)
        self.conn.execute(schema.SNAPSHOT)
        self.conn.execute(
            "REPLACE INTO snapshot VALUES (1, ?, ?, ?)", [self.head, stored, digest(self._digest, stored)]
        )
        self._snapshot = self.head

    def _load_snapshot(self) -> None:
        """One that is missing or spoilt only means a longer replay."""
        sql = "SELECT turn, document, snapshot.digest, turns.digest FROM snapshot JOIN turns ON number = turn"
        with suppress(sqlite3.OperationalError, TypeError):
            for turn, stored, own, chained in self.conn.execute(sql).fetchall():
                if digest(chained, stored) == own:
                    self.redo = self.record(turn).redo
                    self.document, self.head, self._snapshot, self._digest = json.loads(stored), turn, turn, chained

    def _format(self) -> int:
        version: int = self.conn.execute("PRAGMA user_version").fetchone()[0]
        disk.require_known(self.path, version)
        if version < 1:
            raise Refusal("journal.damaged", file=str(self.path))
        return version

    def _migrate(self) -> None:
        """Under the write lock, so that the backup misses no turn and one process alone migrates."""
        with self._transaction():
            if (version := self._format()) < schema.current_format():
                with closing(disk.connect(self.path, "mode=ro")) as reader:
                    disk.copy(reader, disk.beside(self.path, f"format-{version}", ".bak"))
                schema.migrate(self.db, version)
        self.format = schema.current_format()
