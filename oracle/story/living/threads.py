"""Threads: loose ends that come due some scenes after they were left, and clocks, which are threads with segments."""

import re

from oracle.core import text
from oracle.core.names import fold
from oracle.games.contract import StoryTurn
from oracle.story.living import telling
from oracle.world import making
from oracle.world.entities import Entity

SOONEST, LATEST = 2, 3  # scenes
_SORTS = ("debt", "deadline")


def open_(
    t: StoryTurn, name: str, sort: str, *, about: Entity | None = None, cause: str = "", outcome: str = ""
) -> Entity:
    """Open a thread that will come due. If one of that name is open already, it comes due sooner."""
    world, scene = t.state.world, t.state.story.scene.number
    if (thread := making.called(world, name, t.lang, "thread")) and not thread.gone and thread.due is not None:
        advance(t, thread)
        return thread
    if thread is None or thread.gone:
        thread = world.add(making.entity("thread", name, t.lang))
    thread.text, thread.outcome, thread.about = thread.text or cause, outcome, about.id if about else None
    thread.properties = [sort]
    thread.due = scene + SOONEST + t.state.decks.number(t.state.setup.seed, LATEST - SOONEST + 1)
    telling.change(t, "thread_opened", thread=thread)
    return thread


def close(t: StoryTurn, thread: Entity) -> None:
    if not thread.gone:
        thread.status = "closed"
        telling.change(t, "thread_closed", thread=thread)


def advance(t: StoryTurn, thread: Entity, by: int = 1) -> None:
    if thread.size:
        thread.filled = max(0, min(thread.size, thread.filled + by))
        full = thread.filled == thread.size
        thread.due = t.state.story.scene.number if full else None
        telling.change(t, "clock_full" if full else "clock", thread=thread, filled=thread.filled, size=thread.size)
    elif thread.due is not None:
        thread.due = thread.due - by if by > 0 else t.state.story.scene.number - by
        telling.change(t, "thread_nearer" if by > 0 else "thread_put_off", thread=thread)


def due(t: StoryTurn) -> Entity | None:
    """The thread that has waited longest, of those whose time has come."""
    scene = t.state.story.scene.number
    ripe = [each for each in t.state.world.find("thread:timed") if each.shown_to("table") and (each.due or 0) <= scene]
    ripe = [each for each in ripe if not _is_held(t, t.state.world.get(each.about))]
    return min(ripe, key=lambda each: (each.due or 0, each.id), default=None)


def _is_held(t: StoryTurn, person: Entity | None) -> bool:
    """Whether they are in no position to come and find the heroes. Their thread waits until they are."""
    if person is None or person.kind != "person":
        return False
    case, place = t.state.story.case, t.state.world.get(person.at)
    unmasked = case is not None and case.status == "solved" and case.culprit == person.name
    about = fold(f"{person.name} {person.text} {place.name if place and place.id != t.state.world.here else ''}")
    locked_up = re.search(text.entry("world.threads.held_words")[t.lang], about)
    return unmasked or person.status in ("bound", "down") or bool(locked_up)


def from_complication(t: StoryTurn, said: str, name: str = "", outcome: str = "") -> None:
    """A complication that names a person, a debt or a deadline leaves a thread, which its author may name."""
    world, folded = t.state.world, fold(said)
    people = [each for each in world.find("kind:person", named_in=said) if each.name[:1].isupper()]
    person = next((each for each in people if each.side != "hero"), None)
    sorts = [each for each in _SORTS if re.search(text.entry(f"world.threads.{each}_words")[t.lang], folded)]
    sort = sorts[0] if sorts else "trouble"
    if name:
        open_(t, name, sort, about=person, cause=said, outcome=outcome)
    elif person or sorts:
        key = f"threads.{sort}_with" if person else f"threads.{sort}"
        scene = t.state.story.scene
        open_(t, telling.line(t, key, who=person, scene=scene.number), sort, about=person, cause=said)
