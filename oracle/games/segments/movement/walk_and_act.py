"""A walk of one segment may be joined to the action that follows it (6.3)."""

from typing import Annotated

from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.core.text import Phrase
from oracle.engine.command import Flag
from oracle.games.segments.combat import turn_order
from oracle.games.segments.combat.fight_action import FightAction
from oracle.games.segments.combat.reactions import FollowPath
from oracle.games.segments.map.grid import label
from oracle.games.segments.map.ground import Ground, require_not_grappling
from oracle.games.segments.movement.endurance import require_pace
from oracle.games.segments.movement.speed import PACES, distances, segments_for
from oracle.games.segments.state import Character, SegmentsState, SegmentsTurn, Square


class WalkAndAct(FightAction):
    """An action that may start with a walk of one segment. The two count as one action, and cost their sum."""

    from_: Annotated[
        Name | None,
        Flag("Walk one segment to this square first", "Marcher d'abord un segment jusqu'à cette case", "depuis"),
    ] = None
    walk: Annotated[
        bool,
        Flag(
            "Walk one segment first; on a map, towards the target",
            "Marcher d'abord un segment ; sur une carte, vers la cible",
            "marche",
        ),
    ] = False

    def start(self, state: SegmentsState, who: Character, target: Character | None) -> Square | None:
        """Where the walk ends, if there is one on the map."""
        return next(reversed(self._approach(state, who, target)), None)

    def _approach(self, state: SegmentsState, who: Character, target: Character | None) -> list[Square]:
        if self.from_ or self.walk:
            require_not_grappling(state, who)
        if not (self.from_ or (self.walk and who.square)):
            return []
        ground = Ground(state)
        if self.from_:
            path = ground.route(who, [ground.square(self.from_)])
        elif target:
            path = ground.toward(who, target)
        else:
            raise Refusal("segments.movement.walk_where")
        if path:
            require_pace(state.rules, who, "walk")
        if (segments := segments_for(state.rules, who, ground.metres(who, path))) > 1:
            raise Refusal("segments.movement.too_long_to_chain", square=label(path[-1]), segments=segments)
        return path

    def walk_and_pay(self, t: SegmentsTurn, who: Character, target: Character | None, cost: int) -> str:
        """Pay for both, start the walk, and return the label of the action's line, such as `[segments 0 to 2]`.

        Queue the action as a step after this: an attack of opportunity may stop the walker on the way.
        """
        path, off_map = self._approach(t.state, who, target), self.walk and not who.square
        if off_map:
            require_pace(t.state.rules, who, "walk")
        when = turn_order.pay(t, who, cost + bool(path or off_map))
        if path:
            start_moving(t, who, path, 1, when)
        elif off_map:
            metres = distances(t.state.rules, who)[0]
            t.say("segments.movement.covers", when=when, name=who.name, pace=pace_name(1), metres=metres, segments=1)
        return t.word("core.verbatim", text=when)


def pace_name(segments: int) -> Phrase:
    return Phrase(f"segments.pace.{PACES[segments - 1]}")


def start_moving(
    t: SegmentsTurn, who: Character, path: list[Square], segments: int, when: object, *, leaves: bool = False
) -> None:
    ground = Ground(t.state)
    metres = ground.metres(who, path)
    rough = sum(":" in ground.grid.under(square, ground.side(who)) for square in path)
    t.say(
        "segments.movement.moves_rough" if rough else "segments.movement.moves",
        when=when,
        name=who.name,
        pace=pace_name(segments),
        start=label(ground.at(who)),
        end=label(path[-1]),
        squares=len(path),
        rough=rough,
        metres=metres,
        segments=segments,
    )
    turn_order.report(t, metres=metres, pace=PACES[segments - 1], path=[label(square) for square in path])
    t.then(FollowPath(name=who.name, path=path, leaves=leaves))
