"""What outlasts an adventure: bonds, scars, gear, losses, and what became of its villain."""

from contextlib import suppress

from oracle.core import text
from oracle.core.errors import Refusal
from oracle.core.tracks import Approach
from oracle.games.contract import StoryTurn, game
from oracle.story.generators.draws import deal, phrase
from oracle.story.living import placing, present
from oracle.story.state import Adventure, Mark, Past, Prize
from oracle.world import making, nouns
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
    if one.kind == "place":
        one.properties = [each for each in one.properties if each != "listed"]
    else:
        one.at, one.status = None, "absent"
    tag(one, "lost", without=("bond",))
    kept = t.state.story.legacy
    kept.marks = [each for each in kept.marks if each.id != one.id]
    name = present.noun(t, one)
    one.facts.append(Fact(relation="lost", text=t.word("story.legacy.lost_fact", name=name)))
    _keep(t, Mark(kind="loss", name=name, id=one.id))


def win_back(t: StoryTurn, one: Entity) -> None:
    if any(each.id == one.id for each in marks(t, "loss")):
        t.say("story.legacy.won_back", name=present.noun(t, one))
    tag(one, without=("lost", "captive", "sought"))
    one.facts = [each for each in one.facts if each.relation != "lost"]
    kept = t.state.story.legacy
    kept.marks = [each for each in kept.marks if (each.kind, each.id) != ("loss", one.id)]


def bring_to_bear(t: StoryTurn, quest: Adventure) -> int:
    """A bond or a prize from an earlier adventure is an edge in the showdown. Gives the setbacks that scars add."""
    kept, world = t.state.story.legacy, t.state.world
    pcs = game(t).names(t.state, "pc")
    carried = [each.id for each in world.at(present.hero(t, pcs[0]).id)] if pcs else []
    friends = [each for each in marks(t, "bond") if (world[each.id].attitude or 0) > 0 and not world[each.id].gone]
    friends = [each for each in friends if "captive" not in world[each.id].properties]
    prizes = [each for each in marks(t, "gear") if each.id in carried]
    if helps := [*friends, *prizes]:
        mark = deal(t, "legacy", [each.id for each in helps])
        one = world[mark]
        name, person = present.noun(t, one), one.kind == "person"
        use = phrase(t, "story.legacy.bond_use" if person else "story.legacy.gear_use", name=name)
        edge = t.word("story.legacy.bond_edge", name=name) if person else str(name)
        quest.edges.append(Prize(name=edge, use=use, approach="charm" if person else "wits"))
        t.say("story.adventures.edge", edge=edge)
    fresh = [each for each in marks(t, "scar") if each.adventure >= kept.ended - 1][-1:]
    for each in fresh:
        t.say("story.legacy.old_wound", name=each.name)
    return len(fresh)


def file_away(t: StoryTurn, quest: Adventure) -> None:
    """Keep who was in the adventure, and let its villain remember how it ended."""
    kept, direction, how = t.state.story.legacy, quest.direction if quest.directed else None, quest.how or "dropped"
    cast = direction.cast if direction else _written_cast(t, quest)
    past = Past(title=quest.plot.title, how=how, cast=cast)
    if direction:
        past.kind, past.own, past.reckoning = direction.kind, direction.own, direction.reckoning
        for role, words in text.entry("story.director.called")[t.lang].items():  # another will be "the villain" now
            one = t.state.world[cast[role]]
            one.words = sorted({*one.words} - {*words.split()} | nouns.callings(one.name, t.lang))
    kept.past = [*kept.past, past][-MOST_KEPT:]
    kept.ended += 1
    kept.ats |= direction.ats if direction else {}
    if quest.how and (villain := t.state.world.get(cast.get("villain"))):
        tag(villain, "former_villain", "listed", without=("defeated",))
        tag(villain, *["defeated"] * (how == "victory"))
        villain.at, villain.status = None, "dead" if villain.status == "dead" else "absent"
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
    mark.name, mark.adventure = str(mark.name), kept.ended
    kept.marks = [*kept.marks, mark][-MOST_KEPT:]
    if quest := t.state.story.quest:
        quest.deeds.append(t.word(f"story.legacy.{mark.kind}", name=mark.name))
