"""Attacks of opportunity, and the moves that they interrupt."""

from oracle.core.errors import Refusal
from oracle.engine.state import Step
from oracle.games.segments.characters import profile
from oracle.games.segments.checks.rolls import percent
from oracle.games.segments.combat import turn_order
from oracle.games.segments.combat.aim import FIST, Circumstances, aim
from oracle.games.segments.combat.blows import Strike
from oracle.games.segments.combat.highlights import highlight
from oracle.games.segments.health.status import conscious
from oracle.games.segments.map.grid import gap, label
from oracle.games.segments.map.ground import Ground, note_movement
from oracle.games.segments.state import Character, SegmentsState, SegmentsTurn, Square


def on_guard(state: SegmentsState, who: Character) -> bool:
    """Whether the character can make an attack of opportunity: it takes a reaction, and a melee weapon or the feat."""
    fighter = state.fighter(who)
    if not (fighter and fighter.reactions) or turn_order.flat_footed(state, who) or state.grappling(who):
        return False
    weapon = profile.held(who)
    return who.health_left > 0 and (bool(weapon and not weapon.range) or "unarmed-combat" in who.feats)


def guards(state: SegmentsState, who: Character) -> list[Character]:
    """The character's foes who can make an attack of opportunity, in order of initiative."""
    side = state.side_of(who)
    foes = [state.find(each.name) for each in (state.fight.fighters if state.fight else ()) if each.side != side]
    return [foe for foe in foes if on_guard(state, foe)]


def provoke(t: SegmentsTurn, who: Character) -> None:
    """Give an opening to each foe who has the character within reach. With no map, the GM grants openings instead."""
    t.then(Provoke(name=who.name))


class Provoke(Step):
    step = "segments.provoke"
    name: str

    def run(self, t: SegmentsTurn) -> None:
        who = t.state.find(self.name)
        if t.state.board and who.square:
            ground = Ground(t.state)
            near = [foe for foe in guards(t.state, who) if ground.reaches(foe, who)]
            t.then(*(Opening(name=foe.name, target=who.name) for foe in near))


class Opening(Step):
    """The chance of an attack of opportunity. A player or the GM decides whether to take it; the engine always does."""

    step = "segments.opening"
    name: str
    target: str
    stated: bool = False  # the GM granted it, so distance and cover are not checked

    def run(self, t: SegmentsTurn) -> None:
        state = t.state
        who, target = state.find(self.name), state.find(self.target)
        if not (state.fight and on_guard(state, who) and conscious(target)):
            return
        weapon = profile.held(who)
        weapon = None if weapon and weapon.range else weapon
        manner = Circumstances(distance=0, cover="none") if self.stated else Circumstances()
        riposte = OpportunityAttack(
            name=who.name, target=target.name, weapon=weapon.name if weapon else FIST, manner=manner
        )
        if state.fight.handed == "all" or (who.side == "npc" and (t.solo or state.fight.handed)):
            t.then(riposte)
            return
        try:
            t.dice.finish()
        except Refusal:
            raise Refusal("segments.time.opening_first", name=who.name) from None
        riposte.asked = True
        odds, left = (
            percent(aim(state, who, target, weapon, manner).chance()),
            turn_order.fighter_of(state, who).reactions,
        )
        t.decide(
            "reaction",
            t.word("segments.time.opening", name=who.name, target=target.name, left=left),
            [
                (t.word("segments.time.strike_back", odds=odds), riposte),
                (t.word("segments.time.hold_back"), DeclineOpening(name=who.name)),
            ],
            owner=who.name if who.side == "pc" else None,
        )


class OpportunityAttack(Step):
    step = "segments.riposte"
    name: str
    target: str
    weapon: str
    manner: Circumstances
    asked: bool = False

    def run(self, t: SegmentsTurn) -> None:
        when = t.word("core.verbatim", text=turn_order.take_reaction(t, t.state.find(self.name), "opportunity"))
        strike = Strike(attacker=self.name, target=self.target, weapons=[self.weapon], manner=self.manner, when=when)
        strike.asked = self.asked
        strike.run(t)


class DeclineOpening(Step):
    step = "segments.forbear"
    name: str

    def run(self, t: SegmentsTurn) -> None:
        t.say("segments.time.forbears", name=self.name)


class FollowPath(Step):
    """Move along a path, square by square.

    Leaving a square within a foe's reach gives that foe one opening per move.
    """

    step = "segments.stride"
    name: str
    path: list[Square]
    offered: list[str] = []
    leaves: bool = False  # the path ends by leaving the map, and the fight

    def run(self, t: SegmentsTurn) -> None:
        who = t.state.find(self.name)
        if not turn_order.can_act(t.state, who):
            if who.square:
                t.say("segments.movement.stopped", name=who.name, square=label(who.square))
            return
        if t.state.board and self._interrupted(t, who):
            return
        if self.leaves:
            turn_order.fighter_of(t.state, who).gone, who.square = True, None
            t.say("segments.movement.gone", name=who.name)
            highlight(t, "flees", who)

    def _interrupted(self, t: SegmentsTurn, who: Character) -> bool:
        ground = Ground(t.state)
        watching = [foe for foe in guards(t.state, who) if foe.name not in self.offered]
        if watching and (self.path or self.leaves):
            extent = self._extent(ground.at(who))
            watching = [foe for foe in watching if ground.gap(foe, who) <= ground.reach(foe) + extent]
        note_movement(t.state)
        for done in range(len(self.path) + self.leaves):
            if near := [foe.name for foe in watching if ground.reaches(foe, who)]:
                rest = self.model_copy(update={"path": self.path[done:], "offered": self.offered + near})
                t.then(*(Opening(name=name, target=who.name) for name in near), rest)
                return True
            if done < len(self.path):
                who.square = self.path[done]
        return False

    def _extent(self, start: Square) -> int:
        """How many squares from its start the path goes, at its farthest."""
        return max((gap(start, 1, square, 1) for square in self.path), default=0)


def stated_openings(state: SegmentsState, who: Character, foes: list[str]) -> list[Step]:
    """The openings that the GM grants by naming foes with --past."""
    found = list(dict.fromkeys(turn_order.fighter_of(state, state.find(name)).name for name in foes))
    if who.name in found:
        raise Refusal("segments.blows.oneself", name=who.name)
    return [Opening(name=name, target=who.name, stated=True) for name in found]
