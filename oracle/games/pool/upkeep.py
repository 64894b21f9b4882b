"""What the story does to the game: complications, the end of a scene, rest."""

from collections.abc import Sequence
from typing import Literal

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.engine.state import Step
from oracle.games.contract import Cost
from oracle.games.pool import resources, rounds, vitals
from oracle.games.pool.state import LADDER, Affliction, Item, Pc, PoolState, PoolTurn, Wound
from oracle.story.mystery.culprit_plan import time_passes

Rest = Literal["pause", "scene", "night"]


def at_risk(pc: Pc) -> list[Item]:
    """Things, not powers or friends. A Resource that the roll has already put at stake is not lost twice."""
    worn = [item for item in pc.items if item.die and item.kind in ("gear", "supply", "vehicle")]
    return [item for item in worn if item.name not in pc.staked]


def costs(state: PoolState, name: str) -> list[Cost]:
    """Harm and Stress have rules of their own, so by default no complication brings them."""
    found: list[Cost] = ["time", "attention", "position", "bond"]
    if at_risk(names.find(name, state.pcs)):
        found.append("gear")
    return [*found, "harm", "stress"] if state.rules.harsh_complications else found


def pay(t: PoolTurn, name: str, cost: Cost) -> None:
    state, pc = t.state, names.find(name, t.state.pcs)
    if cost == "harm":
        vitals.lose_health(t, pc, state.rules.complication_damage)
    elif cost == "time":
        fester(t)
    elif cost == "stress":
        t.then(vitals.Shaken(pc=pc.name))
    elif cost == "gear" and at_risk(pc):
        resources.shift(t, t.dice.pick(at_risk(pc), "gear"), -1)
    elif cost == "position" and state.rules.setback_dice:
        pc.off_balance, pc.cover = True, 0
        t.say("pool.upkeep.off_balance", pc=pc.name, dice=state.rules.setback_dice)
    elif cost == "attention" and not (state.noticed or state.conflict):
        state.noticed = True
        t.say("pool.upkeep.noticed")
    elif cost == "bond" and (
        favours := [item for item in pc.items if item.kind == "favour" and item.name not in pc.staked]
    ):
        resources.shift(t, t.dice.pick(favours, "bond"), -1)


class TimePasses(Step):
    step = "pool.time_passes"

    def run(self, t: PoolTurn) -> None:
        time_passes(t)
        fester(t)


def fester(t: PoolTurn) -> None:
    for pc in t.state.pcs:
        for affliction in list(pc.afflictions):
            worsen(t, pc, affliction)


def worsen(t: PoolTurn, pc: Pc, affliction: Affliction) -> None:
    """Each step costs Health. The last one lays the PC low and leaves its mark; it never kills."""
    step = affliction.course.advance()
    t.say("pool.dangers.worsens", pc=pc.name, name=affliction.name, step=step.name)
    sign = step.text or t.word("pool.dangers.bare_sign")
    t.tell("pool.dangers.worsening", pc=pc.name, name=affliction.name, step=step.name, text=sign)
    vitals.lose_health(t, pc, pc.health if affliction.course.complete else t.state.rules.affliction_damage)
    if affliction.course.complete:
        pc.afflictions.remove(affliction)
        pc.wounds.append(Wound(name=affliction.name, named=True, lasting=True))
        t.say("pool.care.lasting", pc=pc.name, wound=affliction.name)


def end_scene(t: PoolTurn) -> None:
    state = t.state
    if state.conflict and state.foes() and any(map(state.fit, state.pcs)):
        raise Refusal("pool.conflict.under_way")
    rounds.finish(t, won=not state.foes())
    state.noticed = False
    for pc in state.pcs:
        pc.had, pc.cover, pc.off_balance = [], 0, False
        if pc.sway and not pc.sway.possessed:
            vitals.release(t, pc)
        for item in list(pc.items):
            if not resources.held_by_rupture(state, pc, item):
                resources.stop(t, pc, item)
    for npc in state.npcs:
        vitals.release(t, npc)


def rest(t: PoolTurn, pcs: Sequence[Pc], length: Rest, *, safe: bool = True, refill: bool = True) -> None:
    """Only a night ends a Rupture without an ally. Corruption, Favour, supplies and crafted items stay as they are."""
    rules = t.state.rules
    steps = {"pause": rules.pause_refill, "scene": rules.scene_refill, "night": len(LADDER)}[length]
    for pc in pcs:
        if safe and length == "night":
            vitals.put_stress(t, pc, 0)
            vitals.heal(t, pc, rules.night_healing)
        elif safe and not t.state.broken(pc):
            vitals.put_stress(t, pc, pc.stress - rules.rest_stress)
        for item in pc.items:
            if refill and not item.crafted and item.kind not in ("corruption", "favour", "supply"):
                resources.shift(t, item, steps)


def respite(t: PoolTurn) -> None:
    rounds.finish(t, won=not t.state.foes())
    end_scene(t)
    rest(t, t.state.pcs, "night")
    for pc in t.state.pcs:
        vitals.release(t, pc)
        vitals.heal(t, pc, 1 - pc.health)
