"""Laying out a shipped map or a map file, placing characters on it, and putting it away."""

from typing import Annotated

from pydantic import StringConstraints

from oracle import bundled
from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Text
from oracle.core.text import LANGS, word
from oracle.games.segments.map.grid import read_map
from oracle.games.segments.map.ground import STOOD_ON, Ground, note_movement
from oracle.games.segments.state import Board, Character, SegmentsState, SegmentsTurn

MapName = Annotated[Text, StringConstraints(max_length=1000)]


def shipped_maps() -> list[str]:
    return bundled.listing("segments/maps", ".txt")


def board_named(t: SegmentsTurn, wanted: str) -> Board:
    """A shipped map by its name in either language, or else the map in that file."""
    known = {word(f"segments.sites.{key}", lang): key for key in shipped_maps() for lang in LANGS}
    known |= {key: key for key in shipped_maps()}
    is_path = any(sign in wanted for sign in "./\\")
    if keys := [] if is_path else [known[name] for name in names.match(wanted, known)]:
        source, name = bundled.read(f"segments/maps/{keys[0]}.txt"), word(f"segments.sites.{keys[0]}", t.lang)
    else:
        source, name = _read(t, wanted, is_path=is_path), wanted.replace("\\", "/").rpartition("/")[2]
    return read_map(source, name, t.state.rules.scale)


def lay_out(t: SegmentsTurn, wanted: str) -> None:
    """Make that map the one in use, with nobody on it yet."""
    t.state.board = board_named(t, wanted)
    for who in t.state.characters:
        who.square = None


def _read(t: SegmentsTurn, wanted: str, *, is_path: bool) -> str:
    try:
        return t.read(wanted)
    except Refusal:
        if is_path:
            raise
        raise Refusal("segments.maps.unknown_map", name=wanted, known=shipped_maps()) from None


def put(state: SegmentsState, who: Character, typed: str) -> None:
    ground = Ground(state)
    square = ground.square(typed)
    ground.require_room(who, square, STOOD_ON)
    who.square = square
    note_movement(state)


def put_away(state: SegmentsState) -> None:
    state.board = None
    for who in state.characters:
        who.square = None
