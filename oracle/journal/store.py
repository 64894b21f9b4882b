"""The campaign file: turns are appended, one durable transaction each, and never deleted."""

import json
import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlite_utils import Database

from oracle.core import patch
from oracle.core.errors import Refusal
from oracle.journal.records import Narration, Record, digest, dumps

FORMAT = 1
APPLICATION_ID = 0x4F52434C  # "ORCL"
SNAPSHOT_EVERY = 32
WAIT_SECONDS = 30


class Journal:
    """One connection and one lock. `document` is the state after `head`, brought up to date by `catch_up`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.lock = threading.RLock()
        if not path.is_file():
            raise Refusal("journal.no_such_campaign", file=str(path))
        with self.guarded():
            self.db = Database(_connect(path), execute_plugins=False)
            try:
                self._check_format()
                self.document: dict[str, Any] = {}
                self.head = -1
                self.redo: int | None = None
                self._digest = ""
                self._load_snapshot()
                self.catch_up()
            except BaseException:
                self.db.close()
                raise

    @classmethod
    def create(cls, path: Path, document: dict[str, Any]) -> "Journal":
        """Built aside, then linked into place: never half made, and never over another file."""
        draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            db = Database(draft, execute_plugins=False)
            _create_tables(db)
            body = Record(0, "start", [["set", [], {}, document]]).body()
            db.table("turns").insert(
                {
                    "number": 0,
                    "kind": "start",
                    "at": int(time.time()),
                    "body": body,
                    "digest": digest("", body),
                }
            )
            db.enable_wal()
            db.close()
            os.link(draft, path)
        except FileExistsError:
            raise Refusal("journal.exists", file=str(path)) from None
        except (OSError, sqlite3.Error):
            raise Refusal("journal.cannot_write", file=str(path)) from None
        finally:
            if os.path.exists(draft):
                draft.unlink()
        return cls(path)

    def close(self) -> None:
        self.db.close()

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Hold the lock, and put SQLite's errors into words."""
        with self.lock:
            try:
                yield
            except sqlite3.DatabaseError as error:
                name = getattr(error, "sqlite_errorname", "").split("_")[1:2]
                key = _FAULTS.get("".join(name), "damaged")
                raise Refusal(f"journal.{key}", file=str(self.path)) from error

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction. IMMEDIATE, since a deferred one that reads first fails when writers meet."""
        with self.guarded():
            self.db.execute("BEGIN IMMEDIATE")
            known = None
            try:
                self.catch_up()
                known = (self.document, self.head, self.redo, self._digest)
                yield
                self.db.execute("COMMIT")
            except BaseException:
                if self.db.conn.in_transaction:
                    self.db.execute("ROLLBACK")
                if known:
                    self.document, self.head, self.redo, self._digest = known
                raise

    def catch_up(self) -> None:
        """Replay the turns that other processes have added."""
        with self.guarded():
            rows = self.db.execute(
                "SELECT number, body, digest FROM turns WHERE number > ? ORDER BY number", [self.head]
            )
            for number, body, stored in rows.fetchall():
                self._advance(Record.from_body(number, body), stored)

    def append(self, record: Record, request_id: str | None = None) -> None:
        """Inside `writing`."""
        body = record.body()
        chained = digest(self._digest, body)
        self.db.execute(
            "INSERT INTO turns (number, kind, undone, at, request_id, body, digest) VALUES (?, ?, 0, ?, ?, ?, ?)",
            [record.number, record.kind, int(time.time()), request_id, body, chained],
        )
        if record.target is not None:
            self.db.execute("UPDATE turns SET undone = ? WHERE number = ?", [record.kind == "undo", record.target])
        self._advance(record, chained)
        if record.number % SNAPSHOT_EVERY == 0:
            self.db.execute("REPLACE INTO snapshot VALUES (1, ?, ?)", [record.number, dumps(self.document)])

    def add_narration(self, turn: int, narration: Narration) -> None:
        """Inside `writing`. A turn's newest narration is the one that counts."""
        self.db.execute(
            "INSERT INTO narrations (turn, text, source) VALUES (?, ?, ?)",
            [turn, narration.text, narration.source],
        )

    def narration(self, turn: int) -> Narration | None:
        with self.guarded():
            sql = "SELECT text, source FROM narrations WHERE turn = ? ORDER BY id DESC LIMIT 1"
            row = self.db.execute(sql, [turn]).fetchone()
        return Narration(*row) if row else None

    def record(self, number: int) -> Record:
        found = self._select("number = ?", number)
        if not found:
            raise Refusal("journal.damaged_turn", number=number)
        return found[0]

    def answered(self, request_id: str) -> Record | None:
        return next(iter(self._select("request_id = ?", request_id)), None)

    def latest(self, count: int) -> list[Record]:
        """The newest turns that stand, oldest first."""
        return self._select("kind = 'play' AND undone = 0 ORDER BY number DESC LIMIT ?", count)[::-1]

    def standing(self, after: int = 0) -> Iterator[Record]:
        """Every turn that stands, in order, a page at a time."""
        while page := self._select("kind = 'play' AND undone = 0 AND number > ? ORDER BY number LIMIT 500", after):
            yield from page
            after = page[-1].number

    def following(self, turn: int) -> list[Record]:
        """The next page of turns of every kind, undos included."""
        return self._select("number > ? ORDER BY number LIMIT 200", turn)

    def preceding(self, turn: int) -> list[Record]:
        """The page of standing turns just before this one, oldest first."""
        return self._select("kind = 'play' AND undone = 0 AND number < ? ORDER BY number DESC LIMIT 60", turn)[::-1]

    def tellings(self, after: int) -> list[tuple[int, int, Narration]]:
        """The next page of narrations in the order written, each with its own number and its turn's."""
        with self.guarded():
            sql = "SELECT id, turn, text, source FROM narrations WHERE id > ? ORDER BY id LIMIT 200"
            return [(row[0], row[1], Narration(*row[2:])) for row in self.db.execute(sql, [after]).fetchall()]

    def last_telling(self) -> int:
        with self.guarded():
            return self.db.execute("SELECT max(id) FROM narrations").fetchone()[0] or 0

    def _select(self, where: str, value: object) -> list[Record]:
        with self.guarded():
            rows = self.db.execute(f"SELECT number, body FROM turns WHERE {where}", [value]).fetchall()
        return [Record.from_body(*row) for row in rows]

    def _advance(self, record: Record, chained: str) -> None:
        try:
            if record.number != self.head + 1:
                raise patch.Misfit("a turn is missing")
            self.document = patch.apply(self.document, record.patch)
        except patch.Misfit:
            raise Refusal("journal.damaged_turn", number=self.head + 1) from None
        self.head, self.redo, self._digest = record.number, record.redo, chained

    def _load_snapshot(self) -> None:
        sql = "SELECT turn, document, digest FROM snapshot JOIN turns ON number = turn"
        for turn, document, chained in self.db.execute(sql).fetchall():
            self.document, self.head, self._digest = json.loads(document), turn, chained
            self.redo = self.record(turn).redo

    def _check_format(self) -> None:
        if self.db.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise Refusal("journal.not_a_campaign", file=str(self.path))
        if (version := self.db.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
            raise Refusal("journal.newer_format", file=str(self.path), version=version, known=FORMAT)
        self.db.execute("PRAGMA synchronous = FULL")


_FAULTS = {
    "NOTADB": "not_a_campaign",
    "FULL": "disk_full",
    "IOERR": "disk_full",
    "READONLY": "cannot_write",
    "CANTOPEN": "cannot_write",
    "BUSY": "busy",
}


def _connect(path: Path) -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?mode=rw"
    return sqlite3.connect(uri, uri=True, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False)


def _create_tables(db: Database) -> None:
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {FORMAT}")
    columns = {
        "number": int,
        "kind": str,
        "undone": int,
        "at": int,
        "request_id": str,
        "body": str,
        "digest": str,
    }
    turns = db.table("turns").create(columns, pk="number", defaults={"undone": 0})
    turns.create_index(["kind", "undone", "number"])
    db.execute("CREATE UNIQUE INDEX turns_request ON turns (request_id) WHERE request_id IS NOT NULL")
    db.table("narrations").create({"id": int, "turn": int, "text": str, "source": str}, pk="id").create_index(["turn"])
    db.table("snapshot").create({"id": int, "turn": int, "document": str}, pk="id")
