"""What the hero finds by reading and searching, and whether it is what they were after."""

from oracle.content import briefings, motifs
from oracle.core.inflections import singular
from oracle.core.model import Model
from oracle.engine.events import Face
from oracle.games.contract import StoryTurn
from oracle.story.living import briefed, furnishing, learning, looking, placing, present, telling
from oracle.story.living.telling import line, say, tell
from oracle.story.mystery.building import strangers
from oracle.world import making, nouns
from oracle.world.entities import Entity, Fact

EVEN, UNLIKELY = 50, 25
_SCARCE = {"weapon", "valuable", "vehicle", "key", "magic"}
_BEARS_WORDS = {"readable", "computer", "screen", "phone", "recording", "radio", "chip"}


class Sought(Model):
    """What the player says that they are after."""

    words: str  # as they put it, with its article
    known: str = ""  # its id, if the world already has it
    trace: bool = False  # a sign or a clue, which is no thing to carry off


def reads(t: StoryTurn, one: Entity) -> None:
    """What the adventure wrote for it; else what such a thing may say; else where it points."""
    tags, written = present.tags(t, one), one.fact("written")
    if said := written.text if written else furnishing.lasting(t, one, "reads"):
        tell(t, said)
    elif "furnishing" in tags or (briefed.entry_of(t, one) and one.fact("looks") is None):
        tell(t, furnishing.lasting(t, one, "looks"))
    elif present.motif(t, one) and not tags & _BEARS_WORDS:
        say(t, "looking.nothing_written", it=one)
    else:
        _gist(t, one, "")


def a_name(t: StoryTurn, one: Entity) -> None:
    """The player has said that it bears a name."""
    known = one.fact("reads")
    said = known.text if known else line(t, "looking.a_name", name=strangers(t, 1)[0].name)
    tell(t, said)
    telling.learn(t, one, Fact(relation="reads", text=said))


def _gist(t: StoryTurn, one: Entity, wanted: str) -> None:
    """A document of the story's own: the piece of lore that shares its words, or else the lead."""
    asked = _stems(t, f"{one.name} {wanted}")
    shared = [
        (len(asked & _stems(t, " ".join(entry.words))), bool(asked & _stems(t, " ".join(entry.about))), relation, entry)
        for relation, entry in learning.known_to(t, None)
    ]
    best = max(shared, key=lambda each: each[:2], default=None)
    if best and best[0] and best[0] + best[1] > 1:
        said = line(t, "looking.bears_out", it=one, text=best[3].fact)
        learning.keep_lore(t, None, *best[2:])
    else:
        key = "passage" if wanted else "gist"
        said = line(t, f"looking.{key}", it=one, lead=learning.lead(t, nouns.naming(one.name, t.lang).head))
    tell(t, said)
    telling.learn(t, one, Fact(relation="reads", text=said))


def _stems(t: StoryTurn, text: str) -> set[str]:
    return {singular(word, t.lang) for word in motifs.words_of(text) if word[3:]}


def holds(t: StoryTurn, one: Entity) -> None:
    """What is in it or on them. Only the first search finds something new, and only where such things are kept."""
    entry = briefed.entry_of(t, one)
    if isinstance(entry, briefings.Thing) and entry.reads:
        reads(t, one)
    elif not _turn_up(t, one, own=one.kind == "thing"):
        say(t, "looking.nothing_more" if one.fact("holds") else "looking.nothing_there")
    _note_searched(t, one)


def _turn_up(t: StoryTurn, one: Entity, *, own: bool) -> bool:
    world = t.state.world
    holder = present.here(t) if one.side == "hero" else one
    before = (
        [each for each in world.at(one.id) if each.kind == "thing"] if holder is one and one.kind != "place" else []
    )
    fresh = [] if before or one.fact("holds") else furnishing.unused(t, holder, "things", own=own)
    found = [furnishing.bring(t, each, "thing", holder.id if holder else world.here) for each in fresh]
    for each in before:
        each.audience, each.status = "table", None if each.status == "hidden" else each.status
    if fresh or before:
        say(t, "looking.found", names=[*before, *(each.name for each in fresh)])
        world.name(*found, *before)
    for each in found:
        telling.change(t, "found", it=each)
        tell(t, furnishing.lasting(t, each, "looks"))
    return bool(fresh or before)


def _note_searched(t: StoryTurn, one: Entity) -> None:
    if one.side != "hero":
        telling.learn(t, one, Fact(relation="holds", text=line(t, "looking.searched", it=one)))


def findings(t: StoryTurn, one: Entity) -> None:
    """What a search that needed a roll brings: one clue, and a thing only if no clue is left."""
    if not learning.clue(t, one) and not _turn_up(t, one, own=False):
        say(t, "looking.nothing_more")


def beyond(t: StoryTurn, one: Entity) -> None:
    """What opening it shows: the far side of a door or a window, or the inside of a container."""
    tags = present.tags(t, one)
    if "container" in tags:
        holds(t, one)
    elif tags & {"window", "curtain"}:
        looking.outside(t, one)
    elif tags & {"door", "lock"}:
        looking.first_look(t, one)
        say(t, "looking.way_open")


def seek(t: StoryTurn, within: Entity, sought: Sought) -> None:
    """Say whether what they are after is there. What the story has not settled, the dice do, once."""
    relation, tags = f"sought {sought.words}", present.tags(t, within)
    if earlier := within.fact(relation):
        say(t, "looking.nothing_more" if earlier.value == "yes" else "looking.not_found")
    elif known := t.state.world.get(sought.known):
        inside = known.at == within.id and "sought" not in known.properties
        say(t, "looking.found" if inside else "looking.no_sign", names=[known], it=known)
    elif _has_its_own_words(t, within):
        reads(t, within)
    elif tags & _BEARS_WORDS and "container" not in tags:
        _gist(t, within, sought.words)
    elif sought.trace and "written" not in tags and briefed.entry_of(t, within) and not within.fact("looks"):
        looking.looks(t, within)
    else:
        there = _is_there(t, sought)
        if not there:
            say(t, "looking.not_found")
        elif sought.trace:
            say(t, "looking.trace_found", lead=learning.lead(t))
        else:
            _find(t, sought, within)
        text = line(t, "looking.searched", it=within)
        telling.learn(t, within, Fact(relation=relation, text=text, value="yes" if there else "no"))


def _has_its_own_words(t: StoryTurn, one: Entity) -> bool:
    entry = briefed.entry_of(t, one)
    return isinstance(entry, briefings.Thing) and bool(entry.reads)


def _is_there(t: StoryTurn, sought: Sought) -> bool:
    match = making.match_of(sought.words, t.lang)
    if match and not furnishing.exists_here(t, match.motif.id):
        return False
    chance = UNLIKELY if match and _SCARCE & set(match.motif.properties) else EVEN
    [roll] = t.dice.roll(1, 100, "presence", physical=False)
    t.say("world.told.is_found", chance=chance, roll=roll, faces=[Face(roll, 100)])
    return roll <= chance


def _find(t: StoryTurn, sought: Sought, holder: Entity) -> Entity:
    parts, one = nouns.naming(sought.words, t.lang), making.entity("thing", sought.words, t.lang)
    one.name, one.at = nouns.definite(parts.bare, t.lang, one.gender, plural=one.plural), holder.id
    holder.properties = sorted({*holder.properties, "holding"})
    t.state.world.name(t.state.world.add(one))
    say(t, "looking.found", names=[sought.words if parts.article or (one.plural and t.lang == "en") else one])
    telling.change(t, "found", it=one)
    return one


def obtain(t: StoryTurn, hero: Entity, sought: Sought) -> None:
    """A roll has won what the deed was for. What the plot keeps elsewhere is not handed over."""
    known = t.state.world.get(sought.known)
    if sought.trace:
        say(t, "looking.trace_found", lead=learning.lead(t))
    elif known and (known.kind != "thing" or not present.is_near(t, known)):
        say(t, "looking.only_a_trail", it=known, lead=learning.lead(t))
    else:
        one = known or _find(t, sought, hero)
        placing.move(t, one, hero)
        if present.tags(t, one) & _BEARS_WORDS:
            reads(t, one)
