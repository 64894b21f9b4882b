"""What a sentence means, whatever the game: its cues, weighed by their place in it."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from oracle.core.names import fold
from oracle.core.text import LANGS, Lang
from oracle.core.tracks import Approach
from oracle.intent import cues
from oracle.intent.cues import Cue, Sense
from oracle.intent.words import Word, listed, split

ENOUGH = 1.0  # one telling noun
_MARGIN = 0.25  # under it, two approaches are level
_FIRM = 3.0  # the weight of a verb that leaves no doubt
_LATER_VERB = 0.5
_STRAY_VERB = 0.2  # probably a noun or an adjective
_MOST_FROM_NOUNS = 2.0
_INVERTED = re.compile(r"^(?:est[- ]ce qu|y[- ]a[- ]t[- ']il|qu'est[- ]ce)|\w-(?:t-)?(?:ils?|elles?|on|je)\b")


@dataclass
class Reading:
    words: list[Word]
    lang: Lang
    scores: dict[Sense, float] = field(default_factory=dict)
    denied: set[str] = field(default_factory=set)  # the senses of what the player says they do not do
    verb_at: int | None = None

    @property
    def ranking(self) -> list[tuple[Approach | None, float]]:
        totals: dict[Approach | None, float] = {}
        for sense, score in self.scores.items():
            totals[sense.approach] = totals.get(sense.approach, 0) + score
        if len(totals) > 1 and totals.get(None, _FIRM) < 2:
            del totals[None]  # "I wait in the icy water" is no mere waiting
        return sorted(totals.items(), key=lambda pair: -pair[1])

    @property
    def sense(self) -> Sense | None:
        """None when nothing, or more than one thing, is meant."""
        (approach, best), (_, second), *_ = [*self.ranking, (None, 0.0), (None, 0.0)]
        if best < ENOUGH or best - second < _MARGIN:
            return None
        return max((each for each in self.scores if each.approach == approach), key=self.scores.__getitem__)

    def has(self, *names: str) -> bool:
        return any(sense.name in names for sense in self.scores)

    def holds(self, name: str) -> bool:
        return any(word.text in listed(self.lang, name) for word in self.words)


def read(words: list[Word], lang: Lang, names: Collection[int] = ()) -> Reading:
    """`names` are the places of words that name someone, and so are no verbs."""
    reading, from_nouns, led = Reading(words, lang), Counter[Approach | None](), False
    for cue in _cues(words, lang, names):
        entry, weight = cue.entry, cue.entry.weight
        if _is_denied(words, cue.start, lang):
            reading.denied.add(entry.sense.name)
            continue
        if entry.kind == "verbs":
            if led or reading.verb_at is not None:
                share = _LATER_VERB if led or weight < _FIRM else 1
                weight *= share if words[cue.start - 1].text in listed(lang, "leads") else _STRAY_VERB
            led |= weight >= _FIRM
            reading.verb_at = cue.start if reading.verb_at is None else reading.verb_at
        elif entry.kind == "nouns":
            from_nouns[entry.sense.approach] += 1
            weight *= from_nouns[entry.sense.approach] <= _MOST_FROM_NOUNS
        reading.scores[entry.sense] = reading.scores.get(entry.sense, 0) + weight
    if reading.verb_at is None and _is_idle(reading):
        reading.scores = {sense: score for sense, score in reading.scores.items() if sense.approach is None}
    return reading


def is_question(text: str, words: list[Word], lang: Lang) -> bool:
    first, second = ([word.text for word in words] + ["", ""])[:2]
    if text.rstrip(' !"»”\u00a0\u202f').endswith("?"):
        # "I ask the porter: where were you?" is put to the porter, not to the oracle.
        asks = first in listed(lang, "subjects") and len(words) > 1 and cues.at(words, 1, lang)
        return not (asks and any(cue.entry.sense.name == "question" for cue in asks))
    if lang == "fr" and _INVERTED.search(fold(text)):
        return True
    if first in listed(lang, "asking_if_subject"):
        return second in listed(lang, "asked_of")
    return first in listed(lang, "asking") and len(words) > 2 and not any(word.text == "," for word in words[:-1])


@lru_cache(maxsize=512)
def uses(name: str) -> frozenset[str]:
    """The senses that a speciality, a trait or an item serves, going by its name in either language."""
    parts = re.findall(r"\w+", fold(name))
    return frozenset(
        sense.name
        for lang in LANGS
        for sense, lists in cues.senses(lang)
        if any(_starts(part, stem) for stem in lists.get("skills", "").split() for part in parts)
    )


def of(text: str, lang: Lang) -> Reading:
    return read(split(text, lang), lang)


def _starts(word: str, stem: str) -> bool:
    """A short stem starts too many words: `con` is not « conduite »."""
    return word.startswith(stem) and (len(stem) > 3 or len(word) <= len(stem) + 3)


def _cues(words: list[Word], lang: Lang, names: Collection[int]) -> Iterator[Cue]:
    taken = set(names)
    for start in range(len(words)):
        if start in taken:
            continue
        as_noun = words[start].noun and not _after_light_verb(words, start, lang)
        found = [cue for cue in cues.at(words, start, lang) if not (as_noun and cue.entry.kind == "verbs")]
        if found:
            best = max(found, key=lambda cue: cue.fit)
            taken.update(best.places)
            yield best


def _after_light_verb(words: list[Word], place: int, lang: Lang) -> bool:
    """A verb may follow an article: "I take a look" is looking, and so is « je vais le regarder »."""
    if lang == "fr" and words[place - 1].text in listed(lang, "clitics"):
        return words[place].text.endswith(("er", "ir", "re")) and words[place - 2].text in _BEFORE_INFINITIVE
    indefinite = words[place - 1].text in ("a", "an", "un", "une", "des")
    return indefinite and any(word.forms & listed(lang, "light") for word in words[max(0, place - 4) : place])


_BEFORE_INFINITIVE = ("de", "pour", "a", "vais", "va", "veux", "veut", "allons", "dois", "et", "sans", "compte")


def _is_denied(words: list[Word], place: int, lang: Lang) -> bool:
    if place + 1 < len(words) and words[place + 1].text == "pas" and words[place].text != "ne":
        return not (place + 2 < len(words) and words[place + 2].text in ("a", "de"))  # « pas à pas »
    for before in reversed(range(place)):
        word = words[before]
        if word.text in listed(lang, "joints") or (word.text in ("i", "je", "j") and before):
            return False
        if word.forms & listed(lang, "negations") and not (word.noun and words[before - 1].text != "au"):
            return not any(each.text.startswith("hesit") for each in words[before:place])
    return False


def _is_idle(reading: Reading) -> bool:
    """With no verb known, nouns speak only for a sentence in which someone does something."""
    words, lang = reading.words, reading.lang
    described = len(words) > 3 and words[0].text in listed(lang, "determiners")
    return described or bool(reading.denied) or any(word.forms & listed(lang, "idle") for word in words[:3])
