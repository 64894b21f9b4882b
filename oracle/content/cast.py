"""A universe's ready hero and its adversaries. Each game turns them into sheets of its own."""

from typing import Annotated, Literal

from pydantic import Field

from oracle.content.model import Content
from oracle.core.tracks import Approach

Gender = Literal["f", "m"]
Rank = Literal["minion", "group", "npc", "boss"]


class Knack(Content):
    """A speciality or a tool, and the approach that it helps."""

    name: str
    approach: Approach


class Weapon(Content):
    name: str
    ranged: bool


class Hero(Content):
    name: str
    gender: Gender
    concept: str
    approaches: Annotated[list[Approach], Field(min_length=6, max_length=6)]  # best first
    specialities: Annotated[list[Knack], Field(max_length=4)]
    tool: Knack
    weapon: Weapon
    flaw: str
    motivation: str
    secret: str


class Adversary(Content):
    name: str
    rank: Rank
    ranged: bool
    trait: str
    flaw: str
    weak_to: Approach  # the approach that their flaw leaves them open to
    text: str  # how they enter a scene
