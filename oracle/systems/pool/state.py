"""What a pool campaign remembers."""

from typing import Annotated, Literal

from pydantic import Field

from oracle.core.model import Model
from oracle.engine.turn import Turn
from oracle.story.state import StoryState

Stat = Literal["FOR", "DEX", "CON", "INT", "PER", "CHA"]


class Rules(Model):
    """The figures of rules/pool.toml, with the bounds that a house rule must keep."""

    success_from: Annotated[int, Field(ge=2, le=6)]
    bonus_cap: Annotated[int, Field(ge=0, le=20)]
    health: Annotated[int, Field(ge=1, le=100)]


class Pc(Model):
    name: str
    stats: dict[Stat, int]
    health: int
    stress: int = 0


class PoolState(StoryState):
    rules: Rules
    pcs: list[Pc] = []


PoolTurn = Turn[PoolState]
