"""The campaign's people, places, threads and factions, as play fills them."""

from typing import get_args

from oracle.content import universe
from oracle.core import text
from oracle.core.audience import GM
from oracle.core.errors import Refusal
from oracle.core.names import fold
from oracle.core.tracks import Track
from oracle.games.contract import StoryTurn
from oracle.games.display import Panel
from oracle.story.state import Known, ListKind, StoryState

MOST_FROM_PLAY = 30  # beyond it, a list forgets the oldest entry that play put there
MOST_IN_A_LIST = 500


def remember(
    t: StoryTurn,
    kind: ListKind,
    name: str,
    about: str = "",
    secret: str = "",
    *,
    plan: Track | None = None,
    by_hand: bool = False,
) -> Known:
    """Add an entry, or complete the one of that name. It says nothing. Only `by_hand` overwrites a text."""
    entries = t.state.story.listed(kind)
    entry = next((each for each in entries if fold(each.name) == fold(name)), None)
    if entry is None:
        from_play = [each for each in entries if not each.by_hand]
        if len(from_play) >= MOST_FROM_PLAY:
            entries.remove(from_play[0])
        if by_hand and len(entries) >= MOST_IN_A_LIST:
            raise Refusal("story.lists.list_full", limit=MOST_IN_A_LIST)
        entries.append(entry := Known(name=name))
    entry.text = (about or entry.text) if by_hand else (entry.text or about)
    entry.secret = (secret or entry.secret) if by_hand else (entry.secret or secret)
    entry.plan = (plan or entry.plan) if by_hand else (entry.plan or plan)
    entry.by_hand |= by_hand
    return entry


def forget(t: StoryTurn, kind: ListKind, name: str) -> None:
    entries = t.state.story.listed(kind)
    entries[:] = [each for each in entries if each.name != name]


def pick_up(t: StoryTurn, fact: str) -> None:
    """The universe's people and places that a fact names are known from now on."""
    world = universe.load(t.state.setup.universe, t.lang)
    for person in world.names:
        if person.name in fact:
            remember(t, "people", person.name)
    for place in world.places:
        if place.name.split(" ", 1)[-1] in fact:  # French may have contracted its article
            remember(t, "places", place.name, place.text)


def panels(state: StoryState, audience: str) -> list[Panel]:
    return [panel(state, kind, audience) for kind in get_args(ListKind)]


def panel(state: StoryState, kind: ListKind, audience: str) -> Panel:
    lang = state.setup.lang
    lines, data = [], []
    for entry in state.story.listed(kind):
        reached = [step.name for step in entry.plan.reached] if entry.plan else []
        seen: dict[str, object] = {"name": entry.name, "text": entry.text}
        parts = [text.word("story.lists.entry" if entry.text else "story.lists.bare", lang, **seen)]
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
