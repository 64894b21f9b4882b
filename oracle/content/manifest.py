"""A pack's `pack.toml`: what the pack is, without opening its content."""

from typing import Annotated, Literal

from pydantic import Field

from oracle.content.model import Content
from oracle.core.text import Lang

Period = Literal["archaic", "steam", "modern", "digital", "future"]
Ridge = Literal["hills", "peaks", "pines", "mesas", "roofs", "towers", "city", "cranes", "spires"]


class GameHints(Content):
    """How one game should treat the pack. A game reads only the hints that it has a use for."""

    default: bool = False  # a campaign of this game that names no universe gets this one
    firearms: bool = True
    lethal: bool = True
    maps: list[str] = []  # the game's maps on which the story may start a fight; by default, the game chooses


class Look(Content):
    """The horizon that the web page draws."""

    hue: Annotated[int, Field(ge=0, le=360)] = 20
    ridges: Annotated[list[Ridge], Field(min_length=3, max_length=3)] = ["peaks", "hills", "hills"]  # far to near
    ringed_moon: bool = False


class Manifest(Content):
    id: str
    title: Annotated[dict[Lang, str], Field(min_length=1)]  # one for each language that the pack is written in
    period: Period
    magic: bool
    seers: bool = False  # whether divination is suggested during a case; it is allowed everywhere
    for_children: bool = False  # grim material that all universes share is left out
    order: int = 1000  # its place in lists
    games: dict[str, GameHints] = {}
    look: Look = Look.model_construct()
