"""A roll from start to finish: the throw, what it uses up, and the offer of a reroll."""

from oracle.core import names
from oracle.core.text import Phrase
from oracle.engine.state import Pending, Step
from oracle.games.pool.checks import throws
from oracle.games.pool.checks.pools import Plan
from oracle.games.pool.checks.throws import Roll, percentages
from oracle.games.pool.health.stress import Shaken, price_of, spend_eclat
from oracle.games.pool.items import resources
from oracle.games.pool.state import Item, Pc, PoolState, PoolTurn
from oracle.story.attempts import Consequence


def roll(t: PoolTurn, plan: Plan, then: Consequence, *, main: bool = True) -> None:
    """Throw the pool and pay for what it used. Then offer a reroll, or go on to `then` with the outcome."""
    thrown = throws.throw(t, plan, then, main=main)
    if due := prices(plan):  # the price changes Stress, and Stress decides whether a reroll is allowed
        t.then(*due, OfferReroll(roll=thrown))
    else:
        _offer_or_settle(t, thrown)
    spend(t, plan)


class OfferReroll(Step):
    step = "pool.offer_reroll"
    roll: Roll

    def run(self, t: PoolTurn) -> None:
        _offer_or_settle(t, self.roll)


def _offer_or_settle(t: PoolTurn, thrown: Roll) -> None:
    if not (thrown.main and _offer_reroll(t, thrown, names.find(thrown.pc, t.state.pcs))):
        t.then(thrown)


def prices(plan: Plan) -> list[Shaken]:
    """The Stress that the items of this roll cost."""
    return [shock for item in plan.items for shock in price_of(plan.pc, item, started=item in plan.started)]


def spend(t: PoolTurn, plan: Plan) -> None:
    """Roll the Resources of the items used, and spend the Coup d'éclat. The outcome makes no difference."""
    rolled: list[Item] = []  # several items may share one Resource, which is rolled once
    for item in plan.items:
        source = resources.source_of(t.state, item)
        roll_die = item.kind != "vehicle" and not any(source is each for each in rolled)
        rolled += [source] if roll_die else []
        resources.serve(t, plan.pc, item, started=item in plan.started, roll_die=roll_die)
    if plan.eclat:
        spend_eclat(t, plan.pc)


def stress_allows_reroll(state: PoolState, pc: Pc) -> bool:
    return not state.peaked(pc) and pc.stress + state.rules.reroll_stress >= 0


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
        question=t.word("pool.checks.reroll_or_keep", price=price, odds=percentages(thrown.odds(state))),
        audience="table",
        owner=pc.name,
        answers=[*inspired, "keep", *paid] if dear else [*paid, *inspired, "keep"],
        lapse=thrown.call(),
    )
    return True


def reflex(t: PoolTurn, plan: Plan, then: Consequence) -> None:
    """A roll made automatically for a PC, such as avoiding an ambush. It takes no turn and has no reroll."""
    roll(t, plan, then, main=False)
