"""The entries of the decks that the story draws from, and the tags that say when each one fits."""

from abc import abstractmethod
from typing import Annotated, ClassVar, Literal, get_args

from pydantic import Field

from oracle.content.cast import Adversary, Gender
from oracle.content.model import Content
from oracle.core.tracks import Approach, Mark, Source

APPROACHES = frozenset(get_args(Approach))
SITUATIONS = frozenset(["chase", "fight", "infiltration", "journey", "talk", "search"])
SETTINGS = frozenset(
    "rooftop sewer street market crowd indoors underground forest mountain desert water road ruins space".split()  # noqa: SIM905
)
CONDITIONS = frozenset(["night", "storm", "vehicle"])
MODES = frozenset(["foot", "ride"])


class Entry(Content):
    source: ClassVar[Source] = "tables"
    tags: str = ""  # separated by spaces

    @property
    @abstractmethod
    def identity(self) -> str:
        """What a deck remembers of the entry, so as not to deal it twice."""

    @property
    def all_tags(self) -> frozenset[str]:
        return frozenset(self.tags.split())


class TextEntry(Entry):
    """An entry that is read out. Some kinds also have a short name, or call for an approach."""

    text: str
    name: str = ""
    approach: Approach | None = None

    @property
    def identity(self) -> str:
        return self.text


class Complication(TextEntry):
    kind: Literal["harm", "stress", "gear", "time", "attention", "position", "bond"]


class Obstacle(TextEntry):
    name: str
    mode: Literal["foot", "ride", "any"]

    @property
    def all_tags(self) -> frozenset[str]:
        return super().all_tags | {self.mode}


class Clue(TextEntry):
    access: Literal["place", "witness", "document"]

    @property
    def all_tags(self) -> frozenset[str]:
        return super().all_tags | {self.access}


class Stage(TextEntry):
    """A leg of a journey, or a guard to get past."""

    name: str
    approach: Approach


class Event(TextEntry):
    about: Literal["npc", "place", "foe"]
    good: bool = False


class Place(TextEntry):
    name: str
    at: str  # the name with its preposition
    friendly: bool = False  # the enemy never holds it


class Person(Entry):
    name: str
    gender: Gender

    @property
    def identity(self) -> str:
        return self.name


class Role(Entry):
    """An occupation, in the masculine and in the feminine."""

    m: str
    f: str

    @property
    def identity(self) -> str:
        return self.m

    def of(self, gender: Gender) -> str:
        return self.f if gender == "f" else self.m


class Foe(Entry, Adversary):
    """An adversary as a universe lists it."""

    monster: bool = False  # it has no human body

    @property
    def identity(self) -> str:
        return self.text


class PlanStep(Content):
    name: str
    sign: str  # what the players notice once the step is taken

    def mark(self) -> Mark:
        return Mark(name=self.name, text=self.sign, source="tables")


Plan = Annotated[list[PlanStep], Field(min_length=1, max_length=20)]


class Faction(Entry):
    name: str
    want: str
    plan: Plan

    @property
    def identity(self) -> str:
        return self.name
