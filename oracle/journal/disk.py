"""Campaign files on disk: opening one, making one whole or not at all, and SQLite's errors in words.

Only SQLite may open a campaign: on POSIX, closing any other descriptor of it drops the process's locks.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from oracle.core.errors import Refusal
from oracle.journal import schema

WAIT_SECONDS = 30

_FAULTS = {
    "NOTADB": "not_a_campaign",
    "FULL": "disk_full",
    "IOERR": "disk_full",
    "READONLY": "cannot_write",
    "CANTOPEN": "cannot_write",
    "BUSY": "busy",
    "PROTOCOL": "busy",
}


def refusal(error: sqlite3.Error, path: Path) -> Refusal:
    name = getattr(error, "sqlite_errorname", "").split("_")[1:2]
    return Refusal(f"journal.{_FAULTS.get(''.join(name), 'damaged')}", file=str(path))


def connect(path: Path, options: str = "mode=rw") -> sqlite3.Connection:
    uri = f"{path.absolute().as_uri()}?{options}"
    return sqlite3.connect(uri, uri=True, timeout=WAIT_SECONDS, isolation_level=None, check_same_thread=False)


def header(path: Path) -> tuple[int, int] | None:
    """A campaign's format and page size, even if it is cut short; None for any other file, which is not touched."""
    try:
        with closing(connect(path, "mode=ro&immutable=1")) as conn:
            conn.execute("PRAGMA writable_schema = ON")  # makes SQLite bear with missing pages
            names = ("application_id", "user_version", "page_size")
            application, version, page = (conn.execute(f"PRAGMA {name}").fetchone()[0] for name in names)
    except sqlite3.Error:
        return None
    return (version, page) if application == schema.APPLICATION_ID else None


def is_campaign(path: Path) -> bool:
    return os.path.isfile(path) and header(path) is not None


def is_writable(path: Path) -> bool:
    """The mode is read too, so that a file made read-only is safe from root."""
    real = Path(os.path.realpath(path))
    return bool(real.stat().st_mode & 0o222) and os.access(real, os.W_OK) and os.access(real.parent, os.W_OK)


def require_known(path: Path, version: int) -> None:
    if version > schema.current_format():
        raise Refusal("journal.newer_format", file=str(path), version=version, known=schema.current_format())


def open_campaign(path: Path, *, damaged: bool = False) -> sqlite3.Connection:
    """Read-only if the file is. One that may be `damaged` is opened so that closing it writes nothing."""
    if not os.path.isfile(path):
        raise Refusal("journal.no_such_campaign", file=str(path))
    if not os.access(path, os.R_OK):
        raise Refusal("tools.files.unreadable", file=str(path))
    real = Path(os.path.realpath(path))
    if (found := header(real)) is None:
        raise Refusal("journal.not_a_campaign", file=str(path))
    require_known(path, found[0])
    status, at_rest = real.stat(), not os.path.exists(f"{real}-wal")
    if status.st_size % found[1] and at_rest and not damaged:
        raise Refusal("journal.damaged", file=str(path))
    if not is_writable(real):
        return connect(real, "mode=ro&immutable=1" if at_rest else "mode=ro")
    return connect(real, "mode=ro" if damaged and not at_rest else "mode=rw")


@contextmanager
def building(path: Path) -> Iterator[sqlite3.Connection]:
    """A database made aside, then put in place: never half made, and never over another file."""
    if os.path.lexists(path):
        raise Refusal("journal.exists", file=str(path))
    if os.path.lexists(f"{path}-wal"):  # SQLite would replay it into the new file
        raise Refusal("journal.exists", file=f"{path}-wal")
    draft = path.parent / f".{os.urandom(8).hex()}.tmp"
    try:
        with suppress(FileExistsError):
            path.parent.mkdir(parents=True)
        with closing(connect(draft, "mode=rwc")) as conn:
            yield conn
            conn.execute("PRAGMA journal_mode = WAL")
        _publish(draft, path)
    except FileExistsError:
        raise Refusal("journal.exists", file=str(path)) from None
    except (OSError, ValueError):
        raise Refusal("journal.cannot_write", file=str(path)) from None
    except sqlite3.Error as error:
        raise refusal(error, path) from error
    finally:
        for suffix in ("", "-journal", "-wal", "-shm"):
            with suppress(OSError, ValueError):
                os.unlink(f"{draft}{suffix}")


def copy(conn: sqlite3.Connection, path: Path) -> None:
    """Through SQLite, since the newest turns of an open campaign are not in its file yet."""
    with building(path) as target:
        conn.backup(target)


def beside(path: Path, label: str, suffix: str) -> Path:
    """A free name next to a campaign: `saga-rescued.oracle`, then `saga-rescued-2.oracle`."""
    names = (f"{path.stem}-{label}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(free for free in map(path.with_name, names) if not os.path.lexists(free))


def _publish(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)
    except OSError:
        # FAT and some shared folders have no hard links: claim the name, then fill it.
        path.touch(exist_ok=False)
        try:
            os.replace(draft, path)
        except OSError:
            path.unlink()
            raise
    with suppress(OSError):  # Windows cannot open a folder
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
