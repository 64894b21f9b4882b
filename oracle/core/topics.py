"""Topics that a campaign excludes: the ids of rules/topics.toml, or the user's own words."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from oracle import bundled
from oracle.core.names import fold
from oracle.core.text import LANGS, Lang

_WORD = re.compile(r"[^\W_]+")
_SENTENCE_END = re.compile(r"[.!?;\n]+")
_ENDINGS = r"(?:e|s|x|es|ed|ing|er|ers|ee|ees|ez|ent|ant|ait|aient)?"
_NEARBY = r"(?: \w+){0,5} "
_SHORTEST_STEM = 4  # adding an ending to a shorter word often makes another word: rat, rate, rated


def canonical(topic: str) -> str:
    """The id that `topic` names in either language (`les Araignées` is `spiders`), else its folded words."""
    return _ids_by_name().get(_key(topic)) or fold(topic)


def mentions(text: str, topics: Iterable[str], lang: Lang | None = None) -> str | None:
    """The first of `topics` that `text` mentions, as it was given.

    `lang` is the text's language, guessed if left out.
    """
    wanted = list(topics)
    if not wanted:
        return None
    sentences = [" ".join(_WORD.findall(fold(each))) for each in _SENTENCE_END.split(text)]
    langs = (lang,) if lang else _likely_langs(" ".join(sentences).split())
    for topic in wanted:
        for each in langs:
            harmless, needed = _patterns(canonical(topic), each)
            kept = [harmless.sub("_", sentence) for sentence in sentences]
            if any(all(part.search(s) for part in parts) for parts in needed for s in kept):
                return topic
    return None


def _likely_langs(words: list[str]) -> tuple[Lang, ...]:
    """The languages that the text may be in.

    French word lists must not be used on English: "she sang" is not about blood.
    """
    scores = {lang: sum(word in _small_words(lang) for word in words) for lang in LANGS}
    return tuple(lang for lang in LANGS if scores[lang] == max(scores.values()))


@cache
def _small_words(lang: Lang) -> frozenset[str]:
    return frozenset(bundled.load("topics")["small_words"][lang].split())


def _content_words(topic: str) -> list[str]:
    words = _WORD.findall(fold(topic))
    return [word for word in words if not any(word in _small_words(lang) for lang in LANGS)] or words


def _key(name: str) -> str:
    return " ".join(word.removesuffix("s") for word in _content_words(name))


@cache
def _ids_by_name() -> dict[str, str]:
    known = bundled.load("topics")["topics"]
    return {_key(name): id_ for id_, topic in known.items() for name in [id_, *topic["names"].split(",")]}


@lru_cache(maxsize=512)
def _patterns(topic: str, lang: Lang) -> tuple[re.Pattern[str], list[list[re.Pattern[str]]]]:
    """The phrases to ignore, then the ways to match the topic.

    Each way lists the patterns that one sentence must contain.
    """
    known = bundled.load("topics")["topics"].get(topic)
    if known is None:
        own = [re.compile(rf"\b{_inflected(word)}\b") for word in _content_words(topic)]
        return _any_of(""), [own] if own else []
    lists = known[lang]
    ways = [[_any_of(lists["words"])]]
    if "victims" in lists:
        victim = _any_of(lists["victims"]).pattern
        harm = _any_of(f"{bundled.load('topics')['harm'][lang]}, {lists.get('perils', '')}").pattern
        ways.append([re.compile(f"{victim}{_NEARBY}{harm}|{harm}{_NEARBY}{victim}")])
    idioms = bundled.load("topics")["idioms"][lang] if "victims" in lists else ""
    return _any_of(f"{lists.get('harmless', '')}, {idioms}"), ways


def _any_of(listed: str) -> re.Pattern[str]:
    entries = [fold(each).replace("'", " ").replace("-", " ") for each in listed.split(",") if each.strip()]
    forms = [" ".join(f"(?:{word.replace('/', '|')})" for word in each.split()) for each in entries]
    forms = [each.replace("*", r"\w*") + "[sx]?" for each in forms]
    return re.compile(rf"\b(?:{'|'.join(forms) or '(?!)'})\b")


def _inflected(word: str) -> str:
    if plural := re.fullmatch(r"(\w{2,})(?:y|ies?)", word):
        return f"{plural[1]}(?:y|ies?|ied)"
    if plural := re.fullmatch(r"(\w{3,})(?:al|aux)", word):
        return f"{plural[1]}(?:al|als|ales?|aux?)"
    if plural := re.fullmatch(r"(\w{2,}[li])(?:fe?|ves)", word):
        return f"{plural[1]}(?:fe?s?|ves?)"
    stem = re.sub(r"(?:ing|es|ed|er|(?<!s)s|e|(?<=u)x)$", "", word)
    if len(stem) < _SHORTEST_STEM:
        return (word.removesuffix("s") if len(word) > 3 else word) + "(?:s|x)?"
    stem = re.sub(r"([^aeiou])\1$", r"\1", stem)
    return f"{stem}{stem[-1]}?{_ENDINGS}"
