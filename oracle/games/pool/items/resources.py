"""Resource dice: rolling one when its item is used, and moving it up or down a step."""

from typing import Any

from oracle.core.text import Phrase
from oracle.engine.events import Face
from oracle.engine.state import Step
from oracle.games.pool.items.activation import discard, stop
from oracle.games.pool.items.corruption import erode
from oracle.games.pool.state import LADDER, SWITCHED, Item, Kind, Pc, PoolState, PoolTurn
from oracle.story.complications import Complicate

_OWN_WORDS = ("vehicle", "companion", "supply", "form", "favour")  # kinds whose running out is told apart


def shown(die: int | None) -> str | Phrase:
    return f"d{die}" if die else Phrase("pool.resources.empty")


def owner_of(state: PoolState, item: Item) -> Pc:
    return next(pc for pc in state.pcs if any(each is item for each in pc.items))


def serve(t: PoolTurn, pc: Pc, item: Item, *, started: bool = False) -> None:
    """An item has served an action. A hull is rolled only when it takes a blow; what lasts is paid for once."""
    owner = owner_of(t.state, item)
    if item.kind != "vehicle":
        wear(t, item)
    if price_is_due(item, started=started):
        for corruption in (each for each in pc.items if each.name == item.corrupts):
            wear(t, corruption)
    if item.faulty:
        t.say("pool.resources.fault", item=item.name)
        t.then(Complicate(pc=pc.name))
        item.faulty = False
    if item.once and not item.active:
        discard(t, owner, item)


def wear(t: PoolTurn, item: Item) -> None:
    if not item.die:
        return
    [face] = t.dice.roll(1, item.die, "resource")
    drawn = Face(face, item.die, "resource")
    if face > t.state.rules.resource_drops_on:
        t.say("pool.resources.holds", faces=[drawn], item=item.name, die=item.die, face=face)
    else:
        shift(t, item, -1, drawn)


def shift(t: PoolTurn, item: Item, steps: int, rolled: Face | None = None) -> None:
    """Move a Resource along its ladder, between empty and its maximum."""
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
    if item.kind == "corruption" and steps < 0:
        erode(t, owner, item)
    elif item.empty:
        t.state.agenda.append(Spent(item=item.name, kind=item.kind).call())
        trial = t.state.story.trial
        if item.kind == "vehicle" and item.active and trial and trial.kind == "chase":
            trial.on_foot = True
        if item.kind != "summon":  # the call that empties it is still answered
            stop(t, owner, item)


class Spent(Step):
    """Told last, after the action that it served."""

    step = "pool.spent"
    item: str
    kind: Kind

    def run(self, t: PoolTurn) -> None:
        t.tell(f"pool.resources.spent_{self.kind if self.kind in _OWN_WORDS else 'gear'}", item=self.item)


def price_is_due(item: Item, *, started: bool) -> bool:
    """An item that lasts is paid for once, when it starts. Any other is paid for at each use."""
    return started or item.kind not in SWITCHED
