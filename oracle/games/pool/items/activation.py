"""Starting and stopping the items that last: vehicles, summons, shapes, effects and veils."""

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.games.pool.characters.npcs import make_npc
from oracle.games.pool.items import reach
from oracle.games.pool.state import LADDER, Item, Pc, PoolState, PoolTurn


def start(t: PoolTurn, pc: Pc, item: Item, on: Pc | None = None) -> None:
    """Make an item active. Its Resource is not rolled here: the caller does that once, with the action."""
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
    """End an active item. The ally that it had called leaves."""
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
    """Start the PC's involuntary shape, if they have one. A Coup d'éclat or a Rupture calls this."""
    form = next((item for item in pc.items if item.forced and not item.empty), None)
    if form is None or form.active or not pc.health:
        return None
    if worn := reach.shape(pc):
        stop(t, pc, worn)
    start(t, pc, form)
    return form


def _leave(t: PoolTurn, pc: Pc, item: Item) -> None:
    if held_by_rupture(t.state, pc, item):
        raise Refusal("pool.resources.held_in_shape", pc=pc.name, item=item.name)
    stop(t, pc, item)


def _call_ally(t: PoolTurn, pc: Pc, item: Item) -> None:
    names.require_free(item.name, [*t.state.pcs, *t.state.npcs])
    ally = make_npc(t.state.rules, item.name, "ally")
    ally.called_by = pc.name
    t.state.npcs.append(ally)
