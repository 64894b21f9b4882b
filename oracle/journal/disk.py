"""Campaign files on disk: recognising one, opening one, and making one whole or not at all.

Only SQLite may open a campaign that is in use: on POSIX, closing any other descriptor of it drops the process's locks.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from oracle.core.errors import Refusal
from oracle.journal import leftovers, schema, sqlite


def header(path: Path) -> tuple[int, int] | None:
    """A campaign's format and page size, even if it is cut short. None for any other file, which is not touched."""
    try:
        with closing(sqlite.connect(path, sqlite.FILE_ALONE)) as conn:
            conn.execute("PRAGMA writable_schema = ON")  # makes SQLite tolerate missing pages
            names = ("application_id", "user_version", "page_size")
            application, version, page = (sqlite.setting(conn, name) for name in names)
    except sqlite3.Error:
        return None
    return (version, page) if application == schema.APPLICATION_ID else None


def is_campaign(path: Path) -> bool:
    return os.path.isfile(path) and header(path) is not None


def is_writable(path: Path) -> bool:
    """The mode is read too, so that a file made read-only is safe from root."""
    real = Path(os.path.realpath(path))
    return bool(real.stat().st_mode & 0o222) and os.access(real, os.W_OK) and os.access(real.parent, os.W_OK)


def taken_by(path: Path) -> str | None:
    """The file that prevents a new campaign at this path: one of that name, or one that SQLite would apply to it."""
    return next(filter(os.path.lexists, (f"{path}{suffix}" for suffix in ("", *leftovers.SUFFIXES))), None)


def require_known(path: Path, version: int) -> None:
    if version > schema.current_format():
        raise Refusal("journal.newer_format", file=str(path), version=version, known=schema.current_format())


def open_campaign(path: Path, *, damaged: bool = False) -> sqlite3.Connection:
    """Read-only if the file is. With `damaged`, a broken file is opened too, and closing it writes nothing."""
    if not os.path.isfile(path):
        raise Refusal("journal.no_such_campaign", file=str(path))
    if not os.access(path, os.R_OK):
        raise Refusal("commands.files.unreadable", file=str(path))
    real = Path(os.path.realpath(path))
    if (found := header(real)) is None:
        raise Refusal("journal.not_a_campaign", file=str(path))
    version, page_size = found
    require_known(path, version)
    verdict = leftovers.settle(real)
    has_wal = os.path.exists(f"{real}-wal")
    cut_short = real.stat().st_size % page_size and not has_wal and not os.path.exists(f"{real}-journal")
    if (cut_short or verdict == "damaged") and not damaged:
        raise Refusal("journal.damaged", file=str(path))
    if verdict == "stale" or (verdict == "damaged" and not has_wal):
        return sqlite.connect(real, sqlite.FILE_ALONE)
    if not is_writable(real):
        # Merely reading format 1 would create a `-wal` beside it.
        return sqlite.connect(real, sqlite.FILE_ALONE if version == 1 and not has_wal else "mode=ro")
    return sqlite.connect(real, "mode=ro" if damaged and has_wal else "mode=rw")


@contextmanager
def building(path: Path) -> Iterator[sqlite3.Connection]:
    """A database made under another name, then put in place: never half made, and never over another file."""
    if obstacle := taken_by(path):
        raise Refusal("journal.exists", file=obstacle)
    draft = path.parent / f".{os.urandom(8).hex()}.tmp"
    try:
        with suppress(FileExistsError):
            path.parent.mkdir(parents=True)
        with closing(sqlite.connect(draft, "mode=rwc")) as conn:
            conn.execute("PRAGMA page_size = 1024")  # two turns seldom fit in the usual 4 kB, so a third would be empty
            yield conn
        _publish(draft, path)
    except FileExistsError:
        raise Refusal("journal.exists", file=str(path)) from None
    except (OSError, ValueError):
        raise Refusal("journal.cannot_write", file=str(path)) from None
    except sqlite3.Error as error:
        raise sqlite.refusal(error, path) from error
    finally:
        for suffix in ("", "-shm", *leftovers.SUFFIXES):
            with suppress(OSError, ValueError):
                os.unlink(f"{draft}{suffix}")


def copy(conn: sqlite3.Connection, path: Path) -> None:
    """Through SQLite, so that the copy never catches another process in mid-turn."""
    with building(path) as target:
        conn.backup(target)


@contextmanager
def private_copy(conn: sqlite3.Connection) -> Iterator[sqlite3.Connection | None]:
    """A temporary copy for a long read, since reading the file itself makes every writer wait. None if it fails.

    `conn` must not be writing.
    """
    with closing(sqlite3.connect("", isolation_level=None, check_same_thread=False)) as private:
        try:
            conn.execute("PRAGMA user_version")  # `backup` would wait for ever on a locked file, and this gives up
            conn.backup(private)
            copied = True
        except sqlite3.DatabaseError:
            copied = False
        yield private if copied else None


def beside(path: Path, label: str, suffix: str) -> Path:
    """A free name next to a campaign: `saga-rescued.oracle`, then `saga-rescued-2.oracle`."""
    names = (f"{path.stem}-{label}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
    return next(free for free in map(path.with_name, names) if not taken_by(free))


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
