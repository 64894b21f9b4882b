"""A universe's content in one language. Each part is validated the first time that it is needed."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BeforeValidator, TypeAdapter

from oracle.content import packs
from oracle.content.cast import Hero
from oracle.content.entries import (
    Clue,
    Complication,
    Entry,
    Event,
    Faction,
    Foe,
    Obstacle,
    Person,
    Place,
    Role,
    Stage,
    TextEntry,
)
from oracle.content.pack_files import COMMON, Folder
from oracle.content.validation import Location, fault, validated
from oracle.core.errors import Refusal
from oracle.core.names import fold
from oracle.core.text import Lang, Phrase

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
SLOTS = ("npc", "place", "foe")


@dataclass(frozen=True, eq=False)
class Section(Generic[T_co]):
    """One key of one file of a pack."""

    file: str
    key: str
    holds: type[T_co]
    slots: Collection[str] = ()  # those that its texts may use
    fewest: int = 0  # of a list's entries; with 0, the list and its file may be left out
    is_list: bool = True
    check: Callable[[Any], tuple[Location, Phrase] | None] | None = None  # what a schema cannot say

    @cached_property
    def schema(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.holds)


def _distinct_names(entries: Sequence[Person | Place | Foe | Faction]) -> tuple[Location, Phrase] | None:
    seen = set()
    for at, entry in enumerate(entries):
        if (name := fold(entry.name)) in seen:
            return (at, "name"), Phrase("packs.listed_twice", given=entry.name)
        seen.add(name)
    return None


def _check_hero(hero: Hero) -> tuple[Location, Phrase] | None:
    for field, listed in (("approaches", hero.approaches), ("specialities", [each.name for each in hero.specialities])):
        folded = [fold(each) for each in listed]
        if twice := [each for each in listed if folded.count(fold(each)) > 1]:
            return (field,), Phrase("packs.listed_twice", given=twice[0])
    return None


def _check_foes(foes: Sequence[Foe]) -> tuple[Location, Phrase] | None:
    for rank in ("boss", "group"):
        if not any(each.rank == rank for each in foes):
            return (), Phrase("packs.rank_needed", rank=rank)
    return _distinct_names(foes)


# A want, a secret or a flaw is usually a bare text.
_Trait = Annotated[TextEntry, BeforeValidator(lambda each: {"text": each} if isinstance(each, str) else each)]

TONE = Section("world", "tone", str, is_list=False)
HERO = Section("world", "hero", Hero, is_list=False, check=_check_hero)
NAMES = Section("world", "names", list[Person], fewest=8, check=_distinct_names)
PLACES = Section("world", "places", list[Place], fewest=3)
FOES = Section("world", "adversaries", list[Foe], fewest=2, check=_check_foes)
FACTIONS = Section("world", "factions", list[Faction], check=_distinct_names)
DECKS: dict[str, Section[Sequence[Entry]]] = {
    "complications": Section("complications", "entries", list[Complication], SLOTS),
    "obstacles": Section("obstacles", "entries", list[Obstacle], SLOTS),
    "clues": Section("clues", "entries", list[Clue], SLOTS),
    "names": NAMES,
    "roles": Section("world", "roles", list[Role], fewest=6),
    "wants": Section("world", "wants", list[_Trait]),
    "secrets": Section("world", "secrets", list[_Trait]),
    "flaws": Section("world", "flaws", list[_Trait]),
    "places": PLACES,
    "legs": Section("world", "legs", list[Stage], fewest=3),
    "guards": Section("world", "guards", list[Stage], fewest=3),
    "events": Section("world", "events", list[Event], SLOTS),
    "twists": Section("world", "twists", list[TextEntry], SLOTS),
    "factions": FACTIONS,
}


class Files:
    """The files of one language in one folder."""

    def __init__(self, folder: Folder, lang: Lang) -> None:
        self.folder, self.lang = folder, lang
        self._parsed: dict[str, dict[str, Any]] = {}
        self._sections: dict[Section[Any], Any] = {}

    def read(self, section: Section[T]) -> T:
        if section not in self._sections:
            self._sections[section] = self._validated(section)
        found: T = self._sections[section]
        return found

    def parsed(self, file: str) -> dict[str, Any]:
        """A file as TOML gives it. Only world.toml must exist."""
        if file not in self._parsed:
            name = f"{self.lang}/{file}.toml"
            self._parsed[file] = self.folder.read(name) if file == "world" or self.folder.has(name) else {}
        return self._parsed[file]

    def path_of(self, file: str) -> str:
        return self.folder.path_of(f"{self.lang}/{file}.toml")

    def fault(self, section: Section[Any], where: Location, problem: Phrase) -> Refusal:
        return fault(self.path_of(section.file), (section.key, *where), problem)

    def _validated(self, section: Section[Any]) -> Any:
        given = self.parsed(section.file).get(section.key)
        if given is None:
            if section.is_list and (not section.fewest or self.folder == COMMON):
                return []
            raise self.fault(section, (), Phrase("core.faults.missing"))
        value = validated(section.schema, given, self.path_of(section.file), (section.key,), section.slots)
        if section.is_list and len(value) < section.fewest:
            raise self.fault(section, (), Phrase("core.faults.too_few", min_length=section.fewest))
        if section.check and (found := section.check(value)):
            raise self.fault(section, *found)
        return value


class Universe(Files):
    def __init__(self, pack: packs.Pack, lang: Lang) -> None:
        super().__init__(pack.folder, lang)
        self.pack, self.title = pack, pack.title(lang)

    @property
    def tone(self) -> str:
        return self.read(TONE)

    @property
    def hero(self) -> Hero:
        return self.read(HERO)

    @property
    def names(self) -> list[Person]:
        return self.read(NAMES)

    @property
    def places(self) -> list[Place]:
        return self.read(PLACES)

    @property
    def adversaries(self) -> list[Foe]:
        return self.read(FOES)

    @property
    def factions(self) -> list[Faction]:
        return self.read(FACTIONS)


def load(name: str, lang: Lang) -> Universe:
    return _opened(packs.load(name), lang)


@cache
def common(lang: Lang) -> Files:
    """What suits every universe, and is drawn after a universe's own entries."""
    return Files(COMMON, lang)


@lru_cache(maxsize=64)
def _opened(pack: packs.Pack, lang: Lang) -> Universe:
    return Universe(pack, lang)
