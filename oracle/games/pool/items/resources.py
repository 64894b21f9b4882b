"""Resource dice: rolling one when its item is used, and moving it up or down a step."""

from typing import Any

from oracle.core import names
from oracle.core.text import Phrase
from oracle.engine.events import Face
from oracle.engine.state import Step
from oracle.games.pool.checks import misses
from oracle.games.pool.items.activation import discard, stop
from oracle.games.pool.items.corruption import erode
from oracle.games.pool.items.reach import owner_of
from oracle.games.pool.state import LADDER, SWITCHED, Item, Kind, Pc, PoolState, PoolTurn

_NARRATED_KINDS = ("vehicle", "companion", "supply", "form", "favour")  # kinds whose running out is told apart


def shown(die: int | None) -> str | Phrase:
    return f"d{die}" if die else Phrase("pool.resources.empty")


def source_of(state: PoolState, item: Item) -> Item:
    """The item that holds this one's Resource: its focus, or else itself."""
    return names.find(item.focus, owner_of(state, item).items) if item.focus else item


def serve(t: PoolTurn, pc: Pc, item: Item, *, started: bool = False, roll_die: bool = True) -> None:
    """Apply one use of an item, except its price in Stress. A vehicle's hull is rolled only when it is hit."""
    owner = owner_of(t.state, item)
    if roll_die and item.kind != "vehicle":
        wear(t, item)
    if price_is_due(item, started=started):
        for corruption in (each for each in pc.items if each.name == item.corrupts):
            wear(t, corruption)
    if item.faulty:
        t.say("pool.resources.fault", item=item.name)
        misses.complicate(t, pc.name)
        item.faulty = False
    if item.once and not item.active:
        discard(t, owner, item)


def wear(t: PoolTurn, item: Item) -> None:
    """Roll an item's Resource die. A low face lowers it a step."""
    item = source_of(t.state, item)
    if not item.die:
        return
    [face] = t.dice.roll(1, item.die, "resource")
    drawn = Face(face, item.die, "resource")
    if face > t.state.rules.resource_drops_on:
        t.say("pool.resources.holds", faces=[drawn], item=item.name, die=item.die, face=face)
    else:
        shift(t, item, -1, drawn)


def shift(t: PoolTurn, item: Item, steps: int, rolled: Face | None = None) -> None:
    """Raise or lower a Resource by some steps, between empty and its maximum."""
    item = source_of(t.state, item)
    if item.die is None or item.most is None:
        return
    before, owner = item.die, owner_of(t.state, item)
    item.die = LADDER[max(0, min(LADDER.index(item.most), LADDER.index(before) + steps))]
    if item.die == before:
        return
    change: dict[str, Any] = {"item": item.name, "before": shown(before), "after": shown(item.die)}
    if rolled:
        t.say("pool.resources.slips", faces=[rolled], face=rolled.value, **change)
    else:
        t.say("pool.resources.changed", **change)
    powers = [each for each in owner.items if each.focus == item.name]
    for power in powers:
        power.die = item.die
    if item.kind == "corruption" and steps < 0:
        erode(t, owner, item)
    elif item.empty:
        t.state.agenda.append(Spent(item=item.name, kind=item.kind).call())
        trial = t.state.story.trial
        if item.kind == "vehicle" and item.active and trial and trial.kind == "chase":
            trial.on_foot = True
        for each in (item, *powers):
            if each.kind != "summon":  # the creature whose call empties the Resource still comes
                stop(t, owner, each)


class Spent(Step):
    """Narrates that a Resource is empty, after the action that emptied it has been narrated."""

    step = "pool.spent"
    item: str
    kind: Kind

    def run(self, t: PoolTurn) -> None:
        t.tell(f"pool.resources.spent_{self.kind if self.kind in _NARRATED_KINDS else 'gear'}", item=self.item)


def price_is_due(item: Item, *, started: bool) -> bool:
    """An item that lasts is paid for once, when it starts. Any other is paid for at each use."""
    return started or item.kind not in SWITCHED
