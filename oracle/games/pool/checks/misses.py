"""What follows a partial or a failure: a breach or a complication."""

from oracle.games.pool.combat.breaches import Breach
from oracle.games.pool.state import PoolTurn
from oracle.story.attempts import Consequence, Situation
from oracle.story.complications import Complicate


def follow_up(t: PoolTurn, result: Consequence, foe: str | None = None, situation: Situation | None = None) -> None:
    """Short of a success: a breach for whoever acts against an NPC in a conflict, else a complication."""
    if result.outcome == "success":
        return
    if t.state.conflict and foe:
        t.then(Breach(pc=result.pc, foe=foe))
    else:
        t.then(Complicate(pc=result.pc, approach=result.approach, situation=situation, foe=foe))
