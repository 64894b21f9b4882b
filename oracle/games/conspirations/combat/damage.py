"""The damage of a hit: its margin times the weapon's factor, less what armour stops."""

from oracle.core.text import Phrase
from oracle.games.conspirations.checks.dice import SIDES
from oracle.games.conspirations.figures import ArmourKind
from oracle.games.conspirations.state import GameTurn


def work_out(
    t: GameTurn, margin: int, factor: int, *, spread: int | None, armour: ArmourKind | None, bullet: bool, special: bool
) -> int:
    """Roll the armour and show the calculation. `spread` is the range dice that divide a shotgun's damage."""
    rules = t.state.rules
    damage, sums = margin * factor, f"{margin} × {factor}"
    if spread:
        damage, sums = damage // spread, f"{sums} ÷ {spread}"
    if armour:
        worn, name = rules.armours[armour], Phrase(f"conspirations.gear.{armour}")
        if worn.points or worn.dice:
            rolled = worn.points + (sum(t.dice.roll(worn.dice, SIDES, "armour")) if worn.dice else 0)
            stopped = rolled // rules.bullet_divisor if bullet else rolled
            t.say("conspirations.blows.armour", armour=name, rolled=rolled, stopped=stopped)
            damage, sums = max(0, damage - stopped), f"{sums} − {stopped}"
        if bullet and worn.divides:
            divisor = sum(t.dice.roll(worn.divides, SIDES, "vest"))
            t.say("conspirations.blows.bulletproof", armour=name, divisor=divisor)
            damage, sums = (2 * damage + divisor) // (2 * divisor), f"({sums}) ÷ {divisor}"  # to the nearest point
    if special:
        damage, sums = damage // rules.special_divisor, f"({sums}) ÷ {rules.special_divisor}"
    t.say("conspirations.blows.damage", sums=sums, damage=damage)
    return damage
