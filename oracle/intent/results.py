"""What the commands that take the player's own words answer."""

from typing import Literal

from oracle.engine.results import OPTIONAL, Fields, Results, WithFirstBlow


class Asked(Fields):
    """`text` is the answer to an open question, or the lead that comes with a withheld one."""

    answer: Literal["yes", "no", "open", "withheld"]
    twist: Literal["and", "but"] | None
    chance: int
    text: str = OPTIONAL


class Talked(Fields):
    npc: str
    temper: str
    reply: str = OPTIONAL


class Named(Fields):
    id: str
    name: str


class Looked(Fields):
    here: Named | None
    people: list[Named]
    things: list[Named]
    ways: list[Named]


class Done(WithFirstBlow):
    """A line may also put a question to the oracle, or start a fight."""

    answer: Literal["yes", "no", "open", "withheld"] = OPTIONAL
    twist: Literal["and", "but"] | None = OPTIONAL
    chance: float = OPTIONAL  # the oracle's, in 100; a blow's is a fraction
    text: str = OPTIONAL


RESULTS: Results = {"ask": Asked, "talk": Talked, "look": Looked, "deed": Done}
