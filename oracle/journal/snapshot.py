"""The campaign's document at a recent turn, which saves replaying the turns before it. It is only a cache."""

import json
import sqlite3
from contextlib import suppress
from typing import Any

from oracle.journal.records import digest, dumps

EVERY = 32  # turns
TABLE = "CREATE TABLE IF NOT EXISTS snapshot (id INTEGER PRIMARY KEY, turn INTEGER, document TEXT, digest TEXT)"


def save(conn: sqlite3.Connection, turn: int, turn_digest: str, document: dict[str, Any]) -> None:
    stored = dumps(document)
    conn.execute(TABLE)
    conn.execute("REPLACE INTO snapshot VALUES (1, ?, ?, ?)", [turn, stored, digest(turn_digest, stored)])


def load(conn: sqlite3.Connection) -> tuple[int, str, dict[str, Any]] | None:
    """What `save` was given, or None if the snapshot is missing or spoilt."""
    sql = "SELECT turn, document, snapshot.digest, turns.digest FROM snapshot JOIN turns ON number = turn"
    with suppress(sqlite3.OperationalError, TypeError):
        for turn, stored, own, turn_digest in conn.execute(sql).fetchall():
            if digest(turn_digest, stored) == own:
                return turn, turn_digest, json.loads(stored)
    return None
