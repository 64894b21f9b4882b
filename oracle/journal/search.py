"""Full-text search of the turns that stand, whatever the case, accents or ligatures.

The index has a row for each turn and audience. It is read in row order and never ranked by SQLite, whose
ranking visits every match: so a name that is in every turn costs no more than a rare one.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import groupby
from math import log

from oracle.core.audience import GM, TABLE
from oracle.core.text import printable
from oracle.journal.records import Passage
from oracle.journal.search_index import ROWS, fold_text
from oracle.journal.store import Journal

MAX_WORDS = 32
_NEWEST, _OLDEST = 24, 2  # the mentions of a word that `recall` weighs
_INDEXED = re.compile(r"[^\W_]")


def find(journal: Journal, text: str, audience: str, limit: int) -> list[Passage]:
    """The newest turns that hold every word of `text`, or a word that starts so; oldest first."""
    words = list(dict.fromkeys(fold_text(printable(text)).split()))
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
    for word in list(dict.fromkeys(fold_text(printable(word[:200])) for word in words))[:MAX_WORDS]:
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
        tests.append(("search.rowid < ?", before * ROWS))
    if audience != GM:
        tests += _readable(journal, audience)
    sql = (
        f"SELECT DISTINCT number FROM search CROSS JOIN turns ON number = search.rowid / {ROWS} "
        f"WHERE undone = 0 AND {' AND '.join(test for test, _ in tests)} ORDER BY search.rowid {order} LIMIT ?"
    )
    return [turn for (turn,) in journal.query(sql, *(value for _, value in tests), limit)]
