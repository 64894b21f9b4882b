"""What a weapon does: its damage factor and its range."""

from oracle.games.conspirations.figures import Figures, Reach, WeaponKind
from oracle.games.conspirations.state import ConspirationsState, Item, Person

REACHES: dict[WeaponKind | None, Reach] = {
    "thrown": "thrown",
    "crossbow": "pistol",
    "light_handgun": "pistol",
    "handgun": "pistol",
    "heavy_handgun": "pistol",
    "smg": "smg",
    "rifle": "rifle",
    "heavy_rifle": "rifle",
    "shotgun": "shotgun",
}


def factor_of(rules: Figures, item: Item | None) -> int:
    factors: dict[str, int] = {kind: n for each in (rules.factors, rules.other_factors) for kind, n in each.items()}
    return (item and item.factor) or factors[(item and item.weapon) or "unarmed"]


def fires_bullets(item: Item | None) -> bool:
    return item is not None and item.weapon in REACHES and item.weapon not in ("thrown", "crossbow")


def is_ranged(item: Item | None) -> bool:
    return item is not None and item.weapon in REACHES


def range_dice(rules: Figures, item: Item, distance: float | None) -> int | None:
    """The number of defence dice that the distance gives the target, or None if it is out of range."""
    bands = rules.ranges[REACHES[item.weapon]]
    metres = rules.usual_distance if distance is None else distance
    return next((dice for dice, limit in enumerate(bands, 1) if metres <= limit), None)


def best_weapon(state: ConspirationsState, person: Person) -> Item | None:
    distance = state.fight.distance if state.fight else None
    usable = [
        item
        for item in person.items
        if (item.weapon or item.factor) and (not is_ranged(item) or range_dice(state.rules, item, distance))
    ]
    return max(usable, key=lambda item: factor_of(state.rules, item), default=None)
