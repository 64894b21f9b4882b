"""Finding the campaign's characters by name, bringing them in and taking them out."""

from collections.abc import Sized

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.text import Phrase
from oracle.games.pool.characters.npcs import make_npc
from oracle.games.pool.items import activation
from oracle.games.pool.state import (
    Npc,
    Pc,
    PoolState,
    PoolTurn,
    Rank,
)

MOST = 1000  # characters in a campaign, or entries in a list of one sheet


def require_room(things: Sized) -> None:
    if len(things) >= MOST:
        raise Refusal("pool.people.too_many", most=MOST)


def anyone(state: PoolState, name: str) -> Pc | Npc:
    everyone: list[Pc | Npc] = [*state.pcs, *state.npcs]
    return names.find(name, everyone)


def able(state: PoolState, name: str) -> Pc:
    """The PC of that name. A PC at 0 Health is refused."""
    pc = names.find(name, state.pcs)
    if pc.health <= 0:
        raise Refusal("pool.checks.is_down", pc=pc.name)
    return pc


def clear_headed(state: PoolState, name: str) -> Pc:
    """The PC of that name, who must also be in control of themselves, as helping an ally requires."""
    pc = able(state, name)
    if not state.fit(pc):
        raise Refusal("pool.checks.not_themselves", pc=pc.name)
    return pc


def adversary(state: PoolState, name: str) -> Npc:
    """The NPC of that name. A calamity, or an NPC who is out of the fight, is refused."""
    npc = names.find(name, state.npcs)
    if npc.rank == "calamity":
        raise Refusal("pool.checks.is_calamity", npc=npc.name)
    if not npc.standing:
        raise Refusal("pool.checks.npc_down", npc=npc.name)
    return npc


def once_a_scene(pc: Pc, what: str, item: str = "") -> None:
    """Record something that a PC, or an item of theirs, gets once a scene. A second time is refused."""
    if (mark := f"{what} {item}".strip()) in pc.had:
        raise Refusal(f"pool.care.had_{what}", pc=pc.name, item=item)
    pc.had.append(mark)


def enter(t: PoolTurn, who: Pc | Npc) -> None:
    state = t.state
    everyone: list[Pc | Npc] = [*state.pcs, *state.npcs]
    names.require_free(who.name, everyone)
    require_room(everyone)
    if isinstance(who, Pc):
        if (highest := max(who.stats.values())) > state.rules.stat_max:
            raise Refusal("pool.people.stat_too_high", value=highest, most=state.rules.stat_max)
        state.pcs.append(who)
        t.say("pool.people.joins", name=who.name)
    else:
        state.npcs.append(who)
        if who.rank != "calamity":
            t.say("pool.people.appears", name=who.name, rank=Phrase(f"pool.people.{who.rank}"), threat=who.threat)
    t.fields["name"] = who.name


def remove(t: PoolTurn, name: str) -> None:
    """Take a character out of the campaign, and clear the effects and lists that refer to them."""
    state, who = t.state, anyone(t.state, name)
    for pc in state.pcs:
        for item in list(pc.items):
            if pc is who or item.on == name or item.name == name:
                activation.stop(t, pc, item)
    state.pcs = [pc for pc in state.pcs if pc is not who]
    state.npcs = [npc for npc in state.npcs if npc is not who]
    everyone: list[Pc | Npc] = [*state.pcs, *state.npcs]
    for other in everyone:
        other.sway = None if other.sway and other.sway.by == name else other.sway
    for npc in state.npcs:
        npc.held_by = None if npc.held_by == name else npc.held_by
    if conflict := state.conflict:
        for listed in (conflict.foes, conflict.acted, conflict.exposed):
            listed[:] = [each for each in listed if each != name]
        conflict.guards = {ward: guard for ward, guard in conflict.guards.items() if name not in (ward, guard)}


def sheet_for(t: PoolTurn, name: str, rank: Rank = "npc") -> Npc:
    """The NPC of that name, created with the usual figures if the story has only mentioned them so far."""
    rules = t.state.rules
    npc = next((each for each in t.state.npcs if names.fold(each.name) == names.fold(name)), None)
    if npc is None:
        npc = make_npc(rules, name, rank, rules.ready_threats["group" if rank == "group" else "npc"])
        enter(t, npc)
        del t.fields["name"]
    return npc
