"""Finding the piece of an adventure's lore that answers a question."""

from functools import cache

from oracle import bundled
from oracle.content.briefings import Lore
from oracle.core.text import Lang
from oracle.games.contract import StoryTurn
from oracle.intent.asking.question import Question, stem, stems
from oracle.story.generators.draws import allowed
from oracle.story.living import briefed, learning
from oracle.world.entities import Entity

ENOUGH = 4  # one of its words, in the right kind of question


def best(t: StoryTurn, question: Question, knower: Entity | None, *, about: bool = False) -> tuple[str, Lore] | None:
    """With `about`, the player only named a subject, so any kind of question fits."""
    return _best_of(t, question, learning.known_to(t, knower), knower, about=about)


def heard_of(t: StoryTurn, question: Question, *, about: bool) -> tuple[str, Lore] | None:
    """Among what the patron and the suspects know, which gets around."""
    found, adventure = briefed.briefing(t), t.state.story.adventure
    numbered = enumerate(found.lore if found else [])
    known = [
        (f"lore {adventure.plot.mystery} {each.key or at}", each)
        for at, each in numbered
        if adventure and each.by in ("patron", "suspects") and allowed(t, [each])
    ]
    written = _best_of(t, question, known, None, about=about)
    # A fact has fewer words than a speech, and must still be seen to answer.
    return written if written and question.stems & stems(written[1].fact, t.lang) else None


def covers(t: StoryTurn, question: Question, entry: Lore) -> bool:
    """The entry has something for every word of the question."""
    written = stems(" ".join([*entry.words, *entry.about, entry.said, entry.fact]), t.lang)
    return question.rest <= written | _idle(t.lang) and (question.asks == entry.asks[0] or len(question.stems) < 2)


def _best_of(
    t: StoryTurn, question: Question, known: list[tuple[str, Lore]], knower: Entity | None, *, about: bool
) -> tuple[str, Lore] | None:
    asked = question.stems | {stem(each.text, t.lang) for each in question.words if len(each.text) < 5}
    named = {
        word
        for each in (question.named if knower else question.called)
        if each is not knower
        for word in _words_for(t, each)
    }
    scored = [(_score(t, question, asked, named, entry, about=about), relation, entry) for relation, entry in known]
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
    written = stems(" ".join([*entry.words, *entry.about, entry.said, entry.fact]), t.lang)
    # The words of the question that the entry says nothing of. Any name for a thing that it mentions will do.
    left = question.stems - written - (named if named & written else set()) - _idle(t.lang)
    beyond_names = [each for each in hits if not each <= named]
    right_kind = about or question.asks in entry.asks
    if not right_kind and (len(beyond_names) < 2 or left):
        return 0
    if len(left) > len(beyond_names) + (question.asks == entry.asks[0] and question.asks != "whether"):
        return 0
    if left and len(left) >= len(question.stems - left - _idle(t.lang)):
        return 0
    if not about and question.asks == "whether" and not (beyond_names or entry.answer):
        return 0
    subject = stems(" ".join(entry.about), t.lang)
    # A small word such as "say" counts for less than one that carries meaning.
    weight = sum(2 if each & question.stems else 0.5 for each in hits)
    score = max(2.0, weight) + 2 * right_kind + 0.3 * len(question.stems & stems(entry.fact, t.lang))
    of_their_own_life = question.asks == "whether" != entry.asks[0] and question.says("of_you")
    if subject:
        score += min(1.0, weight / 4) if subject & (asked | named) else -1 if left or of_their_own_life else 0
    return score - 2 * bool(named and not named & written)


@cache
def _idle(lang: Lang) -> set[str]:
    return stems(bundled.load(f"speech/voice/{lang}")["idle"], lang)
