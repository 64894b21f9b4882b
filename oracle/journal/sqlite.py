"""Connecting to a SQLite file on any system, and putting SQLite's errors into words."""

import os
import sqlite3
from pathlib import Path, PurePath
from urllib.parse import quote

from oracle.core.errors import Refusal

WAIT_SECONDS = 30

# Reads the file alone: it takes no lock, writes nothing, and ignores any `-wal` or `-journal` beside it.
FILE_ALONE = "mode=ro&immutable=1"

_FAULTS = {
    "NOTADB": "not_a_campaign",
    "FULL": "disk_full",
    "IOERR": "disk_full",
    "READONLY": "cannot_write",
    "CANTOPEN": "cannot_write",
    "BUSY": "busy",
    "PROTOCOL": "busy",
}


def error_name(error: sqlite3.Error) -> str:
    return getattr(error, "sqlite_errorname", "")


def refusal(error: sqlite3.Error, path: Path) -> Refusal:
    name = "".join(error_name(error).split("_")[1:2])
    return Refusal(f"journal.{_FAULTS.get(name, 'damaged')}", file=str(path))


def uri(path: PurePath) -> str:
    r"""Unlike `as_uri`, this keeps the server of `\\nas\games` in the path: SQLite refuses a URI that names a host."""
    text = path.as_posix()
    if path.drive:
        text = text.replace("//?/UNC/", "//", 1).removeprefix("//?/")  # the long forms that Windows gives to paths
    return "file://" + quote(os.fsencode(text if text.startswith("/") else f"/{text}"), safe="/:")


def connect(path: Path, options: str = "mode=rw") -> sqlite3.Connection:
    address = f"{uri(path.absolute())}?{options}"
    conn = sqlite3.connect(address, uri=True, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False)
    conn.execute("PRAGMA fullfsync = ON")  # on macOS, a plain fsync leaves the data in the drive's cache
    return conn


def setting(conn: sqlite3.Connection, name: str) -> int:
    value: int = conn.execute(f"PRAGMA {name}").fetchone()[0]
    return value
