"""Finding the piece of lore that answers what a person is asked, and judging how well it does."""

import math
import re
from collections.abc import Iterable
from enum import IntEnum
from functools import cache
from itertools import pairwise
from typing import Literal, NamedTuple

from oracle import bundled
from oracle.content.briefings import Lore
from oracle.core.names import fold
from oracle.core.text import Lang
from oracle.games.contract import StoryTurn
from oracle.intent.asking.question import Question, stem, stems
from oracle.intent.sentence.tokens import determiners, tokens
from oracle.story.living import briefed

# What a word of the question is worth to an entry that lists and uses it, lists it, lists one akin, or only uses it.
_CENTRAL, _LISTED, _AKIN, _USED = 1.1, 1.0, 0.8, 0.6
_COMMON = 3  # entries: a word that so many of them have says little about which is meant
_CONTEXT = ("theme", "light")
_ROOT = 5  # letters

# A `shape` such as "since when" and a `light` word count only if they are listed.
# A `theme`, such as the stolen egg, goes without saying in any entry.
Part = Literal["word", "shape", "theme", "light"]


class Fit(IntEnum):
    NONE = 0
    RELATED = 1  # it is on the same subject
    LIKELY = 2  # it may well be the answer
    SURE = 3


class Found(NamedTuple):
    fit: Fit
    score: float
    relation: str
    entry: Lore


class _Wanted(NamedTuple):
    """One thing that a question speaks of."""

    own: set[str]
    akin: set[str]
    part: Part


class _Weighed(NamedTuple):
    part: Part
    worth: float
    is_common: bool


def ranked(t: StoryTurn, question: Question, known: list[tuple[str, Lore]], *, about: bool = False) -> list[Found]:
    """Best first. With `about`, the player only named a subject, so any kind of question fits."""
    wanted = _wanted(t, question)
    typed = {stem(each.text, t.lang) for each in question.words}
    worths = [[_worth(each, entry, typed, t.lang) for each in wanted] for _, entry in known]
    spread = [sum(row[at] >= _USED for row in worths) for at in range(len(wanted))]
    found = []
    for (relation, entry), row in zip(known, worths, strict=True):
        right_kind = about or question.asks in entry.asks
        weighed = [
            _Weighed(one.part, worth, count >= _COMMON) for one, worth, count in zip(wanted, row, spread, strict=True)
        ]
        fit = _judged(weighed, right_kind=right_kind, is_personal=question.says("of_you"))
        # "Who" is not answered by a place, however well the words agree.
        if fit := fit if right_kind or question.asks in ("whether", "what") else min(fit, Fit.RELATED):
            score = _telling(weighed) + right_kind + (question.asks == entry.asks[0]) / 4 - _point(weighed).count(0) / 2
            found.append(Found(fit, score, relation, entry))
    return sorted(found, key=lambda each: (-each.fit, -each.score))


def _telling(words: list[_Weighed]) -> float:
    return sum(each.worth / (2 if each.is_common or each.part in _CONTEXT else 1) for each in words)


def _point(words: list[_Weighed]) -> list[float]:
    """The worth of the words that carry the question. With no others, the adventure's own nouns do."""
    point = [each.worth for each in words if each.part not in _CONTEXT]
    themes = [each.worth for each in words if each.part == "theme"]
    return point or themes or [max((each.worth for each in words), default=0)]


def _judged(words: list[_Weighed], *, right_kind: bool, is_personal: bool) -> Fit:
    hits, unmet = [each.worth for each in words if each.worth], {each.part for each in words if not each.worth}
    if not hits:
        return Fit.NONE
    fit = _fit(_point(words), max(hits), _telling(words), right_kind=right_kind)
    if not hits[1:] and hits[0] < (_LISTED if "theme" in unmet else _AKIN):
        return Fit.NONE  # one loose word is too little to go on
    if "light" in unmet and all(each.part == "light" for each in words):
        return Fit.NONE
    if not hits[1:] and is_personal and "word" in unmet and hits[0] < _CENTRAL:
        return Fit.NONE
    if not hits[1:] and hits[0] < _LISTED and not right_kind:
        fit = min(fit, Fit.RELATED)
    if not hits[1:] and "theme" in unmet:
        fit = min(fit, Fit.LIKELY)
    # That they know of a subject says nothing of their own life, nor of when or how it came about.
    is_beside_the_point = "shape" in unmet or (is_personal and "word" in unmet)
    return Fit.NONE if fit == Fit.RELATED and is_beside_the_point else fit


def _fit(point: list[float], best_of_all: float, telling: float, *, right_kind: bool) -> Fit:
    """The more words an entry leaves unexplained, the more of the others it must have."""
    left, best = point.count(0), max(point)
    explained = len(point) - left
    is_borne_out = explained > left and telling >= 1.3
    if right_kind and ((best >= _LISTED and not left) or (best >= _AKIN and is_borne_out)):
        return Fit.SURE
    if (best >= _AKIN and not left) or is_borne_out or (right_kind and best >= _LISTED and left == 1):
        return Fit.LIKELY
    is_related = right_kind and (explained > left or (best >= _LISTED and left == 2))
    return Fit.RELATED if is_related or (best_of_all == _CENTRAL and left < 2) else Fit.NONE


def _wanted(t: StoryTurn, question: Question) -> list[_Wanted]:
    lang, quest = t.lang, t.state.story.adventure
    found, plain = [], question.plain
    for pattern, implied in bundled.load(f"speech/thesaurus/{lang}")["implied"]:
        if re.search(pattern, plain):
            plain = re.sub(pattern, " ", plain)
            found.append(_Wanted(stems(implied, lang), set(), "shape"))
    said = stems(plain, lang) & question.stems
    found += [_Wanted({each}, set(), "light") for each in sorted(said & _light(lang))]
    said -= _light(lang)
    themes = _nouns_of(f"{quest.plot.goal}. {quest.plot.hook}", lang) if quest else set()
    for one in question.called:
        own = {stem(question.words[at].text, lang) for at, each in question.mentions.items() if each is one and at >= 0}
        entry = briefed.entry_of(t, one)
        names = {stem(word, lang) for word in (briefed.words(entry, t) if entry else one.words)}
        if own & said:
            akin = names.union(*(_akin(lang).get(each, set()) for each in own))
            found.append(_Wanted(own, akin, "theme" if names & themes or one.kind == "place" else "word"))
            said -= own
    kinds: dict[bool, Part] = {True: "theme", False: "word"}
    return found + [_Wanted({each}, _akin(lang).get(each, set()), kinds[each in themes]) for each in sorted(said)]


@cache
def _nouns_of(text: str, lang: Lang) -> set[str]:
    words = tokens(text, lang)
    return {stem(word.text, lang) for before, word in pairwise(words) if before.text in determiners(lang)}


def _worth(wanted: _Wanted, entry: Lore, typed: set[str], lang: Lang) -> float:
    # A phrase such as "lock up" is listed only for a question that has all of it.
    cues = [
        each for each in entry.words if " " not in each or {stem(fold(word), lang) for word in each.split()} <= typed
    ]
    listed, used = _words_of(", ".join(cues), " ".join([*entry.about, entry.said, entry.fact]), lang)
    is_used = wanted.part in ("word", "theme") and _shares(wanted.own, used)
    if wanted.own & listed:
        return _CENTRAL if is_used else _LISTED
    if wanted.akin & listed or _shares(wanted.own, listed):
        return _AKIN
    return _USED if is_used or wanted.akin & used else 0


def _shares(some: Iterable[str], others: frozenset[str]) -> bool:
    """« Disparu » and « disparition » have enough of a root in common."""

    def agree(one: str, other: str) -> bool:
        root = max(_ROOT, math.ceil(0.75 * min(len(one), len(other))))
        return one[:root] == other[:root]

    return any(agree(one, other) for one in some for other in others)


@cache
def _words_of(listed: str, used: str, lang: Lang) -> tuple[frozenset[str], frozenset[str]]:
    return frozenset(stems(listed, lang)), frozenset(stems(used, lang))


@cache
def _light(lang: Lang) -> set[str]:
    return stems(bundled.load(f"speech/thesaurus/{lang}")["light"], lang)


@cache
def _akin(lang: Lang) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for group in bundled.load(f"speech/thesaurus/{lang}")["akin"]:
        words = {stem(each.text, lang) for each in tokens(group, lang)}
        for word in words:
            found[word] = found.get(word, set()) | words
    return found
