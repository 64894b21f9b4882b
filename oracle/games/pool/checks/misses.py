"""What follows a partial or a failure: a breach or a complication.

Both are queued by their stored names, so that a plain `check` starts without loading the random tables.
"""

from oracle.core.tracks import Approach
from oracle.engine.state import Call
from oracle.games.pool.state import PoolTurn
from oracle.story.attempts import Consequence, Situation


def follow_up(t: PoolTurn, result: Consequence, foe: str | None = None, situation: Situation | None = None) -> None:
    """A PC who misses against an NPC in a conflict opens a breach. Any other miss brings a complication."""
    if result.outcome == "success":
        return
    if t.state.conflict and foe:
        t.then(Call(step="pool.breach", args={"pc": result.pc, "foe": foe}))
    else:
        complicate(t, result.pc, result.approach, situation, foe)


def complicate(
    t: PoolTurn, pc: str, approach: Approach | None = None, situation: Situation | None = None, foe: str | None = None
) -> None:
    t.then(Call(step="story.complicate", args={"pc": pc, "approach": approach, "situation": situation, "foe": foe}))
