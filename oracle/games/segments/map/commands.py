"""The commands that load, show and put away a map, place someone on it, and show the timeline."""

from typing import Annotated

from pydantic import Field

from oracle.core.model import Name
from oracle.engine.command import Arg, Flag, Query, Usage
from oracle.games.segments.combat import turn_order
from oracle.games.segments.combat.fight_action import FightAction
from oracle.games.segments.combat.timeline import timeline_panel
from oracle.games.segments.map.drawing import draw, map_panel
from oracle.games.segments.map.grid import SCALES, label
from oracle.games.segments.map.ground import Ground
from oracle.games.segments.map.loading import MapName, lay_out, put, put_away
from oracle.games.segments.spellings import Whom
from oracle.games.segments.state import SegmentsTurn


class LoadMap(FightAction):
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


class ClearMap(FightAction):
    usage = Usage("map clear", "carte retirer", "Put the map away", "Ranger la carte")

    def perform(self, t: SegmentsTurn) -> None:
        t.say("segments.maps.cleared", name=Ground(t.state).board.name)
        put_away(t.state)


class Place(FightAction):
    usage = Usage("place", "placer", "Put someone on a square, at no cost", "Poser quelqu'un sur une case, sans frais")
    name: Whom
    square: Annotated[
        Name,
        Arg(
            "The square, such as C4; for a large creature, its top left",
            "La case, comme C4 ; pour une grande créature, son coin haut gauche",
            "case",
        ),
    ]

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
        turn_order.current_fight(t.state)
        panel = timeline_panel(t.state)
        t.fields["timeline"] = panel.data
        t.show("story.views.art", text=panel.art)
