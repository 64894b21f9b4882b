"""What the GM looks up in the briefing. An entry must account for the question, and hold the kind of answer asked."""

import re
from functools import cache
from typing import NamedTuple

from oracle.content import briefings
from oracle.content.briefings import Lore
from oracle.core.names import fold
from oracle.core.text import Lang
from oracle.games.contract import StoryTurn
from oracle.intent.asking import recollection, yes_or_no
from oracle.intent.asking.question import Question, stem, stems, vocabulary
from oracle.intent.asking.settled import Answer
from oracle.intent.deeds.referents import Referents
from oracle.intent.sentence.tokens import tokens
from oracle.story.living import briefed, furnishing, learning, present
from oracle.story.living.telling import line
from oracle.world.entities import Entity

_ROOT = 6  # letters, which "sleepwalker" and "sleepwalking" share


def in_sight(t: StoryTurn, question: Question) -> Answer | None:
    """What the hero can see or already knows. What is written for this scene comes before what holds throughout."""
    who_they_are = (question.says("identity") or question.says("being")) and not question.says("what_i_know")
    if question.says("guilt") or (who_they_are and question.called and not question.rest):
        return None  # who someone is has a fuller answer
    own = _of_this_scene(t)
    scored = [(_seen_score(t, question, each), each) for _, each in learning.known_to(t, None) if each.by == "gm"]
    fitting = [(entry in own, score, entry.fact) for score, entry in scored if score and _wording(t, question, entry)]
    if question.says("counting") and present.foes(t):  # the whole band is not those who are here
        fitting = [each for each in fitting if each[0]]
    if question.says("the_hour"):
        fitting = [each for each in fitting if re.search(vocabulary(t.lang)["evidence"]["hour"], fold(each[2]))]
    return Answer(max(fitting, key=lambda each: each[:2])[2], lasting=False) if fitting else None


def lore(t: StoryTurn, question: Question) -> Answer | None:
    """What the patron and the suspects know, which the GM may pass on."""
    scored = [
        (_told_score(t, question, entry), key, entry) for key, entry in learning.known_to(t, None) if entry.by != "gm"
    ]
    for score, relation, entry in sorted(scored, key=lambda each: -each[0]):
        if score > 0 and (said := _wording(t, question, entry)):
            learning.keep_lore(t, None, relation, entry)
            return Answer(said, lasting=False)
    return None


def is_in_sight(t: StoryTurn, asked: str) -> bool:
    """Whether the hero's own eyes answer it, so that nobody here need be asked."""
    question = Question.of(Referents(t, None), asked)
    if t.state.story.open_case and question.says("ruling_out"):
        return True
    return question.says("anyone_else") or question.says("one_of_them") or in_sight(t, question) is not None


def bearing_on(t: StoryTurn, question: Question) -> Answer | None:
    """What the scene says of the thing in question. It is left to speak for itself, since the dice might belie it."""
    noun = question.noun()
    subject = stems(noun.head, t.lang) if noun else set()
    things = [each for each in question.called if each.kind != "person" and question.asks == "whether"]
    subject |= {word for each in things for word in stems(each.name, t.lang)}
    subject = subject & question.stems - _in_this_scene(t)
    if not subject or len(question.stems - subject - _free(t)) > 1 or question.asks not in ("whether", "where"):
        return None
    said = [each for each in facts_of_this_scene(t) if subject & stems(each, t.lang)]
    return Answer(" ".join(said[-2:]), lasting=False) if said and not yes_or_no.status_asked(question) else None


def _of_this_scene(t: StoryTurn) -> list[Lore]:
    quest = t.state.story.quest
    written = briefed.briefing(t) if quest and quest.direction else briefed.scene(t)
    return [each for each in (written.lore if written else []) if each.by == "gm"]


def facts_of_this_scene(t: StoryTurn) -> list[str]:
    return [sentence for each in _of_this_scene(t) for sentence in recollection.sentences(each.fact)]


def in_the_scene(t: StoryTurn, question: Question) -> Answer | None:
    """ "Is there a light?", when the scene has shown a lamp."""
    asked = question.stems - _free(t) if question.says("presence") and t.state.story.quest else set()
    if len(asked) != 1 or question.says("negation") or question.says("another"):
        return None
    [word], here = asked, present.here(t)
    kindred = next((group for each in vocabulary(t.lang)["kindred"] if word in (group := stems(each, t.lang))), set())
    shown = [*recollection.told_here(t), *recollection.sentences(furnishing.lasting(t, here, "looks") if here else "")]
    for sentence in shown:
        if kindred & stems(sentence, t.lang) and not recollection.is_filler(t, sentence):
            denied = re.search(vocabulary(t.lang)["denial"], fold(sentence))
            return Answer(sentence, lasting=False, yes=None if denied else True)
    return None


def hearsay(t: StoryTurn, question: Question) -> Answer | None:
    """A figure or a date in what the briefing says of the very thing that is named."""
    quest = t.state.story.quest
    if not (quest and (question.measure or question.asks == "when")) or question.measure == "counting":
        return None
    for entry in filter(None, (briefed.entry_of(t, each) for each in question.called)):
        about = entry.about if isinstance(entry, briefings.Person | briefings.Thing) else ""
        if about and len(question.rest - _free(t)) < 2 and recollection.has_evidence(t, question, about):
            return Answer(line(t, "answers.hearsay", name=quest.plot.patron.name, text=about), lasting=False)
    return None


def _wording(t: StoryTurn, question: Question, entry: Lore) -> str:
    """The fact, or the patron's own words if only they hold the figure that is asked for."""
    exact = question.asks in ("when", "where") or question.measure
    if not exact or recollection.has_evidence(t, question, entry.fact):
        return entry.fact
    quest = t.state.story.adventure
    if quest and entry.by == "patron" and recollection.has_evidence(t, question, entry.said):
        return line(t, "answers.hearsay", name=quest.plot.patron.name, text=entry.said)
    return ""


class _Fit(NamedTuple):
    hits: int  # how many of the entry's cues the question has
    explained: set[str]  # the question's words that the entry accounts for
    left: set[str]  # and those that it says nothing of


def _fit(t: StoryTurn, question: Question, entry: Lore) -> _Fit:
    lang, seen = t.lang, entry.by == "gm"
    content = {_root(each) for each in question.stems}
    akin = {word: _akin(lang).get(word, {word}) if seen else {word} for word in content}
    # Small words such as "many" and "know" are cues too. A turn of phrase may stand for one, as « une porte » does.
    turns = [(re.search(pattern, question.plain), cue) for pattern, cue in vocabulary(lang)["implied"] if seen]
    implied = {_root(stem(fold(cue), lang)): _roots(found[0], lang) for found, cue in turns if found}
    heard = {_root(stem(each.text, lang)) for each in question.words}.union(*akin.values())
    heard = heard.difference(*implied.values()) | set(implied)
    named = _names(t, question.called)
    cues = [{_root(stem(word.text, lang)) for word in tokens(each, lang)} for each in entry.words]
    hits = [each for each in cues if each <= heard or (not seen and each <= set().union(*named))]
    cued = set[str]().union(*hits)
    body = _roots(" ".join([entry.fact, entry.said, *entry.about]), lang)
    explained = {word for word in content if akin[word] & cued or word in body}
    for one, words in zip(question.called, named, strict=True):  # any name for a thing that it mentions will do
        own = {_root(stem(question.words[at].text, lang)) for at, each in question.mentions.items() if each is one}
        explained |= own if words & (cued | body) else set()
    explained |= content & {word for cue in cued for word in implied.get(cue, ())}
    free = {_root(each) for each in _free(t) | (_in_this_scene(t) if seen else set())}
    return _Fit(len(hits), explained - free, content - explained - free)


def _seen_score(t: StoryTurn, question: Question, entry: Lore) -> float:
    """Its cues are everyday words, so it must account for all of the question, or for all but one word in three."""
    hits, explained, left = _fit(t, question, entry)
    about = _roots(" ".join(entry.about), t.lang)
    if about and not about & set().union(*_names(t, question.named), explained):
        return 0
    if not hits or question.asks not in entry.asks or len(left) > (len(explained) > 1):
        return 0
    in_the_fact = {_root(each) for each in question.stems} & _roots(entry.fact, t.lang)
    return hits + len(explained) + len(in_the_fact) - len(left) + (question.asks == entry.asks[0]) / 2


def _told_score(t: StoryTurn, question: Question, entry: Lore) -> float:
    hits, explained, left = _fit(t, question, entry)
    in_the_fact = {_root(each) for each in question.stems} & _roots(entry.fact, t.lang)
    right_kind, strength = question.asks in entry.asks, len(explained) + bool(question.measure)
    if left:  # one stray word is borne if enough others fit
        takes = len(left) == 1 and right_kind and strength > 1 + (question.asks == "whether")
    elif question.asks == "whether":
        takes = bool(in_the_fact) and bool((right_kind and entry.answer) or strength > 1)
    else:  # one word, such as "sell", is too little unless the answer itself has it
        checked = question.asks in ("when", "where")  # by the date or the place that it must hold
        takes = strength > 2 or (right_kind and bool(strength > 1 or question.called or in_the_fact or checked))
    if not (hits and explained and takes):
        return 0
    return strength + hits / 2 + (question.asks == entry.asks[0]) / 2 - len(left) + len(in_the_fact) / 4


def _roots(said: str, lang: Lang) -> set[str]:
    return {_root(each) for each in stems(said, lang)}


def _names(t: StoryTurn, named: list[Entity]) -> list[set[str]]:
    found = []
    for one in named:
        entry = briefed.entry_of(t, one)
        found.append({_root(stem(word, t.lang)) for word in (briefed.words(entry, t) if entry else one.words)})
    return found


def _in_this_scene(t: StoryTurn) -> set[str]:
    """The scene's own lore is about this place and these foes, though it may not name them."""
    shown = [*present.foes(t), *filter(None, [present.here(t)])]
    return stems(" ".join([vocabulary(t.lang)["band_words"], *(word for each in shown for word in each.words)]), t.lang)


def _free(t: StoryTurn) -> set[str]:
    return stems(vocabulary(t.lang)["weightless"], t.lang)


def _root(word: str) -> str:
    return word[:_ROOT]


@cache
def _akin(lang: Lang) -> dict[str, set[str]]:
    """For each word, those that a writer might have listed for the same question."""
    found: dict[str, set[str]] = {}
    for group in vocabulary(lang)["akin"]:
        words = {_root(stem(each.text, lang)) for each in tokens(group, lang)}
        for word in words:
            found[word] = found.get(word, set()) | words
    return found
