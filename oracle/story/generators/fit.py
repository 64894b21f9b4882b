"""How well an entry of a deck suits the scene and the request, judged by its tags and its words."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from oracle import bundled
from oracle.content.entries import APPROACHES, CONDITIONS, MODES, SETTINGS, SITUATIONS, Entry, TextEntry
from oracle.core.names import fold

_STEM = 6
_WORD = re.compile(r"[^\W\d_]+")


@dataclass(eq=False, slots=True)
class Card:
    """An entry in a deck, with what is needed to rank it."""

    entry: Entry
    identity: str
    tags: frozenset[str]
    own: bool  # it comes from the universe or from the user, and not from the common files


@dataclass(frozen=True)
class Moment:
    """The scene and the request that a draw should suit."""

    tags: frozenset[str]  # everything that is known about the scene
    asked: frozenset[str]  # the tags that the request itself calls for
    stems: frozenset[str]  # the request's words
    strict: bool  # an entry clashes if it assumes anything that is not known
    cautious: bool  # among equals, the entries that assume nothing more come first

    def clashes(self, card: Card) -> bool:
        tags = card.tags
        for group in (APPROACHES, SITUATIONS, SETTINGS):
            if tags & group and not tags & group & self.tags and (self.strict or self.tags & group):
                return True
        if tags & MODES and self.tags & MODES and not tags & MODES & self.tags:
            return True
        return self.strict and not tags & CONDITIONS <= self.tags

    def rank(self, card: Card) -> tuple[int, ...]:
        """What the request asks for comes first. Among equals, the user's and the universe's own entries do."""
        in_setting = bool(card.tags & self.asked & SETTINGS)
        score = 2 * len(card.tags & self.asked)
        if self.stems and isinstance(card.entry, TextEntry):
            score += len(self.stems & stems(f"{card.entry.name} {card.entry.text}"))
        assumes = self.cautious and bool(card.tags & (SITUATIONS | SETTINGS | CONDITIONS) - self.tags)
        matches_scene = bool(card.tags & self.tags - MODES)
        return (in_setting, min(score, 2), card.own, score, not assumes, matches_scene)


def tags_of(words: str) -> frozenset[str]:
    """The tags that these words call for, in either language."""
    index = _index()
    return frozenset(tag for word in words_of(words) for tag in index.get(word, ()))


def words_of(words: str) -> frozenset[str]:
    """The words of a text, in the singular, without case or accents."""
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
