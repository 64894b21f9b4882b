"""The campaign's lists of people, places, things, threads and factions: a plain view of the world's entities."""

from typing import get_args

from oracle.content import universe
from oracle.core import text
from oracle.core.audience import GM
from oracle.core.errors import Refusal
from oracle.core.grammar import Gender
from oracle.core.names import fold
from oracle.core.tracks import Track
from oracle.games.contract import StoryTurn
from oracle.games.display import Panel
from oracle.story.state import KINDS, Known, ListKind, StoryState
from oracle.world import making
from oracle.world.entities import Entity

MOST_FACTIONS = 500  # their plans are part of the state, which every turn reads
MOST_IN_A_PANEL = 530  # `list` shows them all


def remember(
    t: StoryTurn,
    kind: ListKind,
    name: str,
    about: str = "",
    secret: str = "",
    *,
    by_hand: bool = False,
    gender: Gender | None = None,
) -> Entity:
    """Add an entity, or complete the one of that name. It says nothing. Only the user's own entry replaces a text."""
    world = t.state.world
    entry = making.called(world, name, t.lang, KINDS[kind])
    if entry is None:
        entry = world.add(making.entity(KINDS[kind], name, t.lang, gender=gender))
        entry.status = "absent" if kind == "people" and not by_hand else None
    elif entry.gone and (by_hand or kind == "threads"):
        entry.status = None
    entry.text = (about or entry.text) if by_hand else (entry.text or about)
    entry.secret = (secret or entry.secret) if by_hand else (entry.secret or secret)
    entry.properties = sorted({*entry.properties, "listed", *["by_hand"] * by_hand})
    if kind == "people" and about:
        entry.words = sorted({*entry.words, *making.role_words(about, t.lang)})
    return world.touch(entry)


def remember_faction(
    t: StoryTurn, name: str, about: str = "", secret: str = "", *, plan: Track | None = None, by_hand: bool = False
) -> Known:
    """A faction's texts and plan stay where the games' rules read them. Its entity is linked to them by name."""
    factions = t.state.story.factions
    entry = next((each for each in factions if fold(each.name) == fold(name)), None)
    if entry is None:
        if by_hand and len(factions) >= MOST_FACTIONS:
            raise Refusal("story.lists.list_full", limit=MOST_FACTIONS)
        factions.append(entry := Known(name=name))
    entry.text = (about or entry.text) if by_hand else (entry.text or about)
    entry.secret = (secret or entry.secret) if by_hand else (entry.secret or secret)
    entry.plan = (plan or entry.plan) if by_hand else (entry.plan or plan)
    entry.by_hand |= by_hand
    remember(t, "factions", entry.name, by_hand=by_hand)
    return entry


def forget(t: StoryTurn, kind: ListKind, name: str) -> None:
    """Strike it off its list. The world still remembers it, as closed or gone."""
    if name and (entry := making.called(t.state.world, name, t.lang, KINDS[kind])):
        entry.status = "closed" if kind == "threads" else "gone"
    if kind == "factions":
        t.state.story.factions = [each for each in t.state.story.factions if each.name != name]


def pick_up(t: StoryTurn, fact: str) -> None:
    """The universe's people and places that a fact names are known from now on."""
    content = universe.load(t.state.setup.universe, t.lang)
    for person in content.names:
        if person.name in fact:
            remember(t, "people", person.name, gender=person.gender)
    for place in content.places:
        if place.name.split(" ", 1)[-1] in fact:  # French may have contracted its article
            remember(t, "places", place.name, place.text)


def panels(state: StoryState, audience: str) -> list[Panel]:
    return [panel(state, kind, audience, MOST_IN_A_PANEL) for kind in get_args(ListKind)]


def panel(state: StoryState, kind: ListKind, audience: str, most: int | None = None) -> Panel:
    lang = state.setup.lang
    lines, data = [], []
    factions = {each.name: each for each in state.story.factions} if kind == "factions" else {}
    for entity in state.listed(kind, audience, most):
        entry = factions.get(entity.name) or Known(name=entity.name, text=entity.text, secret=entity.secret)
        reached = [step.name for step in entry.plan.reached] if entry.plan else []
        seen: dict[str, object] = {"name": entry.name, "text": entry.text}
        parts = [text.word("story.lists.entry" if entry.text else "story.lists.bare", lang, **seen)]
        if entity.size:
            parts.append("●" * entity.filled + "○" * (entity.size - entity.filled))
        if reached:
            parts.append(text.word("story.lists.reached", lang, steps=reached))
            seen["reached"] = reached
        if audience == GM and entry.plan and not entry.plan.complete:
            seen["to_come"] = to_come = [step.name for step in entry.plan.steps[entry.plan.done :]]
            parts.append(text.word("story.lists.to_come", lang, steps=to_come))
        if audience == GM and entry.secret:
            parts.append(text.word("story.lists.secret", lang, text=entry.secret))
            seen["secret"] = entry.secret
        lines.append(" · ".join(parts))
        data.append(seen)
    return Panel(f"known_{kind}", text.word(f"story.lists.{kind}", lang) if lines else "", lines, data=data)
