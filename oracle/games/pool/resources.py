"""Resource dice, and the items that are started and stopped: vehicles, summons, shapes, effects, veils."""

from typing import Any

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.text import Phrase
from oracle.engine.events import Face
from oracle.engine.state import Step
from oracle.games.pool import pools
from oracle.games.pool.state import LADDER, SWITCHED, Item, Kind, Pc, PoolState, PoolTurn
from oracle.story.complications import Complicate

_OWN_WORDS = ("vehicle", "companion", "supply", "form", "favour")  # kinds whose running out is told apart


def shown(die: int | None) -> str | Phrase:
    return f"d{die}" if die else Phrase("pool.resources.empty")


def owner_of(state: PoolState, item: Item) -> Pc:
    return next(pc for pc in state.pcs if any(each is item for each in pc.items))


def serve(t: PoolTurn, pc: Pc, item: Item, *, started: bool = False) -> None:
    """An item has served an action. A hull is rolled only when it takes a blow; what lasts is paid for once."""
    owner = owner_of(t.state, item)
    if item.kind != "vehicle":
        wear(t, item)
    if started or item.kind not in SWITCHED:
        _pay_price(t, pc, item)
    if item.faulty:
        t.say("pool.resources.fault", item=item.name)
        t.then(Complicate(pc=pc.name))
        item.faulty = False
    if item.once and not item.active:
        discard(t, owner, item)


def wear(t: PoolTurn, item: Item) -> None:
    if not item.die:
        return
    [face] = t.dice.roll(1, item.die, "resource")
    drawn = Face(face, item.die, "resource")
    if face > t.state.rules.resource_drops_on:
        t.say("pool.resources.holds", faces=[drawn], item=item.name, die=item.die, face=face)
    else:
        shift(t, item, -1, drawn)


def shift(t: PoolTurn, item: Item, steps: int, rolled: Face | None = None) -> None:
    """Move a Resource along its ladder, between empty and its maximum."""
    if item.die is None or item.most is None:
        return
    before, owner = item.die, owner_of(t.state, item)
    item.die = LADDER[max(0, min(LADDER.index(item.most), LADDER.index(before) + steps))]
    if item.die == before:
        return
    change: dict[str, Any] = {"item": item.name, "before": shown(before), "after": shown(item.die)}
    if rolled:
        t.say("pool.resources.slips", faces=[rolled], face=rolled.value, **change)
    else:
        t.say("pool.resources.changed", **change)
    if item.kind == "corruption" and steps < 0:
        from oracle.games.pool.corruption import erode

        erode(t, owner, item)
    elif item.empty:
        t.state.agenda.append(Spent(item=item.name, kind=item.kind).call())
        trial = t.state.story.trial
        if item.kind == "vehicle" and item.active and trial and trial.kind == "chase":
            trial.on_foot = True
        if item.kind != "summon":  # the call that empties it is still answered
            stop(t, owner, item)


class Spent(Step):
    """Told last, after the action that it served."""

    step = "pool.spent"
    item: str
    kind: Kind

    def run(self, t: PoolTurn) -> None:
        t.tell(f"pool.resources.spent_{self.kind if self.kind in _OWN_WORDS else 'gear'}", item=self.item)


def start(t: PoolTurn, pc: Pc, item: Item, on: Pc | None = None) -> None:
    """The caller has it `serve`: once for the start and the action that it comes with."""
    for holder in t.state.pcs:
        for other in list(holder.items):
            if other.kind == item.kind and (item.kind == "vehicle" or (item.kind == "form" and holder is pc)):
                _leave(t, holder, other)
    if item.kind in ("summon", "companion"):
        _call_ally(t, pc, item)
    item.active, item.on = True, on.name if on and on is not pc else None
    t.say(f"pool.resources.{item.kind}_starts", pc=item.on or pc.name, item=item.name)
    t.tell(f"pool.resources.{item.kind}_starting", pc=item.on or pc.name, item=item.name)


def stop(t: PoolTurn, pc: Pc, item: Item) -> None:
    if not item.active:
        return
    item.active, item.on = False, None
    if (ally := t.state.npc(item.name)) and ally.called_by == pc.name:
        t.state.npcs.remove(ally)
        for npc in t.state.npcs:
            npc.held_by = None if npc.held_by == ally.name else npc.held_by
    t.say("pool.resources.form_ends" if item.kind == "form" else "pool.resources.ends", pc=pc.name, item=item.name)
    if item.once:
        item.die, item.most, item.crafted = 0, item.most or LADDER[1], True  # spent, and never refilled


def held_by_rupture(state: PoolState, pc: Pc, item: Item) -> bool:
    return item.forced and item.active and state.broken(pc)


def discard(t: PoolTurn, pc: Pc, item: Item) -> None:
    pc.items = [each for each in pc.items if each is not item]
    t.say("pool.resources.gone", pc=pc.name, item=item.name)


def force_shape(t: PoolTurn, pc: Pc) -> Item | None:
    """A Coup d'éclat, or a Rupture, starts the shape that the PC does not choose."""
    form = next((item for item in pc.items if item.forced and not item.empty), None)
    if form is None or form.active or not pc.health:
        return None
    if worn := pools.shape(pc):
        stop(t, pc, worn)
    start(t, pc, form)
    return form


def _leave(t: PoolTurn, pc: Pc, item: Item) -> None:
    if held_by_rupture(t.state, pc, item):
        raise Refusal("pool.resources.held_in_shape", pc=pc.name, item=item.name)
    stop(t, pc, item)


def _call_ally(t: PoolTurn, pc: Pc, item: Item) -> None:
    from oracle.games.pool.cast import make_npc

    names.require_free(item.name, [*t.state.pcs, *t.state.npcs])
    ally = make_npc(t.state.rules, item.name, "ally")
    ally.called_by = pc.name
    t.state.npcs.append(ally)


def _pay_price(t: PoolTurn, pc: Pc, item: Item) -> None:
    if item.price:
        from oracle.games.pool.vitals import Shaken

        t.then(Shaken(pc=pc.name, level=item.price))
    for each in pc.items:
        if each.name == item.corrupts:
            wear(t, each)
