"""The check, and its reroll."""

from typing import Annotated

from pydantic import Field

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.core.text import Phrase
from oracle.core.tracks import Approach
from oracle.engine.command import Action, Arg, Faces, Flag, Usage
from oracle.engine.events import Face
from oracle.engine.state import Call, Pending, Step
from oracle.story.attempts import Outcome, Rolling, Stakes, settle
from oracle.story.complications import PlainCheck
from oracle.systems.pool.state import PoolTurn, Stat

STATS: dict[Approach, Stat] = {
    "force": "FOR",
    "agility": "DEX",
    "endurance": "CON",
    "wits": "INT",
    "notice": "PER",
    "charm": "CHA",
}
APPROACHES = {stat: approach for approach, stat in STATS.items()}


def outcome(successes: int, difficulty: int) -> Outcome:
    """One success short is a partial, provided there is at least one."""
    if successes >= difficulty:
        return "success"
    return "partial" if successes and successes == difficulty - 1 else "failure"


class Roll(Step):
    """A roll that has been thrown. Running it lets it stand."""

    step = "pool.roll"
    pc: str
    stat: Stat
    pool: int
    difficulty: int
    successes: int = 0
    then: Call

    def throw(self, t: PoolTurn) -> None:
        faces = t.dice.roll(self.pool, 6, "pool")
        hits = [Face(face, 6, "hit" if face >= t.state.rules.success_from else None) for face in faces]
        self.successes += sum(face.mark == "hit" for face in hits)
        shown = " ".join(f"[{face.value}]" if face.mark else str(face.value) for face in hits)
        result = Phrase(f"pool.checks.{outcome(self.successes, self.difficulty)}")
        t.say("pool.checks.thrown", faces=hits, dice=shown, successes=self.successes, outcome=result)
        self.report(t)

    def report(self, t: PoolTurn) -> None:
        t.fields.update(pool=self.pool, successes=self.successes, outcome=outcome(self.successes, self.difficulty))

    def run(self, t: PoolTurn) -> None:
        self.report(t)
        settle(t, self.then, self.pc, outcome(self.successes, self.difficulty), APPROACHES[self.stat])


class RollOptions(Rolling):
    difficulty: Annotated[int | None, Field(ge=1, le=10), Flag("Successes needed", "Succès requis", "difficulté")] = (
        None
    )
    bonus: Annotated[int, Field(ge=0, le=100), Flag("Bonus dice", "Dés de bonus")] = 0
    dice: Faces = []

    def attempt(self, t: PoolTurn, stakes: Stakes) -> None:
        pc, stat = names.find(stakes.pc, t.state.pcs), STATS[stakes.approach]
        pool = pc.stats[stat] + min(self.bonus, t.state.rules.bonus_cap)
        roll = Roll(
            pc=pc.name,
            stat=stat,
            pool=pool,
            difficulty=self.difficulty or stakes.difficulty,
            then=stakes.then.call(),
        )
        t.say("pool.checks.attempts", pc=pc.name, stat=stat, pool=pool, difficulty=roll.difficulty)
        roll.throw(t)
        if roll.successes < roll.difficulty and pc.stress:
            question = t.word("pool.checks.reroll_or_keep")
            t.state.pending = Pending(
                kind="reroll",
                question=question,
                audience="table",
                owner=pc.name,
                answers=["keep", "reroll"],
                lapse=roll.call(),
            )
        else:
            t.then(roll)


class Check(RollOptions):
    usage = Usage("check", "jet", "Attempt something risky", "Tenter une action risquée", acts="pc")
    pc: Annotated[Name, Arg("Who acts", "Qui agit", "pj", "pc")]
    stat: Annotated[Stat, Arg("The characteristic", "La caractéristique", "carac", values={"STR": "FOR"})]

    def run(self, t: PoolTurn) -> None:
        self.attempt(t, Stakes(self.pc, APPROACHES[self.stat], 1, PlainCheck()))


class Reroll(Action):
    usage = Usage("reroll", "relance", "Roll the same pool again", "Relancer la même réserve", answers=True)
    dice: Faces = []

    def run(self, t: PoolTurn) -> None:
        pending = t.state.pending
        if pending is None or pending.kind != "reroll" or pending.lapse is None:
            raise Refusal("pool.checks.no_reroll")
        roll, t.state.pending = Roll.model_validate(pending.lapse.args), None
        names.find(roll.pc, t.state.pcs).stress -= 1
        roll.throw(t)
        t.then(roll)
