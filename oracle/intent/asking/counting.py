"""How many: the number that the story has given for those very things, and never a number from the same sentence."""

import re

from oracle.core.names import fold
from oracle.games.contract import StoryTurn
from oracle.intent.asking import consulting, recollection, settled
from oracle.intent.asking.question import Question, stem, stems, vocabulary
from oracle.intent.asking.settled import Answer
from oracle.story.living import briefed, learning, present
from oracle.story.living.telling import line
from oracle.world.entities import Entity

_REACH = 2  # words from a number to its noun, as in "five identical strangers"


def answer(t: StoryTurn, question: Question) -> Answer | None:
    if not question.says("counting"):
        return None
    group = _group(t, question)
    counted = {question.focus} - {""} | (stems(" ".join(group.words), t.lang) if group else set())
    counted |= stems(vocabulary(t.lang)["band_words"], t.lang) if group else set()
    things = (each for each in question.called if question.focus in stems(each.name, t.lang) and each.plural)
    entry = briefed.entry_of(t, one) if (one := group or next(things, None)) else None
    own = recollection.sentences(entry.text) if entry else []
    said = next((each for each in own if _opens_with_a_number(t, each) or _counts(t, each, counted)), "")
    if said := said or next((each for each in _sources(t, question, group) if _counts(t, each, counted)), ""):
        return Answer(said, lasting=False)
    if group is None:
        return None
    key = f"how many {group.id} in scene {t.state.story.scene.number}"
    if fact := settled.recall(t, key):
        return Answer(fact.text, lasting=False)
    settled.keep(t, key, said := line(t, "answers.headcount"), "")
    return Answer(said, lasting=False)


def _group(t: StoryTurn, question: Question) -> Entity | None:
    """The band that is being counted. Any word for men or guards will do for the foes at hand."""
    foes = next(iter(present.foes(t)), None)
    if question.focus and question.focus not in stems(vocabulary(t.lang)["band_words"], t.lang):
        named = (each for each in question.named if each.kind == "person")
        return next((each for each in named if question.focus in stems(" ".join(each.words), t.lang)), None)
    if not (question.focus or question.says("of_them")):
        return None
    return foes or next((each for each in question.named if each.kind == "person" and each.plural), None)


def _sources(t: StoryTurn, question: Question, group: Entity | None) -> list[str]:
    """A band is counted where it stands. Other things may have been counted anywhere in the story."""
    if group:
        return [*consulting.facts_of_this_scene(t), *recollection.told_here(t)]
    written = [each for _, entry in learning.known_to(t, None) for each in recollection.sentences(entry.fact)]
    described = [each for entry in briefed.entries(t) for each in recollection.sentences(entry.text)]
    others = question.stems - {question.focus}
    found = [*recollection.told(t), *written, *described]
    found.sort(key=lambda each: -len(others & stems(each, t.lang)))
    others -= stems(vocabulary(t.lang)["counting_words"], t.lang)
    hook = recollection.premises(t)
    return [each for each in found if not others or others & stems(each, t.lang) or each in hook]


def _numbers(t: StoryTurn, sentence: str) -> tuple[list[str], list[int]]:
    words = re.findall(r"[^\W_]+", fold(sentence))
    return words, [at for at, each in enumerate(words) if re.search(vocabulary(t.lang)["evidence"]["counting"], each)]


def _opens_with_a_number(t: StoryTurn, sentence: str) -> bool:
    return any(at <= _REACH for at in _numbers(t, sentence)[1])


def _counts(t: StoryTurn, sentence: str, counted: set[str]) -> bool:
    words, numbers = _numbers(t, sentence)
    return any(stem(each, t.lang) in counted for at in numbers for each in words[at + 1 : at + 1 + _REACH])
