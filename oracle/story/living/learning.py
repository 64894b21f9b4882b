"""What the hero learns by looking, reading, listening, searching and thinking."""

from collections.abc import Callable

from oracle.content import briefings, motifs, packs
from oracle.core.grammar import capitalised
from oracle.games.contract import StoryTurn
from oracle.story.generators.draws import allowed, deal, draw_text, name_for
from oracle.story.living import briefed, furnishing, present, telling
from oracle.story.living.telling import line, say, tell
from oracle.world import making, nouns
from oracle.world.entities import Entity, Fact

MOST_SHOWN = 8
MOST_RECALLED = 5


def around(t: StoryTurn, _: Entity) -> None:
    place = present.here(t)
    known = {each.id for each in (*present.people(t), *present.things(t))}
    newcomers = furnishing.furnish(t, place)
    if place:
        tell(t, place.text if place.text not in " ".join(t.state.world.prose[t.state.world.prose_here :]) else "")
        tell(t, _looks(t, place))
    if newcomers:
        say(t, "looking.notice", names=newcomers)
    _list(t, lambda each: not newcomers or each.id in known)
    if place is None and not known:
        say(t, "looking.nowhere")


def _looks(t: StoryTurn, one: Entity) -> str:
    return furnishing.lasting(t, one, "looks")


def who_is_here(t: StoryTurn, _: Entity) -> None:
    if not present.people(t):
        say(t, "looking.nobody")
    _list(t, lambda each: True)


def _list(t: StoryTurn, wanted: Callable[[Entity], bool]) -> None:
    for key, listed in (("people", present.people(t)), ("things", present.things(t))):
        if shown := [with_status(t, each) for each in listed if wanted(each)][:MOST_SHOWN]:
            say(t, f"looking.{key}", names=shown)


def with_status(t: StoryTurn, one: Entity) -> str:
    name = present.noun(t, one)
    return f"{name} ({telling.status_word(t, one)})" if one.status else name


def belongings(t: StoryTurn, hero: Entity) -> None:
    carried = [with_status(t, each) for each in reversed(t.state.world.at(hero.id)) if each.shown_to("table")]
    say(t, "looking.carrying" if carried else "looking.empty_handed", names=carried)


def looks(t: StoryTurn, one: Entity) -> None:
    world = t.state.world
    if one.id == world.here:
        around(t, one)
        return
    if one.side == "hero":
        belongings(t, one)
        return
    tell(t, _looks(t, one))
    if one.kind == "person" and one.text:
        say(t, "looking.known_as", who=one, text=one.text.rstrip("."))
    if one.status and one.status != "absent":
        say(t, "looking.status", it=one, status=telling.status_word(t, one))
    if held := [each for each in world.at(one.id) if each.shown_to("table") and each.status != "hidden"]:
        say(t, "looking.holding" if one.kind == "person" else "looking.inside", it=one, names=held[:MOST_SHOWN])
    for fact in [each for each in one.facts if each.relation == "written"][-1:]:
        tell(t, fact.text)


def reads(t: StoryTurn, one: Entity) -> None:
    first = one.fact("reads") is None
    said = furnishing.lasting(t, one, "reads")
    tell(t, said or _looks(t, one))
    if said and first:
        telling.change(t, "read", it=one)


def sounds(t: StoryTurn, one: Entity) -> None:
    one = present.here(t) or one if one.side == "hero" else one
    tell(t, furnishing.lasting(t, one, "sounds") if one.side != "hero" else _sounds_of_nowhere(t))


def _sounds_of_nowhere(t: StoryTurn) -> str:
    entry = furnishing.picked(t, None, "senses", t.state.story.scene.number % 3)
    return furnishing.filled(t, entry.text, None) if entry else ""


def holds(t: StoryTurn, one: Entity) -> None:
    """What is in it or on them. Only the first search finds something new."""
    world = t.state.world
    holder = None if one.side == "hero" else one
    entry, first = briefed.entry_of(t, one), one.fact("holds") is None or holder is None
    if isinstance(entry, briefings.Thing) and entry.reads:
        reads(t, one)
        return
    before = [each for each in world.at(one.id) if each.kind == "thing"] if one.kind != "place" and holder else []
    fresh = furnishing.unused(t, holder, "things", 1 + (one.kind != "place" and not before)) if first else []
    found = [furnishing.bring(t, each, "thing", one.id if holder else world.here) for each in fresh]
    for each in before:
        each.audience, each.status = "table", None if each.status == "hidden" else each.status
    if not (fresh or before):
        say(t, "looking.nothing_more")
    else:
        say(t, "looking.found", names=[*before, *(each.name for each in fresh)])
        world.name(*found, *before)
    for each in found:
        telling.change(t, "found", it=each)
    if found[:1] == found and found:
        tell(t, _looks(t, found[0]))
    if holder and first:
        telling.learn(t, one, Fact(relation="holds", text=line(t, "looking.searched", it=one)))


def clue(t: StoryTurn, one: Entity) -> None:
    """Something telling about a place or a thing. While a case is open, a lead that is on its board instead."""
    if t.state.story.open_case:
        say(t, "looking.lead", lead=lead(t))
        return
    subject = present.here(t) if one.side == "hero" else one
    told = sum(each.relation == "clue" for each in subject.facts) if subject else t.state.world.count % 3
    if entry := furnishing.picked(t, subject, "clues", told):
        said = furnishing.filled(t, entry.text, subject)
        tell(t, said)
        telling.learn(t, subject or one, Fact(relation="clue", text=said))
        telling.change(t, "clue", it=subject or line(t, "told.this_place"))


def mood(t: StoryTurn, person: Entity) -> None:
    tell(t, _looks(t, person) if person.fact("looks") is None else "")
    telling.react(t, person, "watched")


def want(t: StoryTurn, person: Entity) -> None:
    """What someone is after. It says nothing of a suspect's guilt."""
    entry = briefed.entry_of(t, person)
    if isinstance(entry, briefings.Person) and entry.wants:
        said = line(t, "looking.would_say", who=person, text=entry.wants)
    else:
        said = line(t, "looking.wants", who=person, text=want_of(t, person))
    tell(t, said)
    telling.learn(t, person, Fact(relation="want", text=said))
    telling.change(t, "understood", who=person)


def want_of(t: StoryTurn, person: Entity) -> str:
    person.want = person.want or draw_text(t, "wants")
    return person.want


def secret(t: StoryTurn, person: Entity) -> None:
    """Their own secret comes out. Those who have a part in the plot give away only what they want."""
    if (
        person.side
        or person.plural
        or "by_hand" in person.properties
        or person.fact("secret")
        or not present.company(t)
    ):
        want(t, person)
        return
    said = line(t, "looking.secret", who=person, text=person.secret or draw_text(t, "secrets"))
    person.secret = ""
    tell(t, said)
    telling.learn(t, person, Fact(relation="secret", text=said), announce=True)


def recall(t: StoryTurn, one: Entity) -> None:
    """What is already known of it, or of the story so far."""
    world, quest = t.state.world, t.state.story.quest
    if one.side != "hero":
        facts = [
            each.text for each in one.facts if each.audience == "table" and each.relation not in ("holds", "looks")
        ]
        entry = briefed.entry_of(t, one)
        about = entry.about if isinstance(entry, briefings.Person | briefings.Thing) else ""
        heard = [sentence for sentence in world.prose if any(word in sentence for word in one.name.split() if word[3:])]
        tell(
            t, " ".join(facts[-MOST_RECALLED:] or heard[-2:]) or (telling.quoted(t, about) if about else _looks(t, one))
        )
        return
    if quest:
        say(t, "looking.goal", goal=quest.plot.goal[0].lower() + quest.plot.goal[1:])
    learnt = [
        fact.text for each in world.find("kind:person", 12) for fact in each.facts if fact.relation.startswith("lore")
    ]
    tell(t, " ".join(learnt[-MOST_RECALLED:]))
    if threads := [each.name for each in world.find("thread:open", 4) if each.shown_to("table") and each.due]:
        say(t, "looking.threads", names=threads)
    say(t, "looking.lead", lead=lead(t))


def lead(t: StoryTurn, apart: str = "") -> str:
    """Where to look next. It is the same whoever is guilty, and it names nothing that the players have yet to earn."""
    story, found = t.state.story, briefed.briefing(t)
    if (case := story.open_case) and case.ahead:
        leads = [each.lead for each in case.ahead.accesses if each.lead and each.kind != "divination"]
        if leads := allowed(t, [each for each in leads if not (apart and apart in each)]):
            return deal(t, "talk_leads", leads).rstrip(".")
    if case:
        return line(t, "looking.the_files")
    if story.quest and found and "case" in story.quest.parts:
        return found.case.name
    if story.quest and "case" not in story.quest.parts:
        return story.quest.plot.lair.name
    return name_for(t, "place")


def lore(t: StoryTurn, person: Entity) -> None:
    """Something that this person knows and has not said yet."""
    tell(t, telling.quoted(t, confide(t, person)))


def known_to(t: StoryTurn, person: Entity | None) -> list[tuple[str, briefings.Lore]]:
    """Their part of the briefing's lore, each entry with the relation that keeps it. None is the oracle."""
    found, story = briefed.briefing(t), t.state.story
    if found is None or story.adventure is None:
        return []
    sides = {"suspect": ["suspects"], None: ["other"]}
    groups = (
        ["patron", "other", *["suspects"] * bool(story.open_case)]
        if person is None
        else sides.get(person.side, [person.side])
    )
    numbered = [(f"lore {story.adventure.plot.mystery} {at}", each) for at, each in enumerate(found.lore)]
    known = [(relation, each) for relation, each in numbered if each.by in groups and allowed(t, [each])]
    # A passer-by has none of it: `other` is whoever else the briefing names.
    return known if person is None or person.side or briefed.entry_of(t, person) else []


def keep_lore(t: StoryTurn, person: Entity | None, relation: str, entry: briefings.Lore) -> None:
    quest = t.state.story.adventure
    subject = person or next(
        (each for each in t.state.world.find("kind:person") if quest and each.name == quest.plot.patron.name), None
    )
    if subject and not subject.fact(relation):
        telling.learn(t, subject, Fact(relation=relation, text=entry.fact, source=subject.id), announce=bool(person))


def confide(t: StoryTurn, person: Entity) -> str:
    """The next thing that they have to tell: the adventure's lore, then their trade's gossip, then a lead."""
    for relation, entry in known_to(t, person):
        if not person.fact(relation) and ("whether" not in entry.asks or not entry.answer):
            keep_lore(t, person, relation, entry)
            return entry.said
    told = sum(each.relation == "says" for each in person.facts)
    if told < 2 and not person.side and (gossip := furnishing.picked(t, person, "says", told)):
        said = furnishing.filled(t, gossip.text, person)
        telling.learn(t, person, Fact(relation="says", text=telling.quoted(t, said), source=person.id))
        return said
    return capitalised(line(t, "looking.try", lead=lead(t, person.name)))


def first_look(t: StoryTurn, one: Entity) -> None:
    """The detail of something that the hero handles or meets for the first time."""
    if (
        one.fact("looks") is None
        and not one.sheet
        and nouns.naming(one.name, t.lang).article not in ("your", "votre", "vos")
    ):
        tell(t, _looks(t, one))


def whereabouts(t: StoryTurn, one: Entity) -> None:
    place = next((each for each in t.state.world.holders(one) if each.kind == "place"), None)
    say(t, "looking.is_at" if place else "looking.is_missing", it=one, place=place or "")
    if place is None and t.state.story.quest:
        idea(t, one)


def next_door(t: StoryTurn) -> Entity:
    """What lies outside this place. It is settled the first time that anyone looks."""
    world, here = t.state.world, present.here(t)
    if here and (known := here.fact("outside")) and (place := world.get(known.value)):
        return place
    tags = present.tags(t, here) if here else set()
    around_it = (
        "corridor" if packs.load(t.state.setup.universe).period == "future" and "outdoors" not in tags else "street"
    )
    around_it = (
        "road" if "outdoors" in tags and not tags & {"street", "alley", "market", "square", "harbour"} else around_it
    )
    word, gender = motifs.get(around_it).words(t.lang)[0] if motifs.lineage(around_it) else (around_it, None)
    name = nouns.definite(word, t.lang, gender or "m", plural=False)
    place = making.called(world, name, t.lang, "place") or world.add(
        making.entity("place", name, t.lang, gender=gender)
    )
    if here and here is not place:
        here.facts.append(Fact(relation="outside", text=line(t, "looking.beyond", place=place), value=place.id))
    return place


def outside(t: StoryTurn, _: Entity) -> None:
    place = next_door(t)
    t.state.world.name(place)
    say(t, "looking.beyond", place=place)
    tell(t, _looks(t, place))


def beyond(t: StoryTurn, one: Entity) -> None:
    """What opening it shows: the far side of a door, or the inside of anything else."""
    (outside if present.tags(t, one) & {"door", "window", "lock", "curtain"} else holds)(t, one)


def glimpse(t: StoryTurn, _: Entity) -> None:
    """One more detail of the place, which had gone unnoticed."""
    place = present.here(t)
    told = sum(each.relation == "glimpse" for each in place.facts) if place else t.state.world.count % 8
    if entry := furnishing.picked(t, place, "details", told + 1):
        tell(t, said := furnishing.filled(t, entry.text, place))
        if place:
            telling.learn(t, place, Fact(relation="glimpse", text=said))


def answer_to_noise(t: StoryTurn, hero: Entity) -> None:
    """Who comes, if anyone does."""
    if foes := present.foes(t):
        say(t, "looking.foes_hear", who=foes[0])
    elif met := furnishing.unused(t, present.here(t), "people"):
        person = furnishing.bring(t, met[0], "person", t.state.world.here)
        say(t, "looking.someone_comes", name=met[0].name)
        tell(t, _looks(t, person))
        telling.change(t, "arrives", who=person)
        t.state.world.name(person)
    else:
        say(t, "looking.nobody_comes")
        sounds(t, present.here(t) or hero)


def overheard(t: StoryTurn, hero: Entity) -> None:
    """Someone out of sight lets something slip."""
    place = present.here(t)
    told = sum(each.relation == "overheard" for each in (place or hero).facts)
    if entry := furnishing.picked(t, making.entity("person", "?", t.lang), "says", told + t.state.story.scene.number):
        tell(t, said := telling.quoted(t, furnishing.filled(t, entry.text, None)))
        telling.learn(t, place or hero, Fact(relation="overheard", text=said))


def idea(t: StoryTurn, _: Entity) -> None:
    say(t, "looking.lead", lead=lead(t))


def rumour(t: StoryTurn, hero: Entity) -> None:
    """Someone who belongs in this place turns up, and tells what they know."""
    met = furnishing.unused(t, present.here(t), "people") or furnishing.unused(t, None, "people")
    if not met:
        clue(t, hero)
        return
    person = furnishing.bring(t, met[0], "person", t.state.world.here)
    t.state.world.name(person)
    telling.change(t, "arrives", who=person)
    say(t, "looking.says", who=person, text=confide(t, person))


WAYS: dict[str, Callable[[StoryTurn, Entity], None]] = {
    each.__name__: each
    for each in (
        *(around, who_is_here, belongings, looks, first_look, reads, sounds, holds, outside, beyond, glimpse, clue),
        *(mood, want, secret, lore, rumour, overheard, answer_to_noise, recall, whereabouts, idea),
    )
}
