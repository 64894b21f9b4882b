"""What the `roll` command answers, with or without the engine around it."""

from typing import Any

from oracle.notation.render import arithmetic
from oracle.notation.roller import Roll


def fields(roll: Roll) -> dict[str, Any]:
    label = roll.expression.label or None
    return {"expression": roll.expression.text, "label": label, "total": roll.total, "faces": roll.faces}


def sentence(roll: Roll) -> tuple[str, dict[str, Any]]:
    """A catalogue key and its arguments."""
    expression = roll.expression
    key = "story.rolls.labelled" if expression.label else "story.rolls.rolled"
    return key, {"dice": expression.text, "label": expression.label, "sum": arithmetic(roll), "total": roll.total}
