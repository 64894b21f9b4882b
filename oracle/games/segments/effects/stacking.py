"""How bonuses and penalties add up (6.7): the best of each nature counts."""

from collections.abc import Collection, Iterable

from oracle.games.segments.checks.sums import Terms
from oracle.games.segments.state import Character, Item


def stack(modifiers: Iterable[tuple[str, int]]) -> Terms:
    """Keep the best bonus and the worst penalty of each nature. The terms that are kept all add up."""
    natures: dict[str, list[int]] = {}
    for nature, value in modifiers:
        natures.setdefault(nature, [0]).append(value)
    return [(nature, kept) for nature, values in natures.items() for kept in (max(values), min(values)) if kept]


def effects(who: Character, on: Collection[str], cover: int = 0, items: Iterable[Item | None] = ()) -> Terms:
    """What the character's effects add to the figures named in `on`.

    The bonus of each of `items` stacks with them if it has a nature. Otherwise `plain_bonus` counts it.
    """
    found = [(item.nature, item.bonus) for item in items if item and item.nature]
    if not (who.effects or cover or found):
        return []
    found += [(each.nature, value) for each in who.effects for key, value in each.modifiers.items() if key in on]
    return stack([*found, ("cover", cover)])


def plain_bonus(item: Item) -> int:
    """An item's bonus if it has no nature, in which case it adds to everything else."""
    return 0 if item.nature else item.bonus
