"""Whether a skill or a tool could help with what the PCs are doing, judging by its name. See rules/skill_uses.toml."""

import re
from functools import lru_cache
from typing import Literal

from oracle import bundled
from oracle.core.names import fold
from oracle.story.state import StoryState

Doing = Literal["ride", "foot", "sneak", "fight", "travel", "other"]
# For a skill of each use, the activities that it helps with.
_SERVES = {
    "ride": ("ride", "travel"),
    "foot": ("foot", "sneak", "fight", "travel", "other"),
    "sneak": ("foot", "sneak", "other"),
    "fight": ("fight",),
}


@lru_cache(maxsize=1024)
def listed_in(name: str, file: str = "skill_uses") -> frozenset[str]:
    """The uses that a name suggests. For each use, a file of rules/ lists the beginnings of the words that mean it."""
    words = " " + re.sub(r"\W+", " ", fold(name)) + " "
    lists = bundled.load(file).items()
    return frozenset(use for use, stems in lists if any(f" {s.replace('.', ' ')}" in words for s in stems.split()))


def helps(name: str, doing: Doing) -> bool:
    """A name that suggests no particular use may help with anything."""
    return not listed_in(name) or any(doing in _SERVES[use] for use in listed_in(name))


def doing(state: StoryState) -> Doing:
    """What the trial under way calls for."""
    trial = state.story.trial
    if trial is None or trial.status != "running" or trial.kind == "negotiation":
        return "other"
    if trial.kind == "chase":
        return "foot" if trial.on_foot else "ride"
    return "sneak" if trial.kind == "infiltration" else "travel"
