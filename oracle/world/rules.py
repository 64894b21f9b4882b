"""Conditions and effects: the small language in which deeds and situations are written.

Both name roles, such as `hero` and `target`, which a ruling casts with entities. docs/authors/deeds.md lists them.
"""

from collections.abc import Collection, Mapping
from typing import Annotated, Literal

from pydantic import BeforeValidator, model_validator

from oracle.core.model import Model

Verb = Literal[
    "bring", "move", "go", "status", "attitude", "remember", "learn", "react", "grant",
    "open", "advance", "close", "settle", "edge", "fight", "pay", "complicate", "wait",
    "progress", "plan", "lose", "scar", "bond", "gear", "rest", "end", "play",
]  # fmt: skip
_WITHOUT_A_ROLE = ("progress", "plan", "end", "play")


class Condition(Model):
    """`ROLE` holds if the role is cast, `ROLE is a/b` if it has one of those tags. `not` before either reverses it."""

    role: str
    tags: list[str] = []
    wanted: bool = True

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        role, _, tags = value.removeprefix("not ").partition(" is ")
        return {"role": role, "tags": tags.split("/") if tags else [], "wanted": not value.startswith("not ")}

    def holds(self, tags: Mapping[str, Collection[str]]) -> bool:
        """`tags` has what is true of each role that is cast."""
        found = self.role in tags and (not self.tags or any(each in tags[self.role] for each in self.tags))
        return found == self.wanted


class Effect(Model):
    """Written `VERB ROLE VALUE`, such as `move target hero` or `attitude other +1`."""

    verb: Verb
    role: str = "hero"
    value: str = ""

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, value: object) -> object:
        if not isinstance(value, str):
            return value
        parts = ("verb", "value") if value.partition(" ")[0] in _WITHOUT_A_ROLE else ("verb", "role", "value")
        return dict(zip(parts, value.split(maxsplit=len(parts) - 1), strict=False))


def _apart(value: object) -> object:
    return [each.strip() for each in value.split(";") if each.strip()] if isinstance(value, str) else value


Conditions = Annotated[list[Condition], BeforeValidator(_apart)]
Effects = Annotated[list[Effect], BeforeValidator(_apart)]
