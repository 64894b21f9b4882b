"""What the commands that show and correct the world answer."""

from typing import Literal

from oracle.engine.results import OPTIONAL, Fields, Nothing, Results


class EntityView(Fields):
    id: str
    kind: Literal["person", "place", "thing", "faction", "thread"]
    name: str
    at: str | None
    status: str | None
    attitude: int | None
    facts: list[str]


class WorldView(Fields):
    entities: list[EntityView]


class ClockView(Fields):
    name: str
    filled: int
    size: int


class Clocked(Fields):
    """A secret clock is not stored with its turn, so `redo` leaves it out."""

    clock: ClockView = OPTIONAL


RESULTS: Results = {
    "world": WorldView,
    "world set": Nothing,
    "world hide": Nothing,
    "world reveal": Nothing,
    "clock add": Clocked,
    "clock tick": Clocked,
}
