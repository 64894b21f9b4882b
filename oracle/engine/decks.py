"""Drawing entries without repeats. Draws are hashed apart from rolls, so drawing never changes later dice."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar
from zlib import crc32

from oracle.core.dice import hashed
from oracle.core.model import Model

T = TypeVar("T")


class Decks(Model):
    draws: int = 0
    seen: dict[str, list[int]] = {}  # for each deck, a checksum of each entry drawn since the last reshuffle
    said: dict[str, int] = {}  # for each key of rules/text/, how many times one of its wordings has been used
    # The user's tables, by the deck that they join, as story/generators/user_entries.py stores them.
    own: dict[str, dict[str, Any]] = {}

    def number(self, seed: str, below: int) -> int:
        self.draws += 1
        return hashed(seed, "draw", self.draws) % below

    def deal(
        self,
        seed: str,
        deck: str,
        entries: Sequence[T],
        rank: Callable[[T], tuple[int, ...]],
        text: Callable[[T], str],
    ) -> T:
        """One of the best-ranked entries not yet drawn. When all have been, they are shuffled back."""
        seen = self.seen.setdefault(deck, [])
        drawn = set(seen)
        marks = [crc32(text(entry).encode()) for entry in entries]
        fresh = [at for at, mark in enumerate(marks) if mark not in drawn]
        if not fresh:
            last = next(mark for mark in reversed(seen) if mark in marks)
            seen[:] = [mark for mark in seen if mark not in marks]
            fresh = [at for at, mark in enumerate(marks) if mark != last] or [0]
        ranks = [rank(entries[at]) for at in fresh]
        top = max(ranks)
        best = [at for at, ranked in zip(fresh, ranks, strict=True) if ranked == top]
        chosen = best[self.number(seed, len(best))]
        seen.append(marks[chosen])
        return entries[chosen]

    def variant(self, seed: str, key: str, count: int) -> int:
        """Which wording of a line to use. They are used in rotation, from a start that differs between campaigns."""
        self.said[key] = self.said.get(key, 0) + 1
        return (hashed(seed, key) + self.said[key]) % count
