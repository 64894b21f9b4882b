"""Laying out a map, and placing characters on it."""

from typing import Annotated

from pydantic import Field, StringConstraints

from oracle import bundled
from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Name, Text
from oracle.core.text import LANGS, word
from oracle.engine.command import Arg, Flag, Query, Usage
from oracle.games.segments import clock
from oracle.games.segments.drawing import draw, map_panel, timeline_panel
from oracle.games.segments.flow import Deed
from oracle.games.segments.grid import SCALES, label, read_map
from oracle.games.segments.ground import STOOD_ON, Ground, stir
from oracle.games.segments.spellings import Whom
from oracle.games.segments.state import Character, SegmentsState, SegmentsTurn

MapName = Annotated[Text, StringConstraints(max_length=1000)]


def shipped() -> list[str]:
    return bundled.listing("segments/maps", ".txt")


def lay_out(t: SegmentsTurn, wanted: str) -> None:
    """A shipped map by its name in either language, or else a file."""
    known = {word(f"segments.sites.{key}", lang): key for key in shipped() for lang in LANGS}
    known |= {key: key for key in shipped()}
    is_path = any(sign in wanted for sign in "./\\")
    if keys := [] if is_path else [known[name] for name in names.match(wanted, known)]:
        source, name = bundled.read(f"segments/maps/{keys[0]}.txt"), word(f"segments.sites.{keys[0]}", t.lang)
    else:
        source, name = _read(t, wanted, is_path=is_path), wanted.replace("\\", "/").rpartition("/")[2]
    t.state.board = read_map(source, name, t.state.rules.scale)
    for who in t.state.characters:
        who.square = None


def _read(t: SegmentsTurn, wanted: str, *, is_path: bool) -> str:
    try:
        return t.read(wanted)
    except Refusal:
        if is_path:
            raise
        raise Refusal("segments.maps.unknown_map", name=wanted, known=shipped()) from None


def put(state: SegmentsState, who: Character, typed: str) -> None:
    ground = Ground(state)
    square = ground.square(typed)
    ground.require_room(who, square, STOOD_ON)
    who.square = square
    stir(state)


class LoadMap(Deed):
    usage = Usage("map load", "carte charger", "Lay out a battle map", "Installer une carte de combat")
    map: Annotated[
        MapName,
        Arg("A map of `roster`, or a file", "Une carte du `catalogue`, ou un fichier", "carte", "file", rest=True),
    ]
    scale: Annotated[
        float | None, Field(ge=SCALES[0], le=SCALES[1]), Flag("Metres to a square", "Mètres par case", "échelle")
    ] = None

    def perform(self, t: SegmentsTurn) -> None:
        lay_out(t, self.map)
        board, fight = Ground(t.state).board, t.state.fight
        board.scale = self.scale or board.scale
        t.say(
            "segments.maps.loaded", name=board.name, width=len(board.rows[0]), height=len(board.rows), scale=board.scale
        )
        if fight is None:
            draw(t)
            return
        fight.moved = True
        for fighter in fight.fighters:
            if not fighter.gone:
                t.state.find(fighter.name).held_by = None
                Ground(t.state).deploy(t.state.find(fighter.name), fighter.side)


class ClearMap(Deed):
    usage = Usage("map clear", "carte retirer", "Put the map away", "Ranger la carte")

    def perform(self, t: SegmentsTurn) -> None:
        t.say("segments.maps.cleared", name=Ground(t.state).board.name)
        put_away(t.state)


def put_away(state: SegmentsState) -> None:
    state.board = None
    for who in state.characters:
        who.square = None


class Place(Deed):
    usage = Usage("place", "placer", "Put someone on a square, at no cost", "Poser quelqu'un sur une case, sans frais")
    name: Whom
    square: Annotated[Name, Arg("The top left of its space: C4", "Le coin haut gauche de son espace : C4", "case")]

    def perform(self, t: SegmentsTurn) -> None:
        who = t.state.find(self.name)
        put(t.state, who, self.square)
        t.say("segments.maps.placed", name=who.name, square=label(Ground(t.state).at(who)))


class ShowMap(Query):
    usage = Usage("map", "carte", "Draw the map", "Dessiner la carte")

    def run(self, t: SegmentsTurn) -> None:
        panel = map_panel(t.state)
        t.fields["map"] = panel.data
        t.show("story.views.heading", text=panel.title)
        t.show("story.views.art", text=panel.art)


class ShowTimeline(Query):
    usage = Usage(
        "timeline", "frise", "Draw the round, a row per combatant", "Dessiner le tour, une ligne par combattant"
    )

    def run(self, t: SegmentsTurn) -> None:
        clock.under_way(t.state)
        panel = timeline_panel(t.state)
        t.fields["timeline"] = panel.data
        t.show("story.views.art", text=panel.art)
