"""Climbing, swimming and jumping (6.3). Each is a manoeuvre with a roll, and momentum does not apply."""

from typing import Annotated, Any, Literal

from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.core.text import Phrase
from oracle.engine.command import Arg, Faces, Flag, Usage
from oracle.engine.state import Step
from oracle.games.segments import spellings
from oracle.games.segments.characters import profile
from oracle.games.segments.checks import rolls, sums
from oracle.games.segments.checks.commands import Bonus, Difficulty, Penalty
from oracle.games.segments.combat import turn_order
from oracle.games.segments.combat.reactions import FollowPath
from oracle.games.segments.figures import Factor
from oracle.games.segments.health.wounds import wound
from oracle.games.segments.map.grid import ROUNDING, WALKED, gap, label
from oracle.games.segments.map.ground import STOOD_ON, Ground, require_not_grappling
from oracle.games.segments.movement.walk_and_act import WalkAndAct
from oracle.games.segments.spellings import Who
from oracle.games.segments.state import Character, SegmentsTurn, Square, Stat

_FORCE_OR_AGILITY = {word: stat for word, stat in spellings.STAT.items() if stat in ("FOR", "AGI")}
ForceOrAgility = Annotated[
    Literal["FOR", "AGI"] | None, Flag("Force or Agility", "Force ou Agilité", "carac", values=_FORCE_OR_AGILITY)
]


class AthleticRoll(Step):
    """The roll itself. It comes after the walk that may lead up to it."""

    name: str
    stat: Stat
    situation: int  # the GM's bonus, less the penalty
    when: str = ""

    def announce(self, t: SegmentsTurn, who: Character, verb: str) -> tuple[Phrase, sums.Terms]:
        """Say what is tried, and return the name and the terms of the roll."""
        t.say(f"segments.athletics.{verb}", when=self.when, name=who.name)
        terms = [*profile.check_terms(t.state.rules, who, self.stat), ("situation", self.situation)]
        return sums.term(self.stat), terms


class CrossingRoll(AthleticRoll):
    step = "segments.cross"
    verb: Literal["climbs", "swims"]
    difficulty: int
    metres: float
    path: list[Square]
    height: float | None = None

    def run(self, t: SegmentsTurn) -> None:
        who = t.state.find(self.name)
        if not turn_order.can_act(t.state, who):
            return
        total = rolls.roll_against(t, who, *self.announce(t, who, self.verb), self.difficulty)
        passed = total >= self.difficulty
        t.fields.update(total=total, outcome="success" if passed else "failure", metres=self.metres if passed else 0)
        if passed:
            end = label(self.path[-1]) if self.path else None
            key = "segments.athletics.reaches" if self.path else "segments.athletics.gains"
            t.say(key, name=who.name, metres=self.metres, square=end)
            t.then(FollowPath(name=who.name, path=self.path))
        if self.verb == "climbs":
            self._slip_or_fall(t, who, self.difficulty - total)
        elif not passed:
            t.say("segments.athletics.no_headway", name=who.name)

    def _slip_or_fall(self, t: SegmentsTurn, who: Character, missed_by: int) -> None:
        rules = t.state.rules
        t.fields["fell"] = fell = missed_by >= rules.fall_margin
        if fell:
            height = self.height or rules.fall_height
            t.say("segments.athletics.falls", name=who.name, by=missed_by, height=height)
            if lots := int(height / rules.fall_height + ROUNDING):
                wound(t, who, rolls.damage(t, rules.fall_damage, lots=lots))
        elif missed_by > 0:
            t.say("segments.athletics.slips", name=who.name)


class JumpRoll(AthleticRoll):
    step = "segments.jump"
    landing: Square | None
    needed: float

    def run(self, t: SegmentsTurn) -> None:
        who = t.state.find(self.name)
        if not turn_order.can_act(t.state, who):
            return
        total = rolls.roll_total(t, who, *self.announce(t, who, "jumps"))
        metres = max(0, total // t.state.rules.jump_divisor)
        t.say("segments.athletics.leaps", name=who.name, total=total, by=t.state.rules.jump_divisor, metres=metres)
        t.fields.update(total=total, metres=metres)
        if self.landing:
            landed = metres + ROUNDING >= self.needed
            t.fields["outcome"] = "success" if landed else "failure"
            key = "segments.athletics.lands" if landed else "segments.athletics.falls_short"
            t.say(key, name=who.name, square=label(self.landing), needed=self.needed)
            t.then(FollowPath(name=who.name, path=[self.landing] if landed else []))


class AthleticAction(WalkAndAct):
    name: Who
    square: Annotated[Name | None, Arg("The square to reach, on a map", "La case visée, sur une carte", "case")] = None
    stat: ForceOrAgility = None
    bonus: Bonus = 0
    penalty: Penalty = 0
    dice: Faces = []

    def pay(self, t: SegmentsTurn, who: Character) -> dict[str, Any]:
        """Pay for the manoeuvre, and return the arguments that every AthleticRoll takes."""
        require_not_grappling(t.state, who)
        when = self.walk_and_pay(t, who, None, t.state.rules.manoeuvre_cost)
        return {"name": who.name, "stat": self.stat or "FOR", "situation": self.bonus - self.penalty, "when": when}


class Crossing(AthleticAction):
    difficulty: Difficulty = None

    def cross(self, t: SegmentsTurn, verb: Literal["climbs", "swims"], height: float | None = None) -> None:
        rules, who = t.state.rules, t.state.find(self.name)
        share, symbol = (rules.climb_speed, "^") if verb == "climbs" else (rules.swim_speed, "~")
        metres = profile.speed(rules, who) * share
        path, difficulty = self._path(t, who, metres, symbol), self.difficulty or rules.athletics_dc
        t.then(
            CrossingRoll(**self.pay(t, who), verb=verb, difficulty=difficulty, metres=metres, path=path, height=height)
        )

    def _path(self, t: SegmentsTurn, who: Character, metres: float, symbol: str) -> list[Square]:
        if self.square is None:
            return []
        ground = Ground(t.state)
        path = ground.route(who, [ground.square(self.square)], WALKED + symbol, self.start(t.state, who, None))
        if len(path) > 1 and ground.metres(who, path) > metres + ROUNDING:
            raise Refusal(
                "segments.athletics.too_far", square=label(path[-1]), metres=ground.metres(who, path), most=metres
            )
        return path


class Climb(Crossing):
    usage = Usage(
        "climb", "grimper", "Climb, at a quarter of the speed", "Grimper, au quart de la vitesse", acts="name"
    )
    height: Annotated[
        Factor | None, Flag("The height of a fall, in metres", "La hauteur de chute, en mètres", "hauteur")
    ] = None

    def perform(self, t: SegmentsTurn) -> None:
        self.cross(t, "climbs", self.height)


class Swim(Crossing):
    usage = Usage("swim", "nager", "Swim, at half the speed", "Nager, à la moitié de la vitesse", acts="name")

    def perform(self, t: SegmentsTurn) -> None:
        self.cross(t, "swims")


class Jump(AthleticAction):
    usage = Usage(
        "jump", "sauter", "Jump a tenth of the roll, in metres", "Sauter un dixième du jet, en mètres", acts="name"
    )

    def perform(self, t: SegmentsTurn) -> None:
        who = t.state.find(self.name)
        landing, needed = self._landing(t, who)
        t.then(JumpRoll(**self.pay(t, who), landing=landing, needed=needed))

    def _landing(self, t: SegmentsTurn, who: Character) -> tuple[Square | None, float]:
        """The square to land on, and the metres to clear on the way to it."""
        if self.square is None:
            return None, 0
        ground = Ground(t.state)
        here = self.start(t.state, who, None) or ground.at(who)
        there, side = ground.square(self.square), ground.side(who)
        ground.require_room(who, there, STOOD_ON)
        over = gap(here, 1, there, 1) - 1
        if over < 1 or ground.grid.cover(here, side, there, side) in ("improved", "total"):
            raise Refusal("segments.athletics.no_jump", here=label(here), square=label(there))
        return there, over * ground.scale
