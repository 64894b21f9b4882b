"""Moving in a fight: `move`, the free `step` of one square, and `flee`."""

from typing import Annotated

from pydantic import Field

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.engine.command import Arg, Flag, Usage
from oracle.games.segments.combat import turn_order
from oracle.games.segments.combat.fight_action import FightAction
from oracle.games.segments.combat.reactions import FollowPath, stated_openings
from oracle.games.segments.figures import Metres
from oracle.games.segments.map.grid import SQUARE, label
from oracle.games.segments.map.ground import Ground, note_movement, require_not_grappling
from oracle.games.segments.movement.endurance import require_pace
from oracle.games.segments.movement.speed import PACES, segments_for, too_tired_to_move
from oracle.games.segments.movement.walk_and_act import pace_name, start_moving
from oracle.games.segments.spellings import Who
from oracle.games.segments.state import Character, SegmentsTurn, Square

Past = Annotated[
    list[Name],
    Field(max_length=40),
    Flag(
        "With no map, a foe who gets an attack of opportunity",
        "Sans carte, un adversaire qui a droit à une attaque d'opportunité",
        "devant",
        "anyone",
    ),
]


class Move(FightAction):
    usage = Usage(
        "move", "déplacer", "Walk, hustle, run or sprint", "Marcher, trotter, courir ou sprinter", acts="name"
    )
    name: Who
    squares: Annotated[
        list[Name],
        Field(max_length=30),
        Arg(
            "Where to, after any squares on the way: C4; or someone to close in on",
            "La case d'arrivée, après d'éventuelles étapes : C4 ; ou quelqu'un à rejoindre",
            "cases",
        ),
    ] = []
    metres: Annotated[Metres | None, Flag("The distance, with no map", "La distance, sans carte", "mètres")] = None
    difficult: Annotated[
        Metres | None,
        Flag("How many of those metres are difficult", "Combien de ces mètres sont difficiles", "difficile"),
    ] = None
    past: Past = []

    def perform(self, t: SegmentsTurn) -> None:
        state, who = t.state, t.state.find(self.name)
        turn_order.require_turn(state, who)
        require_not_grappling(state, who)
        t.then(*stated_openings(state, who, self.past))
        if self.squares and not (self.metres or self.difficult):
            ground = Ground(state)
            path = self._path(ground, who)
            segments = segments_for(state.rules, who, ground.metres(who, path))
            start_moving(t, who, path, segments, turn_order.pay(t, who, segments))
            return
        if self.squares or who.square or not self.metres or (self.difficult or 0) > self.metres:
            raise Refusal("segments.movement.where_on_map" if who.square else "segments.movement.how_far")
        metres = self.metres + (self.difficult or 0) * (state.rules.difficult_ground - 1)
        segments = segments_for(state.rules, who, metres)
        when = turn_order.pay(t, who, segments)
        key = "segments.movement.covers_rough" if self.difficult else "segments.movement.covers"
        t.say(
            key, when=when, name=who.name, pace=pace_name(segments), metres=self.metres, worth=metres, segments=segments
        )
        turn_order.report(t, metres=metres, pace=PACES[segments - 1])

    def _path(self, ground: Ground, who: Character) -> list[Square]:
        """The whole path to a square or, when closing in on someone, as much of it as the segments left allow."""
        state, typed = ground.state, " ".join(self.squares)
        if SQUARE.fullmatch(typed.upper()) or not names.match(typed, (each.name for each in state.characters)):
            return ground.route(who, [ground.square(each) for each in self.squares])
        other, fighter = state.find(typed), state.fighter(who)
        if not (way := ground.toward(who, other)):
            raise Refusal("segments.movement.within_reach", name=who.name, target=other.name)
        return ground.within(who, way, turn_order.segments_available(fighter) if fighter else len(PACES)) or way


class FreeStep(FightAction):
    usage = Usage(
        "step", "pas", "Shift one square, as a quick action", "Se décaler d'une case, en action rapide", acts="name"
    )
    name: Who
    square: Annotated[Name | None, Arg("A neighbouring square", "Une case voisine", "case")] = None

    def perform(self, t: SegmentsTurn) -> None:
        state, who = t.state, t.state.find(self.name)
        turn_order.take_quick(state, who)
        require_not_grappling(state, who)
        turn_order.report(t, cost=0)
        if self.square is None:
            if who.square:
                raise Refusal("segments.movement.where_on_map")
            t.say("segments.movement.steps_aside", name=who.name)
            return
        ground = Ground(state)
        here, there = ground.at(who), ground.square(self.square)
        ground.require_room(who, there)
        if all(square != there for square, _, _ in ground.grid.links(here, ground.side(who))):
            raise Refusal("segments.movement.not_adjacent", square=label(there), here=label(here))
        who.square = there
        note_movement(state)
        t.say("segments.movement.steps", name=who.name, start=label(here), end=label(there))


class Flee(FightAction):
    usage = Usage("flee", "fuir", "Run from the fight", "Fuir le combat", acts="name")
    name: Who
    past: Past = []

    def perform(self, t: SegmentsTurn) -> None:
        state, who = t.state, t.state.find(self.name)
        fighter = turn_order.fighter_of(state, who)
        turn_order.require_turn(state, who)
        require_not_grappling(state, who)
        t.then(*stated_openings(state, who, self.past))
        if state.board is None:
            if too_tired_to_move(who):
                require_pace(state.rules, who, "walk")
            t.say("segments.movement.flees", when=turn_order.pay(t, who, state.rules.flee_cost), name=who.name)
            t.then(FollowPath(name=who.name, path=[], leaves=True))
            return
        ground = Ground(state)
        if (way := ground.way_out(who)) is None:
            raise Refusal("segments.movement.cornered", name=who.name)
        path = ground.within(who, way, turn_order.segments_available(fighter))
        if way and not path:
            raise Refusal("segments.movement.no_time_to_flee", name=who.name, left=fighter.left)
        segments = segments_for(state.rules, who, ground.metres(who, path))
        t.say("segments.movement.flees", when=(when := turn_order.pay(t, who, segments)), name=who.name)
        if path:
            start_moving(t, who, path, segments, when, leaves=path == way)
        else:
            t.then(FollowPath(name=who.name, path=[], leaves=True))
