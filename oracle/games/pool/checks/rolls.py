"""A roll from start to finish: the throw, what it uses up, and the offer of a reroll."""

from oracle.core import names
from oracle.core.text import Phrase
from oracle.engine.state import Pending
from oracle.games.pool.checks import throws
from oracle.games.pool.checks.pools import Plan
from oracle.games.pool.checks.throws import Roll, percentages
from oracle.games.pool.health.stress import spend_eclat, use_item
from oracle.games.pool.state import Pc, PoolState, PoolTurn
from oracle.story.attempts import Consequence


def roll(t: PoolTurn, plan: Plan, then: Consequence, *, main: bool = True) -> None:
    """Announce, throw, wear the items; then offer the reroll, or let the roll stand."""
    thrown = throws.throw(t, plan, then, main=main)
    if not (main and _offer_reroll(t, thrown, plan.pc)):
        t.then(thrown)
    spend(t, plan)


def spend(t: PoolTurn, plan: Plan) -> None:
    """What a roll uses up, whatever it shows."""
    for item in plan.items:
        use_item(t, plan.pc, item, started=item in plan.started)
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
    """A roll that the engine makes for a PC. It takes no turn, and has no reroll."""
    roll(t, plan, then, main=False)
