"""The entries of the vocabulary, and where they occur in a sentence."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple, get_args

from oracle import bundled
from oracle.core.names import fold
from oracle.core.text import Lang
from oracle.core.tracks import Approach
from oracle.intent.words import Word, listed, vocabulary

Kind = Literal["verbs", "manner", "nouns"]

_GAP = 4  # words that may come between two of an entry
_WEIGHTS = {"verbs": 3.0, "loose": 1.5, "manner": 2.4, "nouns": 1.0}
_PER_WORD = 1.0


class Sense(NamedTuple):
    approach: Approach | None  # None for a move that is no check
    name: str


@dataclass(frozen=True)
class Entry:
    sense: Sense
    kind: Kind
    weight: float
    parts: tuple[tuple[frozenset[str], bool], ...]  # the words allowed, and whether they follow at once
    reflexive: bool


@dataclass(frozen=True)
class Cue:
    entry: Entry
    places: tuple[int, ...]

    @property
    def start(self) -> int:
        return self.places[0]

    @property
    def fit(self) -> tuple[float, ...]:
        """Of two entries that start at one word, the longer is meant, and then the tighter."""
        return len(self.places) + self.entry.reflexive * 0.9, self.start - self.places[-1], self.entry.weight


def senses(lang: Lang) -> Iterator[tuple[Sense, dict[str, str]]]:
    for approach in (*get_args(Approach), None):
        for name, lists in vocabulary(lang)[approach or "move"].items():
            yield Sense(approach, name), lists


def at(words: list[Word], start: int, lang: Lang) -> list[Cue]:
    index = _index(lang)
    entries = [_entry(*written, lang) for form in sorted(words[start].forms) for written in index.get(form, ())]
    return [Cue(entry, places) for entry in entries if (places := _places(entry, words, start, lang))]


def says(words: list[Word], name: str, lang: Lang) -> bool:
    """Whether the words hold one of the phrases of a list in [grammar]."""
    entries = (_entry(each, None, name, "manner", lang) for each in _listed(vocabulary(lang)["grammar"][name]))
    return any(
        word.forms & entry.parts[0][0] and _places(entry, words, start, lang)
        for entry in entries
        for start, word in enumerate(words)
    )


@bundled.index_of("words/*")
def _index(lang: Lang) -> dict[str, list[tuple[str, Approach | None, str, Kind]]]:
    """By first word, the arguments of `_entry`."""
    index: dict[str, list[tuple[str, Approach | None, str, Kind]]] = {}
    for sense, lists in senses(lang):
        for kind in get_args(Kind):
            for each in _listed(lists.get(kind, "")):
                written = (each, sense.approach, sense.name, kind)
                for first in _entry(*written, lang).parts[0][0]:
                    index.setdefault(first, []).append(written)
    return index


def _listed(written: str) -> Iterator[str]:
    return filter(None, map(str.strip, fold(written).split(",")))


@cache
def _entry(written: str, approach: Approach | None, name: str, kind: Kind, lang: Lang) -> Entry:
    loose, text = written.startswith("~"), written.lstrip("~")
    reflexive = lang == "fr" and text.startswith(("se ", "se+"))
    pieces = re.findall(r"(\+?)([^ +]+)", text[3:] if reflexive else text)
    parts = tuple((_allowed(choices, lang), bool(joined)) for joined, choices in pieces)
    longer = min(2, len(parts) - 1) * _PER_WORD if kind == "verbs" and not loose else 0
    longer += _PER_WORD / 2 * (kind == "manner" and len(parts) > 1)
    return Entry(Sense(approach, name), kind, _WEIGHTS["loose" if loose else kind] + longer, parts, reflexive)


@cache
def _allowed(choices: str, lang: Lang) -> frozenset[str]:
    things = vocabulary(lang)["things"]
    groups = (fold(things[each[1:]]).split() if each[0] == "@" else [each] for each in choices.split("/"))
    return frozenset(word for group in groups for word in group)


def _places(entry: Entry, words: list[Word], start: int, lang: Lang) -> tuple[int, ...]:
    if entry.reflexive and not words[start].reflexive:
        return ()
    places = [start]
    for allowed, joined in entry.parts[1:]:
        following = places[-1] + 1
        for place in range(following, min(len(words), following + (1 if joined else _GAP + 1))):
            if words[place].forms & allowed:
                places.append(place)
                break
            if words[place].text in listed(lang, "joints") | listed(lang, "purposes"):
                return ()
        else:
            return ()
    return tuple(places)
