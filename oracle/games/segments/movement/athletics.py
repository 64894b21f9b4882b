"""Climbing, swimming and jumping: each takes a roll, and none follows the table of momentum."""

from typing import Annotated, ClassVar, Literal

from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.core.text import Phrase
from oracle.engine.command import Arg, Faces, Flag, Usage
from oracle.games.segments import spellings
from oracle.games.segments.characters import profile
from oracle.games.segments.checks import rolls, sums
from oracle.games.segments.checks.commands import Bonus, Difficulty, Penalty
from oracle.games.segments.combat import turn_order
from oracle.games.segments.combat.reactions import FollowPath
from oracle.games.segments.combat.rounds import FightAction
from oracle.games.segments.figures import Factor
from oracle.games.segments.health.wounds import wound
from oracle.games.segments.map.grid import ROUNDING, WALKED, gap, label
from oracle.games.segments.map.ground import STOOD_ON, Ground, require_not_grappling
from oracle.games.segments.spellings import Who
from oracle.games.segments.state import Character, SegmentsTurn, Square

_FORCE_OR_AGILITY = {word: stat for word, stat in spellings.STAT.items() if stat in ("FOR", "AGI")}
ForceOrAgility = Annotated[
    Literal["FOR", "AGI"] | None, Flag("Force or Agility", "Force ou Agilité", "carac", values=_FORCE_OR_AGILITY)
]


class AthleticAction(FightAction):
    verb: ClassVar[str]
    name: Who
    square: Annotated[Name | None, Arg("Where to, on a map", "La case visée, sur une carte", "case")] = None
    stat: ForceOrAgility = None
    bonus: Bonus = 0
    penalty: Penalty = 0
    dice: Faces = []

    def begin(self, t: SegmentsTurn, who: Character) -> tuple[Phrase, sums.Terms]:
        require_not_grappling(t.state, who)
        when, stat = turn_order.pay(t, who, t.state.rules.manoeuvre_cost), self.stat or "FOR"
        t.say(f"segments.athletics.{self.verb}", when=when, name=who.name)
        terms = [*profile.check_terms(t.state.rules, who, stat), ("situation", self.bonus - self.penalty)]
        return sums.term(stat), terms


class Crossing(AthleticAction):
    difficulty: Difficulty = None

    def cross(self, t: SegmentsTurn, who: Character, share: float, symbol: str) -> int:
        """Cover that share of the speed on a success. Gives the margin."""
        metres = profile.speed(t.state.rules, who) * share
        path = self._path(t, who, metres, symbol)
        difficulty = self.difficulty or t.state.rules.athletics_dc
        total = rolls.roll_against(t, who, *self.begin(t, who), difficulty)
        passed = total >= difficulty
        t.fields.update(total=total, outcome="success" if passed else "failure", metres=metres if passed else 0)
        if passed:
            end = label(path[-1]) if path else None
            key = "segments.athletics.reaches" if path else "segments.athletics.gains"
            t.say(key, name=who.name, metres=metres, square=end)
            t.then(FollowPath(name=who.name, path=path))
        return total - difficulty

    def _path(self, t: SegmentsTurn, who: Character, metres: float, symbol: str) -> list[Square]:
        if self.square is None:
            return []
        ground = Ground(t.state)
        path = ground.route(who, [ground.square(self.square)], WALKED + symbol)
        if len(path) > 1 and ground.metres(who, path) > metres + ROUNDING:
            raise Refusal(
                "segments.athletics.too_far", square=label(path[-1]), metres=ground.metres(who, path), most=metres
            )
        return path


class Climb(Crossing):
    usage = Usage(
        "climb", "grimper", "Climb, at a quarter of the speed", "Grimper, au quart de la vitesse", acts="name"
    )
    verb = "climbs"
    height: Annotated[Factor | None, Flag("Metres to fall", "La hauteur de chute, en mètres", "hauteur")] = None

    def perform(self, t: SegmentsTurn) -> None:
        rules, who = t.state.rules, t.state.find(self.name)
        margin = self.cross(t, who, rules.climb_speed, "^")
        t.fields["fell"] = fell = margin <= -rules.fall_margin
        if fell:
            height = self.height or rules.fall_height
            t.say("segments.athletics.falls", name=who.name, by=-margin, height=height)
            if lots := int(height / rules.fall_height + ROUNDING):
                wound(t, who, rolls.damage(t, rules.fall_damage, lots=lots))
        elif margin < 0:
            t.say("segments.athletics.slips", name=who.name)


class Swim(Crossing):
    usage = Usage("swim", "nager", "Swim, at half the speed", "Nager, à la moitié de la vitesse", acts="name")
    verb = "swims"

    def perform(self, t: SegmentsTurn) -> None:
        who = t.state.find(self.name)
        if self.cross(t, who, t.state.rules.swim_speed, "~") < 0:
            t.say("segments.athletics.no_headway", name=who.name)


class Jump(AthleticAction):
    usage = Usage(
        "jump", "sauter", "Jump a tenth of the roll, in metres", "Sauter un dixième du jet, en mètres", acts="name"
    )
    verb = "jumps"

    def perform(self, t: SegmentsTurn) -> None:
        who = t.state.find(self.name)
        end, needed = self._landing(t, who)
        total = rolls.roll_total(t, who, *self.begin(t, who))
        metres = max(0, total // t.state.rules.jump_divisor)
        t.say("segments.athletics.leaps", name=who.name, total=total, by=t.state.rules.jump_divisor, metres=metres)
        t.fields.update(total=total, metres=metres)
        if end:
            landed = metres + ROUNDING >= needed
            t.fields["outcome"] = "success" if landed else "failure"
            key = "segments.athletics.lands" if landed else "segments.athletics.falls_short"
            t.say(key, name=who.name, square=label(end), needed=needed)
            t.then(FollowPath(name=who.name, path=[end] if landed else []))

    def _landing(self, t: SegmentsTurn, who: Character) -> tuple[Square | None, float]:
        """The square, and the metres of the squares jumped over."""
        if self.square is None:
            return None, 0
        ground = Ground(t.state)
        here, there, side = ground.at(who), ground.square(self.square), ground.side(who)
        ground.require_room(who, there, STOOD_ON)
        over = gap(here, 1, there, 1) - 1
        if over < 1 or ground.grid.cover(here, side, there, side) in ("improved", "total"):
            raise Refusal("segments.athletics.no_jump", here=label(here), square=label(there))
        return there, over * ground.scale
