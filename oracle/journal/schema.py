"""The tables of a campaign file, and the steps from each format to the next."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from oracle.journal import landmarks, requests

if TYPE_CHECKING:
    from sqlite_utils import Database

APPLICATION_ID = 0x4F52434C  # "ORCL"

# The first takes format 1 to format 2, and so on. They run in one transaction, which they must not commit.
MIGRATIONS: list[Callable[[Database], None]] = []

# Two caches, which `turns` and `narrations` can always fill again.
SNAPSHOT = "CREATE TABLE IF NOT EXISTS snapshot (id INTEGER PRIMARY KEY, turn INTEGER, document TEXT, digest TEXT)"
SEARCH = "CREATE VIRTUAL TABLE search USING fts5(facts, told, audience UNINDEXED, columnsize=0)"


def current_format() -> int:
    return 1 + len(MIGRATIONS)


def create_tables(db: Database) -> None:
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {current_format()}")
    columns = {"number": int, "kind": str, "undone": int, "at": int, "request_id": str, "body": str, "digest": str}
    turns = db.table("turns").create(columns, pk="number", defaults={"undone": 0})
    turns.create_index(["kind", "undone", "number"])
    db.execute("CREATE UNIQUE INDEX turns_request ON turns (request_id) WHERE request_id IS NOT NULL")
    db.table("narrations").create({"id": int, "turn": int, "text": str, "source": str}, pk="id").create_index(["turn"])
    db.execute(SNAPSHOT)
    db.execute(SEARCH)
    db.execute(landmarks.INDEX)
    requests.create_table(db)
