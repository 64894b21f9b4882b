"""A sentence as words, each with the plain forms that it may be a tense or a plural of."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from oracle import bundled
from oracle.core.inflections import plain_forms
from oracle.core.names import fold
from oracle.core.text import Lang

_TOKEN = re.compile(r"[^\W_]+|[,?]")


@dataclass(frozen=True)
class Word:
    text: str
    forms: frozenset[str]
    noun: bool  # it follows an article
    reflexive: bool


def vocabulary(lang: Lang) -> dict[str, Any]:
    return bundled.load(f"words/{lang}")


@cache
def listed(lang: Lang, name: str) -> frozenset[str]:
    """One of the lists of small words in [grammar]."""
    return frozenset(fold(vocabulary(lang)["grammar"].get(name, "")).split())


def split(text: str, lang: Lang) -> list[Word]:
    folded = re.sub(r"[.;:!()—–]", ",", fold(text))
    for short, long in vocabulary(lang)["grammar"]["rewritten"]:
        folded = re.sub(short, long, folded)
    texts = _TOKEN.findall(folded)
    return [
        Word(each, forms(each, lang), _follows_article(texts[:at], lang), _is_reflexive(texts[:at], lang))
        for at, each in enumerate(texts)
    ]


def forms(word: str, lang: Lang) -> frozenset[str]:
    """A determiner takes no ending: « mes » is no form of a verb."""
    return plain_forms(word, lang, regular=word not in listed(lang, "determiners"))


def content(words: list[Word], lang: Lang) -> list[Word]:
    """The words that carry meaning."""
    small = listed(lang, "small") | listed(lang, "determiners")
    return [word for word in words if len(word.text) > 2 and not word.forms & small]


def akin(one: Word, other: Word) -> bool:
    """Whether they are forms of one word, or begin alike at length: `pirate` and `piratage`."""
    shared = any(len(form) > 2 for form in one.forms & other.forms)
    return shared or (min(len(one.text), len(other.text)) > 5 and one.text[:6] == other.text[:6])


def _follows_article(before: list[str], lang: Lang) -> bool:
    if not before or before[-1] not in listed(lang, "determiners"):
        return False
    # In « je la porte », `la` is a pronoun.
    subjects = listed(lang, "subjects") | listed(lang, "pronouns") | listed(lang, "reflexives") | {"ne"}
    return not (before[-1] in listed(lang, "clitics") and len(before) > 1 and before[-2] in subjects)


def _is_reflexive(before: list[str], lang: Lang) -> bool:
    if len(before) > 1 and ("etre" in forms(before[-1], lang) or before[-1] in ("y", "en")):
        before = before[:-1]
    return bool(before) and (before[-1] in listed(lang, "reflexives") or (len(before) > 1 and before[-1] == "nous"))
