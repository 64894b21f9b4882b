"""Throwing a pool of dice and counting its successes."""

from collections.abc import Sequence

from oracle.core.text import Phrase
from oracle.engine.events import Face
from oracle.engine.state import Call, Step
from oracle.games.pool.checks import pools
from oracle.games.pool.checks.pools import Plan
from oracle.games.pool.state import APPROACHES, PoolState, PoolTurn, Stat
from oracle.story.attempts import Consequence, Outcome, settle


class Roll(Step):
    """A pool that has been thrown. Running this step accepts the result, and queues `then` with the outcome."""

    step = "pool.roll"
    pc: str
    stat: Stat
    pool: int
    difficulty: int
    successes: int = 0
    eclat: bool = False
    main: bool = True  # false for an automatic roll, which must not replace the command's own result
    then: Call

    @property
    def outcome(self) -> Outcome:
        return pools.outcome(self.successes, self.difficulty, eclat=self.eclat)

    def odds(self, state: PoolState) -> dict[str, float]:
        return pools.chances(self.pool, self.difficulty, state.rules.success_from, self.successes, self.eclat)

    def throw(self, t: PoolTurn, key: str = "pool.checks.thrown") -> None:
        if self.main:
            t.fields["odds"] = dict(self.odds(t.state))
        faces, dice, hits = throw_dice(t, self.pool)
        self.successes += hits
        result = Phrase(f"pool.checks.{self.outcome}")
        t.say(key, faces=faces, dice=dice, hits=hits, successes=self.successes, outcome=result)
        self.report(t)

    def report(self, t: PoolTurn) -> None:
        if self.main:
            t.fields.update(pool=self.pool, difficulty=self.difficulty, successes=self.successes, outcome=self.outcome)

    def run(self, t: PoolTurn) -> None:
        self.report(t)
        counted = {"successes": self.successes} if "successes" in self.then.args else {}
        then = Call(step=self.then.step, args=self.then.args | counted)
        if self.main:
            settle(t, then, self.pc, self.outcome, APPROACHES[self.stat])
        else:
            t.then(Call(step=then.step, args=then.args | {"pc": self.pc, "outcome": self.outcome}))


def throw(t: PoolTurn, plan: Plan, then: Consequence, *, main: bool = True) -> Roll:
    """Announce the pool and its odds, and throw it. Nothing follows until the caller queues the roll."""
    size, written = pools.compose(t.state, plan)
    thrown = Roll(
        pc=plan.pc.name,
        stat=plan.stat,
        pool=size,
        difficulty=plan.difficulty,
        eclat=plan.eclat,
        main=main,
        then=then.call(),
    )
    odds = percentages(thrown.odds(t.state))
    t.say("pool.checks.attempts", pc=plan.pc.name, sum=worded(t, written), pool=size, target=target(plan), odds=odds)
    thrown.throw(t)
    note_roll(t, plan)
    return thrown


def note_roll(t: PoolTurn, plan: Plan) -> None:
    """A roll in a fight ends the penalty for being off balance. Its complication will spare the items that it used."""
    if t.state.conflict and not t.state.conflict.chase:
        plan.pc.off_balance = False
    plan.pc.staked = [item.focus or item.name for item in plan.items if item.kind != "vehicle"]


def throw_dice(t: PoolTurn, pool: int) -> tuple[list[Face], str, int]:
    """Throw the pool. Returns the faces, the faces as text, and the number of successes."""
    lowest = t.state.rules.success_from
    faces = [Face(face, 6, "hit" if face >= lowest else None) for face in t.dice.roll(pool, 6, "pool")]
    shown = " ".join(f"[{face.value}]" if face.mark else str(face.value) for face in faces)
    return faces, shown, sum(face.mark == "hit" for face in faces)


def worded(t: PoolTurn, terms: Sequence[Phrase]) -> str:
    return "" if t.context.quiet else " ".join(term.word(t.lang) for term in terms)


def target(plan: Plan) -> Phrase:
    if plan.against is None:
        return Phrase(f"pool.checks.difficulty_{plan.difficulty}")
    if plan.trait:
        return Phrase("pool.checks.trait_threat", npc=plan.against.name, threat=plan.difficulty, trait=plan.trait.name)
    return Phrase("pool.checks.threat", npc=plan.against.name, threat=plan.difficulty)


def percentages(odds: dict[str, float]) -> list[Phrase]:
    """The odds as text. A possible outcome is never shown as 0%, nor an uncertain one as 100%."""
    return [
        Phrase("pool.checks.chance", outcome=Phrase(f"pool.checks.{name}"), percent=_percent(chance))
        for name, chance in odds.items()
        if chance
    ]


def _percent(chance: float) -> int | str:
    whole = round(chance * 100)
    return "<1" if whole == 0 else ">99" if whole == 100 and chance < 1 else whole
