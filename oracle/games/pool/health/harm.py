"""Losing Health: tiers, Protection, and damage to PCs and NPCs."""

from oracle.core.text import Phrase, word
from oracle.games.pool.characters.sway import release
from oracle.games.pool.figures import Rules
from oracle.games.pool.health.stress import move_stress
from oracle.games.pool.items import activation, reach, resources
from oracle.games.pool.state import SWITCHED, Item, Npc, Pc, PoolState, PoolTurn, Wound

TIERS = ("fit", "wounded", "grave", "down")


def tier(rules: Rules, health: int) -> int:
    """The Health tier, from 0 (fit) to 3 (out of the fight)."""
    if health >= rules.health:
        return 0
    return sum(health <= top for top in (rules.wounded_at, rules.grave_at, 0))


def lose_health(t: PoolTurn, pc: Pc, amount: int) -> None:
    """Take Health from a PC. They get a wound for each tier crossed, and Stress once for the whole loss."""
    rules, before = t.state.rules, pc.health
    pc.health = max(0, before - amount)
    if pc.health == before:
        return
    say_health(t, pc, before)
    for crossed in range(tier(rules, before) + 1, tier(rules, pc.health) + 1):
        if not any(wound.tier == crossed and not wound.lasting for wound in pc.wounds):
            pc.wounds.append(Wound(name=word(f"pool.vitals.wound_{crossed}", t.lang), tier=crossed))
            t.say("pool.vitals.takes_wound", pc=pc.name, wound=pc.wounds[-1].name)
    move_stress(t, pc, rules.hurt_stress)
    if pc.health == 0:
        t.tell("pool.vitals.falling", pc=pc.name)
        for item in list(pc.items):
            if item.kind != "vehicle":
                activation.stop(t, pc, item)


def armour(state: PoolState, pc: Pc) -> tuple[int, Item | None]:
    """The PC's highest Protection, and the item that gives it. On a tie cover is used, to spare the item."""
    worn = [] if reach.shape(pc) else [item for item in pc.items if item.kind not in SWITCHED]
    items = [item for item in (*worn, *reach.in_force(state, pc)) if not item.empty]
    items = [
        item
        for item in items
        if not ((item.mounted or item.kind in reach.CREATURES) and reach.why_unusable(state, pc, item))
    ]
    items = [item for item in items if item.kind != "veil" or state.conflict]
    best = max(items, key=lambda item: (item.protection, item.die is None), default=None)
    return (best.protection, best) if best and best.protection > pc.cover else (pc.cover, None)


def suffer(t: PoolTurn, pc: Pc, source: str | Phrase, damage: int) -> int:
    """Deal damage to a PC, less their Protection. Returns the damage that gets through."""
    protection, item = armour(t.state, pc)
    dealt = max(0, damage - protection)
    if protection:
        shield = item.name if item else Phrase("pool.checks.cover")
        t.say(
            "pool.vitals.softened",
            source=source,
            pc=pc.name,
            damage=damage,
            shield=shield,
            less=protection,
            dealt=dealt,
        )
    else:
        t.say("pool.vitals.struck", source=source, pc=pc.name, damage=damage)
    if item and damage:
        resources.wear(t, item)
    lose_health(t, pc, dealt)
    return dealt


def wound_npc(t: PoolTurn, npc: Npc, amount: int) -> None:
    """Take Health from an NPC. For minions, `amount` is how many fall. Damage beyond a boss's phase is lost."""
    before = npc.health
    npc.health = max(0, before - amount)
    if npc.health == before:
        return
    key = "pool.vitals.minions_fall" if npc.rank == "minion" else "pool.vitals.npc_health"
    t.say(key, npc=npc.name, before=before, after=npc.health)
    if npc.standing:
        return
    if npc.phase < npc.phases:
        npc.phase, npc.health = npc.phase + 1, npc.most
        t.say("pool.vitals.next_phase", npc=npc.name, phase=npc.phase, phases=npc.phases, health=npc.health)
        t.tell("pool.vitals.phasing", npc=npc.name)
        return
    t.say("pool.vitals.npc_down", npc=npc.name)
    t.tell("pool.vitals.ally_falling" if npc.rank == "ally" else "pool.vitals.felling", npc=npc.name)
    for other in t.state.npcs:
        other.held_by = None if other.held_by == npc.name else other.held_by
    for pc in t.state.pcs:
        if pc.sway and pc.sway.by == npc.name:
            release(t, pc)
        for item in list(pc.items):
            if npc.called_by == pc.name and item.name == npc.name:
                activation.stop(t, pc, item)
            if item.kind == "companion" and item.name == npc.name:  # a summon, by contrast, can be called again
                pc.had.append(reach.fallen_mark(item))


def say_health(t: PoolTurn, pc: Pc, before: int) -> None:
    state = Phrase(f"pool.vitals.{TIERS[tier(t.state.rules, pc.health)]}")
    t.say("pool.vitals.health", pc=pc.name, before=before, after=pc.health, tier=state)
