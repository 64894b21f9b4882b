"""What a campaign of Conspirations remembers."""

from typing import Annotated, Literal, TypeVar

from pydantic import Field

from oracle.core import names
from oracle.core.model import Model, Name, Text
from oracle.core.tracks import Approach
from oracle.engine.turn import Turn
from oracle.games.conspirations.figures import (
    MAX_POINTS,
    Amount,
    ArmourKind,
    Dice,
    Figures,
    Kind,
    Part,
    Positive,
    WeaponKind,
)
from oracle.story.state import StoryState

MAX_LIST = 50
MAX_PEOPLE = 200

T = TypeVar("T")
Few = Annotated[list[T], Field(max_length=MAX_LIST)]
Points = Annotated[int, Field(ge=1, le=MAX_POINTS)]
Side = Literal["pc", "npc"]


class Trait(Model):
    name: Name
    dice: Dice
    role: Literal["main", "side", "contribution"] = "side"
    kind: Kind = "standard"
    physical: bool = False
    fighting: bool = False  # made for fighting: it attacks and defends in the same round
    sign: Text | None = None
    approaches: Few[Approach] = []  # what it is good for; when empty, that is guessed from its name


class Flaw(Model):
    name: Name
    sign: Text | None = None
    part: Part | None = None  # lost to a critical wound
    exposed: bool = False  # an adversary's, once the PCs know how to use it


class Item(Model):
    name: Name
    weapon: WeaponKind | None = None
    factor: Positive | None = None  # replaces the damage factor of its kind of weapon
    armour: ArmourKind | None = None


class Wound(Model):
    points: Points  # not yet healed
    part: Part | None = None  # a serious or critical wound has one
    treated: Literal["first_aid", "medicine"] | None = None


class Contribution(Model):
    name: Name
    done: bool = False  # in this game session
    missed: Amount = 0  # sessions in a row


class Answer(Model):
    question: Text
    answer: Text


class Person(Model):
    """A PC or an NPC. This is the TOML sheet too."""

    name: Name
    side: Side = "pc"
    concept: Text | None = None
    motivation: Text | None = None
    matters: Text | None = None
    background: Text | None = None
    finances: Text | None = None
    secret: Text | None = None
    contacts: Few[Text] = []
    initiative: Name | None = None  # the trait rolled for it
    max_health: Points = 1
    health: Annotated[int, Field(ge=-MAX_POINTS, le=MAX_POINTS)] = 1
    max_psyche: Points = 1
    psyche: Annotated[int, Field(ge=0, le=MAX_POINTS)] = 1
    refill: Amount = 0  # progress towards the next point of psyche, which takes `refill_hours` of it
    experience: Amount = 0
    experience_used: Amount = 0  # in this game session
    traits: Few[Trait] = []
    flaws: Few[Flaw] = []
    items: Few[Item] = []
    wounds: Few[Wound] = []
    questionnaire: Few[Answer] = []
    contribution: Contribution | None = None
    shown: list[str] = []  # an NPC's powers and motives that the players have learnt

    @property
    def fit(self) -> bool:
        return self.health > 0 and self.psyche > 0

    @property
    def dying(self) -> bool:
        return self.health <= -self.max_health

    @property
    def armour(self) -> ArmourKind | None:
        """The armour that counts, which is the last one added to the sheet."""
        return next((item.armour for item in reversed(self.items) if item.armour), None)


class Fighter(Model):
    name: str
    initiative: int = 0
    left: int = 1  # actions, in this round
    acted: bool = False
    actions: int = 1  # declared; like `desperate`, it holds until their next turn
    desperate: bool = False
    attacked_with: list[str] = []
    defended_with: list[str] = []
    cover: int = 0
    off_balance: bool = False
    lost: int = 0  # health, in this fight
    before: int | None = None  # their health before a simultaneous blow, with which they still act
    fled: bool = False


class Fight(Model):
    fighters: list[Fighter]  # by initiative
    round: int = 1
    at: int  # the initiative now acting
    distance: float | None = None
    darkness: int = 0


class Draft(Model):
    """A character under guided creation."""

    person: Person
    left: list[str]  # the questions still to ask


class ConspirationsState(StoryState):
    rules: Figures
    people: list[Person] = []
    fight: Fight | None = None
    draft: Draft | None = None
    session: int = 1
    disaster: str | None = None  # the PC whose last roll was a catastrophe

    @property
    def pcs(self) -> list[Person]:
        return [each for each in self.people if each.side == "pc"]

    @property
    def npcs(self) -> list[Person]:
        return [each for each in self.people if each.side == "npc"]

    def person(self, name: str) -> Person:
        return names.find(name, self.people)

    def fighter(self, person: Person) -> Fighter | None:
        fighters = self.fight.fighters if self.fight else []
        return next((each for each in fighters if each.name == person.name and not each.fled), None)

    def acting_health(self, person: Person) -> int:
        """The health with which a character acts. A blow taken in the same simultaneous turn does not count yet."""
        fighter = self.fighter(person)
        return person.health if fighter is None or fighter.before is None else fighter.before


GameTurn = Turn[ConspirationsState]
