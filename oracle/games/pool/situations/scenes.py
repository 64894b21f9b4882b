"""What happens when a scene ends, and when time passes."""

from oracle.core.errors import Refusal
from oracle.engine.state import Step
from oracle.games.pool.characters import sway
from oracle.games.pool.combat import conflicts
from oracle.games.pool.health.afflictions import worsen_all
from oracle.games.pool.items import activation
from oracle.games.pool.state import PoolTurn
from oracle.story.mystery.culprit_plan import time_passes


class TimePasses(Step):
    step = "pool.time_passes"

    def run(self, t: PoolTurn) -> None:
        time_passes(t)
        worsen_all(t)


def end_scene(t: PoolTurn) -> None:
    """End what lasts for a scene, and allow again what comes once a scene."""
    state = t.state
    if state.conflict and state.foes() and any(map(state.fit, state.pcs)):
        raise Refusal("pool.conflict.under_way")
    conflicts.finish(t, won=not state.foes())
    state.noticed = False
    for pc in state.pcs:
        pc.had, pc.cover, pc.off_balance = [], 0, False
        if pc.sway and not pc.sway.possessed:
            sway.release(t, pc)
        for item in list(pc.items):
            if not activation.held_by_rupture(state, pc, item):
                activation.stop(t, pc, item)
    for npc in state.npcs:
        sway.release(t, npc)
