"""Gaining and losing Stress, up to the Coup d'éclat or the Rupture."""

from oracle.core import names
from oracle.core.text import Phrase
from oracle.engine.state import Step
from oracle.games.pool.checks import pools, throws
from oracle.games.pool.items import activation, reach, resources
from oracle.games.pool.state import Item, Pc, PoolTurn, Shock
from oracle.story.attempts import Consequence


def move_stress(t: PoolTurn, pc: Pc, change: int) -> None:
    """Raise or lower Stress. At its maximum it is frozen, and only `put_stress` changes it."""
    if not t.state.peaked(pc):
        put_stress(t, pc, pc.stress + change)


def put_stress(t: PoolTurn, pc: Pc, value: int) -> None:
    """Set Stress, and start or end the Rupture that this causes."""
    state, before, was_broken = t.state, pc.stress, t.state.broken(pc)
    pc.stress = max(0, min(state.rules.stress_max, value))
    if pc.stress == before:
        return
    t.say("pool.vitals.stress", pc=pc.name, before=before, after=pc.stress)
    if state.broken(pc):
        t.say("pool.vitals.rupture", pc=pc.name)
        t.tell("pool.vitals.breaking", pc=pc.name)
        if form := activation.force_shape(t, pc):
            use_item(t, pc, form)
    elif state.peaked(pc):
        t.say("pool.vitals.eclat_ready", pc=pc.name)
    elif was_broken and (form := reach.shape(pc)) and form.forced:
        activation.stop(t, pc, form)


def spend_eclat(t: PoolTurn, pc: Pc) -> None:
    t.tell("pool.vitals.shining", pc=pc.name)
    put_stress(t, pc, t.state.rules.eclat_stress)


class Shaken(Step):
    """A PC suffers a Shock, a Horror or the Unspeakable. In Raw they roll CON to lessen it."""

    step = "pool.shaken"
    pc: str
    level: Shock = "shock"

    def run(self, t: PoolTurn) -> None:
        pc, rules = names.find(self.pc, t.state.pcs), t.state.rules
        t.say("pool.vitals.shaken", pc=pc.name, level=Phrase(f"pool.vitals.{self.level}"))
        if rules.shock_resisted and not t.state.peaked(pc):
            t.then(throws.throw(t, pools.Plan(pc, "CON"), ShockResisted(level=self.level), main=False))
        else:
            move_stress(t, pc, rules.shocks[self.level])


class ShockResisted(Consequence):
    step = "pool.steadied"
    level: Shock

    def run(self, t: PoolTurn) -> None:
        rules = t.state.rules
        spared = rules.shock_resisted if self.outcome == "success" else 0
        move_stress(t, names.find(self.pc, t.state.pcs), max(0, rules.shocks[self.level] - spared))


def price_of(pc: Pc, item: Item, *, started: bool) -> list[Shaken]:
    """The Stress that this use of an item costs, as steps to queue. Most items cost none."""
    due = resources.price_is_due(item, started=started)
    return [Shaken(pc=pc.name, level=item.price)] if item.price and due else []


def use_item(t: PoolTurn, pc: Pc, item: Item) -> None:
    """Pay for an item that is used or started outside a roll: its price in Stress, and its Resource."""
    t.then(*price_of(pc, item, started=True))
    resources.serve(t, pc, item, started=True)
