"""The fields that every answer has, and the base of each command's result.

Only the OpenAPI document and the tests import a `results.py`, so none costs anything at start-up. Each has a
dictionary `RESULTS`, which gives the result of each command by its English name. `api/answers.py` puts them together.
"""

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from oracle.core.tracks import Source
from oracle.engine.events import Tag

# The default of a field that some answers leave out. Where it is present it has its declared type, and is not null.
OPTIONAL: Any = Field(default_factory=lambda: None)


class Fields(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class Nothing(Fields):
    """The command has no fields of its own."""


class AnyTurn(Fields):
    """The answer of whichever command was played."""


class WithGameRules(Fields):
    """The result of a shared command that may bring in a character or start a fight. Each game adds its own fields."""


class WithFirstBlow(WithGameRules):
    """The result of a shared command that may also make the first attack of the fight that it starts."""


class DieFace(Fields):
    value: int
    sides: int
    mark: Literal["hit", "dropped", "resource"] | None


class Line(Fields):
    """A line of text for people."""

    text: str
    tag: Tag
    faces: list[DieFace] = OPTIONAL
    secret: bool = OPTIONAL


class Said(Fields):
    text: str


class Told(Said):
    """A text, and who wrote it."""

    source: Source


class Decision(Fields):
    """A pending decision. Someone who may not see it gets no options."""

    kind: str
    question: str
    options: list[Said]


class Stakes(Fields):
    success: str
    failure: str


class Change(Fields):
    text: str


class Proposal(Fields):
    """The command that a player's own words were read as."""

    line: str
    intent: str
    odds: dict[str, float] | None
    source: Source
    kind: Literal["look", "act", "attempt", "talk", "question", "go", "command"] = OPTIONAL
    understood: str = OPTIONAL
    stakes: Stakes = OPTIONAL


class Reply(Fields):
    """What every answer has."""

    lines: list[Line]
    pending: Decision | None
    next: list[str] = Field(description="Command lines that could be played next, best first")
    narration: Told | None
    changes: list[Change] = OPTIONAL
    notices: list[str] = OPTIONAL


class FreeTurn(Reply):
    """What an action answers, with or without a campaign."""

    turn: int = OPTIONAL
    proposal: Proposal = OPTIONAL


class Turn(FreeTurn):
    """What every action answers in a campaign."""

    turn: int


Results = dict[str, type[Fields] | tuple[type[Fields], ...]]  # a tuple lists the forms that an answer may take

# Each game declares `choose` and `keep`, whose fields are those of the rule that was waiting.
RESULTS: Results = {"dismiss": Nothing, "undo": Nothing, "redo": AnyTurn}
