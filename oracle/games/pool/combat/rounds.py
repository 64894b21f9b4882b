"""The rounds of a conflict: who has acted, who joins in, and what expires."""

from collections.abc import Sequence

from oracle.games.pool.characters import sway
from oracle.games.pool.state import Conflict, Npc, Pc, PoolTurn


def take_turn(t: PoolTurn, pc: Pc, against: Npc | None = None) -> None:
    """Count a PC's action, if there is a conflict. A PC who acts a second time starts the next round."""
    conflict = t.state.conflict
    if conflict is None:
        return
    if pc.name in conflict.acted:
        _next_round(t, conflict)
    conflict.acted.append(pc.name)
    conflict.safe, conflict.ambush = conflict.ambush, False
    _expose(conflict, pc, exposed=against is not None)
    if against and against.rank != "ally":
        against.held_by = None
        if against.name not in conflict.foes:
            add_foes(t, conflict, [against])


def lend_hand(t: PoolTurn, helper: Pc) -> None:
    """Count help as the helper's action. If they have already acted, the next round starts."""
    conflict = t.state.conflict
    assert conflict
    if helper.name in conflict.acted:
        leader = conflict.acted[-1]
        _next_round(t, conflict)
        conflict.acted += [leader] if leader != helper.name else []
    conflict.acted.append(helper.name)
    _expose(conflict, helper, exposed=False)


def _expose(conflict: Conflict, pc: Pc, *, exposed: bool) -> None:
    conflict.exposed = [name for name in conflict.exposed if name != pc.name] + [pc.name] * exposed
    conflict.guards = {ward: guard for ward, guard in conflict.guards.items() if guard != pc.name}


def _next_round(t: PoolTurn, conflict: Conflict) -> None:
    conflict.round, conflict.acted = conflict.round + 1, []
    t.say("pool.conflict.round", number=conflict.round)
    expire(t, conflict.round)


def expire(t: PoolTurn, round_: int | None) -> None:
    """End the manoeuvres and charms that were to stop before this round. With no round, end them all."""
    for npc in t.state.npcs:
        if npc.hindered is not None and (round_ is None or npc.hindered < round_):
            npc.hindered = None
    for pc in t.state.pcs:
        if pc.sway and pc.sway.until is not None and (round_ is None or pc.sway.until < round_):
            sway.release(t, pc)


def add_foes(t: PoolTurn, conflict: Conflict, foes: Sequence[Npc], *, announce: bool = True) -> None:
    joining = [npc.name for npc in foes if npc.name not in conflict.foes]
    if joining and announce:
        t.say("pool.conflict.reinforced", foes=joining)
    conflict.foes += joining
    for npc in foes:
        sway.release(t, npc)
