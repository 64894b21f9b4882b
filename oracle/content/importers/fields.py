"""Reading JSON whose fields change name from one version to the next, and may hold anything."""

from fractions import Fraction
from typing import Any

from oracle.content.importers import ranges

Fields = dict[str, Any]


def text(fields: Fields, *names: str) -> str:
    """The first of these fields that holds text."""
    return next((value for name in names if isinstance(value := fields.get(name), str) and value), "")


def listed(fields: Fields, *names: str) -> list[Any]:
    return next((value for name in names if isinstance(value := fields.get(name), list)), [])


def part(fields: Fields, *names: str) -> Fields:
    return next((value for name in names if isinstance(value := fields.get(name), dict)), {})


def span(*ends: object) -> list[ranges.Span]:
    """A range from its two ends, or none unless both are whole numbers."""
    found = [ranges.spans(str(end)) if isinstance(end, int | float | str) else [] for end in ends]
    return [(found[0][0][0], found[1][0][1])] if len(found) == 2 and all(found) else []


def weight(fields: Fields) -> Fraction | None:
    value = fields.get("weight")
    return ranges.weight(str(value)) if isinstance(value, int | float | str) else None


def row(value: object) -> Fields:
    """Read one row, which may be an object or just its text."""
    return value if isinstance(value, dict) else {"text": value}
