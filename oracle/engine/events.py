"""The lines of a turn, worded when it is played and stored as they were said."""

from dataclasses import dataclass, field
from typing import Any, Literal

from oracle.core.audience import GM

# `art` is drawn in a fixed-width font. An `option` is read after the narration. The first five are Lonelog's.
Tag = Literal["action", "question", "roll", "result", "consequence", "scene", "note", "art", "info", "prose", "option"]


@dataclass(frozen=True, slots=True)
class Face:
    value: int
    sides: int = 6
    mark: Literal["hit", "dropped", "resource"] | None = None


@dataclass(slots=True)
class Event:
    name: str
    text: str
    audience: str = GM
    tag: Tag = "consequence"
    fact: bool = True  # false for what is only shown, such as a list of options: no log or prompt holds it
    faces: list[dict[str, Any]] = field(default_factory=list)

    @property
    def is_change(self) -> bool:
        """Whether it reports a change to the world, and so belongs in the turn's `changes`."""
        return self.name.startswith("world.changes.")

    def stored(self) -> list[Any]:
        return [self.name, self.text, self.audience, self.tag, self.fact, self.faces]


@dataclass(frozen=True)
class Order:
    """A rule's request for texts that a model may invent. The rule fixes how many there are and what each is for."""

    instruction: str
    fields: tuple[tuple[str, str], ...]  # a name, and what to write there
    secret: bool  # the prompt and its reply are the GM's alone
