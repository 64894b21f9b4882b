"""Dice as people type them: `parse` the text, then `roll` it or work out its `distribution`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from oracle.notation.exact import distribution
    from oracle.notation.odds import Distribution
    from oracle.notation.parser import parse
    from oracle.notation.render import arithmetic
    from oracle.notation.roller import Roll, roll
    from oracle.notation.tree import Expression

__all__ = ["Distribution", "Expression", "Roll", "arithmetic", "distribution", "parse", "roll"]

# These are imported on first use, because a game's check needs only `odds` and must start fast.
_HOMES = {
    "Distribution": "odds",
    "Expression": "tree",
    "Roll": "roller",
    "arithmetic": "render",
    "distribution": "exact",
    "parse": "parser",
    "roll": "roller",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(name)
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
