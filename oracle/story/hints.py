"""The likely next moves. They become hints at the prompt and buttons on the page."""

from typing import Any

from oracle.core.audience import sees
from oracle.story.game import Game
from oracle.story.state import StoryState


def next_moves(system: Game[Any], state: StoryState, audience: str) -> list[str]:
    """Legal command lines, best first."""
    if state.pending:
        return state.pending.lines if sees(audience, state.pending.audience) else []
    offered = state.offer.lines if state.offer and sees(audience, state.offer.audience) else []
    if moves := system.moves(state):
        return offered + moves
    pcs = system.names(state, "pc")
    return offered + [system.check_line(state, pc, "notice", 1) for pc in pcs[:1]]
