"""Who, what, where, when, why and how: a concrete answer, cast from the world where it can be, which stays true."""

import re
from collections.abc import Callable
from typing import NamedTuple

from oracle import bundled
from oracle.content import motifs
from oracle.core import text
from oracle.core.grammar import capitalised
from oracle.games.contract import Game, StoryTurn
from oracle.intent.asking import settled
from oracle.intent.asking.question import Question
from oracle.intent.sentence.tokens import tokens, turned
from oracle.story.generators.draws import Wish, deal, draw, name_for
from oracle.story.known import pick_up, remember
from oracle.story.living import briefed, furnishing, learning, present, telling
from oracle.story.living.telling import line
from oracle.story.mystery.building import strangers
from oracle.world.entities import Entity, Fact


class Answer(NamedTuple):
    text: str
    value: str = ""  # the id of the entity that it names
    lasting: bool = True  # False for what only reports the present state, or is a fact of its subject already


def answer(t: StoryTurn, question: Question, *, source: str = "oracle", guess: bool = True) -> Answer | None:
    """Without `guess`, a question of no known kind gets None."""
    for name, kind in bundled.load(f"answers/{t.lang}").items():
        if kind["asks"] != question.asks or not re.search(kind.get("cue", ""), question.plain):
            continue
        key = f"{name} {question.key()}" if "cue" in kind and not kind.get("does") else question.key()
        if kind.get("once"):
            key = f"{name} in scene {t.state.story.scene.number}"
        does = _DOES.get(kind.get("does", ""))
        if does and does in _REPORTS and (found := does(t, question)):
            return found
        if fact := settled.recall(t, key):
            return Answer(fact.text, fact.value, lasting=False)
        if kind.get("guess") and not guess:
            return None
        found = None if does in _REPORTS else does(t, question) if does else None
        if found := found or _from_a_list(t, question, name, kind.get("answers", [])):
            asked = capitalised(turned(tokens(question.text.rstrip(" ?"), t.lang), t.lang))
            shown = (
                t.word("world.told.answered", question=asked, answer=found.text) if source == "oracle" else found.text
            )
            about = [*question.named, *filter(None, [t.state.world.get(found.value)])] or filter(
                None, [present.here(t)]
            )
            if found.lasting:
                settled.keep(t, key, found.text, found.value, source=source)
                for subject in about:
                    telling.learn(t, subject, Fact(relation=key, text=shown, value=found.value, source=source))
            return found
    return None


def _from_a_list(t: StoryTurn, question: Question, name: str, listed: list[object]) -> Answer | None:
    entries = furnishing.suitable(t, [motifs.Entry.model_validate(each) for each in listed])
    if not entries:
        return None
    template = deal(t, f"answers_{name}", [each.text for each in entries])
    slots = {slot[1] for slot in text.SLOT.finditer(template)}
    cast = {slot: _someone(t, question).noun if slot == "npc" else name_for(t, slot) for slot in sorted(slots)}
    said = capitalised(text.fill(template, t.lang, cast))
    pick_up(t, said)
    return Answer(said)


def _someone(t: StoryTurn, question: Question) -> Entity:
    """One time in three, somebody already known, who has no part in the plot and has not been ruled out."""
    world = t.state.world
    known = [each for each in t.state.listed("people") if not each.side and each not in question.named]
    known = [each for each in known if (each.status != "dead" and not present.is_near(t, each)) or each.at is None]
    denied = question.key(asks="whether").split(" ", 1)[1]
    known = [each for each in known if settled.recall(t, f"whether {each.id} {denied}") is None]
    if known and t.state.decks.number(t.state.setup.seed, 3) == 0:
        return known[t.state.decks.number(t.state.setup.seed, len(known))]
    taken = [each.name for each in world.find("kind:person")]
    [person] = strangers(t, 1, taken) or strangers(t, 1)
    return remember(t, "people", person.name, person.role, gender=person.gender)


def _person(t: StoryTurn, question: Question) -> Answer:
    person = _someone(t, question)
    t.state.world.name(person)
    return Answer(
        line(t, "answers.person" if person.text else "answers.bare", it=person, role=person.text.split(",")[0]),
        person.id,
    )


def _place(t: StoryTurn, question: Question) -> Answer | None:
    quest, here = t.state.story.quest, present.here(t)
    barred = [here and here.name, quest and quest.plot.lair.name]
    drawn = [each for each in draw(t, "places", Wish(), 2) if each.name not in barred]
    if not drawn:
        return None
    place = remember(t, "places", drawn[0].name, drawn[0].text)
    subject = question.subject() if question.says("being") and len(question.stems) <= 2 else None
    if subject and subject.kind != "place" and not subject.gone:
        subject.at, subject.status = place.id, None
    t.state.world.name(place)
    return Answer(capitalised(f"{drawn[0].at}."), place.id)


def _whereabouts(t: StoryTurn, question: Question) -> Answer | None:
    one = next(iter(question.named), None)
    if one is None or len(question.named) > 1:
        return None
    holder = t.state.world.get(one.at)
    if one.gone or one.kind == "place":
        key = (
            "answers.no_more"
            if one.gone
            else "answers.you_are_there"
            if one is present.here(t)
            else "answers.within_reach"
        )
        return Answer(line(t, key, it=one), lasting=False)
    if holder is None:
        return None
    key = (
        "held"
        if holder.kind == "person"
        else "here"
        if holder is present.here(t)
        else "at"
        if holder.kind == "place"
        else "in"
    )
    return Answer(line(t, f"answers.{key}", it=one, holder=holder), holder.id, lasting=False)


def _holder(t: StoryTurn, question: Question) -> Answer | None:
    one = next((each for each in question.named if each.kind == "thing"), None)
    holder = t.state.world.get(one.at) if one else None
    return (
        Answer(line(t, "answers.held", it=one, holder=holder), holder.id, lasting=False)
        if holder and holder.kind == "person"
        else None
    )


def _shown(what: str) -> Callable[[StoryTurn, Question], Answer | None]:
    """An answer that is what the hero would learn by looking, reading or listening."""

    def does(t: StoryTurn, question: Question) -> Answer | None:
        subject = question.subject() or (
            present.here(t) or question.finder.hero if what in ("sounds", "looks") else None
        )
        if subject is None or not isinstance(t.system, Game) or (what != "looks" and not present.is_near(t, subject)):
            return None
        told = len(t.brief.beats)
        learning.WAYS[what](t, subject)
        said = " ".join(each.prose for each in t.brief.beats[told:])
        del t.brief.beats[told:]
        t.state.world.name(subject)
        return Answer(said, subject.id, lasting=False) if said else None

    return does


def _identity(t: StoryTurn, question: Question) -> Answer | None:
    """Who or what someone is. A person with no name gets one."""
    one = question.subject() if len(question.stems) <= 3 else None
    if one is None or len(question.named) > 1:
        return None
    t.state.world.name(one)
    entry = briefed.entry_of(t, one)
    if one.kind == "person" and one.text:
        return Answer(line(t, "answers.person", it=one, role=one.text.rstrip(".")), one.id, lasting=False)
    if one.kind == "person" and not entry and not one.plural and not one.name[:1].isupper():
        return Answer(
            f"{line(t, 'answers.called', it=one, name=name_of(t, one))} {furnishing.lasting(t, one, 'looks')}",
            one.id,
            lasting=False,
        )
    return Answer(furnishing.lasting(t, one, "looks") or one.text, one.id, lasting=False)


def name_of(t: StoryTurn, person: Entity) -> str:
    """Someone known only as "the porter" is given a name, which they then answer to as well."""
    if person.name[:1].isupper():
        return person.name
    if known := person.fact("name"):
        return known.value
    present.noun(t, person)
    taken = [word for each in t.state.world.find("kind:person") for word in (each.name, *(f.value for f in each.facts))]
    people = strangers(t, 8, taken) or strangers(t, 8)
    name = next((each for each in people if each.gender == person.gender), people[0]).name
    person.words = sorted({*person.words, *motifs.words_of(name)})
    telling.learn(
        t,
        person,
        Fact(relation="name", text=line(t, "answers.called", it=person, name=name), value=name),
        announce=True,
    )
    return name


def _attitude(t: StoryTurn, question: Question) -> Answer | None:
    person = next((each for each in question.named if each.attitude is not None), None)
    return (
        Answer(line(t, "answers.attitude", it=person, attitude=telling.attitude_word(t, person)), lasting=False)
        if person
        else None
    )


def _wanted(t: StoryTurn, question: Question) -> Answer | None:
    person = question.subject()
    return _shown("want")(t, question) if person and person.kind == "person" else None


def _from_a_motif(t: StoryTurn, question: Question) -> Answer | None:
    """For a question of no known kind: something telling about what it names."""
    for match in motifs.called_for([each.text for each in question.words], t.lang):
        if clues := furnishing.suitable(t, motifs.entries(match.motif.id, t.lang).clues):
            template = deal(t, "answers_motif", [each.text for each in clues if "{it" not in each.text] or [""])
            return Answer(furnishing.filled(t, template, None)) if template else None
    return None


_LOOKING = {name: _shown(name) for name in ("looks", "reads", "holds", "sounds")}
_REPORTS = (_whereabouts, _holder, _identity, _attitude, _wanted, *_LOOKING.values())
_DOES: dict[str, Callable[[StoryTurn, Question], Answer | None]] = {
    **_LOOKING,
    **{
        each.__name__[1:]: each
        for each in (_person, _place, _whereabouts, _holder, _identity, _attitude, _wanted, _from_a_motif)
    },
}
