"""Detail on demand: what a thing looks like, says and holds, from the adventure's briefing or from its motif."""

from collections.abc import Sequence
from typing import TypeVar

from oracle.content import briefings, motifs, packs
from oracle.content.motifs import Entry, Furnishing
from oracle.core import text
from oracle.core.dice import hashed
from oracle.games.contract import StoryTurn
from oracle.story import era
from oracle.story.generators.draws import allowed, name_for
from oracle.story.living import briefed, present, telling
from oracle.world import making, nouns
from oracle.world.entities import Entity, Fact, Kind

E = TypeVar("E", bound=Entry)
# What stands in for a motif that has nothing to offer. They are listed in rules/motifs/fallbacks.toml.
_FALLBACKS = {"person": "someone", "place": "somewhere", "thing": "something"}


def suitable(t: StoryTurn, listed: Sequence[E]) -> list[E]:
    """Those that fit the universe's period, and touch no topic that the campaign excludes."""
    age, gentle = era.of(t.state), packs.load(t.state.setup.universe).for_children
    return allowed(t, [each for each in listed if each.suits(age.period, magic=age.magic, gentle=gentle)])


def exists_here(t: StoryTurn, motif: str) -> bool:
    """Whether the universe has such things at all."""
    age = era.of(t.state)
    return all(
        (not each.periods or age.period in each.periods)
        and (age.magic or "magic" not in each.properties)
        and not era.rules_out(t.state, each.words(t.lang)[0][0])
        for each in motifs.lineage(motif)[:1]
    )


def offered(t: StoryTurn, one: Entity | None, name: str, *, own: bool = False) -> list[Entry]:
    """One list of entries, from the narrowest motif that has a fitting one. With `own`, no fallback stands in."""
    ids = [each.id for each in motifs.lineage(present.motif(t, one))] if one else []
    fallback = _FALLBACKS.get(one.kind if one else "place", "something")
    for id_ in [each for each in ids if each != fallback] if own else [*ids, fallback]:
        if found := suitable(t, getattr(motifs.entries(id_, t.lang), name)):
            return found
    return []


def picked(t: StoryTurn, one: Entity | None, name: str, skip: int = 0, *, own: bool = False) -> Entry | None:
    """The same entry each time for this entity, so that even a look that makes no turn stays true."""
    listed = offered(t, one, name, own=own)
    # Numbered ids follow one another through the list, so that two drawers differ.
    base, _, number = (
        one.id.rpartition("-") if one and one.id.rpartition("-")[2].isdigit() else (one and one.id, "", "0")
    )
    start = hashed(t.state.setup.seed, name, base) + int(number or 0)
    return listed[(start + skip) % len(listed)] if listed and (skip < len(listed) or name == "says") else None


def filled(t: StoryTurn, template: str, one: Entity | None) -> str:
    slots = {slot[1] for slot in text.SLOT.finditer(template)}
    it = present.noun(t, one) if one else telling.line(t, "told.this_place")
    return text.fill(template, t.lang, {slot: it if slot == "it" else name_for(t, slot) for slot in sorted(slots)})


def lasting(t: StoryTurn, one: Entity, relation: str) -> str:
    """What it `looks` like, or what it `reads`. The first answer becomes a fact."""
    if known := one.fact(relation):
        return known.text
    said = _written(t, one, relation)
    name = {"looks": "details", "reads": "texts"}[relation]
    if not said and _motif_fits(t, one, relation) and (entry := picked(t, one, name, own=not _is_anyone(t, one))):
        said = filled(t, entry.text, one)
    if said:
        telling.learn(t, one, Fact(relation=relation, text=said))
    return said


def _motif_fits(t: StoryTurn, one: Entity, relation: str) -> bool:
    """A motif's details are for a nameless one of its kind, and would belie what the story or the player has said."""
    tags, parts = present.tags(t, one), nouns.naming(one.name, t.lang)
    if one.kind != "thing":
        return not (one.kind == "person" and one.plural and "group" not in tags)
    if tags & {"body", "edible", "drinkable"} or present.is_the_heros(t, one):
        return False
    if t.state.story.open_case:  # a stray detail would pass for a clue
        return False
    if relation == "reads":
        story_told = any(parts.head in motifs.words_of(each) for each in t.state.world.prose)
        if (
            story_told
            or "furnishing" in tags
            or briefed.entry_of(t, one)
            or parts.words[2:]
            or not parts.bare.islower()
        ):
            return False
    match = making.match_of(one.name, t.lang, "thing")
    # In an adventure, "the licence plate" is no plate, and « le registre des mouchards » no common register.
    whole = match and match.end - match.start == len(motifs.words_of(parts.bare))
    return bool(whole or (match and not t.state.story.quest))


def _is_anyone(t: StoryTurn, one: Entity) -> bool:
    """Whether it is surely a human being, whom the details of `someone` suit."""
    tags = present.tags(t, one)
    return one.kind == "person" and "named" in tags and not (one.plural or tags & {"animal", "group", "monster"})


def _written(t: StoryTurn, one: Entity, relation: str) -> str:
    entry, found = briefed.entry_of(t, one), briefed.briefing(t)
    if relation == "reads":
        return entry.reads if isinstance(entry, briefings.Thing) else ""
    if relation != "looks":
        return ""
    suspects = allowed(t, [each for each in (found.suspects if found else []) if each.name == one.name])
    return entry.text if entry else suspects[0].text if suspects else ""


def bring(t: StoryTurn, entry: Furnishing, kind: Kind, at: str | None) -> Entity:
    """An entity for a motif's thing or person, whose indefinite article becomes a definite one."""
    parts = nouns.naming(entry.name, t.lang)
    one = making.entity(kind, entry.name, t.lang, gender=entry.gender)
    if t.lang == "fr" and one.gender == "n":
        one.gender = nouns.gender_by_ending(parts.head)
    one.name, one.at = nouns.definite(parts.bare, t.lang, one.gender, plural=one.plural), at
    one.facts = [Fact(relation="looks", text=filled(t, entry.text, one))]
    one.properties = ["furnishing"]
    return t.state.world.add(one)


def unused(t: StoryTurn, holder: Entity | None, name: str, count: int = 1, *, own: bool = False) -> list[Furnishing]:
    """Some of its motif's things or people that the campaign has not met anywhere."""
    world, found = t.state.world, list[Furnishing]()
    for skip in range(len(offered(t, holder, name, own=own))):
        entry = picked(t, holder, name, skip, own=own)
        if isinstance(entry, Furnishing) and len(found) < count and not world.get(nouns.slug(entry.name, t.lang)):
            found.append(entry)
    return found


def furnish(t: StoryTurn, place: Entity | None) -> list[str]:
    """Fill a place on the first look around. Gives the names of the newcomers, with their first article."""
    world = t.state.world
    written = [briefed.entity(t, each) for each in briefed.entries_here(t)]
    if place is None or "furnished" in place.properties:
        return []
    place.properties.append("furnished")
    if written or briefed.entry_of(t, place):
        return []
    # While a case is open, a stray object would pass for a clue.
    things = [] if t.state.story.open_case else unused(t, place, "things", 2, own=True)
    frequented = "public" in present.tags(t, place) and not present.people(t)
    people = unused(t, place, "people", own=True) if frequented else []
    for entry in things:
        bring(t, entry, "thing", world.here)
    for entry in people:
        world.name(bring(t, entry, "person", world.here))
    return [each.name for each in (*people, *things)]
