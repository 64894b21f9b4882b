"""A track of named steps: obstacles, a pursuer's gains, a faction's plan."""

from typing import Literal

from oracle.core.model import Model

Source = Literal["model", "tables", "user"]
Approach = Literal["force", "agility", "endurance", "wits", "notice", "charm"]


class Mark(Model):
    name: str
    text: str = ""  # what the characters see of this step
    approach: Approach | None = None
    source: Source = "user"


class Track(Model):
    steps: list[Mark] = []
    done: int = 0

    @property
    def complete(self) -> bool:
        return self.done >= len(self.steps)

    @property
    def ahead(self) -> Mark:
        return self.steps[self.done]

    @property
    def reached(self) -> list[Mark]:
        return self.steps[: self.done]

    def advance(self) -> Mark:
        self.done += 1
        return self.steps[self.done - 1]
