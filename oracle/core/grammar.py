"""Elision, contraction and number around an inserted name."""

import re
from collections.abc import Sized

_VOWEL = re.compile(r"[aeiouàâäéèêëîïôöùûüœæ]|y[^aeiouéè]", re.IGNORECASE)
# Spelling does not tell a mute h from an aspirated one; these are the common mute stems.
_MUTE_H = re.compile(
    r"h(?:abit|alluc|ect|[ée]l[èéeoi]|enri|erb|ercul|[ée]rit|erm|eur|ipp|ist|iver|omm|onn|onor|[ôo]pit"
    r"|orl|orr|ort|[ôo]te|ubert|ug|uil|uiss|um|y)",
    re.IGNORECASE,
)
_CONTRACTED = {("de", "le"): "du", ("de", "les"): "des", ("à", "le"): "au", ("à", "les"): "aux"}
_COMPLEMENT = re.compile(r" (?:of|in|on|at|from|with|under|behind|who|that) .*")
_PLURAL = {
    "fr": re.compile(
        r"(?:les|des|ces|ses|deux|trois|quatre|cinq|six|[2-9]|\d\d+) |\w+(?:eur|ien|ard|iste)s$", re.IGNORECASE
    ),
    "en": re.compile(
        r"(?:two|three|four|five|six|[2-9]|\d\d+) |the .*(?:[^sui'’\s]s|men|folk|people|children)$",
        re.IGNORECASE,
    ),
}


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def after(preposition: str, name: str) -> str:
    """`de`, `à` or `que` before a name: du garde, aux tueurs, d'Inès, qu'un témoin."""
    article, _, rest = name.partition(" ")
    if rest and (contracted := _CONTRACTED.get((preposition, article.lower()))):
        return f"{contracted} {rest}"
    if rest and preposition == "de" and article in ("des", "du"):
        return after("de", rest)
    if preposition != "à" and (_VOWEL.match(name) or _MUTE_H.match(name)):
        return f"{preposition[:-1]}'{name}"
    return f"{preposition} {name}"


def is_plural(value: object, lang: str) -> bool:
    """French keeps 0 and 1.5 singular. A name is plural only when its article, numeral or suffix says so."""
    if isinstance(value, str):
        return bool(_PLURAL[lang].match(_COMPLEMENT.sub("", value)))
    count = len(value) if isinstance(value, Sized) else value
    if not isinstance(count, int | float):
        return False
    return abs(count) >= 2 if lang == "fr" else abs(count) != 1
