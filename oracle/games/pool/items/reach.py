"""Which items a PC can use, and which are already working for them. Nothing here changes the state."""

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.games.pool.state import Item, Kind, Npc, Pc, PoolState

CREATURES: tuple[Kind, ...] = ("companion", "summon")  # items that can also join a fight as an allied NPC


def in_force(state: PoolState, pc: Pc) -> list[Item]:
    """The active items that benefit this PC: their own, those that an ally put on them, and the vehicle."""
    return [
        item
        for owner in state.pcs
        for item in owner.items
        if item.active and (item.kind == "vehicle" or (item.on or owner.name) == pc.name)
    ]


def shape(pc: Pc) -> Item | None:
    """The shape that the PC has taken, if any."""
    return next((item for item in pc.items if item.kind == "form" and item.active), None)


def within_reach(state: PoolState, pc: Pc, name: str) -> Item:
    """The item of that name, if this PC can use it now. Vehicles, their weapons and Favours belong to the party."""
    everything = [item for other in state.pcs for item in other.items]
    shared = [item for item in everything if item.kind in ("vehicle", "favour") or item.mounted]
    reach = [*shared, *in_force(state, pc), *pc.items]
    if not reach:
        raise Refusal("pool.checks.no_items", pc=pc.name)
    item = names.find(name, reach)
    if refusal := why_unusable(state, pc, item):
        raise refusal
    return item


def why_unusable(state: PoolState, pc: Pc, item: Item) -> Refusal | None:
    """Why this PC cannot use the item now, or None if they can."""
    if item.empty:
        return Refusal("pool.checks.item_empty", item=item.focus or item.name)
    if (form := shape(pc)) and item.kind in ("gear", "vehicle"):
        return Refusal("pool.checks.no_hands", pc=pc.name, form=form.name, item=item.name)
    if item.mounted and any(each.name == item.mounted and each.empty for each in owner_of(state, item).items):
        return Refusal("pool.checks.wrecked", item=item.name, vehicle=item.mounted)
    if item.kind not in CREATURES:
        return None
    ally = state.npc(item.name)
    if fallen_mark(item) in pc.had or (ally and not ally.standing):
        return Refusal("pool.checks.ally_fallen", ally=item.name)
    if held := [npc.name for npc in state.foes() if npc.held_by == item.name]:
        return Refusal("pool.checks.ally_busy", ally=item.name, npc=held[0])
    return None


def fallen_mark(companion: Item) -> str:
    """The entry of `Pc.had` which says that this companion has fallen during the scene."""
    return f"fallen {companion.name}"


def owner_of(state: PoolState, item: Item) -> Pc:
    return next(pc for pc in state.pcs if any(each is item for each in pc.items))


def attached_to(owner: Pc | Npc, item: Item) -> list[Item]:
    """The items that cannot exist without this one: the powers of a focus, the weapons of a vehicle."""
    direct = [each for each in owner.items if item.name in (each.focus, each.mounted)]
    names_found = {each.name for one in direct for each in (one, *attached_to(owner, one))}
    return [each for each in owner.items if each.name in names_found]
