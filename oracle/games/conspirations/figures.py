"""The numbers of the rules, as read from rules/conspirations.toml, with the limits that `house` must respect."""

from typing import Annotated, Literal

from pydantic import Field

from oracle.core.model import Model

MAX_DICE = 20
MAX_POINTS = 100_000

Level = Literal["easy", "average", "tricky", "hard", "extreme", "impossible"]
Kind = Literal["standard", "technical", "narrow", "narrow_technical", "power"]
Rank = Literal["minion", "group", "npc", "boss"]
Reach = Literal["thrown", "pistol", "smg", "rifle", "shotgun"]
ArmourKind = Literal["leather", "jacket", "plate", "vest", "suit"]
Part = Literal["head", "torso", "arm", "hand", "leg"]
BookWeapon = Literal[
    "unarmed", "knife", "pipe", "crossbow", "sword", "axe",
    "light_handgun", "handgun", "heavy_handgun", "rifle", "heavy_rifle", "shotgun",
]  # fmt: skip
HouseWeapon = Literal["thrown", "smg"]
WeaponKind = Literal[BookWeapon, HouseWeapon]

Count = Annotated[int, Field(ge=0, le=MAX_DICE)]
Dice = Annotated[int, Field(ge=1, le=MAX_DICE)]
Amount = Annotated[int, Field(ge=0, le=1000)]
Positive = Annotated[int, Field(ge=1, le=1000)]


class Grades(Model):
    superior: Dice
    good: Dice
    untrained: Count


class Armour(Model):
    points: Amount = 0
    dice: Count = 0
    penalty: Count = 0
    divides: Count = 0  # dice that divide a bullet's damage


class Build(Model):
    dice: Dice
    health: Positive
    factor: Positive


class Figures(Model):
    # Characters
    trait_dice: Annotated[dict[Kind, Grades], Field(min_length=5)]
    side_traits: Annotated[int, Field(ge=0, le=6)]
    health_per_die: Positive
    default_health: Positive
    base_psyche: Positive
    psyche_per_power: Amount
    missed_contributions: Positive
    # Checks
    difficulties: Annotated[dict[Level, Amount], Field(min_length=6)]
    difficulty_dice: Annotated[dict[Level, Dice], Field(min_length=6)]
    story_per_die: Count
    story_per_degree: Count
    advantage_dice: Count
    flaw_penalty: Count
    action_penalty: Count
    complication_cost: Amount
    # Switches
    rolled_difficulty: bool
    catastrophe: bool
    open_roll: bool
    perfect_six: bool
    gestalt: bool
    special_attack: bool
    desperate_defence: bool
    dodge_bullets: bool
    half_recovery: bool
    # Combat
    initiative_dice: Dice
    factors: Annotated[dict[BookWeapon, Positive], Field(min_length=12)]
    other_factors: Annotated[dict[HouseWeapon, Positive], Field(min_length=2)]
    ranges: Annotated[dict[Reach, Annotated[list[Positive], Field(min_length=1, max_length=10)]], Field(min_length=5)]
    usual_distance: Positive
    cover_dice: Count
    darkness_dice: Count
    moving_dice: Count
    armours: Annotated[dict[ArmourKind, Armour], Field(min_length=5)]
    bullet_divisor: Positive
    special_divisor: Positive
    desperate_dice: Count
    off_balance_penalty: Count
    adversaries: Annotated[dict[Rank, Build], Field(min_length=4)]
    # Health
    wounded_penalty: Count
    serious_wound: Positive
    part_penalty: Count
    healing_per_hour: Amount
    fatigue_per_hour: Amount
    # Powers
    power_cost: Amount
    push_cost: Amount
    resistance_dice: Dice
    refill_hours: Positive
    shaken_penalty: Count
    # Experience
    starting_experience: Amount
    session_experience: Amount
    new_trait_cost: Amount
    raise_to_four: Amount
    raise_to_five: Amount
    raise_step: Amount
    main_trait_factor: Positive
