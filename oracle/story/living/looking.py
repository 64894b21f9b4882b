"""What the hero sees, hears and smells. A detail is told only of what it fits, and a place is described once."""

import re
from collections.abc import Callable

from oracle.content import motifs
from oracle.core.inflections import singular
from oracle.games.contract import StoryTurn
from oracle.story import era
from oracle.story.living import briefed, finds, furnishing, learning, present, telling
from oracle.story.living.telling import line, say, tell
from oracle.world import making, nouns
from oracle.world.entities import Entity, Fact

MOST_SHOWN = 8


def around(t: StoryTurn, _: Entity) -> None:
    told = len(t.brief.beats)
    _describe(t)
    if len(t.brief.beats) == told:
        say(t, "looking.nothing_new")


def _describe(t: StoryTurn, *, arriving: bool = False) -> None:
    world, place = t.state.world, present.here(t)
    known = {each.id for each in (*present.people(t), *present.things(t))}
    newcomers = furnishing.furnish(t, place)
    brought = {each.id for each in (*present.people(t), *present.things(t))} - known if newcomers else set()
    if place:
        lately = " ".join(world.prose[0 if arriving else world.prose_here :])
        own = _description(t, place)
        tell(t, "" if own in lately else own)
    if newcomers:
        say(t, "looking.notice", names=newcomers)
    _list(t, lambda each: each.id not in brought and not (arriving and each.status == "following"))
    if place is None and not known:
        say(t, "looking.nowhere")


def _description(t: StoryTurn, place: Entity) -> str:
    """A place that came with a description needs no detail from its motif as well."""
    return place.text if place.text and not briefed.entry_of(t, place) else furnishing.lasting(t, place, "looks")


def is_described(t: StoryTurn) -> bool:
    place = present.here(t)
    return bool(place and "furnished" in place.properties)


def arrival(t: StoryTurn, _: Entity) -> None:
    """The place, if the hero has not been here before."""
    if not is_described(t) and t.state.world.here not in t.state.world.behind:
        _describe(t, arriving=True)


def who_is_here(t: StoryTurn, _: Entity) -> None:
    if not present.people(t):
        say(t, "looking.nobody")
    _list(t, lambda each: True)


def _list(t: StoryTurn, wanted: Callable[[Entity], bool]) -> None:
    for key, listed in (("people", present.people(t)), ("things", _notable(t))):
        if shown := [with_status(t, each) for each in listed if wanted(each)][:MOST_SHOWN]:
            say(t, f"looking.{key}", names=shown)


def _notable(t: StoryTurn) -> list[Entity]:
    """What the player only named in passing is not listed back to them, unless they left it here."""
    return [each for each in present.things(t) if "passing" not in each.properties or "was_mine" in each.properties]


def with_status(t: StoryTurn, one: Entity) -> str:
    name = present.noun(t, one)
    return f"{name} ({telling.status_word(t, one)})" if one.status not in (None, "following") else name


def belongings(t: StoryTurn, hero: Entity) -> None:
    own = [each for each in reversed(t.state.world.at(hero.id)) if each.shown_to("table")]
    mounts = [each for each in own if _is_a_mount(t, each)]
    carried = [with_status(t, each) for each in own if each not in mounts]
    say(t, "looking.carrying" if carried else "looking.empty_handed", names=carried)
    if mounts:
        say(t, "looking.riding", names=mounts)


def _is_a_mount(t: StoryTurn, one: Entity) -> bool:
    match = making.match_of(one.name, t.lang)
    return bool(match and {"vehicle", "animal"} & set(match.motif.properties))


def looks(t: StoryTurn, one: Entity) -> str:
    world = t.state.world
    if one.id == world.here:  # who and what is in it was not asked
        tell(t, own := _description(t, one))
        return "" if own else line(t, "looking.nothing_new")
    if one.side == "hero":
        belongings(t, one)
        return ""
    seen = _description(t, one) if one.kind == "place" else _closely(t, one)
    seen = seen or (one.text if one.kind != "person" else "")
    held = [each for each in world.at(one.id) if each.shown_to("table") and each.status != "hidden"]
    held = [each for each in held if "passing" not in each.properties or "was_mine" in each.properties]
    written = one.fact("written")
    tell(t, seen)
    if one.kind == "person" and one.text and not seen:
        say(t, "looking.known_as", who=one, text=one.text.split(". ")[0].rstrip("."))
    if one.status not in (None, "absent", "following", "moved"):
        say(t, "looking.status", it=one, status=telling.status_word(t, one))
    if held:
        say(t, "looking.holding" if one.kind == "person" else "looking.inside", it=one, names=held[:MOST_SHOWN])
    tell(t, written.text if written else "")
    if seen or held or written or one.text:
        return ""
    if present.is_the_heros(t, one):
        return line(t, "looking.in_order")
    if t.state.story.open_case:
        return f"{line(t, 'looking.nothing_telling')} {line(t, 'looking.lead', lead=learning.lead(t))}"
    return line(t, "looking.ordinary")


def _closely(t: StoryTurn, one: Entity) -> str:
    """A seal or a number plate has a detail of its own kind, unless the story has given it one."""
    is_new = one.kind == "thing" and not (one.fact("looks") or briefed.entry_of(t, one))
    if is_new and (said := finds.detail(t, finds.kind_of(t, one.name, "detail"))):
        telling.learn(t, one, Fact(relation="looks", text=said))
    said = furnishing.lasting(t, one, "looks")
    # Whoever asked about the sheets must be told that this is about the mangle.
    told = " ".join([said, *(each.prose for each in t.brief.beats)])
    unnamed = not set(nouns.naming(one.name, t.lang).words) & {singular(each, t.lang) for each in motifs.words_of(told)}
    is_written = one.kind == "thing" and briefed.entry_of(t, one)
    return (
        line(t, "looking.stands_out", it=one, text=said) if said and unnamed and is_written and t.brief.beats else said
    )


def first_look(t: StoryTurn, one: Entity) -> None:
    """What the adventure says of something that the hero handles, or of someone they meet, for the first time."""
    notable = one.kind == "person" or briefed.entry_of(t, one) or finds.kind_of(t, one.name, "detail")
    if one.fact("looks") is None and not one.sheet and notable:
        tell(t, _closely(t, one))


def in_passing(t: StoryTurn, one: Entity) -> None:
    """Whoever handles something of the scene notices one thing about it."""
    if one.fact("looks") is None and not present.is_the_heros(t, one):
        tell(t, furnishing.lasting(t, one, "looks"))


def mood(t: StoryTurn, person: Entity) -> None:
    first_look(t, person)
    telling.react(t, person, "watched")


def sounds(t: StoryTurn, one: Entity) -> str:
    return _sense(t, present.here(t) if one.side == "hero" else one, smelling=False)


def smells(t: StoryTurn, one: Entity) -> str:
    return _sense(t, present.here(t) if one.side == "hero" else one, smelling=True)


def _sense(t: StoryTurn, one: Entity | None, *, smelling: bool) -> str:
    """A motif lists sounds and smells together, so their words tell them apart. What is written comes before it."""
    signs = line(t, f"looking.words_for_{'smells' if smelling else 'sounds'}").split()
    entry = briefed.entry_of(t, one) if one else None
    listed = [*([entry.text] if entry else []), *(each.text for each in furnishing.offered(t, one, "senses", own=True))]
    fitting = (each for each in listed if any(re.search(rf"\b{sign}", each.lower()) for sign in signs))
    tell(t, said := furnishing.filled(t, next(fitting, ""), one))
    return "" if said else line(t, "looking.nothing_smelt" if smelling else "looking.nothing_heard")


def next_door(t: StoryTurn) -> Entity:
    """What lies outside this place. It is settled the first time that anyone looks."""
    world, here = t.state.world, present.here(t)
    if here and (known := here.fact("outside")) and (place := world.get(known.value)):
        return place
    tags = present.tags(t, here) if here else set()
    around_it = "corridor" if era.of(t.state).period == "future" and "outdoors" not in tags else "street"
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
    place, foes = next_door(t), present.foes(t)
    t.state.world.name(place)
    say(t, "looking.beyond", place=place)
    if foes:
        telling.react(t, foes[0], "faced")
    else:
        tell(t, furnishing.lasting(t, place, "looks"))


def glimpse(t: StoryTurn, _: Entity) -> None:
    """One more detail of the place, which had gone unnoticed."""
    place = present.here(t)
    told = sum(each.relation == "glimpse" for each in place.facts) if place else t.state.world.count % 8
    if entry := furnishing.picked(t, place, "details", told + 1, own=True):
        tell(t, said := furnishing.filled(t, entry.text, place))
        if place:
            telling.learn(t, place, Fact(relation="glimpse", text=said))


def answer_to_noise(t: StoryTurn, _: Entity) -> None:
    """Who comes, if anyone does."""
    if foes := present.foes(t):
        say(t, "looking.foes_hear", who=foes[0])
    elif company := present.company(t):
        telling.react(t, company[0], "startled")
    elif not _someone_comes(t):
        say(t, "looking.nobody_comes")


def answer_to_knock(t: StoryTurn, _: Entity) -> None:
    if present.company(t) or not _someone_comes(t):
        say(t, "looking.nobody_answers")


def _someone_comes(t: StoryTurn) -> bool:
    """Only one of those who belong in such a place."""
    met = furnishing.unused(t, present.here(t), "people", own=True)
    for entry in met:
        person = furnishing.bring(t, entry, "person", t.state.world.here)
        say(t, "looking.someone_comes", name=entry.name)
        tell(t, furnishing.lasting(t, person, "looks"))
        telling.change(t, "arrives", who=person)
        t.state.world.name(person)
    return bool(met)
