"""What the commands of an adventure answer."""

from typing import Literal

from oracle.engine.results import OPTIONAL, Fields, Results, WithGameRules


class AdventureView(Fields):
    """Only the GM gets `henchmen`, `lair` and `parts`."""

    title: str
    goal: str
    status: Literal["running", "won", "lost", "dropped"]
    part: str
    edges: list[str]
    setbacks: int
    villain: str | None
    henchmen: str = OPTIONAL
    lair: str = OPTIONAL
    parts: list[str] = OPTIONAL


class Begun(WithGameRules):
    """There is no `adventure` while a question about the premise waits."""

    adventure: AdventureView = OPTIONAL


class Continued(WithGameRules):
    pass


class Recapped(Fields):
    adventure: AdventureView | None
    recap: list[str]


RESULTS: Results = {"start": Begun, "next": Continued, "next adventure": Begun, "recap": Recapped}
