"""Regaining Health, from any source, and the recovery that follows a conflict."""

from oracle.games.pool.health.harm import say_health, tier
from oracle.games.pool.state import Pc, PoolTurn


def heal(t: PoolTurn, pc: Pc, amount: int) -> None:
    rules, before = t.state.rules, pc.health
    pc.health = max(before, min(rules.health, before + amount))
    if pc.health == before:
        return
    say_health(t, pc, before)
    if healed := [wound for wound in pc.wounds if not wound.lasting and wound.tier > tier(rules, pc.health)]:
        pc.wounds = [wound for wound in pc.wounds if wound not in healed]
        t.say("pool.vitals.wounds_heal", pc=pc.name, wounds=[wound.name for wound in healed])


def recover(t: PoolTurn, pc: Pc) -> None:
    """After a conflict: to the top of the tier, and out of the last one."""
    rules = t.state.rules
    if rules.recovery:
        tops = (rules.health, rules.wounded_at, rules.grave_at, rules.grave_at)
        heal(t, pc, tops[tier(rules, pc.health)] - pc.health)
