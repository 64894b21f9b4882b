"""The universes' tables, as docs/universes.md describes them."""

from typing import Any, Literal, TypedDict, get_args

from oracle import bundled
from oracle.core.text import Lang
from oracle.core.tracks import Approach

Universe = Literal[
    "heroic-fantasy", "low-fantasy", "action", "noir", "horror", "monster-hunters", "cyberpunk",
    "space-opera", "grimdark", "post-apocalypse", "western", "jrpg", "superheroes", "kids",
]  # fmt: skip
UNIVERSES: tuple[str, ...] = get_args(Universe)
GENERIC = "generic"

Entry = dict[str, Any]


class Knack(TypedDict):
    name: str
    approach: Approach


class Weapon(TypedDict):
    name: str
    ranged: bool


class Hero(TypedDict):
    """A ready character, in no game's terms."""

    name: str
    gender: Literal["f", "m"]
    concept: str
    approaches: list[Approach]  # best first
    specialities: list[Knack]
    tool: Knack
    weapon: Weapon
    flaw: str
    motivation: str
    secret: str


class Adversary(TypedDict):
    name: str
    rank: Literal["minion", "group", "npc", "boss"]
    ranged: bool
    trait: str
    flaw: str
    weak_to: Approach
    text: str


def table(universe: str, lang: Lang, file: str) -> dict[str, Any]:
    name = f"universes/{universe}/{lang}/{file}"
    return bundled.load(name)


def world(universe: str, lang: Lang) -> dict[str, Any]:
    return table(universe, lang, "world")
