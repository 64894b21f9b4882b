"""The files that SQLite may leave beside a campaign, and whether they still belong to it.

A process killed in mid-turn leaves a `-journal`. Format 1 also left its newest turns in a `-wal`. SQLite writes either
into whatever file has the campaign's name, so if another copy has taken that name since, it would ruin that copy.
"""

import os
import sqlite3
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

from oracle.core.errors import Refusal
from oracle.journal import sqlite
from oracle.journal.records import digest, unpacked

SUFFIXES = ("-wal", "-journal")

Verdict = Literal["belongs", "stale", "damaged"]


class _Contents(NamedTuple):
    digests: list[str]
    narrations: int
    format: int

    def leads_to(self, later: "_Contents") -> bool:
        same_turns = later.digests[: len(self.digests)] == self.digests
        return same_turns and self.narrations <= later.narrations and self.format <= later.format


def settle(path: Path) -> Verdict:
    """Rename any stale leftover, so that SQLite does not see it. The verdict is on what remains."""
    for suffix, judge in zip(SUFFIXES, (_judge_wal, _judge_journal), strict=True):
        leftover = Path(f"{path}{suffix}")
        if not (seen := _stamp(leftover)):
            continue
        verdict = judge(path)
        if verdict == "belongs" or _stamp(leftover) != seen:  # if it has changed, a running program is using it
            continue
        if verdict == "damaged" or not _set_aside(leftover):
            return verdict
    return "belongs"


def _stamp(leftover: Path) -> tuple[int, int, int] | None:
    """None if it is absent or empty."""
    try:
        status = leftover.stat()
    except OSError:
        return None
    return (status.st_ino, status.st_mtime_ns, status.st_size) if status.st_size else None


def _judge_wal(path: Path) -> Verdict:
    """A campaign's own `-wal` only adds to what the file holds."""
    alone, together = _contents(path, sqlite.FILE_ALONE), _contents(path, "mode=ro")
    if alone is None:
        return "belongs" if together else "damaged"
    return "belongs" if together and alone.leads_to(together) else "stale"


def _judge_journal(path: Path) -> Verdict:
    """A campaign's own `-journal` takes back one transaction at most. This tries it on a copy."""
    if not _awaits_rollback(path):
        return "belongs"
    import shutil
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        trial = Path(folder, "trial")
        try:
            shutil.copyfile(f"{path}-journal", f"{trial}-journal")
            shutil.copyfile(path, trial)
        except FileNotFoundError:  # another process has just rolled it back
            return "belongs"
        alone, commits = _contents(trial, sqlite.FILE_ALONE), _commits(trial)
        together = _contents(trial, "mode=rw")
        if alone is None:
            return "belongs" if together else "damaged"
        return "belongs" if together and together.leads_to(alone) and commits - _commits(trial) in (0, 1) else "stale"


def _awaits_rollback(path: Path) -> bool:
    """False for the `-journal` of a turn that another process is writing now."""
    try:
        with closing(sqlite.connect(path, "mode=ro")) as conn:
            sqlite.setting(conn, "user_version")
    except sqlite3.Error as error:
        return sqlite.error_name(error) == "SQLITE_READONLY_ROLLBACK"
    return False


def _commits(trial: Path) -> int:
    """The counter that SQLite keeps in a file's header."""
    with trial.open("rb") as file:
        return int.from_bytes(file.read(28)[24:])


def _contents(path: Path, options: str) -> _Contents | None:
    """None unless the file is sound."""
    with suppress(sqlite3.Error, Refusal), closing(sqlite.connect(path, options)) as conn:
        conn.execute("BEGIN")
        if conn.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            return None
        digests = [""]
        for number, body, stored in conn.execute("SELECT number, body, digest FROM turns ORDER BY number"):
            if digest(digests[-1], unpacked(number, body)) != stored:
                return None
            digests.append(stored)
        narrations = conn.execute("SELECT count(*) FROM narrations").fetchone()[0]
        return _Contents(digests, narrations, sqlite.setting(conn, "user_version"))
    return None


def _set_aside(leftover: Path) -> bool:
    """It is renamed rather than deleted, since it may hold the only copy of some turns."""
    names = (f"{leftover}.stale{f'-{n}' if n > 1 else ''}" for n in count(1))
    try:
        leftover.rename(next(name for name in names if not os.path.lexists(name)))
    except OSError:
        return False
    if leftover.name.endswith("-wal"):
        with suppress(OSError):
            os.unlink(str(leftover).removesuffix("-wal") + "-shm")  # the index of that `-wal`
    return True
