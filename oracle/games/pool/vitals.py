"""What happens when Health or Stress moves."""

from oracle.core import names
from oracle.core.text import Phrase, word
from oracle.engine.state import Step
from oracle.games.pool import pools, resources
from oracle.games.pool.figures import Rules
from oracle.games.pool.options import reflex
from oracle.games.pool.state import SWITCHED, Item, Npc, Pc, PoolState, PoolTurn, Shock, Wound
from oracle.story.attempts import Consequence

TIERS = ("fit", "wounded", "grave", "down")


def tier(rules: Rules, health: int) -> int:
    """From 0, unhurt, to 3, out of the fight."""
    if health >= rules.health:
        return 0
    return sum(health <= top for top in (rules.wounded_at, rules.grave_at, 0))


def lose_health(t: PoolTurn, pc: Pc, amount: int) -> None:
    """One loss: a wound for each tier crossed, and Stress once."""
    rules, before = t.state.rules, pc.health
    pc.health = max(0, before - amount)
    if pc.health == before:
        return
    _say_health(t, pc, before)
    for crossed in range(tier(rules, before) + 1, tier(rules, pc.health) + 1):
        if not any(wound.tier == crossed and not wound.lasting for wound in pc.wounds):
            pc.wounds.append(Wound(name=word(f"pool.vitals.wound_{crossed}", t.lang), tier=crossed))
            t.say("pool.vitals.takes_wound", pc=pc.name, wound=pc.wounds[-1].name)
    move_stress(t, pc, rules.hurt_stress)
    if pc.health == 0:
        t.tell("pool.vitals.falling", pc=pc.name)
        for item in list(pc.items):
            if item.kind != "vehicle":
                resources.stop(t, pc, item)


def heal(t: PoolTurn, pc: Pc, amount: int) -> None:
    rules, before = t.state.rules, pc.health
    pc.health = max(before, min(rules.health, before + amount))
    if pc.health == before:
        return
    _say_health(t, pc, before)
    if healed := [wound for wound in pc.wounds if not wound.lasting and wound.tier > tier(rules, pc.health)]:
        pc.wounds = [wound for wound in pc.wounds if wound not in healed]
        t.say("pool.vitals.wounds_heal", pc=pc.name, wounds=[wound.name for wound in healed])


def recover(t: PoolTurn, pc: Pc) -> None:
    """After a conflict: to the top of the tier, and out of the last one."""
    rules = t.state.rules
    if rules.recovery:
        tops = (rules.health, rules.wounded_at, rules.grave_at, rules.grave_at)
        heal(t, pc, tops[tier(rules, pc.health)] - pc.health)


def armour(state: PoolState, pc: Pc) -> tuple[int, Item | None]:
    """The highest Protection, and the item that gives it. On a tie, cover spares the item."""
    worn = [] if pools.shape(pc) else [item for item in pc.items if item.kind not in SWITCHED]
    items = [item for item in (*worn, *pools.in_force(state, pc)) if not item.empty]
    items = [item for item in items if item.kind != "veil" or state.conflict]
    best = max(items, key=lambda item: (item.protection, item.die is None), default=None)
    return (best.protection, best) if best and best.protection > pc.cover else (pc.cover, None)


def suffer(t: PoolTurn, pc: Pc, source: str | Phrase, damage: int) -> int:
    """A blow that Protection may soften. Returns what gets through."""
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
    """Damage beyond a boss's phase is lost. For minions, `amount` is how many fall."""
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
                resources.stop(t, pc, item)


def release(t: PoolTurn, who: Pc | Npc) -> None:
    if who.sway:
        t.say("pool.vitals.released", name=who.name, by=who.sway.by)
        who.sway = None


def move_stress(t: PoolTurn, pc: Pc, change: int) -> None:
    """At the top of the track nothing moves it, but the rules that call `put_stress`."""
    if not t.state.peaked(pc):
        put_stress(t, pc, pc.stress + change)


def put_stress(t: PoolTurn, pc: Pc, value: int) -> None:
    state, before, was_broken = t.state, pc.stress, t.state.broken(pc)
    pc.stress = max(0, min(state.rules.stress_max, value))
    if pc.stress == before:
        return
    t.say("pool.vitals.stress", pc=pc.name, before=before, after=pc.stress)
    if state.broken(pc):
        t.say("pool.vitals.rupture", pc=pc.name)
        t.tell("pool.vitals.breaking", pc=pc.name)
        if form := resources.force_shape(t, pc):
            resources.serve(t, pc, form, started=True)
    elif state.peaked(pc):
        t.say("pool.vitals.eclat_ready", pc=pc.name)
    elif was_broken and (form := pools.shape(pc)) and form.forced:
        resources.stop(t, pc, form)


def spend_eclat(t: PoolTurn, pc: Pc) -> None:
    t.tell("pool.vitals.shining", pc=pc.name)
    put_stress(t, pc, t.state.rules.eclat_stress)


class Shaken(Step):
    """A Shock, a Horror or the Unspeakable."""

    step = "pool.shaken"
    pc: str
    level: Shock = "shock"

    def run(self, t: PoolTurn) -> None:
        pc, rules = names.find(self.pc, t.state.pcs), t.state.rules
        t.say("pool.vitals.shaken", pc=pc.name, level=Phrase(f"pool.vitals.{self.level}"))
        if rules.shock_resisted and not t.state.peaked(pc):
            reflex(t, pools.Plan(pc, "CON"), Steadied(level=self.level))
        else:
            move_stress(t, pc, rules.shocks[self.level])


class Steadied(Consequence):
    step = "pool.steadied"
    level: Shock

    def run(self, t: PoolTurn) -> None:
        rules = t.state.rules
        spared = rules.shock_resisted if self.outcome == "success" else 0
        move_stress(t, names.find(self.pc, t.state.pcs), max(0, rules.shocks[self.level] - spared))


def _say_health(t: PoolTurn, pc: Pc, before: int) -> None:
    state = Phrase(f"pool.vitals.{TIERS[tier(t.state.rules, pc.health)]}")
    t.say("pool.vitals.health", pc=pc.name, before=before, after=pc.health, tier=state)
