"""Casting an adventure: the premise's own figures first, then the world's, then the universe's.

So that any situation can be written about them, the villain and the ally are each one person, and the foes a group.
"""

from collections.abc import Collection
from itertools import cycle

from oracle.content import briefings
from oracle.content.adventures import own_adventures
from oracle.content.cast import Adversary, Rank
from oracle.content.premise import CastRole, Figure, Premise
from oracle.core import text
from oracle.core.grammar import Gender
from oracle.core.tracks import Approach
from oracle.games.contract import StoryTurn, game
from oracle.story.adventure import legacy
from oracle.story.adventure.plots import toned_down
from oracle.story.director import goals
from oracle.story.generators.draws import Wish, allowed, deal, draw, phrase, universe_of
from oracle.story.known import remember
from oracle.story.living import briefed, present
from oracle.story.state import KINDS, ListKind
from oracle.world import making, nouns
from oracle.world.entities import Entity

_PAIRINGS = 4  # surnames tried with each first name, so that a long campaign does not try them all in every scene

_LISTS: dict[str, ListKind] = {kind: name for name, kind in KINDS.items()}


def cast(t: StoryTurn, premise: Premise) -> tuple[dict[str, Entity], dict[str, str]]:
    """Each role's entity, and by id the places' names with their prepositions."""
    given, found = premise.cast(), dict[str, Entity]()
    for figure in given.values():  # first, so that no stranger is given one of their names
        if figure.kind == "person":
            enter(t, figure)
    found["villain"], found["foes"] = _enemy(t, premise)
    ally = premise.ally
    alone = ally and ally.kind == "person" and not ally.plural
    found["ally"] = enter(t, ally) if ally and alone else stranger(t, _one_of(t, "speaks_for", ally))
    ats: dict[str, str] = {}
    roles: tuple[CastRole, ...] = ("home", "lair")
    for role in roles:
        place = given.get(role) or _place(t, [each.name for each in given.values()], friendly=role == "home")
        given[role], found[role] = place, enter(t, place, "place")
        ats |= {found[role].id: place.at} if place.at else {}
    found["stake"] = enter(t, premise.stake) if premise.stake else _dear_one(t)
    if premise.stake and premise.stake.at:
        ats[found["stake"].id] = premise.stake.at
    found["token"] = enter(t, premise.token or goals.token(t, premise.kind))
    recognise(t, found["villain"])
    for role, words in text.entry("story.director.called")[t.lang].items():
        found[role].words = sorted({*found[role].words, *words.split()})
    _set_sides(found, premise.kind)
    return found, ats


def enter(t: StoryTurn, figure: Figure, kind: str = "") -> Entity:
    """Its entity. A faction that takes part in scenes does so as people."""
    kind = kind or ("person" if figure.kind == "faction" else figure.kind)
    gender = None if figure.gender == "n" else figure.gender
    new = making.called(t.state.world, figure.name, t.lang, KINDS[_LISTS[kind]]) is None
    one = remember(t, _LISTS[kind], figure.name, figure.text, gender=gender)
    one.plural, one.motif = one.plural or figure.plural, one.motif or figure.motif
    if new and kind == "thing":
        one.status = "absent"
    return one


def stranger(t: StoryTurn, about: str = "", gender: Gender | None = None) -> Entity:
    """Someone whom the campaign has not met. When the universe's names run out, their halves are paired anew."""
    world, everyone = t.state.world, allowed(t, universe_of(t).names) or universe_of(t).names
    people = t.dice.shuffled([each for each in everyone if gender in (None, each.gender)] or everyone, "strangers")
    surnames = [each.name.partition(" ")[2] for each in t.dice.shuffled(everyone, "surnames")]
    surnames = [each for each in surnames if each[:1].isupper()] or text.entry("story.director.surnames")[t.lang]
    names = [(each.name, each.gender) for each in people]
    for turn in range(min(_PAIRINGS, len(surnames))):
        paired = zip(people, cycle(surnames[turn:] + surnames[:turn]), strict=False)
        names += [(f"{each.name.split()[0]} {surname}", each.gender) for each, surname in paired]
    taken = game(t).names(t.state, "anyone")
    unused = (each for each in names if each[0] not in taken and not world.has(nouns.slug(each[0], t.lang)))
    free = (each for each in unused if not making.called(world, each[0], t.lang))  # someone may have been renamed
    name, its_gender = next(free, names[0])
    about = about or next((each.of(its_gender) for each in draw(t, "roles", Wish())), "")
    return remember(t, "people", name, about, gender=its_gender)


def recognise(t: StoryTurn, villain: Entity) -> None:
    """One of the universe's own has the gender that their briefing gives them, and may be no human being."""
    content = universe_of(t)
    legacy.tag(villain, *("monster" for each in content.adversaries if each.name == villain.name and each.monster))
    for adventure in own_adventures(content):
        found = adventure.villain == villain.name and briefings.find(content.pack.id, t.lang, adventure.mystery)
        for entry in found.people if found else []:
            if entry.name == villain.name:
                villain.gender = entry.gender or villain.gender
                villain.words = sorted({*villain.words, *briefed.words(entry, t)})


def adversary(t: StoryTurn, one: Entity) -> Adversary:
    """The figures to fight them by: their own if the universe lists them, or else plain ones for their rank."""
    if listed := [each for each in universe_of(t).adversaries if each.name == one.name]:
        return toned_down(t, listed[0])
    rank: Rank = "boss" if one.side == "villain" else "group" if one.plural else "npc"
    plain = text.entry(f"story.director.plain_{rank}")[t.lang]
    trait, flaw = plain
    weak_to: Approach = "wits" if one.plural else "charm"
    return Adversary(name=one.name, rank=rank, ranged=False, trait=trait, flaw=flaw, weak_to=weak_to, text="")


def _enemy(t: StoryTurn, premise: Premise) -> tuple[Entity, Entity]:
    named, people = premise.villain, premise.foes
    if named and (named.plural or named.kind != "person"):
        named, people = None, named
    if people and named and people.name == named.name:
        people = None
    if named:
        villain = enter(t, named)
    elif people:
        villain = stranger(t, _one_of(t, "leads", people))
        legacy.tag(villain, "leader")
    else:
        bosses = [each for each in allowed(t, universe_of(t).adversaries) if each.rank == "boss"]
        unmet = [each for each in bosses if not _was_faced(t, each.name)]
        unmet = [] if any(each.own for each in t.state.story.legacy.past) else unmet
        villain = remember(t, "people", deal(t, "villains", unmet).name) if unmet else stranger(t)
    if people and people.plural:
        return villain, enter(t, people)
    groups = [each for each in allowed(t, universe_of(t).adversaries) if each.rank == "group"]
    groups = [each for each in groups if making.entity("person", each.name, t.lang).plural]
    groups = [each for each in groups if not _has_served(t, each.name)]
    if groups and not (people or premise.text or premise.motifs):
        return villain, remember(t, "people", deal(t, "henchmen", groups).name)
    name = phrase(t, "story.director.people_of", who=people.name) if people else phrase(t, "story.director.hirelings")
    foes = enter(t, Figure(name=name, kind="person", gender="m", plural=True))
    # They do not answer to their master's name.
    foes.words = sorted({*foes.words, *text.entry("story.director.people_words")[t.lang].split()} - {*villain.words})
    return villain, foes


def _was_faced(t: StoryTurn, name: str) -> bool:
    known = making.called(t.state.world, name, t.lang, "person")
    return bool(known and "former_villain" in known.properties)


def _has_served(t: StoryTurn, name: str) -> bool:
    known = making.called(t.state.world, name, t.lang, "person")
    return bool(known and any(each.cast.get("foes") == known.id for each in t.state.story.legacy.past[-3:]))


def _one_of(t: StoryTurn, key: str, group: Figure | None) -> str:
    return t.word(f"story.director.{key}", who=group.noun) if group else ""


def _place(t: StoryTurn, taken: Collection[str], *, friendly: bool) -> Figure:
    places = [each for each in allowed(t, universe_of(t).places) or universe_of(t).places if each.name not in taken]
    past = t.state.story.legacy.past
    used = [t.state.world[each.cast[role]].name for each in past[-4:] for role in ("home", "lair") if role in each.cast]
    kept = (
        [each for each in places if not _is_lost(t, each.name) and each.name not in used]
        or places
        or universe_of(t).places
    )
    kept = [each for each in kept if _has_walls(t, each.name)] or kept
    place = deal(t, "haunts", [each for each in kept if each.friendly == friendly] or kept)
    return Figure(name=place.name, kind="place", text=place.text, at=place.at)


def _has_walls(t: StoryTurn, name: str) -> bool:
    """Scenes give a home and a lair doors and rooms, which a hill or a ford would lack."""
    match = making.match_of(name, t.lang, "place")
    return not (match and "outdoors" in match.motif.properties)


def _is_lost(t: StoryTurn, name: str) -> bool:
    return any(each.name == name for each in legacy.marks(t, "loss"))


def _dear_one(t: StoryTurn) -> Entity:
    person = stranger(t)
    person.text = phrase(t, "story.director.dear_ones", who=present.noun(t, person))
    return person


def _set_sides(found: dict[str, Entity], kind: str) -> None:
    villain, foes, ally, stake, token = (found[role] for role in ("villain", "foes", "ally", "stake", "token"))
    villain.side, villain.attitude, foes.side, foes.attitude, foes.plural = "villain", -2, "foes", -1, True
    for enemy in (villain, foes):
        enemy.at, enemy.status = None, "absent"
    ally.side, ally.attitude = "patron", max(1, ally.attitude or 0)
    if stake.kind == "person":
        stake.attitude = max(1, stake.attitude or 0)
    if kind == "rescue" and stake.kind != "place":
        stake.at, stake.status = None, "absent"
        legacy.tag(stake, "captive", "sought", without=("lost",))
    if token.status == "absent":
        legacy.tag(token, "sought", "portable", without=("lost",))
