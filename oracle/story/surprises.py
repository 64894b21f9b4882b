"""Twists at the start of a scene, and random events about the campaign's people, places and factions."""

from dataclasses import dataclass
from typing import Literal

from oracle.content.entries import Faction
from oracle.core.audience import GM, TABLE
from oracle.core.tracks import Track
from oracle.games.contract import StoryTurn
from oracle.story.generators.draws import Wish, draw, draw_text, name_for, named, phrase
from oracle.story.known import pick_up, remember_faction
from oracle.story.state import Known
from oracle.world import making

Surprise = Literal["altered", "interrupted"]


@dataclass
class Happening:
    text: str
    about: str  # npc, place, foe, thread or faction
    name: str
    good: bool = False
    sign: str = ""  # what shows of a faction's step, with no word on whose work it is


def roll_for_scene(t: StoryTurn) -> Surprise | None:
    """A hidden d10 at or under the tension brings a surprise. It does not use the players' dice."""
    roll = t.state.decks.number(t.state.setup.seed, 10) + 1
    if roll > t.state.story.tension:
        return None
    return "altered" if roll % 2 else "interrupted"


def twist(t: StoryTurn) -> str:
    said = draw_text(t, "twists")
    pick_up(t, said)
    return said


def event(t: StoryTurn) -> Happening:
    story, seed = t.state.story, t.state.setup.seed
    goal = story.quest and story.quest.plot.goal
    # A thread with a date of its own waits for it.
    threads = [each for each in t.state.listed("threads") if each.name != goal and each.due is None]
    subjects = (
        ["npc", "place", "foe", "faction"] + ["npc"] * bool(t.state.listed("people")) + ["thread"] * 2 * bool(threads)
    )
    about = subjects[t.state.decks.number(seed, len(subjects))]
    if about == "thread":
        thread = threads[t.state.decks.number(seed, len(threads))]
        return Happening(phrase(t, "story.scenes.thread_events", thread=thread.name), about, thread.name)
    if about == "faction" and (moved := stir_faction(t)):
        return moved
    about = "foe" if about == "faction" else about
    name = name_for(t, about)
    drawn = draw(t, "events", Wish({"about": [about]}, names={about: name}))
    said = drawn[0].text if drawn else named(t, "{npc:cap}…")
    pick_up(t, said)
    good = bool(drawn and drawn[0].good)
    if good and about == "npc" and (bearer := making.called(t.state.world, name, t.lang, "person")):
        bearer.at, bearer.status = t.state.world.here, None  # an offer is made in person, and can be talked over
        t.state.world.name(bearer)
    return Happening(said, about, name, good=good)


def stir_faction(t: StoryTurn) -> Happening | None:
    """A faction takes the next step of its plan. If none is active, one is drawn from the universe."""
    known = t.state.story.factions
    hidden = [each.name for each in t.state.listed("factions", GM, None) if not each.shown_to(TABLE)]
    active = [each for each in known if not (each.plan and each.plan.complete) and each.name not in hidden]
    if not active:
        fresh = [each for each in draw(t, "factions", Wish(), 2) if each.name not in [old.name for old in known]]
        active = [add_faction(t, each) for each in fresh[:1]]
    if not active:
        return None
    faction = active[t.state.decks.number(t.state.setup.seed, len(active))]
    if faction.plan is None or faction.blocked:
        return Happening(phrase(t, "story.scenes.faction_events", faction=faction.name), "faction", faction.name)
    step = faction.plan.advance()
    t.say("story.scenes.faction_advances", faction=faction.name, step=step.name)
    said = phrase(t, "story.scenes.faction_signs", faction=faction.name, sign=step.text)
    return Happening(said.strip(), "faction", faction.name, sign=step.text)


def add_faction(t: StoryTurn, faction: Faction, *, by_hand: bool = False) -> Known:
    plan = Track(steps=[step.mark() for step in faction.plan])
    return remember_faction(t, faction.name, faction.want, plan=plan, by_hand=by_hand)
