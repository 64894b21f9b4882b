"""Working out an attack before any die is rolled: whether it is allowed, its modifiers, and its odds."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Model
from oracle.core.text import word
from oracle.games.segments.characters import profile
from oracle.games.segments.checks.rolls import hit_chance
from oracle.games.segments.checks.sums import Terms, total
from oracle.games.segments.combat import turn_order
from oracle.games.segments.combat.armour_class import armour_class
from oracle.games.segments.effects import stacking
from oracle.games.segments.figures import Cover, Rules
from oracle.games.segments.map.grid import ROUNDING
from oracle.games.segments.map.ground import Ground
from oracle.games.segments.state import Character, Item, SegmentsState, Square, Stat

FIST = "fist"
_FISTS = {FIST, "fists", "unarmed", "bare hands", "poing", "poings", "mains nues"}


class Circumstances(Model):
    """What the GM states about an attack. Distance and cover otherwise come from the map."""

    distance: float | None = None
    cover: Cover | None = None
    touch: bool = False
    flat_footed: bool = False
    non_lethal: bool = False
    bonus: int = 0


@dataclass
class Aim:
    """An attack that is ready to be rolled: the terms added to the d20, and the armour class that they must reach."""

    weapon: Item
    unarmed: bool
    non_lethal: bool
    terms: Terms
    defence: Terms
    ac: int
    flat_footed_target: bool

    def chance(self, beyond: int = 0) -> Fraction:
        return hit_chance(self.ac + beyond - total(self.terms), self.weapon.explodes)

    def critical_chance(self, rules: Rules) -> Fraction:
        margin = rules.critical_margin
        return self.chance(max(0, margin - self.ac) if rules.critical_on_total else margin)


def is_fist(name: str, weapons: Iterable[str]) -> bool:
    return names.fold(name) in _FISTS and names.fold(name) not in map(names.fold, weapons)


def weapon_named(who: Character, name: str | None) -> Item | None:
    """The weapon of that name, or by default the one in hand. None is the bare fist."""
    if name is None:
        return profile.held(who)
    if is_fist(name, (weapon.name for weapon in profile.weapons(who))):
        return None
    if not who.items:
        raise Refusal("segments.blows.no_weapon", name=who.name, weapon=name)
    weapon = names.find(name, who.items)
    if not weapon.damage:
        raise Refusal("segments.blows.not_a_weapon", item=weapon.name)
    if who.has("disarmed"):
        raise Refusal("segments.blows.disarmed", name=who.name)
    return weapon


def range_penalty(distance: float, reference: float) -> int:
    """No penalty within the weapon's range. Beyond it: 2 up to twice that range, 4 up to four times, and so on."""
    multiple = 1
    while distance > multiple * reference + ROUNDING:
        multiple *= 2
    return multiple if multiple > 1 else 0


def multiplier(rules: Rules, weapon: Item, rolled: int, ac: int) -> int:
    """What a hit multiplies its damage by: 1, or more for a critical hit (6.5)."""
    margin = rolled if rules.critical_on_total else rolled - ac
    if margin < rules.critical_margin:
        return 1
    return weapon.critical + sum(margin >= step for step in rules.critical_steps)


def two_weapons(rules: Rules, who: Character, main: Item | None, other: Item | None) -> tuple[int, int]:
    """The cost of striking with both hands, and the number of blows."""
    if not profile.tier(rules, who):
        needed = min(rules.attack_tiers, default=0)
        raise Refusal("segments.blows.two_too_soon", name=who.name, bonus=who.attack_bonus, needed=needed)
    pair = [weapon for weapon in (main, other) if weapon]
    if (main and main is other) or any(weapon.range for weapon in pair):
        raise Refusal("segments.blows.not_a_pair")
    light = all(weapon.grip == "light" for weapon in pair)
    return rules.two_light_cost if light else rules.two_weapons_cost, 1 + profile.tier(rules, who)


def aim(
    state: SegmentsState,
    who: Character,
    target: Character,
    held: Item | None,
    manner: Circumstances,
    start: Square | None = None,
) -> Aim:
    rules = state.rules
    weapon = held or _fist(state, who)
    distance, cover = distance_and_cover(state, who, target, weapon, manner, start)
    stat: Stat = "AGI" if weapon.range else "FOR"
    untrained = held is None and weapon.non_lethal
    pulled = manner.non_lethal and held is not None and not weapon.non_lethal
    terms = [
        ("attack_bonus", who.attack_bonus),
        (stat, profile.modifier(rules, who, stat)),
        ("size", rules.sizes[who.size].modifier),
        ("weapon", stacking.plain_bonus(weapon)),
        ("range", -range_penalty(distance, weapon.range) if weapon.range else 0),
        ("unarmed", -rules.unarmed_penalty * untrained),
        ("non_lethal", -rules.non_lethal_penalty * pulled),
        ("situation", manner.bonus),
        *stacking.effects(who, ("attack",), items=[weapon]),
    ]
    flat_footed_target = manner.flat_footed or turn_order.flat_footed(state, target)
    defence = armour_class(rules, target, touch=manner.touch, flat_footed=flat_footed_target, cover=cover)
    non_lethal = manner.non_lethal or weapon.non_lethal
    return Aim(weapon, held is None, non_lethal, terms, defence, rules.base_ac + total(defence), flat_footed_target)


def damage_terms(rules: Rules, who: Character, weapon: Item, *, off_hand: bool = False) -> Terms:
    """What is added to the damage dice. Force counts only in melee, and the grip scales a bonus but not a penalty."""
    force = 0 if weapon.range else profile.modifier(rules, who, "FOR")
    scale = rules.off_hand_force if off_hand else rules.two_hands_force if weapon.grip == "two-hands" else 1
    return [
        ("FOR", int(force * scale) if force > 0 else force),
        ("weapon", stacking.plain_bonus(weapon)),
        *stacking.effects(who, ("damage",), items=[weapon]),
    ]


def distance_and_cover(
    state: SegmentsState,
    who: Character,
    target: Character,
    weapon: Item | None,
    manner: Circumstances,
    start: Square | None,
) -> tuple[float, Cover]:
    """The distance to the target and its cover. A target that is hidden or out of reach is refused."""
    if target is who:
        raise Refusal("segments.blows.oneself", name=who.name)
    if state.fight:
        turn_order.fighter_of(state, target)
    ranged = bool(weapon and weapon.range)
    if ranged and state.grappling(who):
        raise Refusal("segments.grapple.cannot_shoot", name=who.name)
    reach = state.rules.sizes[who.size].reach
    distance, cover = manner.distance, manner.cover
    if state.board and who.square and target.square:
        ground = Ground(state)
        cover = cover or ground.cover(who, target, start)
        if distance is None:
            distance, reach = ground.gap(who, target, start) * ground.scale, ground.reach(who) * ground.scale
    if cover == "total":
        raise Refusal("segments.blows.total_cover", name=who.name, target=target.name)
    if not ranged and (distance or 0) > reach + ROUNDING and state.grappling(who) is not target:
        raise Refusal("segments.blows.out_of_reach", name=who.name, target=target.name, distance=distance, reach=reach)
    return distance or 0, cover or "none"


def _fist(state: SegmentsState, who: Character) -> Item:
    name = word("segments.gear.fist", state.setup.lang)
    return Item(
        name=name, damage=state.rules.unarmed_damage, grip="light", non_lethal="unarmed-combat" not in who.feats
    )
