"""How a conflict starts and ends, and what that does to a chase, an infiltration and the PCs' Health."""

from collections.abc import Sequence

from oracle.games.contract import conclude
from oracle.games.pool.combat import rounds
from oracle.games.pool.health import healing
from oracle.games.pool.items import reach
from oracle.games.pool.state import Conflict, Npc, Pc, PoolTurn
from oracle.story.challenges import trials


def begin(
    t: PoolTurn, foes: Sequence[Npc], *, chase: bool = False, ambush: bool = False, told: bool = True
) -> Conflict:
    """Open a conflict, or bring more foes into the one under way."""
    state = t.state
    opening = state.conflict is None
    if state.conflict is None:
        state.conflict = Conflict(chase=chase, fought=not chase)
        if not chase:
            _open_fight(t, state.conflict, [npc.name for npc in foes], ambush)
        if told and not chase:
            key = "pool.conflict.ambushing" if state.conflict.ambush else "pool.conflict.opening"
            t.tell(key, foes=[npc.name for npc in foes])
    state.conflict.chase |= chase
    rounds.add_foes(t, state.conflict, foes, announce=not opening)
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


def end_if_won(t: PoolTurn) -> None:
    state = t.state
    if state.conflict and not state.foes():
        finish(t, won=True)


def finish(t: PoolTurn, *, won: bool, fled: bool = False, conceded: bool = False) -> None:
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
        conclude(t, "fight", won=won and (conceded or not state.foes()), fled=fled)
    state.conflict = None
    rounds.expire(t, None)
    for npc in state.npcs:
        npc.held_by, npc.cover = None, 0
    for pc in state.pcs:
        pc.cover = 0
        healing.recover(t, pc)
