"""What cannot exist in a campaign: whatever was invented after its time, and whatever its player has banned."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, get_args

from oracle import bundled
from oracle.content import motifs
from oracle.content.manifest import Period
from oracle.core import topics
from oracle.core.inflections import singular
from oracle.core.model import Model
from oracle.core.text import SLOT, Lang

PERIODS: tuple[Period, ...] = get_args(Period)
_LONGEST = 3  # words in a phrase that is looked for

Words = tuple[str, ...]


class Era(Model):
    """Where a field is None, the universe decides."""

    period: Period | None = None
    year: int | None = None
    magic: bool | None = None
    banned: list[str] = []  # as the player named them
    spared: list[str] = []  # motifs that the player's own premise names, which exist whatever the period

    def rules_out(self, text: str, lang: Lang) -> bool:
        magic = _listed()["bans"]["magic"][f"called_{lang}"].split(",")[:1] if self.magic is False else []
        return _rules_out(text, lang, self.latest_year, (*self.banned, *magic), tuple(self.spared))

    @property
    def latest_year(self) -> int | None:
        if self.year is not None or self.period is None:
            return self.year
        typical: int = _listed()["periods"][self.period]["typical"]
        return typical


def period_of(year: int) -> Period:
    return next((each for each in PERIODS if year < _listed()["periods"][each]["until"]), "future")


def groups_of(banned: str, lang: Lang) -> list[str]:
    """The families of rules/premise/eras.toml that a banned word stands for: "guns" are all firearms."""
    words = _plain(banned, lang)
    named = [words, *([words[-1:]] if lang == "en" else [words[:1]])]
    for each in named:
        if found := [id_ for id_, row in _listed()["bans"].items() if each in _phrases(row[f"called_{lang}"], lang)]:
            return found
    return []


def _listed() -> dict[str, Any]:
    return bundled.load("premise/eras")


@lru_cache(maxsize=8192)
def _rules_out(text: str, lang: Lang, year: int | None, banned: Words, spared: Words) -> bool:
    phrases, topics_ = _forbidden(lang, year, banned, spared)
    text = SLOT.sub(" ", text)
    said = re.sub(_listed()["harmless"][lang], "_", " ".join(motifs.words_of(text)))
    words = tuple(singular(each, lang) for each in said.split())
    if any(words[at : at + size] in phrases for at in range(len(words)) for size in range(1, _LONGEST + 1)):
        return True
    return topics.mentions(text, topics_, lang) is not None


@lru_cache(maxsize=32)
def _forbidden(lang: Lang, year: int | None, banned: Words, spared: Words) -> tuple[frozenset[Words], list[str]]:
    """The phrases to look for, and the banned words that are no family, which are looked for as topics."""
    found: set[Words] = set()
    if year is not None:
        found |= _later_than(year, lang) - _of_motifs(spared, lang)
    own = []
    for each in banned:
        groups = groups_of(each, lang)
        for group in groups:
            found |= _of_group(group, lang)
        if not groups:
            own.append(each)
            found |= _of_kin(each, lang)
    return frozenset(found), own


def _later_than(year: int, lang: Lang) -> set[Words]:
    rank = PERIODS.index(period_of(year))
    dated = [each for each in map(motifs.get, motifs.ids()) if each.periods]
    later = [each.id for each in dated if min(map(PERIODS.index, each.periods)) > rank]
    inventions = [row for row in _listed()["inventions"] if row["year"] > year]
    found = _of_motifs([*later, *(id_ for row in inventions for id_ in row.get("motifs", "").split())], lang)
    found = found.union(*(_phrases(row[lang], lang) for row in inventions))
    earlier = (_phrases(row[lang], lang) for row in _listed()["inventions"] if row["year"] <= year)
    return found.difference(_phrases(_listed()["timeless"][lang], lang), *earlier)


def _of_group(group: str, lang: Lang) -> set[Words]:
    row = _listed()["bans"][group]
    ids = row.get("motifs", "").split()
    if group == "magic":
        ids += [each for each in motifs.ids() if "magic" in motifs.get(each).properties]
    found = _of_motifs(ids, lang) - _phrases(_listed()["timeless"][lang], lang)
    found |= _later_than(row["since"], lang) if "since" in row else set()
    return found | _phrases(row.get(lang, ""), lang) | _phrases(row[f"called_{lang}"], lang)


def _of_kin(banned: str, lang: Lang) -> set[Words]:
    """Banning a motif by its usual name bans its other names: with no horses there is no mare."""
    words = _plain(banned, lang)
    called = motifs.called_for(motifs.words_of(banned), lang)
    return _of_motifs([each.motif.id for each in called if _plain(each.motif.words(lang)[0][0], lang) == words], lang)


def _of_motifs(ids: Iterable[str], lang: Lang) -> set[Words]:
    return {_plain(word, lang) for id_ in ids for word in _names(id_, lang)}


def _names(id_: str, lang: Lang) -> Iterator[str]:
    return (word for motif in motifs.lineage(id_)[:1] for word, _ in motif.words(lang))


@lru_cache(maxsize=256)
def _phrases(listed: str, lang: Lang) -> frozenset[Words]:
    return frozenset(_plain(each, lang) for each in listed.split(",") if each.strip())


def _plain(phrase: str, lang: Lang) -> Words:
    return tuple(singular(each, lang) for each in motifs.words_of(phrase))[:_LONGEST]
