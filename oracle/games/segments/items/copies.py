"""Carrying several of the same item, such as two daggers. The second is named `dagger 2`."""

import re
from itertools import count

from oracle.core import names
from oracle.core.model import MAX_NAME
from oracle.games.segments.state import Character, Item


def name_apart(item: Item, carried: list[Item]) -> None:
    """Number the item if it is a copy of one that is carried. A different item may not reuse a name."""
    taken = {names.fold(each.name): each for each in carried}
    if (first := taken.get(names.fold(item.name))) and _same_figures(item, first):
        numbered = (f"{first.name[: MAX_NAME - 4]} {number}" for number in count(2))
        item.name = next(name for name in numbered if names.fold(name) not in taken)
    names.require_free(item.name, carried)


def copy_of(who: Character, item: Item) -> Item | None:
    """Another of the same item that the character carries."""
    others = (each for each in who.items if each is not item and _unnumbered(each) == _unnumbered(item))
    return next((each for each in others if _same_figures(each, item)), None)


def _same_figures(a: Item, b: Item) -> bool:
    return a.model_dump(exclude={"name"}) == b.model_dump(exclude={"name"})


def _unnumbered(item: Item) -> str:
    return re.sub(r" \d+$", "", names.fold(item.name))
