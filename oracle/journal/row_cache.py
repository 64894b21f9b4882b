"""The keyed rows (see `oracle.core.rows`) as they stand after the last turn, in indexed tables.

The tables are only a cache. If they are found lost or spoilt, reads are answered from a replay of the turns, and the
next turn that uses the rows writes the tables again.
"""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Callable
from typing import TypeVar

from oracle.core import rows
from oracle.core.errors import Refusal
from oracle.core.patch import Misfit, Patch
from oracle.core.rows import Body, MemoryRows
from oracle.journal import schema
from oracle.journal.connection import Connection
from oracle.journal.records import Record, digest, dumps

T = TypeVar("T")

_COMPLETE = "SELECT bodies = (SELECT count(*) FROM rows) AND keys = (SELECT count(*) FROM row_keys) FROM row_counts"
_FIND = (
    "SELECT row_keys.id, body, digest, seen FROM row_keys LEFT JOIN rows USING (id) "
    "WHERE key = ? ORDER BY seen DESC, row_keys.id LIMIT ?"
)


class _Spoilt(Exception):
    """The tables do not hold what was written to them."""


class RowCache:
    """A journal's `Rows`. To read them and the document as of the same turn, hold `reading` or `writing`."""

    def __init__(self, journal: Connection, following: Callable[[int], list[Record]]) -> None:
        self._journal = journal
        self._following = following  # gives the next page of turns after a given one
        self._counted = False  # the tables are counted once, when they are first used
        self._rewritten = False
        self._replayed: tuple[int, MemoryRows] | None = None  # while the tables are spoilt: the last turn, and the rows

    def get(self, id: str) -> Body | None:
        return self._read(lambda: self._get(id), lambda replayed: replayed.get(id))

    def find(self, key: str, limit: int | None = None) -> list[Body]:
        return self._read(lambda: self._find(key, limit), lambda replayed: replayed.find(key, limit))

    def count(self) -> int:
        return self._read(self._count, MemoryRows.count)

    def apply(self, changes: Patch) -> None:
        """Call inside `writing`, before the turn that holds these operations is stored."""
        try:
            changed = rows.changed(self.get, changes)
        except Misfit:
            self._rewrite(self._replay())  # either the tables or the patch are wrong, and the turns can tell which
            changed = rows.changed(self.get, changes)
        for id, (before, after) in changed.items():
            _store(self._journal.conn, id, before, after)

    def rolled_back(self) -> None:
        """A failed transaction takes with it any repair of the tables that it made."""
        if self._rewritten:
            self._counted = False

    def _read(self, cached: Callable[[], T], replayed: Callable[[MemoryRows], T]) -> T:
        journal = self._journal
        if journal.format < 2:
            return replayed(MemoryRows())
        with journal.guarded():
            if not journal.conn.in_transaction:
                journal.check_file()
            if not self._replayed:
                try:
                    if not self._counted and journal.conn.execute(_COMPLETE).fetchall() != [(1,)]:
                        raise _Spoilt
                    self._counted = True
                    return cached()
                except _Spoilt:
                    pass
                except sqlite3.OperationalError as error:
                    # A missing table or column is SQLITE_ERROR, and text that is not UTF-8 has no code.
                    if getattr(error, "sqlite_errorname", "SQLITE_ERROR") != "SQLITE_ERROR":
                        raise
            found = self._replay()
            if journal.is_writing:
                self._rewrite(found)
            return replayed(found)

    def _get(self, id: str) -> Body | None:
        found = self._journal.conn.execute("SELECT id, body, digest FROM rows WHERE id = ?", [id]).fetchall()
        return _checked(*found[0]) if found else None

    def _find(self, key: str, limit: int | None) -> list[Body]:
        found = []
        for *stored, seen in self._journal.conn.execute(_FIND, [key, -1 if limit is None else limit]).fetchall():
            found.append(body := _checked(*stored))
            if key not in body["keys"] or body.get("seen", 0) != seen:
                raise _Spoilt
        return found

    def _count(self) -> int:
        return sum(bodies for (bodies,) in self._journal.conn.execute("SELECT bodies FROM row_counts").fetchall())

    def _replay(self) -> MemoryRows:
        turn, replayed = self._replayed or (-1, MemoryRows())
        self._replayed = None
        while page := self._following(turn):
            for record in page:
                try:
                    replayed.apply(record.patch)
                except Misfit:
                    raise Refusal("journal.damaged_turn", number=record.number) from None
            turn = page[-1].number
        self._replayed = (turn, replayed)
        return replayed

    def _rewrite(self, replayed: MemoryRows) -> None:
        self._replayed, self._rewritten = None, True
        schema.create_row_tables(self._journal.conn)
        for id, body in replayed.bodies.items():
            _store(self._journal.conn, id, None, body)


def agrees(conn: sqlite3.Connection, replayed: MemoryRows) -> bool:
    """Whether the tables hold exactly these rows."""
    bodies = replayed.bodies
    keys = {entry for id, body in bodies.items() for entry in _keys(id, body)}
    try:
        return (
            conn.execute(_COMPLETE).fetchall() == [(1,)]
            and conn.execute("SELECT bodies, keys FROM row_counts").fetchall() == [(len(bodies), len(keys))]
            and all(entry in keys for entry in conn.execute("SELECT key, seen, id FROM row_keys"))
            and all(_checked(*row) == bodies.get(row[0]) for row in conn.execute("SELECT id, body, digest FROM rows"))
        )
    except _Spoilt:
        return False


def _checked(id: object, stored: object, own: object) -> Body:
    if not (isinstance(id, str) and isinstance(stored, str) and digest(id, stored) == own):
        raise _Spoilt
    body: Body = json.loads(stored)
    return body


def _keys(id: str, body: Body | None) -> set[tuple[str, int, str]]:
    return {(key, body.get("seen", 0), id) for key in body["keys"]} if body else set()


def _store(conn: sqlite3.Connection, id: str, before: Body | None, after: Body | None) -> None:
    if after is None:
        conn.execute("DELETE FROM rows WHERE id = ?", [id])
    else:
        sql = "UPDATE rows SET body = ?, digest = ? WHERE id = ?" if before else "INSERT INTO rows VALUES (?, ?, ?)"
        conn.execute(sql, [stored := dumps(after), digest(id, stored), id])
    old, new = _keys(id, before), _keys(id, after)
    conn.executemany("DELETE FROM row_keys WHERE key = ? AND seen = ? AND id = ?", sorted(old - new))
    conn.executemany("REPLACE INTO row_keys VALUES (?, ?, ?)", sorted(new - old))
    growth = [(after is not None) - (before is not None), len(new) - len(old)]
    if any(growth):
        conn.execute("UPDATE row_counts SET bodies = bodies + ?, keys = keys + ?", growth)
