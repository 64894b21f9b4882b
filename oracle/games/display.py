"""What a game hands to the screens. Labels and texts are in the campaign's language."""

from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass
class Gauge:
    label: str
    value: int
    most: int


@dataclass
class Card:
    """A character, as one audience may see them."""

    name: str
    side: Literal["pc", "npc"]
    gauges: list[Gauge] = field(default_factory=list)
    rows: list[tuple[str, str]] = field(default_factory=list)  # a label and its text
    fields: dict[str, Any] = field(default_factory=dict)  # the game's own JSON for `show NAME`


@dataclass
class Panel:
    """Something under way, as one audience may see it: a chase, a fight, a case, a map."""

    key: str  # where `data` stands in the JSON of `show`
    title: str
    lines: list[str] = field(default_factory=list)
    steps: list[tuple[str, bool]] = field(default_factory=list)  # a track: each name, and whether it is passed
    art: str = ""  # for a fixed-width font
    data: Any = None
