"""An open campaign file: one connection, one lock, and the checks made before anything is written to it.

The file uses SQLite's rollback journal, not its write-ahead log. That costs a few more writes at each commit, but
the file then holds every committed turn by itself, so it can be copied at any time between turns.
"""

from __future__ import annotations

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from oracle.core.errors import Refusal
from oracle.journal import disk, schema, sqlite


class Connection:
    """`draft` is a database that nobody else can see, to use in place of the file at `path`."""

    def __init__(self, path: Path, draft: sqlite3.Connection | None = None) -> None:
        self.path = path
        self.lock = threading.RLock()
        self.found_damaged = False  # once true, nothing more is written
        self.is_writing = False
        self._real = None if draft else os.path.realpath(path)
        self._status: os.stat_result | None = None  # of the file, when this connection last opened or wrote it
        if draft:
            self.conn, self.format = draft, sqlite.setting(draft, "user_version")
        else:
            self._open()

    def close(self) -> None:
        with self.lock:
            self.conn.close()

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Hold the lock, and turn SQLite's errors into refusals."""
        with self.lock:
            try:
                yield
            except sqlite3.DatabaseError as error:
                if sqlite.error_name(error).startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
                    self.found_damaged = True
                raise sqlite.refusal(error, self.path) from error

    def query(self, sql: str, *values: object) -> list[Any]:
        with self.guarded():
            if not self.conn.in_transaction:
                self.check_file()
            return self.conn.execute(sql, values).fetchall()

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[None]:
        """Call inside `guarded`. Inside another transaction, this one can fail alone."""
        nested, was_writing = self.conn.in_transaction, self.is_writing
        if write and not was_writing:
            self._require_writable()
        elif not nested:
            self.check_file()
        # A writer takes the lock at once: if two read first and then both tried to write, one would fail.
        self.conn.execute("SAVEPOINT part" if nested else "BEGIN IMMEDIATE" if write else "BEGIN")
        self.is_writing = write or was_writing
        try:
            yield
            if write and not nested:
                self._require_writable()
            self.conn.execute("RELEASE part" if nested else "COMMIT")
        except BaseException:
            if self.conn.in_transaction:
                for statement in ["ROLLBACK TO part", "RELEASE part"] if nested else ["ROLLBACK"]:
                    self.conn.execute(statement)
            raise
        finally:
            self.is_writing = was_writing
        if write and not nested and (status := self._stat()) and self._is_ours(status):
            self._status = status

    def check_file(self) -> bool:
        """Whether the file is still at its path. Refuses if another file has taken its place."""
        if (status := self._stat()) is None:
            return self._real is None
        if not self._is_ours(status):
            raise Refusal("journal.replaced", file=str(self.path))
        if self._status and _changes(status) != _changes(self._status) and not self.conn.in_transaction:
            # Usually another process has played a turn. But if a copy was written over the file, SQLite may not
            # notice, and would mix the pages that it has cached with those of the copy.
            self.conn.execute("PRAGMA shrink_memory")
            self.conn.execute("PRAGMA writable_schema = RESET")
            if sqlite.setting(self.conn, "user_version") != self.format and self.format > 1:
                raise Refusal("journal.replaced", file=str(self.path))
            self._status = status
        return True

    def _open(self) -> None:
        with self.guarded():
            self.conn = disk.open_campaign(self.path)
            try:
                self._status = self._stat()
                self.conn.execute("PRAGMA synchronous = EXTRA")  # FULL would not wait for the `-journal` to be deleted
                self.format = sqlite.setting(self.conn, "user_version")
                disk.require_known(self.path, self.format)
                if self.format < 1:
                    raise Refusal("journal.damaged", file=str(self.path))
            except BaseException:
                self.conn.close()
                raise

    def _require_writable(self) -> None:
        if not self.check_file():
            raise Refusal("journal.moved", file=str(self.path))
        if self.found_damaged:
            raise Refusal("journal.damaged", file=str(self.path))
        if self.format < schema.current_format():
            raise Refusal("journal.cannot_write", file=str(self.path))

    def _stat(self) -> os.stat_result | None:
        try:
            return os.stat(self._real) if self._real else None
        except OSError:
            return None

    def _is_ours(self, status: os.stat_result) -> bool:
        # Windows lets nobody rename or delete an open database, and its shares give unreliable file numbers.
        return os.name == "nt" or self._status is None or os.path.samestat(status, self._status)


def _changes(status: os.stat_result) -> tuple[int, int, int]:
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size
