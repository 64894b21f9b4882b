"""What the hero finds by reading and searching, and whether it is what they were after."""

from oracle.content import briefings, motifs
from oracle.core.inflections import singular
from oracle.core.model import Model
from oracle.engine.events import Face
from oracle.games.contract import StoryTurn
from oracle.story.living import briefed, finds, furnishing, learning, looking, placing, present, telling
from oracle.story.living.telling import line, say, tell
from oracle.story.mystery.building import strangers
from oracle.world import making, nouns
from oracle.world.entities import Entity, Fact

LIKELY, EVEN, UNLIKELY = 75, 50, 25
_SCARCE = {"weapon", "valuable", "vehicle", "key", "magic"}
_FIXTURES = {"fixed", "door", "scenery", "heavy", "vehicle"}
_BEARS_WORDS = {"readable", "computer", "screen", "phone", "recording", "radio", "chip"}


class Sought(Model):
    """What the player says that they are after."""

    words: str  # as they put it, with its article
    known: str = ""  # its id, if the world already has it
    said: str = ""  # the whole clause, in which "a way" may go on "up to the roof"
    trace: bool = False  # a sign or a clue, which is no thing to carry off


def reads(t: StoryTurn, one: Entity) -> None:
    """What the adventure wrote for it; else what such a thing may say; else where it points."""
    tags, written = present.tags(t, one), one.fact("written")
    if said := written.text if written else furnishing.lasting(t, one, "reads"):
        tell(t, said)
    elif "furnishing" in tags or briefed.entry_of(t, one):
        tell(t, furnishing.lasting(t, one, "looks"))
    elif present.motif(t, one) and not (tags & _BEARS_WORDS or finds.kind_of(t, one.name, "document")):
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
    elif not (said := _as_the_story_told(t, one) or finds.detail(t, finds.kind_of(t, one.name, "document"))):
        key = "passage" if wanted else "gist"
        said = line(t, f"looking.{key}", it=one, lead=learning.lead(t, nouns.naming(one.name, t.lang).head))
    tell(t, said)
    telling.learn(t, one, Fact(relation="reads", text=said))


def _as_the_story_told(t: StoryTurn, one: Entity) -> str:
    """The prose that brought in a note may have quoted it."""
    world, head = t.state.world, nouns.naming(one.name, t.lang).head
    here = world.prose[world.prose_here :] if t.state.story.quest else []
    mentions = [each for each in here if head in {singular(word, t.lang) for word in motifs.words_of(each)}]
    told = [each for each in mentions if set(each) & set('“«"') and not each.startswith(line(t, "looking.you"))]
    return line(t, "looking.as_told", text=told[-1]) if told else ""


def _stems(t: StoryTurn, text: str) -> set[str]:
    return {singular(word, t.lang) for word in motifs.words_of(text) if word[3:]}


def holds(t: StoryTurn, one: Entity) -> str:
    """What is in it or on them. Only the first search finds something new, and only where such things are kept."""
    shrug = ""
    _take_for_the_cache(t, one)
    if _has_its_own_words(t, one) or (finds.kind_of(t, one.name, "document") and not t.state.world.at(one.id)):
        reads(t, one)
    elif one.kind == "thing" and briefed.entry_of(t, one) and not (one.fact("looks") or t.state.world.at(one.id)):
        looking.first_look(t, one)
    elif not _turn_up(t, one, own=one.kind == "thing"):
        shrug = _nothing(t, "nothing_more" if one.fact("holds") else "nothing_there")
    _note_searched(t, one)
    return shrug


def _take_for_the_cache(t: StoryTurn, one: Entity) -> None:
    """The proof is in the cistern that the case named, wherever the player has gone to look for that cistern."""
    world = t.state.world
    proof = making.called(world, t.word("story.cases.proof"), t.lang)
    cache = world.get(proof.at) if proof else None
    if proof and cache and cache.kind == "thing" and nouns.naming(cache.name, t.lang).head in one.words:
        proof.at = one.id


def _nothing(t: StoryTurn, key: str) -> str:
    """While a case is open, a search that fails says where one would not."""
    pointer = line(t, "looking.lead", lead=learning.lead(t)) if t.state.story.open_case else ""
    return f"{line(t, f'looking.{key}')} {pointer}".strip()


def _turn_up(t: StoryTurn, one: Entity, *, own: bool) -> bool:
    world = t.state.world
    holder = present.here(t) if one.side == "hero" else one
    before = (
        [each for each in world.at(one.id) if each.kind == "thing"] if holder is one and one.kind != "place" else []
    )
    # While a case is open, a stray object would pass for a clue.
    written = one.kind == "thing" and briefed.entry_of(t, one)
    spent = before or written or one.fact("holds") or (t.state.story.open_case and one.kind != "person")
    fresh = [] if spent else furnishing.unused(t, holder, "things", own=own)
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
    if not (learning.clue(t, one) or _turn_up(t, one, own=False)):
        say(t, "looking.nothing_more")


def beyond(t: StoryTurn, one: Entity) -> None:
    """What opening it shows: the far side of a door or a window, or the inside of a container."""
    tags = present.tags(t, one)
    if "container" in tags:
        tell(t, holds(t, one))
    elif "window" in tags:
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
        _seek_what_is_known(t, within, known)
    elif _has_its_own_words(t, within):
        reads(t, within)
    elif tags & _BEARS_WORDS and "container" not in tags:
        _gist(t, within, sought.words)
    elif (
        _is_evidence(t, sought) and within.kind != "place" and briefed.entry_of(t, within) and not within.fact("looks")
    ):
        looking.first_look(t, within)
    else:
        there = _throw_for(t, within, sought)
        text = line(t, "looking.searched", it=within)
        telling.learn(t, within, Fact(relation=relation, text=text, value="yes" if there else "no"))


def _seek_what_is_known(t: StoryTurn, within: Entity, known: Entity) -> None:
    if "sought" in known.properties:
        say(t, "looking.only_a_trail", it=known, lead=learning.lead(t))
    elif known.kind == "thing" and (holder := t.state.world.get(known.at)) and _is_inside(t, holder, within):
        say(t, "looking.found", names=[known])
        t.state.world.name(known)
        tell(t, furnishing.lasting(t, known, "looks"))
    elif present.is_near(t, known):
        say(t, "answers.here", it=known)
        tell(t, furnishing.lasting(t, known, "looks"))
    elif known.kind == "thing":
        learning.whereabouts(t, known)
    else:
        say(t, "looking.no_sign", it=known)


def _is_inside(t: StoryTurn, holder: Entity, searched: Entity) -> bool:
    return holder is searched or (holder.kind == "thing" and present.is_near(t, holder))


def _throw_for(t: StoryTurn, within: Entity, sought: Sought) -> bool:
    kind = _kind_sought(t, sought)
    unheard_of = kind is None and making.match_of(sought.words, t.lang) is None
    if (_is_evidence(t, sought) or unheard_of) and t.state.story.open_case:  # the case's own clues are the only ones
        tell(t, _nothing(t, "nothing_telling"))
    elif not _is_there(t, sought, kind):
        tell(t, (kind and kind.missing) or line(t, "looking.not_found"))
    else:
        _discover(t, sought, within)
        return True
    return False


def _kind_sought(t: StoryTurn, sought: Sought) -> finds.Find | None:
    own = finds.kind_of(t, sought.words, *finds.SOUGHT)
    return own or (finds.kind_of(t, sought.said, *finds.SOUGHT) if sought.trace else None)


def _is_evidence(t: StoryTurn, sought: Sought) -> bool:
    kind = _kind_sought(t, sought)
    return kind.sort in ("trace", "detail", "sight") if kind else sought.trace


def _has_its_own_words(t: StoryTurn, one: Entity) -> bool:
    entry = briefed.entry_of(t, one)
    return isinstance(entry, briefings.Thing) and bool(entry.reads)


def _is_there(t: StoryTurn, sought: Sought, kind: finds.Find | None) -> bool:
    match = making.match_of(sought.words, t.lang)
    if match and not furnishing.exists_here(t, match.motif.id):
        return False
    scarce = match and _SCARCE & set(match.motif.properties)
    chance = (kind and kind.chance) or (UNLIKELY if scarce else LIKELY if t.state.story.quest else EVEN)
    [roll] = t.dice.roll(1, 100, "presence", physical=False)
    t.say("world.told.is_found", chance=chance, roll=roll, faces=[Face(roll, 100)])
    return roll <= chance


def _discover(t: StoryTurn, sought: Sought, holder: Entity) -> Entity | None:
    """Tell what was found. A trace is no entity, and a part of the place stays where it is."""
    kind = _kind_sought(t, sought)
    said = finds.detail(t, kind)
    if _is_evidence(t, sought) or sought.trace:
        if said and not (t.state.story.open_case and _is_evidence(t, sought)):
            tell(t, said)
            telling.learn(t, holder, Fact(relation="clue", text=said))
        elif not learning.clue(t, holder):
            say(t, "looking.trace_found", lead=learning.lead(t))
        return None
    parts, match = nouns.naming(sought.words, t.lang), making.match_of(sought.words, t.lang)
    one = making.entity("person" if making.kind_of(match) == "person" else "thing", sought.words, t.lang)
    one.name = nouns.definite(parts.bare, t.lang, one.gender, plural=one.plural)
    stays = one.kind == "person" or (kind and kind.sort == "feature") or present.tags(t, one) & _FIXTURES
    one.at = t.state.world.here if stays else holder.id
    one.facts = [Fact(relation="looks", text=said)] if said else []
    holder.properties = sorted({*holder.properties, "holding"})
    t.state.world.name(t.state.world.add(one))
    say(t, "looking.found", names=[sought.words if parts.article or (one.plural and t.lang == "en") else one])
    tell(t, said or furnishing.lasting(t, one, "looks"))
    telling.change(t, "found", it=one)
    return None if stays else one


def spotted(t: StoryTurn, one: Entity) -> None:
    """Where and how the hero finds what they were looking for."""
    said = "" if briefed.entry_of(t, one) else finds.detail(t, finds.kind_of(t, one.name, *finds.SOUGHT))
    if said:
        telling.learn(t, one, Fact(relation="looks", text=said))
    tell(t, said or furnishing.lasting(t, one, "looks"))


def obtain(t: StoryTurn, hero: Entity, sought: Sought) -> None:
    """A roll has won what the deed was for. What the plot keeps elsewhere is not handed over."""
    known = t.state.world.get(sought.known)
    if known and not present.is_near(t, known):
        say(t, "looking.only_a_trail", it=known, lead=learning.lead(t))
    elif known and (known.kind != "thing" or present.tags(t, known) & _FIXTURES):
        tell(t, furnishing.lasting(t, known, "looks"))
    elif one := known or _discover(t, sought, hero):
        placing.move(t, one, hero)
        if present.tags(t, one) & _BEARS_WORDS:
            reads(t, one)
