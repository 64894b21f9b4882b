"""The journal of a campaign. Turns are appended, each in a transaction that waits for the disk, and never deleted."""

from __future__ import annotations

import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from oracle.core import patch, rows
from oracle.core.audience import at_turn
from oracle.core.errors import Refusal
from oracle.journal import disk, landmark_index, schema, search_index, snapshot
from oracle.journal.connection import Connection
from oracle.journal.records import Narration, Passage, Record, digest, packed, told_digest, unpacked
from oracle.journal.row_cache import RowCache

if TYPE_CHECKING:
    from sqlite_utils import Database

_STANDS = "kind = 'play' AND undone = 0"


class Journal(Connection):
    """`document` is the state after turn `head`, and `catch_up` brings both up to date. `rows` are the keyed rows.

    A turn "stands" if it was played and is not undone.
    """

    def __init__(self, path: Path, draft: sqlite3.Connection | None = None, *, migrate: bool = True) -> None:
        super().__init__(path, draft)
        self.document: dict[str, Any] = {}
        self.rows = RowCache(self, self.following)
        self.head = -1
        self.redo: int | None = None  # the undo that a redo would reverse
        self._digest = ""
        self._snapshot_turn = 0
        self._up_to_date = False  # true within a transaction, once it has caught up: nobody else can add a turn
        if draft:
            return
        try:
            self._load()
            if migrate and self._is_outdated() and disk.is_writable(path):
                from oracle.journal.upgrade import upgrade

                self.conn.close()
                self.found_damaged = not upgrade(path)
                self._open()
        except BaseException:
            self.conn.close()
            raise

    @classmethod
    def create(cls, path: Path, document: dict[str, Any], first_rows: Iterable[list[Any]] = ()) -> Journal:
        """`first_rows` are patch operations that add keyed rows."""
        with cls.building(path) as journal:
            journal.append(Record(0, "start", [["set", [], {}, document], *first_rows]))
        return cls(path)

    @classmethod
    @contextmanager
    def building(cls, path: Path) -> Iterator[Journal]:
        """An empty journal to append to. Its file appears only if all goes well."""
        with disk.building(path) as conn:
            journal = cls(path, conn)
            journal.format = schema.current_format()
            with journal.transaction(write=True):
                schema.create_tables(journal.db)
                yield journal

    @cached_property
    def db(self) -> Database:
        """sqlite-utils, over the same connection. A plain turn does without it, to start sooner."""
        from sqlite_utils import Database

        return Database(self.conn, execute_plugins=False)

    def backup(self, path: Path) -> None:
        with self.reading():
            disk.copy(self.conn, path)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction, on the newest state. Inside another, it can fail alone and is committed with it."""
        with self.guarded():
            known = None
            try:
                with self.transaction(write=True), self._caught_up():
                    known = (self.document, self.head, self.redo, self._digest)
                    yield
            except BaseException:
                if known:
                    self.document, self.head, self.redo, self._digest = known
                self.rows.rolled_back()
                raise

    @contextmanager
    def reading(self) -> Iterator[None]:
        """An unchanging view of the newest state. Other processes wait to write meanwhile, so keep it short."""
        with self.guarded(), self.transaction(write=False), self._caught_up():
            yield

    @contextmanager
    def frozen(self) -> Iterator[Journal]:
        """An unchanging view for a long read, such as an export: a temporary copy, so that play can go on."""
        with ExitStack() as stack:
            with self.reading():
                private = None if self.is_writing else stack.enter_context(disk.private_copy(self.conn))
            journal = Journal(self.path, private) if private else self
            if private:
                journal._load()
            with journal.reading():
                yield journal

    def rename(self, name: str) -> None:
        """Call inside `writing`. It is not a move in the game, so undo and redo pass over it."""
        changes = [["set", ["setup", "name"], self.document["setup"]["name"], name]]
        self.append(Record(self.head + 1, "rename", changes, redo=self.redo))

    def catch_up(self) -> None:
        """Replay the turns that other processes have added."""
        sql = "SELECT number, body, digest FROM turns WHERE number >= ? ORDER BY number LIMIT 200"
        with self._noting_damage():
            while not (self._up_to_date and self.conn.in_transaction):
                page = self.query(sql, self.head)
                if self.head >= 0 and (not page or page.pop(0)[2] != self._digest):
                    raise Refusal("journal.replaced", file=str(self.path))  # by an older copy, or a different one
                if not page:
                    return
                for number, column, stored in page:
                    record = Record.from_body(number, body := unpacked(number, column))
                    if digest(self._digest, body) != stored:
                        raise Refusal("journal.damaged_turn", number=self.head + 1)
                    self._advance(record, stored)

    def append(
        self, record: Record, request_id: str | None = None, told: Narration | None = None, *, at: int | None = None
    ) -> None:
        """Call inside `writing`. `at` is the turn's time, in Unix seconds."""
        body = record.body()
        chained = digest(self._digest, body)
        self._advance(record, chained, with_rows=True)
        at = int(time.time()) if at is None else at
        mark = landmark_index.kind_of(body) if record.kind == "play" else 0
        narrated = told_digest([told] if told else [])
        columns = "number, kind, at, request_id, body, digest, told, landmark"
        self.conn.execute(
            f"INSERT INTO turns ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            [record.number, record.kind, at, request_id, packed(body), chained, narrated, mark],
        )
        if record.target is not None:
            self.conn.execute("UPDATE turns SET undone = ? WHERE number = ?", [record.kind == "undo", record.target])
        if record.kind == "play":
            search_index.index(self.conn, record, told.text if told else "")
        if told:
            self._insert_narration(record.number, told)
        if record.number >= self._snapshot_turn + snapshot.EVERY:
            snapshot.save(self.conn, self.head, self._digest, self.document)
            self._snapshot_turn = self.head

    def add_narration(self, turn: int, told: Narration) -> None:
        """Call inside `writing`. A turn's newest narration is the one that counts."""
        self._insert_narration(turn, told)
        for (previous,) in self.query("SELECT told FROM turns WHERE number = ?", turn):
            self.conn.execute("UPDATE turns SET told = ? WHERE number = ?", [told_digest([told], previous or ""), turn])
        search_index.index_narration(self.conn, turn, told.text)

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
        found = self.select("number = ?", number)
        if not found:
            raise Refusal("journal.damaged_turn", number=number)
        return found[0]

    def answered(self, request_id: str) -> Record | None:
        """The turn that this request played, if any."""
        return next(iter(self.select("request_id = ?", request_id)), None)

    def latest(self, count: int) -> list[Record]:
        """The newest turns that stand, oldest first."""
        return self.select(f"{_STANDS} ORDER BY number DESC LIMIT ?", count)[::-1]

    def standing(self, after: int = 0) -> Iterator[Record]:
        """Every turn that stands, in order, read a page at a time."""
        while page := self.select(f"{_STANDS} AND number > ? ORDER BY number LIMIT 30", after):
            yield from page
            after = page[-1].number

    def following(self, turn: int) -> list[Record]:
        """The next page of turns of every kind, undos included."""
        return self.select("number > ? ORDER BY number LIMIT 200", turn)

    def preceding(self, turn: int) -> list[Record]:
        """The page of standing turns just before this one, oldest first."""
        return self.select(f"{_STANDS} AND number < ? ORDER BY number DESC LIMIT 60", turn)[::-1]

    def tellings(self, after: int) -> list[tuple[int, int, Narration]]:
        """The next page of narrations in the order written, each with its own number and its turn's."""
        sql = "SELECT id, turn, text, source FROM narrations WHERE id > ? ORDER BY id LIMIT 200"
        return [(row[0], row[1], Narration(*row[2:])) for row in self.query(sql, after)]

    def last_telling(self) -> int:
        """The number of the newest narration."""
        return self.query("SELECT max(id) FROM narrations")[0][0] or 0

    def select(self, where: str, *values: object) -> list[Record]:
        with self._noting_damage():
            found = self.query(f"SELECT number, body FROM turns WHERE {where}", *values)
            return [Record.from_body(*row) for row in found]

    @contextmanager
    def _caught_up(self) -> Iterator[None]:
        self.catch_up()
        before, self._up_to_date = self._up_to_date, True
        try:
            yield
        finally:
            self._up_to_date = before

    @contextmanager
    def _noting_damage(self) -> Iterator[None]:
        with self.lock:
            try:
                yield
            except Refusal as refusal:
                self.found_damaged |= refusal.code == "damaged_turn"
                raise

    def _insert_narration(self, turn: int, told: Narration) -> None:
        sql = "INSERT INTO narrations (turn, text, source) VALUES (?, ?, ?)"
        self.conn.execute(sql, [turn, told.text, told.source])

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

    def _load(self) -> None:
        with self.guarded():
            if saved := snapshot.load(self.conn):
                self.head, self._digest, self.document = saved
                self.redo, self._snapshot_turn = self.record(self.head).redo, self.head
            self.catch_up()
        if self.head < 0:
            raise Refusal("journal.damaged", file=str(self.path))

    def _is_outdated(self) -> bool:
        return self.format < schema.current_format() or self.query("PRAGMA journal_mode") == [("wal",)]
