"""Briefings: the people, places, things and knowledge of one adventure, for a player who asks and looks about.

docs/authors/briefings.md describes their files.
"""

from functools import cache
from typing import Annotated, Literal

from pydantic import BeforeValidator

from oracle import bundled
from oracle.core.grammar import Gender
from oracle.core.model import Model
from oracle.core.text import Lang

Asking = Literal["who", "what", "where", "when", "why", "how", "whether"]
Where = Literal["opening", "case", "lair", "away"]
Words = Annotated[list[str], BeforeValidator(lambda said: [each.strip() for each in said.split(",") if each.strip()])]


class Named(Model):
    name: str
    words: Words = []  # what else a player might call it
    text: str  # what a close look shows
    gender: Gender | None = None
    plural: bool = False


class Place(Named):
    at: str


class Person(Named):
    side: Literal["patron", "foes", "villain", "other"] = "other"
    where: Where = "opening"
    wants: str = ""  # in their own voice
    about: str = ""  # what the patron says of them


class Thing(Named):
    where: Where = "opening"
    holder: str = ""  # a person's name, or `hero`
    reads: str = ""  # what it says, or what opening it shows
    about: str = ""


class Suspect(Model):
    name: str
    text: str
    alibi: str
    victim: str  # what they say of the victim, or of the deed
    opinion: str  # what the others say of them


class Lore(Model):
    """One thing that can be learnt by asking."""

    by: Literal["patron", "foes", "villain", "suspects", "other"]
    asks: Annotated[list[Asking], BeforeValidator(lambda listed: listed.split())]
    words: Words
    about: Words = []
    said: str
    fact: str
    answer: Literal["yes", "no"] | None = None


class Briefing(Model):
    opening: Place
    case: Place
    people: list[Person]
    things: list[Thing]
    suspects: list[Suspect] = []
    lore: list[Lore]


@cache
def find(universe: str, lang: Lang, mystery: str) -> Briefing | None:
    """An adventure is known by the id of its mystery."""
    name = f"universes/{universe}/{lang}/briefings/{mystery}"
    return (
        Briefing.model_validate(bundled.load(name))
        if mystery.replace("-", "_").isidentifier() and bundled.exists(name)
        else None
    )
