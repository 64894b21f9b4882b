"""Throwing a pool, the reroll that may follow, and what a miss costs."""

from collections.abc import Sequence

from oracle.core import names
from oracle.core.text import Phrase
from oracle.engine.events import Face
from oracle.engine.state import Call, Pending, Step
from oracle.games.pool import pools
from oracle.games.pool.pools import Plan
from oracle.games.pool.state import APPROACHES, Pc, PoolState, PoolTurn, Stat
from oracle.story.attempts import Consequence, Outcome, Situation, settle


class Roll(Step):
    """A roll that has been thrown. Running it lets it stand."""

    step = "pool.roll"
    pc: str
    stat: Stat
    pool: int
    difficulty: int
    successes: int = 0
    eclat: bool = False
    main: bool = True  # false for a roll that the engine makes on the way: the JSON and the brief are not its
    then: Call

    @property
    def outcome(self) -> Outcome:
        return pools.outcome(self.successes, self.difficulty, eclat=self.eclat)

    def odds(self, state: PoolState) -> dict[str, float]:
        return pools.chances(self.pool, self.difficulty, state.rules.success_from, self.successes, self.eclat)

    def throw(self, t: PoolTurn, key: str = "pool.checks.thrown") -> None:
        if self.main:
            t.fields["odds"] = dict(self.odds(t.state))
        faces, dice, hits = cast(t, self.pool)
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


def cast(t: PoolTurn, pool: int) -> tuple[list[Face], str, int]:
    """The faces, the same as text, and how many are successes."""
    lowest = t.state.rules.success_from
    faces = [Face(face, 6, "hit" if face >= lowest else None) for face in t.dice.roll(pool, 6, "pool")]
    shown = " ".join(f"[{face.value}]" if face.mark else str(face.value) for face in faces)
    return faces, shown, sum(face.mark == "hit" for face in faces)


def roll(t: PoolTurn, plan: Plan, then: Consequence, *, main: bool = True) -> None:
    """Announce, throw, wear the items; then offer the reroll, or let the roll stand."""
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
    odds = _percentages(thrown.odds(t.state))
    t.say("pool.checks.attempts", pc=plan.pc.name, sum=worded(t, written), pool=size, target=_target(plan), odds=odds)
    thrown.throw(t)
    if not (main and _offer_reroll(t, thrown, plan.pc)):
        t.then(thrown)
    spend(t, plan)


def spend(t: PoolTurn, plan: Plan) -> None:
    """What a roll uses up, whatever it shows."""
    if t.state.conflict and not t.state.conflict.chase:
        plan.pc.off_balance = False
    plan.pc.staked = [item.name for item in plan.items if item.kind != "vehicle"]
    if plan.items:
        from oracle.games.pool.resources import serve

        for item in plan.items:
            serve(t, plan.pc, item, started=item in plan.started)
    if plan.eclat:
        from oracle.games.pool.vitals import spend_eclat

        spend_eclat(t, plan.pc)


def worded(t: PoolTurn, terms: Sequence[Phrase]) -> str:
    return "" if t.context.quiet else " ".join(term.word(t.lang) for term in terms)


def stress_allows_reroll(state: PoolState, pc: Pc) -> bool:
    return not state.peaked(pc) and pc.stress + state.rules.reroll_stress >= 0


def aftermath(t: PoolTurn, result: Consequence, foe: str | None = None, situation: Situation | None = None) -> None:
    """Short of a success: a breach for whoever acts against an NPC in a conflict, else a complication."""
    if result.outcome == "success":
        return
    if t.state.conflict and foe:
        from oracle.games.pool.breaches import Breach

        t.then(Breach(pc=result.pc, foe=foe))
    else:
        from oracle.story.complications import Complicate

        t.then(Complicate(pc=result.pc, approach=result.approach, situation=situation, foe=foe))


def actor(t: PoolTurn, result: Consequence) -> Pc:
    return names.find(result.pc, t.state.pcs)


def _offer_reroll(t: PoolTurn, thrown: Roll, pc: Pc) -> bool:
    state = t.state
    if thrown.outcome == "success" or thrown.eclat or state.conflict:
        return False
    paid = ["reroll"] if stress_allows_reroll(state, pc) else []
    inspired = ["reroll --inspiration"] if pc.inspiration else []
    if not (paid or inspired):
        return False
    after = min(state.rules.stress_max, pc.stress + state.rules.reroll_stress)
    dear = after > pc.stress and after >= state.rules.stress_edge
    price = Phrase("pool.checks.for_stress" if paid else "pool.checks.for_inspiration", before=pc.stress, after=after)
    state.pending = Pending(
        kind="reroll",
        question=t.word("pool.checks.reroll_or_keep", price=price, odds=_percentages(thrown.odds(state))),
        audience="table",
        owner=pc.name,
        answers=[*inspired, "keep", *paid] if dear else [*paid, *inspired, "keep"],
        lapse=thrown.call(),
    )
    return True


def _target(plan: Plan) -> Phrase:
    if plan.against is None:
        return Phrase(f"pool.checks.difficulty_{plan.difficulty}")
    if plan.trait:
        return Phrase("pool.checks.trait_threat", npc=plan.against.name, threat=plan.difficulty, trait=plan.trait.name)
    return Phrase("pool.checks.threat", npc=plan.against.name, threat=plan.difficulty)


def _percentages(odds: dict[str, float]) -> list[Phrase]:
    """What can happen is never rounded to 0 or to 100."""
    return [
        Phrase("pool.checks.chance", outcome=Phrase(f"pool.checks.{name}"), percent=_percent(chance))
        for name, chance in odds.items()
        if chance
    ]


def _percent(chance: float) -> int | str:
    whole = round(chance * 100)
    return "<1" if whole == 0 else ">99" if whole == 100 and chance < 1 else whole
