"""Going somewhere of the player's own choosing. In an adventure, the next scene may be waiting there."""

from oracle.engine.state import Call
from oracle.games.contract import StoryTurn, run_step
from oracle.story.generators.draws import Wish, draw
from oracle.story.known import remember
from oracle.story.living import briefed, furnishing, looking, obstacle, placing, present, telling
from oracle.story.scene_change import open_scene
from oracle.story.state import PROGRESS_NEEDED, Adventure
from oracle.world import making
from oracle.world.entities import Entity

_WAYS_THROUGH = ("stairs", "ladder", "balcony", "elevator", "door", "gate", "hatch", "vent")
_HAPPEN_ANYWHERE = ("contact", "errand", "ambush")


def go(t: StoryTurn, place: Entity) -> None:
    world, quest = t.state.world, t.state.story.quest
    if place.id == world.here:
        return
    nearby = is_nearby(t, place) or bool(quest and t.state.story.open_case)  # the suspects stay within call
    place.properties = sorted({*place.properties, "listed"})
    if quest and _moves_the_adventure(t, quest, place, nearby=nearby):
        return
    if nearby:
        world.failed.append(f"left {world.here}")  # which is forgotten with the scene
    if nearby or (quest and quest.fork):
        placing.enter(t, place)
    else:
        open_scene(t, "", place.name)
    telling.change(t, "here", place=place)
    looking.arrival(t, place)


def destination(t: StoryTurn, one: Entity, how: str) -> Entity:
    """Someone whose whereabouts nobody has settled is found in one of the universe's places."""
    world = t.state.world
    if how == "landmark":  # what was taken for a thing, such as a spring, is somewhere to go
        one.kind, one.at, one.motif, one.status, one.properties = "place", None, "", None, []
        return one
    if how == "outside":
        return looking.next_door(t)
    known = next((each for each in [one, *world.holders(one)] if each.kind == "place"), None)
    if known and how != "lead" and not (how == "trail" and known.id == world.here):
        return known
    found, quest = briefed.briefing(t), t.state.story.quest
    if t.state.story.open_case and found and one.kind == "person":
        place = briefed.entity(t, found.case)  # a witness belongs where it happened
    elif how and found and quest and "case" in quest.parts:
        place = briefed.entity(t, found.case)
    else:
        drawn = [each for each in draw(t, "places", Wish(), 2) if each.name != t.state.story.scene.place]
        place = remember(t, "places", drawn[0].name, drawn[0].text) if drawn else looking.next_door(t)
    if one.kind == "person" and one.side is None:
        one.at, one.status = place.id, None
    return place


def is_nearby(t: StoryTurn, place: Entity) -> bool:
    """A room or a street next door, or the way back from one: going there starts no new scene."""
    here = present.here(t)
    back = here and "room" in present.tags(t, here) and place.id in t.state.world.behind[:2]
    part_of_here = (match := making.match_of(place.name, t.lang, "thing")) and match.motif.id in _WAYS_THROUGH
    adjoining = part_of_here or present.tags(t, place) & {"room", "alley", "street", "rooftop"}
    return bool(back or (adjoining and not place.text))


def is_next_door(t: StoryTurn, one: Entity) -> bool:
    """Whether someone who is not here is only a few steps away."""
    world = t.state.world
    place = next((each for each in world.holders(one) if each.kind == "place"), None)
    return bool(place and place.id != world.here and f"left {place.id}" in world.failed)


def was_left_behind(t: StoryTurn, one: Entity) -> bool:
    """A small thing of an earlier scene, which a player who reaches for it takes to have come along."""
    world = t.state.world
    if one.kind != "thing" or one.gone or not t.state.story.quest or one.at not in world.behind:
        return False
    return not present.tags(t, one) & {"here", "fixed", "heavy", "scenery", "vehicle", "sought", "was_mine", "hidden"}


def is_a_site(t: StoryTurn, one: Entity) -> bool:
    """A thing of the story that is really somewhere to go, such as the jail."""
    return one.kind == "thing" and making.kind_of(making.match_of(one.name, t.lang)) == "place"


def _moves_the_adventure(t: StoryTurn, quest: Adventure, place: Entity, *, nearby: bool) -> bool:
    """The scene of the case and the lair bring their scenes forward. Any other new place may hold the next one."""
    found = briefed.briefing(t)
    if t.state.story.open_case or quest.part == "showdown":
        return False
    if quest.direction:
        if (moved := _leaves_the_situation(t, quest, place, nearby=nearby)) or quest.directed or nearby:
            return moved
        quest.direction = None  # the written adventure goes on from its dilemma
    if found and place.name == found.case.name and "case" in quest.parts:
        part = "case"
    elif place.name == quest.plot.lair.name and "case" not in quest.parts:
        part = "lair" if "lair" in quest.parts else ""
        quest.parts = quest.parts[-2:] if part else quest.parts
    elif nearby or quest.part in ("road", "lull", "lair"):
        return False
    else:
        new = not place.fact("looks") and "furnished" not in place.properties and not briefed.entry_of(t, place)
        part = quest.parts[0] if new and quest.parts[0] in _HAPPEN_ANYWHERE and not quest.fork else ""
        part = "" if found and part in found.scenes else part  # a written scene has a place of its own
    obstacle.close_choice(t)
    if part:
        # Called by its name, so that a line which opens no scene does not import every kind of scene.
        scene = {"part": part, "place": place.id, "view": furnishing.lasting(t, place, "looks")}
        t.system.step(Call(step="story.open_at", args=scene)).run(t)
    return bool(part)


def _leaves_the_situation(t: StoryTurn, quest: Adventure, place: Entity, *, nearby: bool) -> bool:
    """Walking out of a directed scene has its price. Going to the lair brings the finale on, after one warning."""
    to_the_lair = place.name == quest.plot.lair.name and not quest.how
    done = quest.direction.progress if quest.direction and quest.directed else PROGRESS_NEEDED
    if to_the_lair and done < PROGRESS_NEEDED and "warned" not in t.state.world.failed:
        t.state.world.failed.append("warned")
        telling.tell(t, t.word("story.director.in_sight_of", lair=present.noun(t, place)))
        t.show("story.director.not_ready", done=done, total=PROGRESS_NEEDED, villain=quest.plot.villain.name)
        return True
    if quest.fork and (to_the_lair or not nearby):
        obstacle.close_choice(t)
        run_step(t, "director.over", outcome="left")
    if to_the_lair and quest.directed and t.state.story.quest and not quest.how:
        run_step(t, "director.finale")
        return True
    return False
