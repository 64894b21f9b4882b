"""The tables of a campaign file, and the migrations from each format to the next."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable
from typing import TYPE_CHECKING

from oracle.journal import landmark_index, snapshot
from oracle.journal.records import Narration, told_digest

if TYPE_CHECKING:
    from sqlite_utils import Database

APPLICATION_ID = 0x4F52434C  # "ORCL"

SEARCH = "CREATE VIRTUAL TABLE search USING fts5(facts, told, audience UNINDEXED, columnsize=0)"
_ROW_TABLES = {
    "rows": "(body TEXT, digest TEXT, id TEXT PRIMARY KEY)",
    "row_keys": "(key TEXT, seen INTEGER, id TEXT, PRIMARY KEY (key, seen DESC, id)) WITHOUT ROWID",
    "row_counts": "(bodies INTEGER, keys INTEGER)",  # shows that entries are missing from the other two
}
_REQUEST_COLUMNS = {
    "id": int, "turn": int, "task": str, "secret": int, "model": str,
    "prompt_tokens": int, "completion_tokens": int, "cached_tokens": int, "estimated": int, "messages": str,
}  # fmt: skip


def create_row_tables(conn: sqlite3.Connection) -> None:
    """Make the tables of keyed rows empty, whatever was there."""
    for name, columns in _ROW_TABLES.items():
        conn.execute(f"DROP TABLE IF EXISTS {name}")
        conn.execute(f"CREATE TABLE {name} {columns}")
    conn.execute("INSERT INTO row_counts VALUES (0, 0)")


def _to_format_2(db: Database) -> None:
    """Add the keyed rows, and two columns for each turn: its narrations' digest, and whether it is a landmark.

    Format 2 also compresses the bodies of new turns. Those already stored stay as they are.
    """
    db.execute("ALTER TABLE turns ADD COLUMN told TEXT DEFAULT ''")
    db.execute("ALTER TABLE turns ADD COLUMN landmark INTEGER DEFAULT 0")
    for kind, marked in landmark_index.IN_PLAIN_BODY.items():
        db.execute(f"UPDATE turns SET landmark = {kind} WHERE kind = 'play' AND landmark = 0 AND {marked}")
    db.execute("DROP INDEX IF EXISTS turns_landmarks")
    for index in landmark_index.INDEXES:
        db.execute(index)
    digests: dict[int, str] = {}
    for turn, text, source in db.execute("SELECT turn, text, source FROM narrations ORDER BY id"):
        digests[turn] = told_digest([Narration(text, source)], digests.get(turn, ""))
    db.conn.executemany("UPDATE turns SET told = ? WHERE number = ?", [(told, turn) for turn, told in digests.items()])
    create_row_tables(db.conn)


# The first takes format 1 to format 2, and so on. They run in one transaction, which they must not commit.
MIGRATIONS: list[Callable[[Database], None]] = [_to_format_2]


def current_format() -> int:
    return 1 + len(MIGRATIONS)


def create_tables(db: Database) -> None:
    """Make the tables of format 1 and migrate them, so that a new file and a migrated one never differ."""
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    columns = {"number": int, "kind": str, "undone": int, "at": int, "request_id": str, "body": str, "digest": str}
    turns = db.table("turns").create(columns, pk="number", defaults={"undone": 0})
    turns.create_index(["kind", "undone", "number"])
    db.execute("CREATE UNIQUE INDEX turns_request ON turns (request_id) WHERE request_id IS NOT NULL")
    db.table("narrations").create({"id": int, "turn": int, "text": str, "source": str}, pk="id").create_index(["turn"])
    db.execute(snapshot.TABLE)
    db.execute(SEARCH)
    db.table("requests").create(_REQUEST_COLUMNS, pk="id").create_index(["turn"])
    migrate(db, 1)


def migrate(db: Database, version: int) -> None:
    for migration in MIGRATIONS[version - 1 :]:
        migration(db)
    db.execute(f"PRAGMA user_version = {current_format()}")
