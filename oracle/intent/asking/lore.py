"""Finding the piece of an adventure's lore that answers a question."""

from oracle.content.briefings import Lore
from oracle.games.contract import StoryTurn
from oracle.intent.asking.question import Question, stem, stems
from oracle.story.living import briefed, learning
from oracle.world.entities import Entity

ENOUGH = 4  # one of its words, in the right kind of question


def best(t: StoryTurn, question: Question, knower: Entity | None, *, about: bool = False) -> tuple[str, Lore] | None:
    """With `about`, the player only named a subject, so any kind of question fits."""
    asked = question.stems | {stem(each.text, t.lang) for each in question.words if len(each.text) < 5}
    named = {word for each in question.named if each is not knower for word in _words_for(t, each)}
    scored = [
        (_score(t, question, asked, named, entry, about=about), relation, entry)
        for relation, entry in learning.known_to(t, knower)
    ]
    fitting = [each for each in scored if each[0] >= ENOUGH]
    found = max(fitting, key=lambda each: (each[0], not (knower and knower.fact(each[1]))), default=None)
    return (found[1], found[2]) if found else None


def _words_for(t: StoryTurn, one: Entity) -> set[str]:
    entry = briefed.entry_of(t, one)
    return {stem(word, t.lang) for word in (briefed.words(entry, t) if entry else one.words)}


def _score(t: StoryTurn, question: Question, asked: set[str], named: set[str], entry: Lore, *, about: bool) -> float:
    cues = [stems(each, t.lang) or {stem(each.lower(), t.lang)} for each in entry.words]
    hits = {frozenset(each) for each in cues if each <= asked}
    if not hits and not any(each <= named for each in cues):
        return 0
    subject = stems(" ".join(entry.about), t.lang)
    score = 2.0 * max(1, len(hits)) + 2 * (about or question.asks in entry.asks)
    score += 0.3 * len(question.stems & stems(entry.fact, t.lang))
    if subject:
        score += 1 if subject & (asked | named) else -1 if question.stems - set().union(*hits) else 0
    elsewhere = named and not named & stems(" ".join([*entry.words, *entry.about, entry.said, entry.fact]), t.lang)
    return score - 2 * bool(elsewhere)
