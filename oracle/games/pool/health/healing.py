"""Regaining Health, from any source, and the recovery that follows a conflict."""

from oracle.games.pool.health.harm import say_health, tier
from oracle.games.pool.state import Pc, PoolTurn


def heal(t: PoolTurn, pc: Pc, amount: int) -> None:
    """Restore Health, and remove the wounds of the tiers left behind, unless they are lasting."""
    rules, before = t.state.rules, pc.health
    pc.health = max(before, min(rules.health, before + amount))
    if pc.health == before:
        return
    say_health(t, pc, before)
    if healed := [wound for wound in pc.wounds if not wound.lasting and wound.tier > tier(rules, pc.health)]:
        pc.wounds = [wound for wound in pc.wounds if wound not in healed]
        t.say("pool.vitals.wounds_heal", pc=pc.name, wounds=[wound.name for wound in healed])


def recover(t: PoolTurn, pc: Pc) -> None:
    """After a conflict, Health rises to the top of its tier. A PC at 0 becomes badly wounded."""
    rules = t.state.rules
    if rules.recovery:
        tops = (rules.health, rules.wounded_at, rules.grave_at, rules.grave_at)
        heal(t, pc, tops[tier(rules, pc.health)] - pc.health)
