"""The game's figures, from rules/segments.toml, with the limits within which a house rule may change them."""

import re
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, StringConstraints
from pydantic_core import PydanticCustomError

from oracle.core.model import Model

Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"]
Grip = Literal["light", "one-hand", "two-hands"]
Weight = Literal["light", "medium", "heavy"]
Shield = Literal["light", "heavy", "tower"]
Cover = Literal["none", "cover", "improved", "total"]

_DICE = r"(?:[1-9]\d?)?d(?:[1-9]\d{0,2}|1000)"
_DAMAGE = re.compile(rf"(?:{_DICE}|\d{{1,4}})(?:\+{_DICE}|[+-]\d{{1,4}})*", re.ASCII)


def dice_of(damage: str) -> tuple[list[tuple[int, int]], int]:
    """Split damage such as `2d6+1d4+1` into its dice, as (count, sides) pairs, and its fixed modifier."""
    parts = [part.partition("d") for part in re.findall(r"[+-]?[^+-]+", damage)]
    dice = [(int(count.lstrip("+") or 1), int(sides)) for count, _, sides in parts if sides]
    return dice, sum(int(number) for number, _, sides in parts if not sides)


@lru_cache(maxsize=256)  # the figures are validated each time that the state is loaded
def _damage(typed: str) -> str:
    damage = re.sub(r"\s*([+-])\s*", r"\1", typed.strip().lower().replace("−", "-"))
    if not _DAMAGE.fullmatch(damage):
        raise PydanticCustomError("segments.people.bad_damage", "Damage is written as 2d6+1")
    return damage


Damage = Annotated[str, StringConstraints(max_length=40), AfterValidator(_damage)]
Modifier = Annotated[int, Field(ge=-100, le=100)]
Count = Annotated[int, Field(ge=0, le=100)]
Positive = Annotated[int, Field(ge=1, le=100)]
Segments = Annotated[int, Field(ge=1, le=6)]
Metres = Annotated[float, Field(ge=0.1, le=100_000)]
Factor = Annotated[float, Field(gt=0, le=100)]
Critical = Annotated[int, Field(ge=1, le=10)]
Explodes = Annotated[int, Field(ge=10, le=20)]
Tiers = Annotated[list[Positive], Field(max_length=4)]


class WeaponKind(Model):
    damage: Damage
    grip: Grip = "one-hand"
    critical: Critical = 2
    explodes: Explodes = 20
    range: Annotated[float, Field(ge=0, le=100_000, multiple_of=0.5)] = 0  # melee


class ArmourKind(Model):
    armour: Count
    cap: Count
    weight: Weight


class SizeKind(Model):
    space: Factor
    reach: Annotated[float, Field(ge=0, le=100)]
    modifier: Modifier


class Rules(Model):
    window: Annotated[int, Field(ge=6, le=12)]
    window_levels: Tiers
    link_level: Positive
    attack_cost: Segments
    attack_tiers: Tiers
    manoeuvre_cost: Segments
    initiative_armour: Annotated[dict[Weight | Literal["none"], Modifier], Field(min_length=4)]
    initiative_weapon: Annotated[dict[Grip | Literal["none"], Modifier], Field(min_length=4)]
    initiative_shield: Annotated[dict[Shield, Modifier], Field(min_length=3)]
    simultaneous_ties: bool
    reactions: Positive
    surprise_lead: Annotated[int, Field(ge=0, le=12)]
    surprise_dc: Positive
    momentum: Annotated[list[Factor], Field(min_length=4, max_length=4)]
    speed: Factor
    armoured_speed: Factor
    scale: Annotated[float, Field(ge=0.5, le=30)]
    difficult_ground: Annotated[int, Field(ge=1, le=10)]
    flee_cost: Segments
    climb_speed: Factor
    swim_speed: Factor
    athletics_dc: Positive
    fall_margin: Positive
    fall_damage: Damage
    fall_height: Annotated[float, Field(ge=1, le=100)]
    jump_divisor: Positive
    walk_hours: Positive
    hustle_hours: Positive
    sprint_rounds: Count
    pace_dc: Positive
    pace_step: Count
    pace_damage: Damage
    fatigue: Count
    chase_leg: Positive
    unarmed_penalty: Count
    unarmed_damage: Damage
    non_lethal_penalty: Count
    off_hand_force: Factor
    two_hands_force: Factor
    critical_margin: Positive
    critical_steps: Tiers
    critical_on_total: bool
    finish_dc: Count
    disarmed_can_defend: bool
    two_light_cost: Segments
    two_weapons_cost: Segments
    grapple_reversal: bool
    base_ac: Count
    parade_divisor: Positive
    cover_ac: Annotated[dict[Literal["cover", "improved"], Count], Field(min_length=2)]
    cover_reflex: Annotated[dict[Literal["cover", "improved"], Count], Field(min_length=2)]
    sizes: Annotated[dict[Size, SizeKind], Field(min_length=7)]
    first_health: Positive
    level_health: Count
    dead_at: Annotated[int, Field(ge=-100, le=-1)]
    bleeding: Count
    aid_dc: Positive
    night_hours: Annotated[int, Field(ge=1, le=24)]
    difficulties: Annotated[list[Positive], Field(min_length=3, max_length=3)]
    speciality: Count
    harm: Positive
    setback: Count
    edge: Count
    morale: Annotated[float, Field(ge=0, le=1)]
    longest_shot: Count
    patience: Positive
    weapons: dict[str, WeaponKind]
    armours: dict[str, ArmourKind]
    shields: Annotated[dict[Shield, Count], Field(min_length=3)]
