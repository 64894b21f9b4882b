"""The figures of rules/pool.toml, with the limits that a house rule must stay within."""

from typing import Annotated, Literal

from pydantic import Field

from oracle.core.model import Model

Small = Annotated[int, Field(ge=0, le=100)]
Positive = Annotated[int, Field(ge=1, le=100)]
Threat = Annotated[int, Field(ge=1, le=3)]
Sides = Literal[4, 6, 8, 10, 12]
Shocks = Annotated[dict[Literal["shock", "horror", "unspeakable"], Small], Field(min_length=3)]
Scales = Annotated[dict[Literal["local", "regional", "cosmic"], Small], Field(min_length=3)]
Threats = Annotated[dict[Literal["minion", "group", "npc", "boss"], Threat], Field(min_length=4)]
WeaponClass = Literal["unarmed", "light", "medium", "heavy", "very_heavy", "devastating"]
Weapons = Annotated[dict[WeaponClass, Small], Field(min_length=6)]


class Rules(Model):
    success_from: Annotated[int, Field(ge=2, le=6)]
    speciality_dice: Small
    help_dice: Small
    bonus_cap: Small
    speciality_outside_cap: bool
    stat_default: Positive
    stat_max: Positive
    ready_stats: Annotated[list[Positive], Field(min_length=6, max_length=6)]
    setback_dice: Small
    harsh_complications: bool
    complication_damage: Small
    reroll_stress: Annotated[int, Field(ge=-6, le=6)]
    health: Positive
    wounded_at: Positive
    grave_at: Positive
    wound_penalty: Small
    recovery: bool
    first_aid: Small
    night_healing: Small
    stress_max: Positive
    stress_edge: Positive
    stress_penalty: Small
    shocks: Shocks
    shock_resisted: Small
    hurt_stress: Small
    comfort: Small
    eclat: bool
    eclat_dice: Small
    eclat_stress: Small
    rally_stress: Small
    rupture_penalty: Small
    rest_stress: Small
    pause_refill: Small
    scene_refill: Small
    resource_drops_on: Small
    weapons: Weapons
    opening_dice: Small
    manoeuvre_rounds: Small
    npc_health: Positive
    health_per_threat: Small
    npc_damage: Small
    minions: Positive
    boss_phases: Positive
    ready_threats: Threats
    calamity_damage: Scales
    objective_difficulty: Threat
    danger_damage: Small
    affliction_damage: Small
    repair_steps: Small
    favour_dice: Small
    foil_difficulty: Threat
    crafted_die: Sides
    flawed_die: Sides
    giant_protection: Small
    vision_difficulty: Threat
    vision_dice: Small
