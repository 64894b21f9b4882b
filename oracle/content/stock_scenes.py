"""Stock scenes: whole situations, such as a ransom drop, that several words of a request call for together.

docs/authors/motifs.md describes their files. The catalogues are read whole, and a group's entries when they are used.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import Annotated, Literal, NamedTuple

from oracle import bundled
from oracle.content.motifs import Entries, Period, Spaced
from oracle.core.inflections import singular
from oracle.core.model import Model
from oracle.core.names import fold
from oracle.core.text import Lang

ANYTHING = "*"


class Scene(Model):
    id: str
    group: str  # the name of its files
    gives: Literal["complications", "obstacles", "clues"]
    en: str
    fr: str
    unless: str = ""
    only: Annotated[list[str], Spaced] = []  # universes
    never: Annotated[list[str], Spaced] = []
    periods: Annotated[list[Period], Spaced] = []
    broad: bool = False  # it catches what no narrower scene does
    names: Literal["means", "affair", "place"] | None = None  # which side of an inquiry its words name, for clues


class Call(NamedTuple):
    """A scene that a request calls for."""

    scene: Scene
    groups: int  # how many groups of words its best pattern has; none if it suits any request
    heard: list[int]  # where the words that call for it stand


class _Request:
    def __init__(self, words: Sequence[str], lang: Lang, denied: frozenset[int]) -> None:
        self.denied = denied
        self.forms = [
            {word, singular(word, lang), *(f"{word[:end]}*" for end in range(1, len(word) + 1))} for word in words
        ]
        self.every_form = set[str]().union(*self.forms)

    def places(self, cues: str) -> set[int]:
        """Where its words are one of these cues."""
        found = set[int]()
        for cue in cues.split():
            if cue.partition("_")[0] in self.every_form:
                parts = cue.split("_")
                for start in set(range(len(self.forms) - len(parts) + 1)) - self.denied:
                    if all(part in self.forms[at] for at, part in enumerate(parts, start)):
                        found.update(range(start, start + len(parts)))
        return found

    def meets(self, pattern: str) -> set[int]:
        """Where it does. One word cannot stand for two groups."""
        found = set[int]()
        for number, group in enumerate(pattern.split("+"), 1):
            if not (places := self.places(group)) or len(found := found | places) < number:
                return set()
        return found


def called_for(words: Sequence[str], lang: Lang, gives: str, denied: frozenset[int] = frozenset()) -> list[Call]:
    """The words are folded. Those at the places `denied` name what is not there, as in "no doctor"."""
    request, calls = _Request(words, lang, denied), []
    for id_, group, patterns in _index(lang).get(gives, []):
        met = {each: places for each in patterns.split("|") if (places := request.meets(each))}
        if met or patterns == ANYTHING:
            scene = get(group, id_)
            if not request.places(_plain(scene.unless)):
                groups = max((each.count("+") + 1 for each in met), default=0)
                calls.append(Call(scene, groups, sorted(set[int]().union(*met.values()))))
    return calls


def listed() -> list[Scene]:
    return [get(group, id_) for group in bundled.listing("scenes") for id_ in bundled.load(f"scenes/{group}")]


@cache
def get(group: str, id_: str) -> Scene:
    return Scene.model_validate({"id": id_, "group": group, **bundled.load(f"scenes/{group}")[id_]})


def entries(scene: Scene, lang: Lang) -> Entries:
    return Entries.model_validate({scene.gives: bundled.load(f"scenes/{lang}/{scene.group}")[scene.id]})


def _plain(cues: str) -> str:
    """Folded, and with a phrase's hyphens and apostrophes as the breaks between words that they are in a request."""
    return re.sub(r"[-'’]", "_", fold(cues))


@bundled.index_of("scenes/*")
def _index(lang: Lang) -> dict[str, list[tuple[str, str, str]]]:
    """By what they give: each scene, its group and its patterns."""
    index: dict[str, list[tuple[str, str, str]]] = {}
    for group in bundled.listing("scenes"):
        for id_, row in bundled.load(f"scenes/{group}").items():
            index.setdefault(row["gives"], []).append((id_, group, _plain(row[lang])))
    return index
