"""The scenes of an adventure. Each opens with a goal, and ends on a choice or a case."""

from collections.abc import Callable

from oracle.content import briefings
from oracle.content.entries import Place
from oracle.content.plot import Lair
from oracle.core.tracks import Approach
from oracle.engine.state import Step
from oracle.games.contract import StoryTurn, run_step
from oracle.story import surprises
from oracle.story.adventure import showdown
from oracle.story.adventure.choices import Way, bluff, prize_of, put, way
from oracle.story.adventure.plots import Stranger, make_person
from oracle.story.adventure.progress import record
from oracle.story.generators.draws import Wish, draw, phrase
from oracle.story.known import remember
from oracle.story.living import briefed, placing, telling
from oracle.story.mystery import building, cases
from oracle.story.scene_change import open_scene
from oracle.story.state import Adventure
from oracle.world import making

MOST_SURPRISES = 2
_INTERRUPTIBLE = ("contact", "errand", "case", "road")  # the scenes that a random event may delay
_ALTERABLE = ("contact", "errand")  # the scenes that may open with a twist
# The approaches that can deal with a bad event, by what the event is about.
_REMEDIES: dict[str, tuple[Approach, ...]] = {
    "npc": ("charm", "wits"),
    "place": ("agility", "notice"),
    "foe": ("wits", "agility"),
    "thread": ("charm", "endurance"),
    "faction": ("notice", "wits"),
}


def open_hook(t: StoryTurn, quest: Adventure) -> None:
    plot = quest.plot
    open_scene(t, plot.goal, first=True)
    _set_the_opening(t, quest)
    t.say("story.adventures.hook", text=plot.hook)
    t.tell("story.adventures.hooked")
    ways = []
    for choice in plot.choices:
        prize = prize_of(choice.play, choice.gain, choice.edge, choice.use)
        words = [each.strip() for each in choice.words.split(",") if each.strip()]
        ways.append(Way(label=choice.label, play=choice.play, prize=prize, words=words))
    put(t, ways)


def _set_the_opening(t: StoryTurn, quest: Adventure) -> None:
    """The patron is there, and so is whoever the briefing puts in the first scene."""
    world, plot = t.state.world, quest.plot
    place = briefed.place_for(t, "opening")
    placing.enter(t, remember(t, "places", place.name if place else telling.line(t, "told.meeting_place")))
    patron = remember(t, "people", plot.patron.name, plot.patron.role, gender=plot.patron.gender)
    entry = briefed.entry_of(t, patron)
    if entry:
        briefed.entity(t, entry)
    patron.side, patron.attitude = "patron", max(1, patron.attitude or 0)
    if getattr(entry, "where", "opening") == "opening":
        patron.at, patron.status = world.here, None
    cast = briefed.briefing(t)
    in_the_way = bool(cast and any(each.side == "foes" and each.where == "opening" for each in cast.people))
    if in_the_way:
        briefed.cast_adversary(t, "foes", arrives=True)
    world.name(patron)


class OpenAt(Step):
    """One of the scenes to come, in a place where the heroes went of their own accord."""

    step = "story.open_at"
    part: str
    place: str  # the entity's id
    view: str

    def run(self, t: StoryTurn) -> None:
        quest, part, place = t.state.story.quest, self.part, t.state.world[self.place]
        assert quest
        quest.parts.remove(part)
        quest.part, quest.playing, quest.prize = part, "", None
        at = telling.line(t, "told.at", place=place)
        chosen = _Chosen(name=place.name, at=at, text=self.view)
        if ways := _AT[part](t, quest, chosen) if part in _AT else _SCENES[part](t, quest):
            put(t, ways)


class _Chosen(Lair):
    """A place that the player named."""


def open_next(t: StoryTurn, quest: Adventure) -> None:
    """Open the next scene, unless an event interrupts it."""
    part = quest.parts[0]
    if _dilemma_is_due(quest):
        quest.torn = True
        run_step(t, "director.dilemma")
        if quest.direction:
            return
    may_surprise = quest.surprises < MOST_SURPRISES and quest.part != "event" and part in _INTERRUPTIBLE
    surprise = surprises.roll_for_scene(t) if may_surprise else None
    if surprise == "interrupted" or (surprise and part not in _ALTERABLE):
        quest.part, quest.surprises = "event", quest.surprises + 1
        put(t, _event(t, quest))
        return
    quest.part = quest.parts.pop(0)
    ways = _SCENES[part](t, quest)
    if surprise and (said := surprises.twist(t)):
        quest.surprises += 1
        t.tell("story.parts.altered", text=said)
        ways.insert(-1, way(t, "improvise", "wits"))
    if ways:
        put(t, ways)


def _dilemma_is_due(quest: Adventure) -> bool:
    """Once the case has shown the heroes their enemy, and before they set out."""
    return not quest.torn and "case" not in quest.parts and quest.parts[0] == "road"


def _open(t: StoryTurn, quest: Adventure, place: Place | Lair | None = None, **slots: str) -> None:
    key = f"{quest.part}_here" if isinstance(place, _Chosen) else quest.part
    if written := None if isinstance(place, _Chosen) else briefed.scene(t):
        _begin_written_scene(t, written, place if quest.part == "lair" else written.place)
    else:
        t.tell(f"story.parts.{key}", **_begin_scene(t, quest, place, **slots))
    if quest.part in ("errand", "ambush", "lair"):
        briefed.cast_adversary(t, "foes", arrives=True)
    elif quest.part == "showdown":
        briefed.cast_adversary(t, "villain", arrives=True)


def _begin_written_scene(t: StoryTurn, written: briefings.Scene, place: Place | Lair | briefings.Place | None) -> None:
    if isinstance(place, briefings.Place):
        briefed.entity(t, place)
    open_scene(t, written.goal, place.name if place else "")
    record(t, t.word("story.adventures.scene_deed", goal=written.goal))
    t.tell("story.adventures.told", text=written.opens)
    briefed.stage(t)


def _begin_scene(t: StoryTurn, quest: Adventure, place: Place | Lair | None = None, **slots: str) -> dict[str, str]:
    """Open the scene with its goal, and return the names that its text needs."""
    plot = quest.plot
    slots |= {"foe": plot.henchmen.name, "patron": plot.patron.name, "lair": plot.lair.name}
    if place:
        slots |= {"place": place.name, "at": place.at, "view": place.text}
        remember(t, "places", place.name, place.text)
    goal = phrase(t, f"story.parts.{quest.part}_goal", **slots)
    open_scene(t, goal, place.name if place else "")
    record(t, t.word("story.adventures.scene_deed", goal=goal))
    return slots


def _elsewhere(t: StoryTurn, quest: Adventure, *, hostile: bool = False) -> Place | Lair:
    lair = quest.plot.lair
    drawn = draw(t, "places", Wish({"friendly": [False]} if hostile else {}), 2)
    return next((each for each in drawn if each.name != lair.name), lair)


def _event(t: StoryTurn, quest: Adventure) -> list[Way]:
    goal = phrase(t, "story.parts.event_goal")
    open_scene(t, goal)
    happening = surprises.event(t)
    t.tell("story.parts.event", text=happening.text)
    record(t, t.word("story.adventures.scene_deed", goal=happening.text.rstrip(".")))
    name = happening.name
    if happening.good:
        return [
            way(t, "seize", t.dice.pick(("wits", "notice", "charm"), "approach"), name=name),
            way(t, "pass", "leave"),
        ]
    about = happening.about
    thread = name if about == "thread" else t.word(f"story.parts.loose_{about}", name=name)
    ways = [way(t, f"meet_{about}", t.dice.pick(_REMEDIES[about], "approach"), name=name), way(t, "ignore", "leave")]
    return [each.model_copy(update={"settles": thread}) for each in ways]


def _contact(t: StoryTurn, quest: Adventure, place: Lair | None = None) -> list[Way]:
    written = None if place else briefed.scene(t)
    entry = written.contact if written else None
    person = Stranger(entry.name, entry.role, "", "", entry.secret, entry.gender) if entry else make_person(t)
    npc = person.name
    _open(
        t,
        quest,
        place or _elsewhere(t, quest),
        npc=npc,
        role=person.role,
        want=person.want,
        flaw=person.flaw,
        secret=person.secret,
    )
    about = t.word("story.inventions.person", role=person.role, want=person.want, flaw=person.flaw)
    met = remember(t, "people", npc, person.role if entry else about, person.secret, gender=person.gender)
    if entry:
        briefed.entity(t, entry)
    met.at, met.status, met.want = t.state.world.here, None, person.want
    met.properties.append("contact")
    t.state.world.name(met)
    promise = way(t, "promise", "charm", npc=npc)
    promise.opens = t.word("story.parts.promise", npc=npc)
    return [promise, way(t, "pry", "notice", 2, npc=npc, secret=person.secret), way(t, "go_alone", "leave")]


def _errand(t: StoryTurn, quest: Adventure, place: Lair | None = None) -> list[Way]:
    _open(t, quest, place or _elsewhere(t, quest, hostile=True))
    return [way(t, "raid", "sneak"), way(t, "watch", "endurance", 2), way(t, "pass_by", "leave")]


def _ambush(t: StoryTurn, quest: Adventure, place: Lair | None = None) -> list[Way]:
    _open(t, quest, place or _elsewhere(t, quest), entrance=quest.plot.henchmen.text)
    # An adventure has one full chase: a later escape is settled by a single roll.
    escape = way(t, "slip_away", "agility") if quest.chased else way(t, "run", "flight")
    return [escape.model_copy(update={"cornered": True}), way(t, "stand", "fight"), bluff(t, "bluff")]


def _case(t: StoryTurn, quest: Adventure) -> list[Way]:
    case = building.from_frame(t, quest.plot.mystery)
    _begin_scene(t, quest)
    if place := briefed.place_for(t, "case"):
        placing.enter(t, remember(t, "places", place.name))
        _bring_the_patron(t, quest)
    t.say("story.cases.premise", text=quest.plot.lead)
    cases.open_case(t, case)
    quest.playing = "case"
    return []


def _bring_the_patron(t: StoryTurn, quest: Adventure) -> None:
    """The case is their affair, so they come to its scene, unless they were told to wait or were never met."""
    patron = making.called(t.state.world, quest.plot.patron.name, t.lang, "person")
    if patron and patron.at and patron.status is None and (patron.attitude or 0) >= 0:
        patron.at = t.state.world.here


def _road(t: StoryTurn, quest: Adventure) -> list[Way]:
    _open(t, quest)
    ways = [way(t, "long_way", "journey"), way(t, "short_way", "ride")]
    return ways if quest.chased else t.dice.shuffled(ways, "road")


def _lull(t: StoryTurn, quest: Adventure) -> list[Way]:
    placing.get_away(t)
    _open(t, quest)
    return [way(t, "scout", "notice", 2), way(t, "rest", "rest"), way(t, "press_on", "leave")]


def _lair(t: StoryTurn, quest: Adventure) -> list[Way]:
    _open(t, quest, quest.plot.lair)
    return [way(t, "sneak_in", "sneak"), bluff(t, "walk_in"), way(t, "break_in", "fight")]


def _showdown(t: StoryTurn, quest: Adventure) -> list[Way]:
    villain = quest.plot.villain
    quest.villain_known = True
    scene = quest.plot.showdown
    if quest.plot.stock:  # a stock showdown does not mention the villain, so their entrance is added
        scene = t.word("story.parts.enter", text=scene, villain=villain.name, entrance=villain.text).strip()
    _open(t, quest, quest.plot.lair, villain=villain.name, text=scene)
    showdown.begin(t, quest)
    return []


_AT = {"contact": _contact, "errand": _errand, "ambush": _ambush}
_SCENES: dict[str, Callable[[StoryTurn, Adventure], list[Way]]] = {
    "contact": _contact,
    "errand": _errand,
    "ambush": _ambush,
    "case": _case,
    "road": _road,
    "lull": _lull,
    "lair": _lair,
    "showdown": _showdown,
}
