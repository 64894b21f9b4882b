"""What the GM looks up in the briefing. An entry must account for the question, and hold the kind of answer asked."""

import re
from functools import cache

from oracle.content import briefings
from oracle.content.briefings import Lore
from oracle.core.names import fold
from oracle.core.text import Lang
from oracle.games.contract import StoryTurn
from oracle.intent.asking import recollection
from oracle.intent.asking.question import Question, stem, stems, vocabulary
from oracle.intent.asking.settled import Answer
from oracle.intent.deeds.referents import Referents
from oracle.intent.sentence.tokens import tokens
from oracle.story.living import briefed, furnishing, learning, present
from oracle.story.living.telling import line

_ROOT = 6  # letters, which "sleepwalker" and "sleepwalking" share


def lore(t: StoryTurn, question: Question, *, in_sight: bool = False) -> Answer | None:
    """With `in_sight`, only what the hero can see for themselves or already knows."""
    known = [each for each in learning.known_to(t, None) if each[1].by == "gm" or not in_sight]
    scored = [(_score(t, question, entry), relation, entry) for relation, entry in known]
    for score, relation, entry in sorted(scored, key=lambda each: -each[0]):
        if score > 0 and (said := _wording(t, question, entry)):
            if entry.by != "gm":
                learning.keep_lore(t, None, relation, entry)
            return Answer(said, lasting=False)
    return None


def is_in_sight(t: StoryTurn, asked: str) -> bool:
    """Whether the scene's own lore answers it, so that nobody here need be asked."""
    return lore(t, Question.of(Referents(t, None), asked), in_sight=True) is not None


def in_the_scene(t: StoryTurn, question: Question) -> Answer | None:
    """ "Is there a light?", when the scene has shown a lamp under that name or a kindred one."""
    asked = question.stems - _free(t) if question.says("presence") and t.state.story.quest else set()
    if len(asked) != 1 or question.says("negation") or question.says("another"):
        return None
    [word], here = asked, present.here(t)
    kindred = next((group for each in vocabulary(t.lang)["kindred"] if word in (group := stems(each, t.lang))), {word})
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


def _score(t: StoryTurn, question: Question, entry: Lore) -> float:
    lang, seen = t.lang, entry.by == "gm"
    typed = {_root(stem(each.text, lang)) for each in question.words}
    cues = [{_root(stem(word.text, lang)) for word in tokens(each, lang)} for each in entry.words]
    content = {_root(each) for each in question.stems}
    akin = {word: _akin(lang).get(word, {word}) if seen else {word} for word in typed}
    heard = {other for group in akin.values() for other in group}
    named = _names(t, question)
    hits = [each for each in cues if each <= heard or each <= {word for group in named for word in group}]
    cued = {word for each in hits for word in each}
    body = {_root(each) for each in stems(" ".join([entry.fact, entry.said, *entry.about]), lang)}
    explained = {word for word in content if akin[word] & cued or word in body}
    for one, words in zip(question.called, named, strict=True):  # any name for a thing that it mentions will do
        own = {_root(stem(question.words[at].text, lang)) for at, each in question.mentions.items() if each is one}
        explained |= own if words & (cued | body) else set()
    free = {_root(each) for each in _free(t) | (_in_this_scene(t) if seen else set())}
    left = content - explained - free
    strength = len(explained - free) + bool(cued & (typed - content) and question.measure) + bool(seen and cued & free)
    if not (hits and strength and _takes(question, entry, strength, left)):
        return 0
    first_kind = question.asks == entry.asks[0]
    return strength + len(hits) / 2 + first_kind / 2 + seen - len(left) + len(content & _of_the_fact(entry, lang)) / 4


def _takes(question: Question, entry: Lore, strength: int, left: set[str]) -> bool:
    """A word left over is borne only if two others fit, or if a date or a figure will show that the entry answers."""
    right_kind = question.asks in entry.asks
    if len(left) > 1 or (left and not right_kind):
        return False
    if left:
        checked = bool(question.measure or question.asks in ("when", "where"))
        return (
            strength > 1
            if checked or entry.by == "gm"
            else strength > 2 or (strength > 1 and question.asks != "whether")
        )
    if question.asks == "whether":
        return (
            right_kind
            if entry.by == "gm"
            else bool(question.stems & stems(entry.fact, question.lang)) and (right_kind or strength > 1)
        )
    # One word, such as "sell", is too little unless the answer itself has it.
    told = entry.by == "gm" or question.called or question.stems & stems(entry.fact, question.lang)
    return bool((right_kind and (strength > 1 or told)) or strength > 2)


def _of_the_fact(entry: Lore, lang: Lang) -> set[str]:
    return {_root(each) for each in stems(entry.fact, lang)}


def _names(t: StoryTurn, question: Question) -> list[set[str]]:
    found = []
    for one in question.called:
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
