"""Moving things between holders and places, and moving the heroes. An item keeps its figures off the sheet."""

from oracle.core.errors import Refusal
from oracle.core.names import fold
from oracle.games.contract import Game, StoryTurn
from oracle.story.living import present, telling
from oracle.world import making
from oracle.world.entities import Entity


def move(t: StoryTurn, one: Entity, to: Entity | None, *, quietly: bool = False) -> None:
    """With no destination it is put down here."""
    world = t.state.world
    if to and (to.id == one.id or one in world.holders(to)):
        return
    holder, destination = world.get(one.at), to.id if to else world.here
    if holder and holder.id == destination and one.status != "absent":
        return
    if holder and holder.side == "hero" and one.kind == "thing":
        one.properties = sorted({*one.properties, "was_mine"})
    off_the_sheet(t, one)
    one.at = destination
    if one.status in ("absent", "worn", "drawn", "hidden", "gone"):
        one.status = None
    if to and to.side == "hero" and one.figures:
        _onto_the_sheet(t, one, to.sheet)
    if to and to.kind == "thing":
        to.properties = sorted({*to.properties, "holding"})
    world.touch(one)
    if not quietly:
        key = "put_down" if to is None else {"person": "has", "place": "is_at"}.get(to.kind, "put")
        telling.change(t, key, it=one, to=to or "")


def put_by_hand(t: StoryTurn, one: Entity, to: Entity) -> None:
    """The GM's own placing. Nothing can be put inside itself, or inside what it holds."""
    if to.id == one.id or one in t.state.world.holders(to) or to.kind in ("thread", "faction"):
        raise Refusal("world.errors.cannot_hold", name=one.name, holder=to.name)
    move(t, one, to)


def _onto_the_sheet(t: StoryTurn, one: Entity, pc: str) -> None:
    if isinstance(t.system, Game) and fold(one.name) not in map(fold, t.system.belongings(t.state, pc)):
        t.system.receive(t, pc, one.name, one.figures)
        one.sheet, one.figures = one.name, {}


def off_the_sheet(t: StoryTurn, one: Entity) -> None:
    holder = t.state.world.get(one.at)
    if one.kind == "thing" and one.sheet and holder and holder.side == "hero" and isinstance(t.system, Game):
        one.figures, one.sheet = t.system.hand_over(t, one.sheet, holder.sheet), ""


def destroy(t: StoryTurn, one: Entity) -> None:
    off_the_sheet(t, one)
    one.status = "gone"
    telling.change(t, "gone", it=one)


def send_away(t: StoryTurn, person: Entity) -> None:
    if person.status != "absent":
        person.at, person.status = None, "absent"
        telling.change(t, "leaves", who=person)


def enter(t: StoryTurn, place: Entity | None) -> None:
    """The PCs go there with whoever follows them. Those who stood in their way do not wait to be found again."""
    world = t.state.world
    if (place and place.id) == world.here:
        return
    for person in present.people(t):
        if person.side in ("foes", "villain") and person.status != "following":
            person.at, person.status = None, "absent"
    coming = [each for each in world.at(world.here) if each.side == "hero" or each.status == "following"]
    world.enter(place.id if place else None)
    for each in coming:
        each.at = world.here
        each.status = None if each.status == "hidden" else each.status
    if place:
        world.touch(place).status, place.audience = None, "table"
    t.state.story.scene.place = place.name if place else ""


def get_clear_of_foes(t: StoryTurn) -> None:
    """The henchmen are no longer in the way, unless they are there to stay: tied up, or taken along."""
    for person in present.foes(t):
        if person.side == "foes" and person.status != "following":
            person.at, person.status = None, "absent"


def get_away(t: StoryTurn) -> None:
    """After a flight the heroes are somewhere quiet, with the friends who ran with them."""
    friends = [each for each in present.company(t) if (each.attitude or 0) > 0 and each.status != "waiting"]
    name = telling.line(t, "told.quiet_place")
    world = t.state.world
    enter(t, making.called(world, name, t.lang, "place") or world.add(making.entity("place", name, t.lang)))
    for each in friends:
        each.at = world.here
