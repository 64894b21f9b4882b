"""Who and what a sentence names."""

from collections.abc import Iterable
from typing import NamedTuple

from oracle.core.names import fold
from oracle.core.text import Lang
from oracle.intent.words import Word, akin, content, listed, split


class Mention(NamedTuple):
    name: str
    places: tuple[int, ...]


def mentioned(words: list[Word], known: Iterable[str], lang: Lang) -> list[Mention]:
    """In the sentence's order. Names that the same words fit equally well are all given."""
    found = [(mention, whole) for name in known for mention, whole in [_mention(words, name, lang)] if mention.places]
    kept = [
        mention
        for mention, whole in found
        if not any(
            set(mention.places) & set(other.places) and (len(other.places), complete) > (len(mention.places), whole)
            for other, complete in found
        )
    ]
    return sorted(kept, key=lambda mention: mention.places)


def overlap(words: list[Word], text: str, lang: Lang) -> int:
    """How many of the sentence's own words the text has too."""
    theirs = content(split(text, lang), lang)
    return sum(any(akin(word, other) for other in theirs) for word in content(words, lang))


def _mention(words: list[Word], name: str, lang: Lang) -> tuple[Mention, bool]:
    whole = [word for word in split(name, lang) if word.text not in ",?"]
    small = listed(lang, "determiners") | listed(lang, "small")
    parts = [word for word in whole if word.text not in small] or whole
    hits = {
        part.text: at
        for part in parts
        for at, word in reversed(list(enumerate(words)))
        if word.text.removesuffix("s") == part.text.removesuffix("s")
        and not (at and words[at - 1].text in listed(lang, "subjects"))
    }
    if not hits.keys() & _heads(name, whole, parts, lang):
        return Mention(name, ()), False
    return Mention(name, tuple(sorted(hits.values()))), len(hits) == len(parts)


def _heads(name: str, whole: list[Word], parts: list[Word], lang: Lang) -> set[str]:
    """The words that can stand for the name: "saloon" for the black saloon, and any with a capital."""
    if not parts:
        return set()
    capitals = {fold(each) for each in name.replace("-", " ").replace("'", " ").split() if each[0].isupper()}
    run = whole[whole.index(parts[0]) :]
    end = next((at for at, word in enumerate(run) if word not in parts or word.text.isdigit()), len(run))
    return capitals | {run[max(0, end - 1) if lang == "en" else 0].text}
