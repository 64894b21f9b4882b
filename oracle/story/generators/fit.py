"""How well an entry of a deck suits the moment: by its tags, and by its words."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from oracle import bundled
from oracle.content.universe import Entry
from oracle.core.names import fold

APPROACHES = frozenset(["force", "agility", "endurance", "wits", "notice", "charm"])
SITUATIONS = frozenset(["chase", "fight", "infiltration", "journey", "talk", "search"])
SETTINGS = frozenset(
    "rooftop sewer street market crowd indoors underground forest mountain desert water road ruins space".split()  # noqa: SIM905
)
CONDITIONS = frozenset(["night", "storm", "vehicle"])
MODES = frozenset(["foot", "ride"])

_STEM = 6
_WORD = re.compile(r"[^\W\d_]+")


@dataclass(frozen=True)
class Moment:
    tags: frozenset[str]  # all that is known to hold
    asked: frozenset[str]  # the tags that the request itself calls for
    stems: frozenset[str]  # and its words
    strict: bool  # an entry may need only what is known to hold
    wary: bool  # among equals, those that need nothing more come first

    def clashes(self, entry: Entry) -> bool:
        tags = entry["tagged"]
        for group in (APPROACHES, SITUATIONS, SETTINGS):
            if tags & group and not tags & group & self.tags and (self.strict or self.tags & group):
                return True
        if tags & MODES and self.tags & MODES and not tags & MODES & self.tags:
            return True
        return self.strict and not tags & CONDITIONS <= self.tags

    def rank(self, entry: Entry) -> tuple[int, ...]:
        """What the request asks for comes first; among equals, the user's tables and the universe's own."""
        setting = len(entry["tagged"] & self.asked & SETTINGS)
        score = 2 * len(entry["tagged"] & self.asked)
        if self.stems:
            score += len(self.stems & stems(f"{entry.get('name', '')} {entry.get('text', '')}"))
        assumes = self.wary and bool(entry["tagged"] & (SITUATIONS | SETTINGS | CONDITIONS) - self.tags)
        echoes = bool(entry["tagged"] & self.tags - MODES)
        return (setting > 0, min(score, 2), entry["own"], score, not assumes, echoes)


def tags_of(words: str) -> frozenset[str]:
    """The tags that these words call for, in either language."""
    index = _index()
    return frozenset(tag for word in words_of(words) for tag in index.get(word, ()))


def words_of(words: str) -> frozenset[str]:
    """Folded, and in the singular."""
    return frozenset(map(_singular, _WORD.findall(fold(words))))


@lru_cache(maxsize=1024)
def stems(words: str) -> frozenset[str]:
    small = bundled.load("universes/words")["small"].split()
    return frozenset(_singular(word)[:_STEM] for word in _WORD.findall(fold(words)) if word[3:] and word not in small)


def _singular(word: str) -> str:
    return word[:-1] if word[3:] and word[-1] in "sx" else word


@cache
def _index() -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for tag, words in bundled.load("universes/words")["tags"].items():
        for word in fold(words).split():
            index.setdefault(_singular(word), []).append(tag)
    return index
