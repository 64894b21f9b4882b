"""Dice as people type them: `parse` the text, then `roll` it or work out its `distribution`."""

from oracle.notation.exact import distribution
from oracle.notation.odds import Distribution
from oracle.notation.parser import parse
from oracle.notation.render import arithmetic
from oracle.notation.roller import Roll, roll
from oracle.notation.tree import Expression

__all__ = ["Distribution", "Expression", "Roll", "arithmetic", "distribution", "parse", "roll"]
