"""What the adventure has written for people to say, and the lead that they give when it has nothing."""

import re
from dataclasses import replace

from oracle.content import briefings
from oracle.content.briefings import Lore
from oracle.games.contract import StoryTurn
from oracle.intent.asking import open_answers
from oracle.intent.asking.question import stems
from oracle.intent.talking import lore, roles
from oracle.intent.talking.asked import Asked
from oracle.intent.talking.topics import has
from oracle.story.generators.draws import allowed
from oracle.story.living import briefed, learning, present, telling
from oracle.story.living.telling import line
from oracle.world.entities import Entity, Fact


def pointer(t: StoryTurn, person: Entity) -> str:
    """Who or where might know."""
    case, quest, here = t.state.story.open_case, t.state.story.quest, present.here(t)
    if case and not case.ahead:
        return line(t, "replies.you_know_more")
    if not (case or quest):
        place = here or next(iter(t.state.listed("places")), None)
        return line(t, "replies.ask_around_here" if place else "replies.ask_around", it=place or "")
    lead = learning.lead(t, person.name)
    return line(t, "replies.ask_around" if here and here.name == lead else "replies.try", lead=lead)


def _told(t: StoryTurn, person: Entity, relation: str, entry: Lore) -> str:
    if person.fact(relation):
        return line(t, "replies.as_i_said", text=entry.said)
    learning.keep_lore(t, person, relation, entry)
    return entry.said


def _found(t: StoryTurn, asked: Asked, *, about: bool) -> list[lore.Found]:
    """Among entries that fit as well, what they have not told yet comes first."""
    found = lore.ranked(t, asked.topic, learning.known_to(t, asked.person), about=about)
    return sorted(found, key=lambda each: (-each.fit, 0.6 * bool(asked.person.fact(each.relation)) - each.score))


def from_lore(t: StoryTurn, asked: Asked, *, about: bool) -> str:
    sure = [each for each in _found(t, asked, about=about) if each.fit == lore.Fit.SURE]
    return _told(t, asked.person, sure[0].relation, sure[0].entry) if sure else ""


def by_words(t: StoryTurn, person: Entity, words: str) -> str:
    """The entry that has most of these words among its own. Briefings file the usual questions under the same ones."""
    wanted = set(words.split())
    known = [each for each in learning.known_to(t, person) if wanted & set(each[1].words)]
    return _told(t, person, *max(known, key=lambda each: len(wanted & set(each[1].words)))) if known else ""


def motive(t: StoryTurn, asked: Asked, *, again: bool = True) -> str:
    known = [each for each in learning.known_to(t, asked.person) if each[1].asks[:1] == ["why"]]
    known = [each for each in known if again or not asked.person.fact(each[0])]
    said = asked.unexplained(asked.text)
    best = max(known, key=lambda each: len(said & stems(" ".join(each[1].words), t.lang)), default=None)
    return _told(t, asked.person, *best) if best else ""


def offered(t: StoryTurn, asked: Asked, least: lore.Fit = lore.Fit.RELATED) -> str:
    """Lore that may not be the answer, with a word to say so. A mere subject will do for a yes-or-no question."""
    least = least if asked.question.asks == "whether" else lore.Fit.LIKELY
    for each in _found(t, asked, about=False):
        is_likely, was_told = each.fit >= lore.Fit.LIKELY, asked.person.fact(each.relation)
        # An entry that opens on its yes or no makes sense only after its own question.
        if each.fit < least or (not is_likely and (was_told or has(each.entry.said, "leaning", t.lang))):
            continue
        said = _told(t, asked.person, each.relation, each.entry)
        key = "this_much" if roles.is_willing(asked.person) else "no_more_than"
        return said if was_told else asked.opened(line(t, f"replies.{key}", text=said))
    return ""


def called_up(t: StoryTurn, asked: Asked) -> str:
    """A statement asks for nothing, so an entry must be on the very thing that it names."""
    named = stems(asked.noun, t.lang)
    for each in _found(t, replace(asked, text=asked.noun), about=True) if named else []:
        entry = each.entry
        is_central = named & stems(" ".join(entry.words), t.lang) and named <= stems(
            f"{entry.said} {entry.fact}", t.lang
        )
        if is_central and not asked.person.fact(each.relation) and not has(entry.said, "leaning", t.lang):
            return _told(t, asked.person, each.relation, entry)
    return ""


def hearsay(t: StoryTurn, asked: Asked, *, about: bool) -> str:
    """What the patron knows gets around, and is told as the journal would keep it."""
    person, quest = asked.person, t.state.story.adventure
    if not quest or present.is_foe(person) or (asked.is_personal and not about):
        return ""
    known = [each for each in learning.known_to(t, None) if each[1].by in ("patron", "suspects")]
    known = [each for each in known if each not in learning.known_to(t, person)]
    own_names = {each for each in person.name.split() if not each.islower()}
    for each in lore.ranked(t, asked.topic, known, about=about)[:1]:
        fact = each.entry.fact
        is_sayable = not (has(fact, "second_person", t.lang) or own_names & set(fact.replace("'", " ").split()))
        # A fact has fewer words than a speech, and must still be seen to answer.
        if each.fit == lore.Fit.SURE and is_sayable and asked.topic.stems & stems(fact, t.lang):
            learning.keep_lore(t, person, each.relation, each.entry)
            return line(t, "replies.hearsay", text=fact)
    return ""


def remark(t: StoryTurn, asked: Asked) -> str:
    """On whoever or whatever is the subject. Asked again, they pass on to the lore."""
    for one in asked.topic.named if roles.is_willing(asked.person) else []:
        # "The rent clerk" is not the suspect who happens to be a clerk.
        left = asked.unexplained(asked.topic.text) - stems(" ".join([one.name, one.text, *one.words]), t.lang)
        if one.side == "suspect" and left and not _is_named(one, asked):
            continue
        said_before = (fact := one.fact("about")) and fact.source == asked.person.id
        has_more = said_before and any(each.fit == lore.Fit.SURE for each in _found(t, asked, about=True))
        if not has_more and (reply := written_of(t, asked.person, one)):
            t.state.world.name(one)
            return reply
    return ""


def _is_named(one: Entity, asked: Asked) -> bool:
    return bool(set(one.name.split()) & {each.typed for each in asked.question.words})


def written_of(t: StoryTurn, person: Entity, one: Entity) -> str:
    found, entry = briefed.briefing(t), briefed.entry_of(t, one)
    about = entry.about if isinstance(entry, briefings.Person | briefings.Thing) else ""
    if about and (person.side == "patron" or not (present.is_foe(person) or has(about, "first_person", t.lang))):
        telling.learn(t, one, Fact(relation="about", text=telling.quoted(t, about), source=person.id))
        return about
    return next((each.opinion for each in allowed(t, found.suspects if found else []) if each.name == one.name), "")


def opinion(t: StoryTurn, asked: Asked) -> str:
    """On the subject of "tell me about X", when the adventure has no line for it."""
    person, quest = asked.person, t.state.story.adventure
    one = next((each for each in asked.topic.named if each.side != "hero"), None)
    subject = stems(asked.subject or asked.caught("identity") or asked.caught("acquaintance"), t.lang)
    if quest and quest.villain_known and subject & stems(quest.plot.villain.name.split()[-1], t.lang):
        return line(t, "replies.of_villain", it=quest.plot.villain.name, lair=quest.plot.lair.name)
    if quest and quest.villain_known and subject and subject <= stems(quest.plot.lair.name, t.lang):
        return line(t, "replies.common_knowledge", text=quest.plot.lair.text)
    if one is None:
        return ""
    if known := person.fact(f"thinks of {one.id}"):
        return known.value
    if said := _of_a_person(t, one) if one.kind == "person" else _of_a_place(t, one):
        t.state.world.name(one)
        kept = Fact(relation=f"thinks of {one.id}", text=telling.quoted(t, said), value=said, source=person.id)
        telling.learn(t, person, kept)
    return said


def _of_a_person(t: StoryTurn, one: Entity) -> str:
    if present.is_foe(one):
        return line(t, "replies.of_foes", it=one) if one.side != "villain" else ""
    if one.side == "suspect" or one.gone or (briefed.entry_of(t, one) and one.side != "patron"):
        return ""
    role = re.split(r"[.,]", one.text)[0]
    if not (role or one.side):
        return ""
    known_as = line(t, "replies.known_as", it=one, role=role) if role else ""
    return f"{known_as} {line(t, 'replies.of_patron' if one.side else 'replies.of_someone', it=one)}".strip()


def _of_a_place(t: StoryTurn, one: Entity) -> str:
    """What can be seen of it, if it is told in words that anyone could say."""
    entry = briefed.entry_of(t, one)
    told = (entry.text if entry else one.text) if one.kind == "place" and one is not present.here(t) else ""
    if not told or has(told, "second_person", t.lang) or has(told, "first_person", t.lang):
        return ""
    return line(t, "replies.common_knowledge", text=told)


def their_name(t: StoryTurn, asked: Asked) -> str:
    """Someone unnamed is given a name, unless it may be a secret of the plot."""
    people = (each for each in asked.question.named if each.kind == "person" and each.side != "hero")
    one = next((each for each in people if not present.is_foe(each) and not _is_named(each, asked)), None)
    tags = present.tags(t, one) if one else set()
    written = "" if "named" in tags else from_lore(t, asked, about=False)
    if written or one is None or one.plural or "animal" in tags or not roles.is_willing(asked.person):
        return written
    return line(t, "replies.name", name=open_answers.name_of(t, one))


def looks(t: StoryTurn, asked: Asked) -> str:
    """The briefing describes things in the narrator's voice, so the description is told and not quoted."""
    entry = next(filter(None, (briefed.entry_of(t, each) for each in asked.question.called)), None)
    if entry is None or not roles.is_willing(asked.person):
        return ""
    telling.say(t, "replies.describes", who=asked.person, text=entry.text)
    return line(t, "replies.described")


def whereabouts(t: StoryTurn, asked: Asked) -> str:
    """Of someone or something whose place is no secret."""
    named = asked.question.named
    if len(named) != 1 or asked.unexplained(asked.text) - stems(" ".join([named[0].name, *named[0].words]), t.lang):
        return ""
    one, holder = named[0], t.state.world.get(named[0].at)
    if one.kind == "place":
        return line(t, "replies.right_here" if one is present.here(t) else "replies.way_to", it=one)
    if holder is None or one.gone or t.state.world.is_concealed(one) or one.status in ("absent", "hidden"):
        return ""
    if holder is asked.person or holder.side == "hero":
        return line(t, "replies.i_have_it" if holder is asked.person else "replies.you_have_it", it=one)
    return line(t, "replies.right_here" if present.is_near(t, one) else "replies.look_there", it=one, place=holder)


def lair(t: StoryTurn, asked: Asked) -> str:
    """Where the trail leads, once the case no longer hides it."""
    quest = t.state.story.quest
    if quest is None or not quest.villain_known or t.state.story.open_case:
        return ""
    inside = quest.part in ("lair", "showdown")
    return line(t, "replies.inside" if inside else "replies.at_the_lair", it=quest.plot.lair.name)
