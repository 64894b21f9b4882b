"""The rounds of a conflict: who has acted, what expires, and what happens at the end."""

from collections.abc import Sequence

from oracle.games.contract import conclude
from oracle.games.pool.characters import sway
from oracle.games.pool.health import healing
from oracle.games.pool.items import reach
from oracle.games.pool.state import Conflict, Npc, Pc, PoolTurn
from oracle.story.challenges import trials


def begin(
    t: PoolTurn, foes: Sequence[Npc], *, chase: bool = False, ambush: bool = False, told: bool = True
) -> Conflict:
    """Open a conflict, or bring more foes into the one under way."""
    state = t.state
    if state.conflict is None:
        state.conflict = Conflict(chase=chase, fought=not chase)
        if not chase:
            _open_fight(t, state.conflict, [npc.name for npc in foes], ambush)
        if told and not chase:
            key = "pool.conflict.ambushing" if state.conflict.ambush else "pool.conflict.opening"
            t.tell(key, foes=[npc.name for npc in foes])
    elif joining := [npc.name for npc in foes if npc.name not in state.conflict.foes]:
        t.say("pool.conflict.reinforced", foes=joining)
    state.conflict.chase |= chase
    for npc in foes:
        sway.release(t, npc)
        if npc.name not in state.conflict.foes:
            state.conflict.foes.append(npc.name)
    return state.conflict


def _open_fight(t: PoolTurn, conflict: Conflict, foes: list[str], ambush: bool) -> None:
    state, trial = t.state, trials.under_way(t.state)
    if trial and trial.kind == "infiltration":
        trials.drop(t, trial, said=False)  # the fight ends it, so do not say that the PCs gave up
    if not trial or trial.status != "running":
        state.story.verdict = None
    conflict.ambush = ambush and not state.noticed
    t.say("pool.conflict.opens", foes=foes)
    if ambush:
        t.say("pool.conflict.ambush" if conflict.ambush else "pool.conflict.no_ambush")


def engage(t: PoolTurn, pc: Pc, npc: Npc) -> None:
    """Start the conflict for a first attack. It is an ambush if the PC is hidden or infiltrating."""
    trial = trials.under_way(t.state)
    veiled = any(item.kind == "veil" for item in reach.in_force(t.state, pc))
    begin(t, [npc], ambush=veiled or bool(trial and trial.kind == "infiltration"))


def act(t: PoolTurn, pc: Pc, against: Npc | None = None) -> None:
    """Count a PC's action. A PC who acts a second time starts the next round."""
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
            begin(t, [against])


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
    _expire(t, conflict.round)


def _expire(t: PoolTurn, round_: int | None) -> None:
    """End the manoeuvres and charms that were to stop before this round. With no round, end them all."""
    for npc in t.state.npcs:
        if npc.hindered is not None and (round_ is None or npc.hindered < round_):
            npc.hindered = None
    for pc in t.state.pcs:
        if pc.sway and pc.sway.until is not None and (round_ is None or pc.sway.until < round_):
            sway.release(t, pc)


def end_if_won(t: PoolTurn) -> None:
    state = t.state
    if state.conflict and not state.foes():
        finish(t, won=True)


def finish(t: PoolTurn, *, won: bool, fled: bool = False) -> None:
    """End the conflict and any chase that is part of it, then let the PCs recover."""
    state, trial = t.state, trials.under_way(t.state)
    if state.conflict is None:
        return
    if not state.conflict.chase:
        beaten = not won and not any(map(state.fit, state.pcs))
        ending = "won" if won else "lost" if beaten else "ended"
        t.say(f"pool.conflict.{ending}")
        if not fled:
            t.tell(f"pool.conflict.after_{ending}")
    elif trial and trial.kind == "chase":
        if won or not any(map(state.fit, state.pcs)):
            trials.close(t, trial, won=won)
        else:
            trials.drop(t, trial)
    if state.conflict.fought:  # escaping from a fight does not count as winning it
        conclude(t, "fight", won=won and not state.foes())
    state.conflict = None
    _expire(t, None)
    for npc in state.npcs:
        npc.held_by, npc.cover = None, 0
    for pc in state.pcs:
        pc.cover = 0
        healing.recover(t, pc)


def take_turn(t: PoolTurn, pc: Pc, against: Npc | None = None) -> None:
    if t.state.conflict:
        act(t, pc, against)
