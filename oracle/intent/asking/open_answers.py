"""Who, what, where, when, why and how: a concrete answer, cast from the world where it can be, which stays true."""

import re
from collections.abc import Callable
from typing import Any

from oracle import bundled
from oracle.content import briefings, motifs
from oracle.core import text
from oracle.core.grammar import capitalised
from oracle.core.names import fold
from oracle.games.contract import Game, StoryTurn
from oracle.intent.asking import newcomers, recollection, restating, settled, standing
from oracle.intent.asking.question import Question, stems, vocabulary
from oracle.intent.asking.settled import Answer
from oracle.story.generators.draws import deal
from oracle.story.known import pick_up
from oracle.story.living import briefed, furnishing, present, telling
from oracle.story.living.telling import line
from oracle.story.mystery.building import strangers
from oracle.world.entities import Entity, Fact


def answer(t: StoryTurn, question: Question, *, source: str = "oracle", guess: bool = True) -> Answer | None:
    """A question of no known kind gets a guess, unless `guess` is off or an adventure has a truth of its own."""
    for name, kind in bundled.load(f"answers/{t.lang}").items():
        if not _is_of(t, kind, question):
            continue
        key = f"{name} {question.key()}" if "cue" in kind and not kind.get("does") else question.key()
        if kind.get("once"):
            key = f"{name} in scene {t.state.story.scene.number}"
        if kind.get("always"):
            key = name
        does = _DOES.get(kind.get("does", ""))
        if does and does in _REPORTS and (found := does(t, question)):
            return found
        if fact := settled.recall(t, key):
            return Answer(fact.text, fact.value, lasting=False)
        if kind.get("guess") and not (guess and t.state.story.quest is None):
            continue
        if kind.get("aside") and recollection.is_plotted(t, question):
            continue
        found = None if does in _REPORTS else does(t, question) if does else None
        if found := found or _from_a_list(t, question, name, kind.get("answers", [])):
            shown = restating.with_its_answer(t, question, found.text) if source == "oracle" else found.text
            about = [*question.named, *filter(None, [t.state.world.get(found.value)])] or filter(
                None, [present.here(t)]
            )
            if found.lasting and not kind.get("fleeting"):
                settled.keep(t, key, found.text, found.value, source=source)
                settled.file(t, about, key, shown, found.value, source)
            return found
    return None


def _is_of(t: StoryTurn, kind: dict[str, Any], question: Question) -> bool:
    cued = question.says(kind["says"]) if "says" in kind else re.search(kind.get("cue", ""), question.plain)
    in_season = t.state.story.quest or not kind.get("adventure")
    if "told" in kind and not re.search(kind["told"], fold(" ".join(recollection.told_here(t)))):
        return False
    if kind.get("after_a_deed") and not t.brief.beats:
        return False
    if kind.get("of_a_person") and not (_of_someone(question) or any(each.kind == "person" for each in question.named)):
        return False
    return bool(question.asks in kind["asks"].split() and cued and in_season)


def in_the_open(t: StoryTurn, question: Question) -> Answer | None:
    """Where a suspect or a bystander is to be found is no part of the mystery."""
    plain = question.asks == "where" and not question.rest - newcomers.finding(t) and not question.says("past")
    if not (plain and all(each.side == "suspect" or each in newcomers.bystanders(t) for each in question.named)):
        return None
    return _whereabouts(t, question) or newcomers.place(t, question)


def _from_a_list(t: StoryTurn, question: Question, name: str, listed: list[object]) -> Answer | None:
    entries = furnishing.suitable(t, [motifs.Entry.model_validate(each) for each in listed])
    if not entries:
        return None
    template = deal(t, f"answers_{name}", [each.text for each in entries])
    slots = {slot[1] for slot in text.SLOT.finditer(template)}
    cast = {slot: newcomers.cast(t, question, slot) for slot in sorted(slots)}
    said = capitalised(text.fill(template, t.lang, cast))
    pick_up(t, said)
    return Answer(said)


def _whereabouts(t: StoryTurn, question: Question) -> Answer | None:
    one = next(iter(question.named), None)
    if one is None or len(question.named) > 1 or question.rest - newcomers.finding(t) - _role_words(t, one):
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


def _role_words(t: StoryTurn, one: Entity) -> set[str]:
    return stems(" ".join([*one.words, vocabulary(t.lang)["staying"]]), t.lang)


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
        written = (each for each in question.called if each.kind == "thing" and briefed.entry_of(t, each))
        subject = (
            (next(written, None) if what == "reads" else None)
            or question.subject()
            or (
                present.here(t) or question.finder.hero
                if what in ("sounds", "looks") and not (_of_someone(question) or _has_a_name(question))
                else None
            )
        )
        if subject is None or not isinstance(t.system, Game) or (what != "looks" and not present.is_near(t, subject)):
            return None
        if present.is_the_heros(t, subject) and not question.says("of_myself"):
            return None
        if what == "holds" and subject.kind == "person":  # a question picks no pocket
            held = [each for each in t.state.world.at(subject.id) if each.shown_to("table") and not each.status]
            return Answer(
                line(t, "looking.holding" if held else "answers.nothing_shows", it=subject, names=held), lasting=False
            )
        entry = briefed.entry_of(t, subject)
        opens = "container" in present.tags(t, subject) or (isinstance(entry, briefings.Thing) and entry.reads)
        if what == "holds" and t.state.story.quest and not opens:
            return None
        # It may have been told a moment ago, by the deed that came before the question.
        said = standing.as_told(t, what, subject) or (
            furnishing.lasting(t, subject, "looks") if what != "sounds" else ""
        )
        t.state.world.name(subject)
        return Answer(said, subject.id, lasting=False) if said else None

    return does


def _of_someone(question: Question) -> bool:
    return any(each.text in ("he", "she", "they", "elle", "elles", "ils") for each in question.words)


def _has_a_name(question: Question) -> bool:
    return any(each.typed.istitle() and each.typed[1:] for each in question.words[1:])


def _identity(t: StoryTurn, question: Question) -> Answer | None:
    """Who or what someone is. A person with no name gets one."""
    one = question.subject() if len(question.stems) <= 3 else None
    if one is None or len(question.named) > 1:
        return None
    own = stems(" ".join([one.name, *one.words, vocabulary(t.lang)["identity_words"]]), t.lang)
    if question.stems - own or (one.kind == "place" and not one.text):
        return None
    t.state.world.name(one)
    entry = briefed.entry_of(t, one)
    if one.kind == "person" and one.text:
        return Answer(line(t, "answers.person", it=one, role=recollection.role_of(t, one)), one.id, lasting=False)
    if one.kind == "person" and not entry and not one.plural and not one.name[:1].isupper():
        return Answer(
            f"{line(t, 'answers.called', it=one, name=name_of(t, one))} {furnishing.lasting(t, one, 'looks')}",
            one.id,
            lasting=False,
        )
    if question.says("naming"):
        named = one.kind == "person" and one.name[:1].isupper()
        return Answer(line(t, "answers.bare", it=one), one.id, lasting=False) if named else None
    said = one.text or furnishing.lasting(t, one, "looks")
    return Answer(said, one.id, lasting=False) if said else None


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


def _motive(t: StoryTurn, question: Question) -> Answer | None:
    """Why someone acts as they do comes down to what they want."""
    one = next((each for each in question.named[:1] if each.kind == "person" and each.side != "hero"), None)
    entry = briefed.entry_of(t, one) if one else None
    if one and isinstance(entry, briefings.Person) and entry.wants and one.side != "villain":
        return Answer(line(t, "looking.would_say", who=one, text=entry.wants), lasting=False)
    return None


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
        each.__name__: each
        for each in (
            newcomers.person,
            newcomers.place,
            newcomers.beyond,
            newcomers.friend,
            newcomers.leader,
            newcomers.foes,
        )
    },
    **{
        each.__name__[1:]: each
        for each in (_whereabouts, _holder, _identity, _attitude, _wanted, _motive, _from_a_motif)
    },
}
