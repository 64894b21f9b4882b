"""The running adventure's people, places and things, which become entities as play touches them."""

from oracle.content import briefings
from oracle.content.briefings import Briefing, Named, Person, Thing
from oracle.games.contract import StoryTurn
from oracle.story.generators.draws import allowed
from oracle.world import making, nouns
from oracle.world.entities import Entity, Kind

_ATTITUDES = {"patron": 1, "foes": -1, "villain": -2}


def briefing(t: StoryTurn) -> Briefing | None:
    adventure = t.state.story.adventure
    return briefings.find(t.state.setup.universe, t.lang, adventure.plot.mystery) if adventure else None


def entries(t: StoryTurn) -> list[Named]:
    """Those that the players may know of by now."""
    adventure, found = t.state.story.adventure, briefing(t)
    if not (adventure and found):
        return []
    inside = adventure.part == "showdown"
    listed: list[Person | Thing] = [*found.people, *found.things]
    open_to = [each for each in listed if each.where != "lair" or inside or _is_known_villain(t, each)]
    return allowed(t, [found.opening, found.case, *open_to])


def _is_known_villain(t: StoryTurn, entry: Named) -> bool:
    adventure = t.state.story.adventure
    return bool(
        adventure
        and entry.name == adventure.plot.villain.name
        and (adventure.villain_known or entry.name in adventure.plot.hook)
    )


def entry_of(t: StoryTurn, one: Entity) -> Named | None:
    return next((each for each in entries(t) if each.name == one.name), None)


def words(entry: Named, t: StoryTurn) -> set[str]:
    return nouns.callings(entry.name, t.lang).union(*(nouns.callings(each, t.lang) for each in _aliases(t, entry)))


def _aliases(t: StoryTurn, entry: Named) -> list[str]:
    """A place does not go by the head of a longer name, nor by a thing in it: not every room is the treasure room."""
    if _kind(t, entry) != "place":
        return entry.words
    single = [each for each in entry.words if " " not in each]
    return [each for each in single if not (match := making.match_of(each, t.lang)) or match.motif.kind == "setting"]


def _kind(t: StoryTurn, entry: Named) -> Kind:
    """A thing that is really a room, such as the kitchen, is a place to go to."""
    if isinstance(entry, Thing):
        match = None if entry.holder else making.match_of(entry.name, t.lang)
        return "place" if match and match.motif.kind == "setting" and "room" in match.motif.properties else "thing"
    return "person" if isinstance(entry, Person) else "place"


def entity(t: StoryTurn, entry: Named) -> Entity:
    """Its entity, which is put where the briefing says if it is new."""
    world, kind = t.state.world, _kind(t, entry)
    fresh = making.entity(kind, entry.name, t.lang, gender=entry.gender, aliases=_aliases(t, entry))
    if (one := making.called(world, entry.name, t.lang, kind)) is None:
        one = world.add(fresh)
        if isinstance(entry, Person | Thing) and kind != "place":
            _put_in_place(t, one, entry)
    one.words, one.plural = sorted({*one.words, *fresh.words}), one.plural or entry.plural
    one.gender = entry.gender or one.gender
    if isinstance(entry, Person) and entry.side != "other" and one.side is None:
        one.side, one.attitude = entry.side, _ATTITUDES[entry.side]
    return one


def place_for(t: StoryTurn, where: str) -> Entity | None:
    adventure, found = t.state.story.adventure, briefing(t)
    if adventure and where == "lair":
        return making.called(t.state.world, adventure.plot.lair.name, t.lang, "place")
    return entity(t, found.opening if where == "opening" else found.case) if found and where != "away" else None


def entries_here(t: StoryTurn) -> list[Person | Thing]:
    """Those that are in plain view in this place and that play has not touched yet."""
    world, found, adventure = t.state.world, briefing(t), t.state.story.adventure
    if not (found and adventure and (place := world.get(world.here))):
        return []
    wheres = {found.opening.name: "opening", found.case.name: "case", adventure.plot.lair.name: "lair"}
    shown = [each for each in entries(t) if isinstance(each, Person | Thing) and each.where == wheres.get(place.name)]
    return [each for each in shown if not making.called(world, each.name, t.lang)]


def _put_in_place(t: StoryTurn, one: Entity, entry: Person | Thing) -> None:
    world = t.state.world
    if isinstance(entry, Thing) and entry.holder == "hero":
        one.at = next((each.id for each in world.at(world.here) if each.side == "hero"), world.here)
    elif isinstance(entry, Thing) and (holder := next((e for e in entries(t) if e.name == entry.holder), None)):
        one.at = entity(t, holder).id
    elif place := place_for(t, entry.where):
        one.at = place.id
    else:
        one.status = "absent"
        one.properties = ["sought"]  # where it is belongs to the plot


def cast_adversary(t: StoryTurn, side: str, *, arrives: bool) -> Entity:
    """The adventure's henchmen or its villain, in this scene or still out of sight."""
    adventure, world = t.state.story.adventure, t.state.world
    assert adventure
    name = (adventure.plot.villain if side == "villain" else adventure.plot.henchmen).name
    entry = next((each for each in entries(t) if each.name == name), None)
    known = making.called(world, name, t.lang, "person")
    one = entity(t, entry) if entry else known or world.add(making.entity("person", name, t.lang))
    one.side = "villain" if side == "villain" else "foes"
    one.attitude = min(one.attitude or 0, _ATTITUDES[side])
    if arrives:
        one.at, one.status, one.properties = world.here, None, []
        world.name(one)
    elif known is None and entry is None:
        one.status = "absent"
    return one
