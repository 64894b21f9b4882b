"""Finding the people, places and things of a sentence. Where a phrase's end is in doubt, it is cut short."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from oracle.content import motifs
from oracle.core.text import Lang
from oracle.story.premise.words import DETERMINERS, Word, vocabulary, word

_MOST_WORDS = 5  # before any complement
_CONTRACTED = {"du": "de", "des": "de", "au": "à", "aux": "à"}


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


def find(words: Sequence[Word]) -> tuple[list[Phrase], list[Word]]:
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


def noun_kind(one: Word) -> str:
    """What a single word names, if any list has it: `person`, `group`, `place`, `thing` or `event`."""
    lists = {"groups": "group", "people": "person", "places": "place", "things": "thing", "events": "event"}
    for name, kind in lists.items():
        if one.among(name) or one._replace(text=one.singular).among(name):
            return kind
    parts = motifs.words_of(one.text)
    kinds = {"person": "person", "setting": "place", "thing": "thing"}
    whole = (each for each in motifs.called_for(parts, one.lang) if each.end - each.start == len(parts))
    found = next((kinds[each.motif.kind] for each in whole if each.motif.kind in kinds), "")
    return found or (noun_kind(word(one.text[3:], one.lang)) if one.text.startswith("ex-") else "")


def state_of(one: Word) -> str:
    """What befell someone who is "missing" or « enlevée »."""
    states: dict[str, str] = vocabulary(one.lang)["states"]
    return states.get(one.text) or (states.get(re.sub(r"e?s?$", "", one.text, count=1)) or states.get(re.sub(r"(?<=e)e?s?$", "", one.text), "") if one.lang == "fr" and (one.is_past or one.among("adjectives", "after_the_noun")) else "")


def _phrase(words: Sequence[Word], at: int, gap: list[Word], *, first: bool = False) -> tuple[Phrase, int] | None:
    article = words[at] if words[at].among(*DETERMINERS) else None
    start = at + bool(article)
    while article and words[start:] and words[start].among("indefinite") and words[start].text not in ("a", "des"):
        start += 1  # "her two brothers" are her brothers
    if start >= len(words) or not words[start].is_content or words[start].text.isdigit():
        return None
    if not (_follows_an_article(words, start, gap) if article else _stands_bare(words, start, gap, first=first)):
        return None
    read = _english if words[at].lang == "en" else _french
    phrase, end = read(words, start, article, gap)
    if not phrase.proper and not phrase.called:
        end = _take_the_name(phrase, words, end)
    return phrase, end


def _follows_an_article(words: Sequence[Word], at: int, gap: list[Word]) -> bool:
    """« L'ont piégée » and "framed her years ago" have a pronoun, and no article."""
    article, one = words[at - 1], words[at]
    if one.lang == "en":
        if article.text == "that" and not gap:
            return at == 1
        return article.text not in ("her", "that") or not (one.is_past and _ends_at(words, at + 1))
    after_a_subject = gap and (gap[-1].among("relatives", "pronouns") or gap[-1].text == "ne") and gap[-1].text != "que"
    return not (article.text in ("le", "la", "les", "l") and one.is_verb and (after_a_subject or not noun_kind(one) and one.is_cue))


def _stands_bare(words: Sequence[Word], at: int, gap: list[Word], *, first: bool) -> bool:
    one, last = words[at], gap[-1] if gap else None
    if one.capital and not one.opens:
        return True
    after_i_am = [each.text for each in gap[-2:]] in (["i", "am"], ["je", "suis"])
    opening = last is None or last.text in ".,:;!?"
    if after_i_am or (first and opening):
        describes = one.is_past and words[at + 1 :] and not _ends_at(words, at + 1) and one.lang == "en"
        return bool(noun_kind(one) or describes or one.among("adjectives") or not (one.is_verb or one.is_past))
    if last is None and not first:
        return False
    if one.lang == "fr":
        return bool(last and (last.text in (",", "de", "d", "en", "et") or last.opens) and noun_kind(one) and not one.is_cue)
    if one.is_cue and not (noun_kind(one) and last and (last.among("prepositions") and last.text != "to")):
        return False
    verb_next = last and (last.among("relatives", "pronouns", "helpers") or last.text == "to" and one.is_verb)
    plural = one.singular != one.text and not one.is_verb
    described = words[at + 1 :] and _is_adjective(one) and not one.is_verb and noun_kind(words[at + 1])
    return not verb_next and bool(noun_kind(one) or plural or described)


def _ends_at(words: Sequence[Word], at: int) -> bool:
    return at >= len(words) or not words[at].is_content


def _is_adjective(one: Word) -> bool:
    by_ending = re.search(vocabulary(one.lang)["adjective_endings"], one.text) and not noun_kind(one)
    return one.among("adjectives", "after_the_noun") or bool(by_ending)


def _run_of_capitals(words: Sequence[Word], at: int) -> int:
    end = at
    while end < len(words) and end - at < 4 and words[end].capital and (end == at or not words[end].opens):
        end += 1
        if words[end + 1 :] and words[end].typed in ("de", "d'", "van", "von") and words[end + 1].capital:
            end += 1
    return end


def _is_a_name(words: Sequence[Word], at: int) -> bool:
    one = words[at]
    if not one.capital or not one.opens:
        return one.capital
    if words[at + 1 :] and words[at + 1].capital and not words[at + 1].opens:
        return True
    described = not _ends_at(words, at + 1) and noun_kind(words[at + 1]) and not words[at + 1].is_cue
    return not (noun_kind(one) or described or one.among("adjectives"))


def _english(words: Sequence[Word], start: int, article: Word | None, gap: list[Word]) -> tuple[Phrase, int]:
    end = _run_of_capitals(words, start) if _is_a_name(words, start) else start
    proper = end > start and (_ends_at(words, end) or _is_english_verb(words, end) or not (article or noun_kind(words[end])))
    if not proper:
        end = max(end, start + 1)
        while not _ends_at(words, end) and end - start < _MOST_WORDS and not _is_english_verb(words, end):
            if words[end].capital and not _is_adjective(words[end - 1]):
                break
            end += 1
    phrase = Phrase(article, list(words[start:end]), words[end - 1], proper=proper)
    if words[end:] and words[end].text == "'s" and not _ends_at(words, end + 1):
        owned, end = _english(words, end + 1, None, gap)
        owned.owner, owned.owner_first, owned.proper = phrase, True, False
        return owned, end
    if words[end + 1 :] and words[end].text == "of":
        if read := _phrase(words, end + 1, [words[end]]):
            phrase.owner, end = read
        elif words[end + 1].is_content and _ends_at(words, end + 2):
            phrase.core, end = list(words[start : end + 2]), end + 2
    return phrase, end


def _is_english_verb(words: Sequence[Word], at: int) -> bool:
    one, last = words[at], words[at - 1]
    takes_an_object = bool(words[at + 1 :]) and (words[at + 1].among(*DETERMINERS, "pronouns") or words[at + 1].capital)
    takes_an_object = takes_an_object and words[at + 1].text not in ("that", "i", "he", "she", "we", "they")
    noun, after_someone = noun_kind(one), noun_kind(last) in ("person", "group") or last.capital
    inflected = one.singular != one.text
    if last.among("adjectives") and not noun_kind(last) or (last.is_past and not last.capital and not noun_kind(last)):
        return False
    if one.is_past or (one.text.endswith("ing") and not one.among("nouns_in_ing") and not noun):
        return True
    if noun:
        return takes_an_object and (inflected or one.is_cue) or (last.singular != last.text and one.is_verb)
    return takes_an_object or one.is_verb and (inflected or last.singular != last.text) or (inflected and after_someone) or (bool(noun_kind(last)) and _is_adjective(one))


def _french(words: Sequence[Word], start: int, article: Word | None, gap: list[Word]) -> tuple[Phrase, int]:
    titled = not article and words[start].among("titles") and bool(words[start + 1 :]) and words[start + 1].capital
    if titled or _is_a_name(words, start):
        end = _run_of_capitals(words, start + titled)
        return Phrase(article, list(words[start:end]), words[start], proper=True), end
    at = start
    while _comes_first(words[at]) and not _ends_at(words, at + 1) and not _is_french_verb(words, at + 1):
        at += 1
    phrase, end = Phrase(article, [], words[at]), at + 1
    linked = words[end + 1 :] and words[end].typed in ("de", "d'", "à", "en") and words[end + 1].is_content
    if linked and not words[end + 1].capital and not _is_infinitive(words[end + 1]):
        end += 2
    for _ in range(2):
        if not _ends_at(words, end) and not words[end].capital and _describes(words, end):
            end += 1
    phrase.core = list(words[start:end])
    if words[end + 1 :] and words[end].text in ("de", "d", "du", "des"):
        read = _phrase(words, end + (words[end].text in ("de", "d")), [word("de", "fr")])
        if read and not _is_parted_from(read[0], gap):
            phrase.owner, end = read
    return phrase, end


def _comes_first(one: Word) -> bool:
    return one.among("adjectives") or one._replace(text=one.singular).among("adjectives")


def _is_infinitive(one: Word) -> bool:
    return one.is_verb and one.text.endswith(("er", "ir", "re")) and not noun_kind(one)


def _is_french_verb(words: Sequence[Word], at: int) -> bool:
    one, following = words[at], words[at + 1 :][:1]
    if following and following[0].among(*DETERMINERS) and following[0].text not in _CONTRACTED:
        return True
    return one.is_cue and not one.is_past and not noun_kind(one)


def _describes(words: Sequence[Word], at: int) -> bool:
    one, following = words[at], words[at + 1 :][:1]
    if _is_french_verb(words, at) or _is_infinitive(one) or (one.is_verb and one.text.endswith("ant")):
        return False
    completed = following and (following[0].among("prepositions") or following[0].text in _CONTRACTED)
    if completed and (one.is_verb or one.is_past) and noun_kind(one) != "person" and not one.among("after_the_noun"):
        return False
    single = one._replace(text=one.singular)
    return one.is_past or _is_adjective(one) and not one.is_verb or single.among("after_the_noun") or noun_kind(one) == "person"


def _is_parted_from(owner: Phrase, gap: list[Word]) -> bool:
    """In « protéger le village des bandits », the village is not the bandits'."""
    saving = any(each.forms & set(vocabulary("fr")["saving"].split()) for each in gap[-2:])
    found = motifs.called_for([owner.head.text], "fr")
    monster = any(each.id in ("monster", "bandit") for match in found for each in motifs.lineage(match.motif.id))
    return saving and (monster or (owner.head.singular != owner.head.text and noun_kind(owner.head) == "person") or bool(owner.article and owner.article.among("indefinite")))


def _take_the_name(phrase: Phrase, words: Sequence[Word], end: int) -> int:
    """As in "my brother Tom" and « un marin nommé Yann »."""
    at = end + (bool(words[end:]) and words[end].among("naming"))
    if words[at:] and words[at].is_content and (words[at].capital and not words[at].opens or at > end):
        last = max(at + 1, _run_of_capitals(words, at))
        phrase.called = " ".join(each.typed[0].upper() + each.typed[1:] if each.is_content else each.typed for each in words[at:last]).replace("' ", "'")
        return last
    return end
