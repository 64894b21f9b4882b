"""Finding the topics of a game's rules that explain a term, in English or French."""

import re
from dataclasses import dataclass
from functools import cache

from oracle import bundled
from oracle.core import names
from oracle.core.text import LANGS

MAX_WORDS = 12  # of a question; any further words are ignored

_WORD = re.compile(r"[^\W_]+")
_ENDING = re.compile(r"(?<=\w{4})(?:ing|ed|er|ee|e)$")
_SMALL_WORD = re.compile(
    "a|an|and|at|do|does|how|i|in|is|of|on|or|the|to|what|with|works?"
    "|aux?|comment|d|des?|du|en|est|et|l|la|les?|ou|que?|une?"
)
_FULL_TITLE, _INDEXED, _IN_TITLE, _IN_A_ROW = 1000, 500, 100, 10


@dataclass(frozen=True)
class _Topic:
    """Each text is a topic's stems, with a space before and after every one."""

    key: str
    titles: list[str]
    indexed: list[str]
    body: str


def search(game: str, question: str) -> list[str]:
    """The keys of the topics that hold every word of the question, best first.

    A title counts most, then a term of rules/rule_index.toml, then how early and how often the text uses the words.
    """
    stems = _stems(question).split()[:MAX_WORDS]
    scores = {topic.key: _score(topic, stems) for topic in _topics(game)} if stems else {}
    return sorted((key for key, score in scores.items() if score), key=lambda key: -scores[key])


def search_loosely(game: str, question: str) -> list[str]:
    """The same, leaving out the words that no topic uses, provided that at least half of the words remain."""
    words = _words(question)[:MAX_WORDS]
    known = [word for word in words if search(game, word)]
    return search(game, " ".join(known)) if 2 * len(known) >= len(words) else []


def is_about(game: str, key: str, term: str) -> bool:
    """Whether a term is in a topic's title or its entry in the index, and not merely somewhere in its text."""
    stems = _stems(term).split()
    return bool(stems) and any(_score(topic, stems) >= _IN_TITLE for topic in _topics(game) if topic.key == key)


def _score(topic: _Topic, stems: list[str]) -> float:
    phrase, words = f" {' '.join(stems)} ", [f" {stem} " for stem in stems]
    if phrase in topic.titles:
        return _FULL_TITLE
    if phrase in topic.indexed:
        return _INDEXED
    text = " ".join([*topic.titles, topic.body, *topic.indexed])
    if not all(word in text for word in words):
        return 0
    in_title = sum(any(word in title for title in topic.titles) for word in words) / len(words)
    uses = min(text.count(word) for word in words)
    early = 1 / (2 + max(text.index(word) for word in words))
    return _IN_TITLE * in_title**2 + _IN_A_ROW * text.count(phrase) + uses + early


@cache
def _topics(game: str) -> list[_Topic]:
    figures, index = bundled.load(game), bundled.load("rule_index").get(game, {})
    topics = []
    for key, entry in bundled.load(f"text/{game}/rules").items():
        texts = [entry[lang] for lang in LANGS]
        texts += [f"{name} {each['en']} {each['fr']}" for name, each in figures.items() if each["topic"] == key]
        titles = [_stems(title) for title in (key, *entry["title"].values())]
        indexed = [_stems(term) for term in index.get(key, "").split(",") if term.strip()]
        topics.append(_Topic(key, titles, indexed, _stems(" ".join(texts))))
    return topics


def _words(text: str) -> list[str]:
    return [word for word in _WORD.findall(names.fold(text)) if not _SMALL_WORD.fullmatch(word)]


def _stems(text: str) -> str:
    """Words without accents or common endings, so that `blessures` finds `blessure` and `dodging` finds `dodge`."""
    return " " + " ".join(_ENDING.sub("", re.sub(r"(?<=\w\w[^s])[sx]$", "", word)) for word in _words(text)) + " "
