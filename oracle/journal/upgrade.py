"""Bringing a campaign file up to the current format, after making a backup of it."""

import random
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from oracle.journal import disk, schema, sqlite


def upgrade(path: Path) -> bool:
    """False if the file turns out to be damaged, in which case it is not migrated."""
    give_up = time.monotonic() + sqlite.WAIT_SECONDS
    while True:
        try:
            with closing(sqlite.connect(path)) as conn:
                return _upgrade(conn, path)
        except sqlite3.DatabaseError as error:
            # Leaving the write-ahead log needs the file to itself. SQLite does not wait for that, so we do.
            if not sqlite.error_name(error).startswith("SQLITE_BUSY") or time.monotonic() > give_up:
                raise sqlite.refusal(error, path) from error
        time.sleep(random.uniform(0.01, 0.2))


def _upgrade(conn: sqlite3.Connection, path: Path) -> bool:
    from sqlite_utils import Database

    try:
        if conn.execute("PRAGMA quick_check(1)").fetchall() != [("ok",)]:
            return False
    except sqlite3.DatabaseError as error:
        if sqlite.error_name(error).startswith("SQLITE_CORRUPT"):
            return False
        raise
    conn.execute("PRAGMA journal_mode = DELETE")
    # Under the write lock, so that the backup misses no turn and only one process migrates.
    conn.execute("BEGIN IMMEDIATE")
    version = sqlite.setting(conn, "user_version")
    if version < schema.current_format():
        with closing(sqlite.connect(path, "mode=ro")) as reader:
            disk.copy(reader, disk.beside(path, f"format-{version}", ".bak"))
        schema.migrate(Database(conn, execute_plugins=False), version)
    conn.execute("COMMIT")
    return True
