"""Motifs: what play can be about. docs/authors/motifs.md describes their files.

The catalogues say which words call for each motif, and are read whole. A motif's entries are read when it is used.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator, model_validator

from oracle import bundled
from oracle.core.grammar import Gender
from oracle.core.inflections import plain_forms, singular
from oracle.core.model import Model
from oracle.core.names import fold
from oracle.core.text import Lang
from oracle.core.tracks import Approach

Kind = Literal["setting", "thing", "person", "occasion", "deed"]
Period = Literal["archaic", "steam", "modern", "digital", "future"]
Property = Literal[
    "portable", "heavy", "fixed", "container", "locked", "door", "key", "flammable", "breakable", "readable",
    "wearable", "edible", "drinkable", "weapon", "ranged", "cutting", "tool", "rope", "light", "fire", "medicine",
    "valuable", "vehicle", "machine", "phone", "noisy", "climbable", "cover", "seat", "pocket", "scenery", "body",
    "animal", "authority", "group", "indoors", "outdoors", "room", "public", "dark", "magic",
]  # fmt: skip
Spaced = BeforeValidator(lambda value: value.split() if isinstance(value, str) else value)
_WORD = re.compile(r"[^\W_]+")
# Turns of phrase, folded, in which a motif's word means something else.
_IDIOMS = re.compile(r"\b(en train de?|corps a corps|carte blanche|tableau de bord|(smuggling|spy|drug) ring)\b")


class Motif(Model):
    """A motif as its catalogue lists it."""

    id: str
    kind: Kind
    broader: str | None = None
    properties: Annotated[list[Property], Spaced] = []
    periods: Annotated[list[Period], Spaced] = []  # when such a thing exists; always, if none is given
    holds: Annotated[list[str], Spaced] = []  # the motifs of the things and people that a setting is likely to have
    en: str
    fr: str

    def words(self, lang: Lang) -> list[tuple[str, Gender | None]]:
        """As they are written, each with its gender if it has one. The first is the motif's usual name."""
        return listed(getattr(self, lang))


class Entry(Model):
    """A sentence or two. A bare string in a file is an entry with nothing but its text."""

    text: str
    periods: Annotated[list[Period], Spaced] = []
    magic: bool = False  # it needs a universe with the supernatural
    grim: bool = False  # it is left out of a children's universe
    tags: Annotated[list[str], Spaced] = []  # the topics that it touches and its words do not show

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, value: object) -> object:
        return {"text": value} if isinstance(value, str) else value

    def suits(self, period: str, *, magic: bool, gentle: bool = False) -> bool:
        return (not self.periods or period in self.periods) and (magic or not self.magic) and not (gentle and self.grim)


class Complication(Entry):
    kind: Literal["harm", "stress", "gear", "time", "attention", "position", "bond"]
    needs: Annotated[list[str], Spaced] = []  # other motifs, one of which must be in play too
    thread: str = ""  # the loose end that it leaves, if it names a person, a debt or a deadline
    due: str = ""  # what happens when that thread comes due


class Obstacle(Entry):
    name: str
    mode: Literal["foot", "ride", "any"] = "any"
    approach: Approach | None = None


class Clue(Entry):
    access: Literal["place", "witness", "document"] = "place"


class Furnishing(Entry):
    """A thing or a person. Its name has an indefinite article, and its text is what a close look shows."""

    name: str
    gender: Gender | None = None  # where the article does not tell


class Entries(Model):
    complications: list[Complication] = []
    obstacles: list[Obstacle] = []
    clues: list[Clue] = []
    details: list[Entry] = []
    senses: list[Entry] = []
    texts: list[Entry] = []
    says: list[Entry] = []
    things: list[Furnishing] = []
    people: list[Furnishing] = []


class Match(NamedTuple):
    """A motif that some words call for, and which words: from `start` up to `end`."""

    motif: Motif
    start: int
    end: int
    word: str  # as the catalogue writes it
    gender: Gender | None


def ids() -> list[str]:
    return list(_catalogue())


@cache
def get(id_: str) -> Motif:
    return Motif.model_validate({"id": id_, **_catalogue()[id_]})


def lineage(id_: str) -> list[Motif]:
    """A motif, then the ever broader ones that it falls back on. Empty for an id that no catalogue has."""
    found: list[Motif] = []
    step: str | None = id_
    while step in _catalogue() and step not in (each.id for each in found):
        found.append(get(step))
        step = found[-1].broader
    return found


@cache
def entries(id_: str, lang: Lang) -> Entries:
    name = f"motifs/{lang}/{id_}"
    return Entries.model_validate(bundled.load(name) if bundled.exists(name) else {})


def stands_for(narrow: Motif, broad: Motif, lang: Lang) -> bool:
    """Whether its noun can be the `{it}` of a broader motif: a king is a noble, but a gondola is not the water."""
    if narrow.id == broad.id or narrow.kind != broad.kind:
        return narrow.id == broad.id
    # A place with entries of its own falls back on what surrounds it, as a market does on its city.
    return narrow.kind in ("person", "thing") or not entries(narrow.id, lang).complications


def words_of(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def every_match(words: Sequence[str], lang: Lang) -> list[Match]:
    """All that these folded words could call for, overlapping or not."""
    return [match for start in range(len(words)) for match in _starting_at(words, start, lang)]


def called_for(words: Sequence[str], lang: Lang) -> list[Match]:
    """The motifs that folded words call for, in their order. A longer phrase hides the words inside it."""
    found = every_match(words, lang)
    line = " ".join(words)
    for idiom in _IDIOMS.finditer(line):
        first, last = line.count(" ", 0, idiom.start()), line.count(" ", 0, idiom.end())
        found = [match for match in found if match.motif.kind != "thing" or not first <= match.start <= last]
    return [
        match
        for match in found
        if not any(
            other.start <= match.start and match.end <= other.end and other.end - other.start > match.end - match.start
            for other in found
        )
    ]


def _starting_at(words: Sequence[str], start: int, lang: Lang) -> Iterator[Match]:
    index = _index(lang)
    as_noun = {words[start], singular(words[start], lang)}
    if lang == "en" and words[start].endswith("ies"):  # zombies, pixies
        as_noun.add(words[start][:-1])
    for form in sorted(as_noun | plain_forms(words[start], lang)):
        for id_, written, rest in index.get(form, ()):
            end = start + 1 + len(rest)
            following = [singular(each, lang) for each in words[start + 1 : end]]
            if following != [singular(each, lang) for each in rest]:
                continue
            word, _, gender = written.partition(":")
            # Only a verb has tenses: « porte » is no form of a noun « porter », nor "boxing" of "box".
            if form in as_noun or _catalogue()[id_]["kind"] in ("deed", "occasion"):
                yield Match(get(id_), start, end, word, _GENDERS.get(gender))


_GENDERS: dict[str, Gender] = {"m": "m", "f": "f"}


def listed(written: str) -> list[tuple[str, Gender | None]]:
    pairs = (" ".join(each.split()).partition(":") for each in written.split(",") if each.strip())
    return [(word, _GENDERS.get(gender)) for word, _, gender in pairs]


@cache
def _catalogue() -> dict[str, dict[str, Any]]:
    return {id_: row for name in bundled.listing("motifs") for id_, row in bundled.load(f"motifs/{name}").items()}


@bundled.index_of("motifs/*")
def _index(lang: Lang) -> dict[str, list[tuple[str, str, list[str]]]]:
    """By first word: the motif, the phrase as written, and its other words."""
    index: dict[str, list[tuple[str, str, list[str]]]] = {}
    for id_, row in _catalogue().items():
        written = " ".join(row[lang].split())
        for phrase, folded in zip(written.split(","), fold(written).split(","), strict=True):
            bare = folded.partition(":")[0].strip()
            if parts := [bare] if bare.isalpha() else _WORD.findall(bare):
                index.setdefault(parts[0], []).append((id_, phrase.strip(), parts[1:]))
    return index
