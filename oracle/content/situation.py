"""A situation: a scene as data, with roles to cast, an obstacle and ways out. See docs/authors/situations.md."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from oracle.content import deeds
from oracle.content.briefings import Asking, Words
from oracle.content.deeds import Variants
from oracle.core.grammar import Gender
from oracle.core.model import Model
from oracle.core.text import Lang
from oracle.world.rules import Conditions, Effects

Beat = Literal[
    "opening", "lead", "pressure", "bond", "comeback", "dilemma", "deal", "lull", "finale", "aftermath", "thread"
]  # fmt: skip
CAST = ("villain", "foes", "ally", "home", "stake", "token", "lair")
DEAREST = ("first", "second")  # in a dilemma
PLAYS = ("chase", "ride", "journey", "infiltration", "negotiation", "fight", "case")

_Split = BeforeValidator(lambda said: said.split() if isinstance(said, str) else said)
Spaced = Annotated[list[str], _Split]


class Prop(Model):
    """A place, a person or a thing that the scene shows."""

    name: str = ""
    words: Words = []
    text: str = ""
    gender: Gender | None = None
    plural: bool | None = None
    at: str = ""  # a place's name with its preposition
    wants: str = ""
    reads: str = ""
    about: str = ""


class Answer(Model):
    by: str = ""  # the role that knows it; with none, it is plain to see
    asks: Annotated[list[Asking], _Split]
    words: Words
    said: str = ""
    fact: str = ""
    answer: Literal["yes", "no"] | None = None


class Gains(Model):
    """The names that the effects `edge` and `scar` need."""

    edge: str = ""
    use: str = ""  # how the edge serves in the finale
    scar: str = ""


class Opening(Gains):
    goal: str
    opens: Variants
    settled: str = ""  # told after a success of the player's own
    failed: str = ""
    left: str = ""  # told if the heroes walk away from it
    place: Prop | None = None
    people: dict[str, Prop] = {}
    things: dict[str, Prop] = {}
    lore: list[Answer] = []


class Wording(Gains, deeds.Wording):
    starts: str = ""  # told before whatever the way plays
    words: Words = []  # what a player might say to mean this way


class Way(deeds.Way):
    play: str = ""
    against: str = ""  # the role that it is played against
    en: Wording = Wording()
    fr: Wording = Wording()

    def wording(self, lang: Lang) -> Wording:
        return self.fr if lang == "fr" else self.en


class Situation(Model):
    beat: Beat = "thread"
    when: Conditions = []
    motifs: Spaced = []
    tags: str = ""  # the topics that it touches and its words do not show
    place: str = ""
    here: Spaced = []  # those of the adventure's cast who are present
    cast: dict[str, Spaced] = {}  # how its own people and things are cast
    obstacle: str  # the kinds of success that settle it, between spaces
    arrives: Effects = []
    settled: Effects = []  # what any such success brings
    failed: Effects = []
    left: Effects = []
    ways: Annotated[list[Way], Field(min_length=1)]  # the suggested ones, each with a `label`
    en: Opening
    fr: Opening

    def wording(self, lang: Lang) -> Opening:
        return self.fr if lang == "fr" else self.en


def texts(value: object) -> Iterator[str]:
    """Every text in it, at any depth."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from texts(each)
