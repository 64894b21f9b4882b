"""The moves suggested to whoever acts next in a fight."""

from oracle.engine.command import Action
from oracle.games.segments.combat import turn_order
from oracle.games.segments.combat.conflict import Auto, End
from oracle.games.segments.combat.other_actions import Pass
from oracle.games.segments.combat.rounds import standing
from oracle.games.segments.combat.tactics import Tactics
from oracle.games.segments.state import SegmentsState


def suggested(state: SegmentsState) -> list[Action]:
    fighter = turn_order.active(state)
    if fighter is None or not (standing(state, "pc") and standing(state, "npc")):
        return [Auto.of()]
    tactics = Tactics(state, fighter)
    best = tactics.best()
    others = [*(attack for _, _, attack in tactics.attacks()[:2]), Pass.of(name=fighter.name)]
    stalled = [End.of()] if turn_order.current_fight(state).lull >= state.rules.patience else []
    foes = [Auto.of(foes=True)] if tactics.who.side == "npc" else []
    return [*stalled, best, *(each for each in others if each != best), *foes, Auto.of(all=True)]
