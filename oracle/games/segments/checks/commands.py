"""Characteristic checks: against a difficulty, against another character, or when the story calls for one."""

from dataclasses import dataclass
from typing import Annotated, Any, get_args

from pydantic import Field

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.engine.command import Arg, Faces, Flag, Usage
from oracle.engine.turn import Turn
from oracle.games.segments import spellings
from oracle.games.segments.characters import profile
from oracle.games.segments.checks import rolls, sums
from oracle.games.segments.checks.sums import Terms, term
from oracle.games.segments.combat import turn_order
from oracle.games.segments.effects import stacking
from oracle.games.segments.figures import Count
from oracle.games.segments.health.status import able, conscious
from oracle.games.segments.movement.endurance import run_a_leg
from oracle.games.segments.spellings import Who
from oracle.games.segments.state import APPROACHES, STATS, Character, SegmentsState, SegmentsTurn, Stat
from oracle.story.attempts import ForADeed, Outcome, Rolling, Stakes, settle
from oracle.story.complications import PlainCheck

Difficulty = Annotated[
    int | None, Field(ge=1, le=1000), Flag("The total to reach", "Le total à atteindre", "difficulté")
]
Bonus = Annotated[Count, Flag("Added to the roll", "Ajouté au jet")]
Penalty = Annotated[Count, Flag("Taken from the roll", "Retranché du jet", "malus")]


@dataclass
class Test:
    """A d20 roll that is ready to be made: who rolls, what is added, and the total to reach."""

    who: Character
    stat: Stat
    terms: Terms
    difficulty: int

    @property
    def chance(self) -> float:
        return rolls.check_chance(self.difficulty - sums.total(self.terms))


class RollOptions(Rolling):
    difficulty: Difficulty = None
    speciality: Annotated[
        Name | None, Flag("A speciality that helps", "Une spécialité utile", "spécialité", "skill")
    ] = None
    use: Annotated[Name | None, Flag("A tool that helps", "Un outil utile", "avec", "item")] = None
    bonus: Bonus = 0
    penalty: Penalty = 0
    dice: Faces = []

    def test(self, state: SegmentsState, name: str, stat: Stat, level: int, using: str | None = None) -> Test:
        """`using` is a characteristic or a speciality that the player named."""
        who, speciality = state.find(name), self.speciality
        if using:
            stats: dict[str, Any] = {each: each for each in get_args(Stat)} | spellings.STAT
            found = names.resolve(using, [*who.specialities, *(stats if names.match(using, stats) else get_args(Stat))])
            speciality = found if found in who.specialities else speciality
            stat = who.specialities.get(found) or stats[found]
        tool = names.find(self.use, who.items) if self.use else None
        terms = profile.check_terms(state.rules, who, stat, tool)
        if speciality:
            names.resolve(speciality, who.specialities)
            terms.append(("speciality", state.rules.speciality))
        if tool:
            terms.append(("tool", stacking.plain_bonus(tool)))
        terms.append(("situation", self.bonus - self.penalty))
        return Test(who, stat, terms, self.difficulty or difficulty_of(state, level))

    def attempt(self, t: Turn[Any], stakes: Stakes) -> None:
        test = self.test(t.state, stakes.pc, STATS[stakes.approach], stakes.difficulty, stakes.using)
        if stakes.situation in ("chase", "journey", "infiltration") and not able(test.who):
            t.say("segments.checks.cannot_try", name=test.who.name)  # so that the trial still comes to its end
            t.fields.update(total=None, difficulty=test.difficulty)
            passed, chance = False, 0.0
        else:
            passed, chance = self.roll(t, test), test.chance
            if stakes.situation == "chase":
                passed, chance = run_a_leg(t, test.who, chance, passed=passed)
        outcome: Outcome = "success" if passed else "failure"
        t.fields.update(outcome=outcome, odds={"success": round(chance, 10), "failure": round(1 - chance, 10)})
        settle(t, stakes.then, test.who.name, outcome, APPROACHES[test.stat])

    def roll(self, t: SegmentsTurn, test: Test) -> bool:
        if not conscious(test.who):
            turn_order.require_able(t.state, test.who)
        total = rolls.roll_against(t, test.who, term(test.stat), test.terms, test.difficulty)
        t.fields.update(total=total, difficulty=test.difficulty)
        return total >= test.difficulty


def difficulty_of(state: SegmentsState, level: int) -> int:
    return state.rules.difficulties[min(3, max(1, level)) - 1]


class Check(ForADeed, RollOptions):
    usage = Usage("check", "jet", "Roll a characteristic", "Jeter une caractéristique", acts="pc")
    pc: Who
    stat: Annotated[Stat, Arg("The characteristic", "La caractéristique", "carac", values=spellings.STAT)]
    against: Annotated[
        Name | None,
        Flag("An opponent, whose roll must be beaten", "Un adversaire, dont il faut battre le jet", "contre", "anyone"),
    ] = None

    def chance(self, state: SegmentsState) -> float:
        test = self.test(state, self.pc, self.stat, 1)
        if self.against is None:
            return test.chance
        lead = sums.total(test.terms) - sums.total(
            profile.check_terms(state.rules, state.find(self.against), self.stat)
        )
        return sum(rolls.check_chance(face + 1 - lead) for face in range(1, 21)) / 20

    def run(self, t: SegmentsTurn) -> None:
        test = self.test(t.state, self.pc, self.stat, 1)
        deed = self.at_stake(t, test.who.name)
        passed = self._opposed(t, test, t.state.find(self.against)) if self.against else self.roll(t, test)
        outcome: Outcome = "success" if passed else "failure"
        t.fields["outcome"] = outcome
        if test.who.side == "pc":
            settle(t, deed or PlainCheck(), test.who.name, outcome, APPROACHES[self.stat])

    def _opposed(self, t: SegmentsTurn, test: Test, other: Character) -> bool:
        if self.difficulty or other is test.who:
            raise Refusal("segments.checks.one_opposition")
        turn_order.require_able(t.state, test.who)
        total = rolls.roll_total(t, test.who, term(test.stat), test.terms)
        theirs = rolls.roll_total(t, other, term(test.stat), profile.check_terms(t.state.rules, other, test.stat))
        t.say("segments.checks.prevails", name=test.who.name if total > theirs else other.name)
        t.fields.update(total=total, difficulty=theirs + 1)
        return total > theirs
