"""Who may see a line: the GM (`gm`), all the players (stored as `table`), or one of them (`character:<name>`)."""

from collections.abc import Mapping, Sequence
from typing import Any

GM = "gm"
TABLE = "table"


def character(name: str) -> str:
    return f"character:{name}"


def sees(viewer: str, meant_for: str) -> bool:
    return viewer == GM or meant_for in (TABLE, viewer)


def at_turn(viewer: str, turn: int, renamed: Sequence[Mapping[str, Any]]) -> str:
    """The audience that today's viewer was at an earlier turn, given the campaign's stored renamings.

    A renamed character still reads what was meant for their former name. Whoever takes that name later does not.
    """
    for each in reversed(renamed):
        if each["turn"] > turn and viewer == character(each["new"]):
            viewer = character(each["old"])
        elif each["turn"] > turn and viewer == character(each["old"]):
            return TABLE
    return viewer
