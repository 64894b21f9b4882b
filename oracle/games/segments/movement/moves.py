"""Moving by momentum, the free step, and flight."""

from typing import Annotated

from pydantic import Field

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.core.text import Phrase
from oracle.engine.command import Arg, Flag, Usage
from oracle.games.segments.combat import turn_order
from oracle.games.segments.combat.reactions import Stride, passing
from oracle.games.segments.combat.rounds import Deed
from oracle.games.segments.figures import Metres
from oracle.games.segments.map.grid import SQUARE, label
from oracle.games.segments.map.ground import PACES, Ground, require_loose, segments_for, stir, strides
from oracle.games.segments.spellings import Who
from oracle.games.segments.state import Character, SegmentsState, SegmentsTurn, Square

Past = Annotated[
    list[Name],
    Field(max_length=40),
    Flag(
        "A foe who gets an opening, with no map",
        "Un adversaire à qui cela donne une ouverture, sans carte",
        "devant",
        "anyone",
    ),
]


class Chained(Deed):
    """An action that a walk of one segment may lead into. The two count as one action."""

    from_: Annotated[
        Name | None,
        Flag("Walk one segment to this square first", "Marcher d'abord un segment jusqu'à cette case", "depuis"),
    ] = None
    walk: Annotated[
        bool, Flag("Walk one segment first, to the target", "Marcher d'abord un segment, vers la cible", "marche")
    ] = False

    def start(self, state: SegmentsState, who: Character, target: Character) -> Square | None:
        """Where the walk ends, if there is one on the map."""
        return next(reversed(self._approach(state, who, target)), None)

    def _approach(self, state: SegmentsState, who: Character, target: Character) -> list[Square]:
        if self.from_ or self.walk:
            require_loose(state, who)
        if not (self.from_ or (self.walk and who.square)):
            return []
        ground = Ground(state)
        path = ground.route(who, [ground.square(self.from_)]) if self.from_ else ground.toward(who, target)
        if (segments := segments_for(state.rules, who, ground.metres(who, path))) > 1:
            raise Refusal("segments.movement.too_long_to_chain", square=label(path[-1]), segments=segments)
        return path

    def walk_and_pay(self, t: SegmentsTurn, who: Character, target: Character, cost: int) -> str:
        """Pay for both, and start the walk. Gives the words that head the action's line."""
        path, off_map = self._approach(t.state, who, target), self.walk and not who.square
        when = turn_order.pay(t, who, cost + bool(path or off_map))
        if path:
            _set_off(t, who, path, 1, when)
        elif off_map:
            metres = strides(t.state.rules, who)[0]
            t.say("segments.movement.covers", when=when, name=who.name, pace=_pace(1), metres=metres, segments=1)
        return t.word("core.verbatim", text=when)


class Move(Deed):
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
        require_loose(state, who)
        t.then(*passing(state, who, self.past))
        if self.squares and not (self.metres or self.difficult):
            ground = Ground(state)
            path = self._path(ground, who)
            segments = segments_for(state.rules, who, ground.metres(who, path))
            _set_off(t, who, path, segments, turn_order.pay(t, who, segments))
            return
        if self.squares or who.square or not self.metres or (self.difficult or 0) > self.metres:
            raise Refusal("segments.movement.where_on_map" if who.square else "segments.movement.how_far")
        metres = self.metres + (self.difficult or 0) * (state.rules.difficult_ground - 1)
        segments = segments_for(state.rules, who, metres)
        when = turn_order.pay(t, who, segments)
        key = "segments.movement.covers_rough" if self.difficult else "segments.movement.covers"
        t.say(key, when=when, name=who.name, pace=_pace(segments), metres=self.metres, worth=metres, segments=segments)
        turn_order.report(t, metres=metres, pace=PACES[segments - 1])

    def _path(self, ground: Ground, who: Character) -> list[Square]:
        """To a square, all the way. Towards someone, as far as the segments left allow."""
        state, typed = ground.state, " ".join(self.squares)
        if SQUARE.fullmatch(typed.upper()) or not names.match(typed, (each.name for each in state.characters)):
            return ground.route(who, [ground.square(each) for each in self.squares])
        other, fighter = state.find(typed), state.fighter(who)
        if not (way := ground.toward(who, other)):
            raise Refusal("segments.movement.within_reach", name=who.name, target=other.name)
        return ground.within(who, way, turn_order.room(fighter) if fighter else len(PACES)) or way


class FreeStep(Deed):
    usage = Usage(
        "step", "pas", "Shift one square, as a quick action", "Se décaler d'une case, en action rapide", acts="name"
    )
    name: Who
    square: Annotated[Name | None, Arg("A square next to it", "Une case voisine", "case")] = None

    def perform(self, t: SegmentsTurn) -> None:
        state, who = t.state, t.state.find(self.name)
        turn_order.take_quick(state, who)
        require_loose(state, who)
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
        stir(state)
        t.say("segments.movement.steps", name=who.name, start=label(here), end=label(there))


class Flee(Deed):
    usage = Usage("flee", "fuir", "Run from the fight", "Fuir le combat", acts="name")
    name: Who
    past: Past = []

    def perform(self, t: SegmentsTurn) -> None:
        state, who = t.state, t.state.find(self.name)
        fighter = turn_order.enlisted(state, who)
        turn_order.require_turn(state, who)
        require_loose(state, who)
        t.then(*passing(state, who, self.past))
        if state.board is None:
            t.say("segments.movement.flees", when=turn_order.pay(t, who, state.rules.flee_cost), name=who.name)
            t.then(Stride(name=who.name, path=[], leaves=True))
            return
        ground = Ground(state)
        if (way := ground.way_out(who)) is None:
            raise Refusal("segments.movement.cornered", name=who.name)
        path = ground.within(who, way, turn_order.room(fighter))
        if way and not path:
            raise Refusal("segments.movement.no_time_to_flee", name=who.name, left=fighter.left)
        segments = segments_for(state.rules, who, ground.metres(who, path))
        t.say("segments.movement.flees", when=(when := turn_order.pay(t, who, segments)), name=who.name)
        if path:
            _set_off(t, who, path, segments, when, leaves=path == way)
        else:
            t.then(Stride(name=who.name, path=[], leaves=True))


def _pace(segments: int) -> Phrase:
    return Phrase(f"segments.pace.{PACES[segments - 1]}")


def _set_off(
    t: SegmentsTurn, who: Character, path: list[Square], segments: int, when: object, *, leaves: bool = False
) -> None:
    ground = Ground(t.state)
    metres = ground.metres(who, path)
    rough = sum(":" in ground.grid.under(square, ground.side(who)) for square in path)
    t.say(
        "segments.movement.moves_rough" if rough else "segments.movement.moves",
        when=when,
        name=who.name,
        pace=_pace(segments),
        start=label(ground.at(who)),
        end=label(path[-1]),
        squares=len(path),
        rough=rough,
        metres=metres,
        segments=segments,
    )
    turn_order.report(t, metres=metres, pace=PACES[segments - 1], path=[label(square) for square in path])
    t.then(Stride(name=who.name, path=path, leaves=leaves))
