"""Finding the verb of a deed among the families of rules/deeds/verbs.toml, which explains how they are written."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from oracle import bundled
from oracle.content import deeds
from oracle.core.inflections import plain_forms
from oracle.core.names import fold
from oracle.core.text import Lang
from oracle.intent.sentence.tokens import Token, determiners, shapes, small

_GAP = 5  # words that may come between two of an entry
_SHORTEST_SLIP = 5  # a shorter word is one letter away from too many verbs


class Verb(NamedTuple):
    family: str
    infinitive: str  # with its accents
    used: tuple[int, ...]  # the later words that belong to it, such as "up"
    length: float


def at(words: Sequence[Token], place: int, lang: Lang, *, reflexive: bool = False) -> Verb | None:
    """The longest entry that starts at this word."""
    found = []
    for form in sorted(words[place].forms, key=lambda each: (each != words[place].text, each)):
        for family, infinitive, rest, needs_self in _index(lang).get(form, ()):
            close = deeds.family(family).file == "manners"
            later = _rest_of(rest, words, place, lang, close=close) if reflexive or not needs_self else None
            if later is not None:
                used = tuple(where for where, kept in later if not (kept or _names_something(words[where], lang)))
                spread = (later[-1][0] - place) / 100 if later else 0
                found.append(Verb(family, infinitive, used, len(later) + 0.9 * needs_self - spread))
    return max(found, key=lambda verb: verb.length, default=None)


def mended(word: Token, lang: Lang) -> Token | None:
    """The word as if it were the verb that it is a slip for: two letters swapped, or one missed or doubled."""
    if len(word.text) < _SHORTEST_SLIP - 1:
        return None
    letters = word.text
    swapped = [letters[:n] + letters[n + 1] + letters[n] + letters[n + 2 :] for n in range(1, len(letters) - 1)]
    undoubled = [letters[:n] + letters[n + 1 :] for n in range(1, len(letters)) if letters[n] == letters[n - 1]]
    longer = [verb for verb in _index(lang) if verb[0] == letters[0] and len(verb) > len(letters) >= _SHORTEST_SLIP]
    longer = [verb for verb in longer if re.search(".*".join(map(re.escape, letters)), verb)]  # no letter is changed
    for spelling in [*swapped, *undoubled, *get_close_matches(letters + "r" * (lang == "fr"), longer, 1, 0.9)]:
        if (forms := plain_forms(spelling, lang)) & _index(lang).keys():
            return word._replace(forms=forms)
    return None


def unlisted(word: Token, lang: Lang) -> str:
    """The infinitive of a verb that no family lists, from its first person. Empty if that cannot be told."""
    said = word.typed.lower()
    if not word.typed.islower() or word.forms & small(lang, "stative", "copulas") or len(said) < 3:
        return ""
    rules = ((re.search(ending, said), plain) for ending, plain in shapes(lang)["infinitives"])
    return next((plain and said[: found.start()] + found.expand(plain) for found, plain in rules if found), "")


def _names_something(word: Token, lang: Lang) -> bool:
    return word.text in determiners(lang) | small(lang, "pronouns")


def is_infinitive(word: Token, lang: Lang) -> bool:
    return word.text in _index(lang) and word.typed.islower()


def _rest_of(
    rest: str, words: Sequence[Token], place: int, lang: Lang, *, close: bool
) -> list[tuple[int, bool]] | None:
    """Where the entry's other words are, and whether each stays in the sentence as a noun.

    With `close`, such a noun must be the object: gum stuck on a camera is no camera planted.
    """
    found = []
    for joined, kept, choices in re.findall(r"(\+?)(\*?)([^ +]+)", rest):
        allowed = set(choices.split("/"))
        for following in range(place + 1, min(len(words), place + 2 + (0 if joined else _GAP))):
            word = words[following]
            if word.forms & allowed or ("$" in allowed and not word.is_word):
                found.append((place := following, bool(kept)))
                break
            if close and kept and word.text in small(lang, "prepositions") - small(lang, "complements", "particles"):
                return None
            if word.text in small(lang, "joints", "asides") or word.text == "pour":
                return None
        else:
            if "$" not in allowed or place + 1 < len(words):
                return None
            found.append((place, True))
    return found


@bundled.index_of("deeds/verbs")
def _index(lang: Lang) -> dict[str, list[tuple[str, str, str, bool]]]:
    """By folded infinitive: the family, the infinitive as written, the rest of the entry, and whether it needs `se`."""
    index: dict[str, list[tuple[str, str, str, bool]]] = {}
    for family, listed in deeds.verbs(lang):
        written = " ".join(listed.split())
        for entry, folded in zip(written.split(","), fold(written).split(","), strict=True):
            entry, folded = entry.strip(), folded.strip()
            if reflexive := lang == "fr" and folded.startswith("se "):
                entry, folded = entry[3:], folded[3:]
            heads, plain = (each.replace("+", " ", 1).partition(" ")[0] for each in (entry, folded))
            for infinitive, key in zip(heads.split("/"), plain.split("/"), strict=True):
                index.setdefault(key, []).append((family, infinitive, folded[len(plain) :], reflexive))
    index.pop("", None)
    return index
