"""Full-text search of the turns that stand, whatever the case, accents or ligatures.

The index has a row for each turn and audience. It is read in row order and never ranked by SQLite, whose
ranking visits every match: so a name that is in every turn costs no more than a rare one.
"""

from __future__ import annotations

import re
import sqlite3
from collections.abc import Iterable
from itertools import groupby
from math import log
from typing import TYPE_CHECKING

from oracle.core.audience import GM, TABLE
from oracle.core.names import fold
from oracle.core.text import printable
from oracle.journal.records import Passage, Record

if TYPE_CHECKING:
    from oracle.journal.store import Journal

MAX_WORDS = 32
_ROWS = 1024  # for each turn; the first is the public one, and also holds the narration
_NEWEST, _OLDEST = 24, 2  # the mentions of a word that `recall` weighs
_INDEXED = re.compile(r"[^\W_]")

_fold = fold.__wrapped__  # whole paragraphs would only crowd the cache of names


def index(conn: sqlite3.Connection, record: Record, told: str = "") -> None:
    facts: dict[str, list[str]] = {TABLE: []}
    for event in record.seen_by(GM):
        facts.setdefault(event.audience, []).append(event.text)
    for slot, (audience, texts) in zip(range(_ROWS), facts.items(), strict=False):
        row = [record.number * _ROWS + slot, _fold("\n".join(texts)), "" if slot else _fold(told), audience]
        conn.execute("INSERT INTO search (rowid, facts, told, audience) VALUES (?, ?, ?, ?)", row)


def index_narration(conn: sqlite3.Connection, turn: int, told: str) -> None:
    conn.execute("UPDATE search SET told = ? WHERE rowid = ?", [_fold(told), turn * _ROWS])


def last_indexed(conn: sqlite3.Connection) -> int:
    return max(
        (row // _ROWS for (row,) in conn.execute("SELECT rowid FROM search ORDER BY rowid DESC LIMIT 1")), default=0
    )


def find(journal: Journal, text: str, audience: str, limit: int) -> list[Passage]:
    """The newest turns that hold every word of `text`, or a word that starts so; oldest first."""
    words = list(dict.fromkeys(_fold(printable(text)).split()))
    indexed = [word for word in words if _INDEXED.search(word) and not any(map(_unspaced, word))]
    match = " ".join(_quoted(word) + "*" * word[-1].isalnum() for word in indexed[:MAX_WORDS])
    signs = [word for word in words if word not in indexed][:MAX_WORDS]
    turns = _turns(journal, match, audience, limit, signs=signs) if words else []
    return [journal.passage(journal.record(turn), audience) for turn in sorted(turns)]


def recall(
    journal: Journal, words: Iterable[str], audience: str, limit: int, *, before: int | None = None
) -> list[Passage]:
    """The turns that best match any of `words`, best first: rare words count most, then recent turns.

    A word may be a whole name. Only turns numbered below `before` are looked at.
    """
    end = journal.head + 1 if before is None else before
    scores: dict[int, float] = {}
    for word in list(dict.fromkeys(_fold(printable(word[:200])) for word in words))[:MAX_WORDS]:
        turns = _turns(journal, _quoted(word), audience, _NEWEST, before=end)
        # How often a common word comes is judged from how far back its newest mentions reach.
        span = end - turns[-1] if len(turns) == _NEWEST else end
        weight = log(1 + span / max(len(turns), 1))
        if len(turns) == _NEWEST:
            turns += _turns(journal, _quoted(word), audience, _OLDEST, before=turns[-1], order="ASC")
        for turn in turns:
            scores[turn] = scores.get(turn, 0) + weight
    best = sorted(scores, key=lambda turn: (scores[turn], turn), reverse=True)[:limit]
    return [journal.passage(journal.record(turn), audience) for turn in best]


def _unspaced(sign: str) -> bool:
    """Whether the character is from a script without spaces, which the index cannot cut into words."""
    return "\u0e00" <= sign <= "\u0eff" or "\u2e80" <= sign <= "\ud7ff"


def _quoted(word: str) -> str:
    return '"' + word.replace('"', '""') + '"'


def _readable(journal: Journal, audience: str) -> list[tuple[str, object]]:
    """The SQL tests for the rows that a player may read: one for each name that their character has had."""
    starts = [0, *(int(each["turn"]) for each in journal.document.get("renamed", []))]
    named = [(next(turns), name) for name, turns in groupby(starts, lambda turn: journal.audience_at(audience, turn))]
    tests: list[tuple[str, object]] = []
    for (start, name), (end, _) in zip(named, [*named[1:], (0, "")], strict=True):
        outside = f"number < {start} OR " * bool(start) + f"number >= {end} OR " * bool(end)
        tests.append((f"({outside}audience IN ('{TABLE}', ?))", name))
    return tests


def _turns(
    journal: Journal,
    match: str,
    audience: str,
    limit: int,
    *,
    signs: Iterable[str] = (),
    before: int | None = None,
    order: str = "DESC",
) -> list[int]:
    tests: list[tuple[str, object]] = [("instr(facts || ' ' || search.told, ?)", sign) for sign in signs]
    if match:
        tests.append(("search MATCH ?", match))
    if before is not None:
        tests.append(("search.rowid < ?", before * _ROWS))
    if audience != GM:
        tests += _readable(journal, audience)
    sql = (
        f"SELECT DISTINCT number FROM search CROSS JOIN turns ON number = search.rowid / {_ROWS} "
        f"WHERE undone = 0 AND {' AND '.join(test for test, _ in tests)} ORDER BY search.rowid {order} LIMIT ?"
    )
    return [turn for (turn,) in journal.query(sql, *(value for _, value in tests), limit)]
