"""The running adventure's people, places and things, which become entities as play touches them."""

from typing import cast

from oracle.content import briefings
from oracle.content.briefings import Briefing, Named, Person, Thing
from oracle.games.contract import StoryTurn, run_step
from oracle.story.generators.draws import allowed
from oracle.world import making, nouns
from oracle.world.entities import Entity, Kind

_ATTITUDES = {"patron": 1, "foes": -1, "villain": -2}


def briefing(t: StoryTurn) -> Briefing | None:
    adventure = t.state.story.adventure
    if adventure and adventure.direction:
        scene = adventure.direction.scene if t.state.story.quest else None
        if scene and (key := f"briefing {scene.id}") not in t.worked_out:
            t.worked_out[key] = None
            run_step(t, "director.brief", key=key)
        return t.worked_out[key] if scene else None
    found = briefings.find(t.state.setup.universe, t.lang, adventure.plot.mystery) if adventure else None
    if not (found and adventure and adventure.staged):
        return found
    return found.after([each for each in adventure.staged if each in found.scenes], _part(adventure.part))


def scene(t: StoryTurn) -> briefings.Scene | None:
    """What the briefing has for the part that is opening, if it touches no excluded topic."""
    found, quest = briefing(t), t.state.story.quest
    written = found.scenes.get(_part(quest.part)) if found and quest else None
    if written is None:
        return None
    told = [written.goal, written.opens, *filter(None, [written.place, written.contact])]
    return written if len(allowed(t, told)) == len(told) else None


def stage(t: StoryTurn) -> None:
    """Its people, things and lore can be named from now on. The people are here."""
    quest, written = t.state.story.quest, scene(t)
    assert quest and written
    quest.staged = {**quest.staged, _part(quest.part): t.state.world.here or ""}
    if written.foes and (foes := making.called(t.state.world, quest.plot.henchmen.name, t.lang, "person")):
        foes.facts = [each for each in foes.facts if each.relation not in ("looks", "want")]
    for entry in allowed(t, written.people):
        if entry.where != "away":
            person = entity(t, entry)
            person.at, person.status = t.state.world.here, None


def _part(part: str) -> briefings.Part:
    """What a briefing puts in the `lair` is behind its door, so the scene in front of it is the `gate`."""
    return cast(briefings.Part, "gate" if part == "lair" else part)


def entries(t: StoryTurn) -> list[Named]:
    """Those that the players may know of by now."""
    adventure, found = t.state.story.adventure, briefing(t)
    if not (adventure and found):
        return []
    inside = adventure.part == "showdown"
    listed: list[Person | Thing] = [*found.people, *found.things]
    open_to = [each for each in listed if each.where != "lair" or inside or _is_known_villain(t, each)]
    places = [each.place for part, each in found.scenes.items() if each.place and part in adventure.staged]
    return allowed(t, [found.opening, found.case, *places, *open_to])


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
    if adventure and where in adventure.staged:
        return t.state.world.get(adventure.staged[where])
    if adventure and where == "lair":
        return making.called(t.state.world, adventure.plot.lair.name, t.lang, "place")
    place = {"opening": found.opening, "case": found.case}.get(where) if found else None
    return entity(t, place) if place else None


def entries_here(t: StoryTurn) -> list[Person | Thing]:
    """Those that are in plain view in this place and that play has not touched yet."""
    world, found, adventure = t.state.world, briefing(t), t.state.story.adventure
    if not (found and adventure and (place := world.get(world.here))):
        return []
    wheres = {found.opening.name: "opening", found.case.name: "case", adventure.plot.lair.name: "lair"}
    here = {wheres.get(place.name), *(part for part, id_ in adventure.staged.items() if id_ == place.id)}
    shown = [each for each in entries(t) if isinstance(each, Person | Thing) and each.where in here]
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
