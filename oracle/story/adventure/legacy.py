"""What outlasts an adventure: bonds, scars, gear, losses, and what became of its villain."""

from contextlib import suppress

from oracle.core.errors import Refusal
from oracle.core.tracks import Approach
from oracle.games.contract import StoryTurn, game
from oracle.story.living import placing, present
from oracle.story.state import Adventure, Mark, Past
from oracle.world import making
from oracle.world.entities import Entity, Fact

MOST_KEPT = 60  # of past adventures, and of marks: they are part of the state, which every turn reads


def marks(t: StoryTurn, kind: str) -> list[Mark]:
    return [each for each in t.state.story.legacy.marks if each.kind == kind]


def tag(one: Entity, *added: str, without: tuple[str, ...] = ()) -> None:
    one.properties = sorted({*one.properties, *added} - {*without})


def bond(t: StoryTurn, person: Entity) -> None:
    person.attitude = max(1, person.attitude or 0)
    if "bond" not in person.properties:
        tag(person, "bond", "listed")
        _keep(t, Mark(kind="bond", name=present.noun(t, person), id=person.id))


def scar(t: StoryTurn, name: str, approach: Approach | None) -> None:
    if name not in [each.name for each in marks(t, "scar")]:
        _keep(t, Mark(kind="scar", name=name, approach=approach))


def gear(t: StoryTurn, pc: str, thing: Entity) -> None:
    """It goes on the PC's sheet, if there is room."""
    placing.move(t, thing, present.hero(t, pc), quietly=True)
    if not thing.sheet:
        with suppress(Refusal):
            game(t).receive(t, pc, thing.name, {})
            thing.sheet = thing.name
    tag(thing, "listed")
    _keep(t, Mark(kind="gear", name=thing.name, id=thing.id))


def lose(t: StoryTurn, one: Entity) -> None:
    """It is out of the heroes' lives, until an adventure wins it back."""
    if "lost" in one.properties:
        return
    placing.off_the_sheet(t, one)
    if one.kind != "place":
        one.at, one.status = None, "absent"
    tag(one, "lost", without=("bond",))
    kept = t.state.story.legacy
    kept.marks = [each for each in kept.marks if each.id != one.id]
    name = present.noun(t, one)
    one.facts.append(Fact(relation="lost", text=t.word("story.legacy.lost_fact", name=name)))
    _keep(t, Mark(kind="loss", name=name, id=one.id))


def win_back(t: StoryTurn, one: Entity) -> None:
    tag(one, without=("lost", "captive", "sought"))
    one.facts = [each for each in one.facts if each.relation != "lost"]
    kept = t.state.story.legacy
    kept.marks = [each for each in kept.marks if (each.kind, each.id) != ("loss", one.id)]


def file_away(t: StoryTurn, quest: Adventure) -> None:
    """Keep who was in the adventure, and let its villain remember how it ended."""
    kept, direction, how = t.state.story.legacy, quest.direction, quest.how or "dropped"
    cast = direction.cast if direction else _written_cast(t, quest)
    past = Past(title=quest.plot.title, how=how, cast=cast)
    if direction:
        past.kind, past.own, past.reckoning = direction.kind, direction.own, direction.reckoning
    kept.past = [*kept.past, past][-MOST_KEPT:]
    kept.ats |= direction.ats if direction else {}
    if quest.how and (villain := t.state.world.get(cast.get("villain"))):
        tag(villain, "former_villain", "listed", without=("defeated",))
        tag(villain, *["defeated"] * (how == "victory"))
        said = t.word(f"story.legacy.remembers_{how}", name=present.noun(t, villain), title=quest.plot.title)
        villain.facts.append(Fact(relation="faced", text=said, value=how))


def _written_cast(t: StoryTurn, quest: Adventure) -> dict[str, str]:
    plot = quest.plot
    named = {"villain": plot.villain.name, "foes": plot.henchmen.name, "ally": plot.patron.name}
    found = {role: making.called(t.state.world, name, t.lang, "person") for role, name in named.items()}
    found["lair"] = making.called(t.state.world, plot.lair.name, t.lang, "place")
    if found["lair"]:
        t.state.story.legacy.ats[found["lair"].id] = plot.lair.at
    return {role: one.id for role, one in found.items() if one}


def _keep(t: StoryTurn, mark: Mark) -> None:
    kept = t.state.story.legacy
    t.say(f"story.legacy.{mark.kind}", name=mark.name)
    mark.name, mark.adventure = str(mark.name), len(kept.past)
    kept.marks = [*kept.marks, mark][-MOST_KEPT:]
    if quest := t.state.story.quest:
        quest.deeds.append(t.word(f"story.legacy.{mark.kind}", name=mark.name))
