"""Finding the people, places and things of a sentence. Where a phrase's end is in doubt, it is cut short."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from oracle.content import motifs
from oracle.core.grammar import capitalised
from oracle.core.text import Lang
from oracle.story.premise.words import DETERMINERS, Word, joined, listed, vocabulary, word

_MOST_WORDS = 5  # before any complement
_CONTRACTED = {"du": "de", "des": "de", "au": "à", "aux": "à"}
_LISTS = {"groups": "group", "people": "person", "places": "place", "things": "thing", "events": "event"}
_MOTIF_KINDS = {"person": "person", "setting": "place", "thing": "thing"}

Words = Sequence[Word]


@dataclass(eq=False)
class Phrase:
    article: Word | None
    core: list[Word]
    head: Word
    owner: "Phrase | None" = None  # "the king's daughter", « la fille du roi »
    owner_first: bool = False
    called: str = ""  # the proper name that goes with it
    proper: bool = False
    before: list[Word] = field(default_factory=list)  # the words since the last phrase
    after: list[Word] = field(default_factory=list)  # and those up to the next

    @property
    def lang(self) -> Lang:
        return self.head.lang

    @property
    def is_the_heros(self) -> bool:
        return bool(self.article and self.article.among("mine", "theirs"))

    @property
    def is_a_name(self) -> bool:
        return self.proper and not self.article

    @property
    def is_located(self) -> bool:
        """Whether it follows "in" or the like. Before an article, an unaccented « a » is the verb."""
        last = self.before[-1] if self.before else None
        return bool(last and last.among("locatives") and not (last.typed == "a" and self.article))


def find(words: Words) -> tuple[list[Phrase], list[Word]]:
    """The phrases, and the words that come after the last."""
    found: list[Phrase] = []
    gap: list[Word] = []
    at = 0
    while at < len(words):
        if not (read := _phrase(words, at, gap, first=not found)):
            gap.append(words[at])
            at += 1
            continue
        phrase, at = read
        if phrase.article and phrase.lang == "fr" and phrase.article.text in _CONTRACTED:
            gap.append(word(_CONTRACTED[phrase.article.text], "fr"))
        phrase.before, gap = gap, phrase.after
        found.append(phrase)
    return found, gap


def says_i_am(gap: Words) -> bool:
    return [each.text for each in gap[-2:]] in (["i", "am"], ["je", "suis"])


def noun_kind(one: Word) -> str:
    """What a single word names, if any list has it: `person`, `group`, `place`, `thing` or `event`."""
    if kind := next((kind for name, kind in _LISTS.items() if one.in_either_number(name)), ""):
        return kind
    parts = motifs.words_of(one.text.removeprefix("ex-"))
    whole = (each.motif for each in motifs.called_for(parts, one.lang) if each.end - each.start == len(parts))
    return next((_MOTIF_KINDS[each.kind] for each in whole if each.kind in _MOTIF_KINDS), "")


def state_of(one: Word) -> str:
    """What befell someone who is "missing" or « enlevée »."""
    states: dict[str, str] = vocabulary(one.lang)["states"]
    stems = [one.singular, one.singular.removesuffix("e")] if one.lang == "fr" else [one.text]
    return next((states[each] for each in stems if each in states), "")


def _phrase(words: Words, at: int, gap: list[Word], *, first: bool = False) -> tuple[Phrase, int] | None:
    article = words[at] if words[at].among(*DETERMINERS) else None
    start = at + bool(article)
    if article and words[start:] and words[start].among("numbers"):  # "her two brothers" are her brothers
        start += 1
    if _ends_at(words, start) or words[start].text.isdigit():
        return None
    if not (_follows_an_article(words, start, gap) if article else _stands_bare(words, start, gap, first=first)):
        return None
    phrase, end = _english(words, start, article) if words[at].lang == "en" else _french(words, start, article, gap)
    return phrase, end if phrase.proper or phrase.called else _take_the_name(phrase, words, end)


def _follows_an_article(words: Words, at: int, gap: list[Word]) -> bool:
    """« L'ont piégée » and "the ship that sank" have a pronoun, and no article."""
    article, one = words[at - 1].text, words[at]
    if one.lang == "en":
        if article == "that" and not gap:
            return at == 1
        return not (article in ("her", "that") and one.is_past and _ends_at(words, at + 1))
    if article not in ("le", "la", "les", "l") or not one.is_verb:
        return True
    after_a_subject = gap and (gap[-1].among("pronouns") or gap[-1].text in ("qui", "ne"))
    return not (after_a_subject or (one.is_cue and not noun_kind(one)))


def _stands_bare(words: Words, at: int, gap: list[Word], *, first: bool) -> bool:
    """Whether a word with no article starts a phrase."""
    one, last, noun = words[at], gap[-1] if gap else None, noun_kind(words[at])
    if one.capital and not one.opens:
        return True
    if says_i_am(gap) or (first and (last is None or not last.text.isalnum())):
        describes = one.lang == "en" and one.is_past and not _ends_at(words, at + 1)
        noun = "" if one.is_past and one.is_cue and not says_i_am(gap) else noun  # « Condamné, un banquier… »
        return bool(noun or describes or one.among("adjectives") or not (one.is_verb or one.is_past))
    if last is None:
        return False
    if one.lang == "fr":
        noun = "" if one.typed.endswith("é") else noun  # « tombé » is no « tombe »
        return bool(noun and not one.is_cue and (last.opens or last.text in (",", "de", "d", "en", "et")))
    if one.is_cue and not (noun and last.among("prepositions") and last.text != "to"):
        return False
    if last.among("relatives", "pronouns", "helpers") or (last.text == "to" and one.is_verb):
        return False
    describes = _is_adjective(one) and not _ends_at(words, at + 1) and bool(noun_kind(words[at + 1]))
    return bool(noun) or (not one.is_verb and (one.ends_in_s or describes))


def _ends_at(words: Words, at: int) -> bool:
    return at >= len(words) or not words[at].is_content


def _is_adjective(one: Word) -> bool:
    by_ending = re.search(vocabulary(one.lang)["adjective_endings"], one.text) and not noun_kind(one)
    return one.among("adjectives", "after_the_noun") or bool(by_ending)


def _run_of_capitals(words: Words, at: int) -> int:
    end = at
    while end < len(words) and end - at < _MOST_WORDS and words[end].capital and (end == at or not words[end].opens):
        end += 1
        if words[end + 1 :] and words[end].typed in ("de", "d'", "van", "von") and words[end + 1].capital:
            end += 1
    return end


def _is_a_name(words: Words, at: int) -> bool:
    """The capital of a sentence's first word shows a name only if that word can be nothing else."""
    one, following = words[at], None if _ends_at(words, at + 1) else words[at + 1]
    if not (one.capital and one.opens) or (following and following.capital):
        return one.capital
    describes = following and noun_kind(following) and not following.is_cue
    return not (noun_kind(one) or describes or one.among("adjectives"))


def _english(words: Words, start: int, article: Word | None) -> tuple[Phrase, int]:
    end = _run_of_capitals(words, start) if _is_a_name(words, start) else start
    qualifies = not (_ends_at(words, end) or _is_english_verb(words, end)) and bool(article or noun_kind(words[end]))
    proper = end > start and not qualifies  # "a Saxon farmer" is no name
    end = max(end, start + 1)
    while not (proper or _ends_at(words, end) or end - start >= _MOST_WORDS or _is_english_verb(words, end)):
        if words[end].capital and not _is_adjective(words[end - 1]):
            break
        end += 1
    phrase = Phrase(article, list(words[start:end]), words[end - 1], proper=proper)
    if not _ends_at(words, end + 1) and words[end].text == "'s":
        owned, end = _english(words, end + 1, None)
        innermost = owned
        while innermost.owner and innermost.owner_first:
            innermost = innermost.owner
        innermost.owner, innermost.owner_first, innermost.proper = phrase, True, False
        return owned, end
    if words[end + 1 :] and words[end].text == "of":
        if read := _phrase(words, end + 1, [words[end]]):
            phrase.owner, end = read
        elif words[end + 1].is_content and _ends_at(words, end + 2):
            phrase.core, end = list(words[start : end + 2]), end + 2
    return phrase, end


def _is_english_verb(words: Words, at: int) -> bool:
    """Whether this word ends the phrase before it, as "hunts" does in "a keeper hunts wreckers"."""
    one, last, following = words[at], words[at - 1], words[at + 1] if words[at + 1 :] else None
    noun, last_kind = noun_kind(one), noun_kind(last)
    if not last_kind and (last.among("adjectives") or (last.is_past and not last.capital)):
        return False
    if not noun and (one.is_past or (one.text.endswith("ing") and not one.among("nouns_in_ing"))):
        return True
    opens_a_phrase = following and (following.among(*DETERMINERS, "pronouns") or following.capital)
    takes_an_object = bool(following and opens_a_phrase and not following.among("speaker", "subjects"))
    takes_an_object = takes_an_object and not (following and following.text == "that")
    if one.is_verb and last.ends_in_s:
        return True
    if noun:
        intends = bool(following and following.text == "to" and one.forms & listed("en", "wanting"))
        return intends or (takes_an_object and (one.ends_in_s or one.is_cue))
    after_someone = last_kind in ("person", "group") or last.capital
    conjugated = one.ends_in_s and (one.is_verb or after_someone)
    return takes_an_object or conjugated or bool(last_kind and _is_adjective(one))


def _french(words: Words, start: int, article: Word | None, gap: list[Word]) -> tuple[Phrase, int]:
    titled = not article and words[start].among("titles") and bool(words[start + 1 :]) and words[start + 1].capital
    if titled or _is_a_name(words, start):
        end = _run_of_capitals(words, start + titled)
        return Phrase(article, list(words[start:end]), words[start], proper=True), end
    at = start
    while words[at].in_either_number("adjectives") and not (_ends_at(words, at + 1) or _is_french_verb(words, at + 1)):
        at += 1
    end = at + 1
    linked = not _ends_at(words, end + 1) and words[end].typed in ("de", "d'", "à", "en")
    linked = linked and not (words[end].typed == "en" and noun_kind(words[end + 1]) == "person")  # changé en loup
    if linked and words[end + 1].typed.islower() and not _is_infinitive(words[end + 1]):
        end += 2
    for _ in range(2):
        end += not _ends_at(words, end) and not words[end].capital and _describes(words, end)
    phrase = Phrase(article, list(words[start:end]), words[at])
    if words[end + 1 :] and words[end].text in ("de", "d", "du", "des"):
        read = _phrase(words, end + (words[end].text in ("de", "d")), [word("de", "fr")])
        if read and not _is_parted_from(phrase, read[0], gap):
            phrase.owner, end = read
    return phrase, end


def _is_infinitive(one: Word) -> bool:
    return one.is_verb and one.text.endswith(("er", "ir", "re")) and not noun_kind(one)


def _is_french_verb(words: Words, at: int) -> bool:
    one, following = words[at], words[at + 1 :][:1]
    if following and following[0].among(*DETERMINERS) and following[0].text not in _CONTRACTED:
        return True
    return one.is_cue and not one.is_past and not noun_kind(one)


def _describes(words: Words, at: int) -> bool:
    """Whether a word after a French noun is part of its name. In « trahi par son roi » it starts a clause."""
    one, following = words[at], words[at + 1 :][:1]
    if _is_french_verb(words, at) or _is_infinitive(one) or (one.is_verb and one.text.endswith("ant")):
        return False
    if one.in_either_number("after_the_noun"):
        return True
    completed = following and (following[0].among("prepositions") or following[0].text in _CONTRACTED)
    if completed and one.is_past:
        return False
    return one.is_past or noun_kind(one) == "person" or (_is_adjective(one) and not one.is_verb)


def _is_parted_from(phrase: Phrase, owner: Phrase, gap: list[Word]) -> bool:
    """In « protéger le village des bandits », the village is not the bandits'."""
    if not any(each.forms & listed("fr", "saving") for each in gap[-2:]):
        return False
    found = motifs.called_for([owner.head.text], "fr")
    monster = any(each.id in ("monster", "bandit") for match in found for each in motifs.lineage(match.motif.id))
    several = owner.head.ends_in_s and noun_kind(owner.head) == "person"
    return phrase.is_the_heros or monster or several or bool(owner.article and owner.article.among("indefinite"))


def _take_the_name(phrase: Phrase, words: Words, end: int) -> int:
    """As in "my brother Tom" and « un marin nommé Yann »."""
    at = end + (bool(words[end:]) and words[end].among("naming"))
    if _ends_at(words, at) or not (at > end or (words[at].capital and not words[at].opens)):
        return end
    last = max(at + 1, _run_of_capitals(words, at))
    phrase.called = capitalised(joined([each.typed for each in words[at:last]]))
    return last
