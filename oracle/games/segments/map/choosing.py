"""Choosing a map for a fight that an adventure starts, when nobody is there to pick another if it is too small."""

from collections.abc import Sequence

from oracle.core.errors import Refusal
from oracle.games.segments.map.ground import Ground
from oracle.games.segments.map.loading import board_named
from oracle.games.segments.state import Board, Character, SegmentsState, SegmentsTurn


def fitting_map(t: SegmentsTurn, maps: Sequence[str], party: list[Character], foes: list[Character]) -> str | None:
    """The first of these maps that fits the two sides, if any does."""
    return next((key for key in maps if fits(t.state, board_named(t, key), party, foes)), None)


def fits(state: SegmentsState, board: Board, party: list[Character], foes: list[Character]) -> bool:
    """Whether everyone has a place on the map, and whoever is wider than a square has room to reach an opponent."""
    in_use = board is state.board  # then those who stand on it keep their squares
    ours, theirs = (
        [
            who.model_copy(update={"side": side, "square": who.square if in_use and not member else None})
            for who in group
            for member in range(who.count)
        ]
        for side, group in (("pc", party), ("npc", foes))
    )
    fighting = {who.name for who in party + foes}
    bystanders = [who for who in state.characters if in_use and who.name not in fighting]
    ground = Ground(state.model_copy(update={"board": board, "characters": ours + theirs + bystanders}))
    try:
        for who in ours + theirs:
            if who.square is None:
                ground.deploy(who, who.side)
    except Refusal:
        return False
    return in_use or all(
        ground.toward_any(who, opponents) is not None
        for group, opponents in ((ours, theirs), (theirs, ours))
        for who in group
        if ground.side(who) > 1
    )
