"""Which items a PC can use, and which are already working for them. Nothing here changes the state."""

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.games.pool.state import Item, Pc, PoolState


def in_force(state: PoolState, pc: Pc) -> list[Item]:
    """The started items that this PC profits by: their own, those put on them, and the party's vehicle."""
    return [
        item
        for owner in state.pcs
        for item in owner.items
        if item.active and (item.kind == "vehicle" or (item.on or owner.name) == pc.name)
    ]


def shape(pc: Pc) -> Item | None:
    return next((item for item in pc.items if item.kind == "form" and item.active), None)


def within_reach(state: PoolState, pc: Pc, name: str) -> Item:
    """An item that this PC may use now. Vehicles, Favours and what is put on them may be another's."""
    shared = [item for other in state.pcs for item in other.items if item.kind in ("vehicle", "favour")]
    reach = [*shared, *in_force(state, pc), *pc.items]
    if not reach:
        raise Refusal("pool.checks.no_items", pc=pc.name)
    item = names.find(name, reach)
    if item.empty:
        raise Refusal("pool.checks.item_empty", item=item.name)
    if (form := shape(pc)) and item.kind in ("gear", "vehicle"):
        raise Refusal("pool.checks.no_hands", pc=pc.name, form=form.name, item=item.name)
    return item
