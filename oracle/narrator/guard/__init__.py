"""Checks a model's prose before anyone reads it. Pure: the patterns are in rules/guard/."""

from oracle.narrator.guard.expectation import Expectation, Fault
from oracle.narrator.guard.watch import Guard, check

__all__ = ["Expectation", "Fault", "Guard", "check"]
