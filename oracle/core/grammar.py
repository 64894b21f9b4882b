"""Elision, contraction, gender and number around an inserted name."""

import re
from collections.abc import Sized
from typing import Literal, Self

_VOWEL = re.compile(r"[aeiouàâäéèêëîïôöùûüœæ]|y[^aeiouéè]", re.IGNORECASE)
# French spelling does not show whether an h is mute or aspirated. These are the common stems with a mute h.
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


Gender = Literal["m", "f", "n"]  # `n` is English "it"

# Short ways to write a slot that agrees: masculine, feminine, their two plurals, then "it" where English has it.
AGREEING = {
    "he": "he|she|they|they|it",
    "him": "him|her|them|them|it",
    "his": "his|her|their|their|its",
    "il": "il|elle|ils|elles",
    "le": "le|la|les|les",
    "lui": "lui|lui|leur|leur",
    "eux": "lui|elle|eux|elles",
    "e": "|e|s|es",
}


class Noun(str):
    """A name that knows its gender and number, so that the sentence around it can agree."""

    gender: Gender
    plural: bool

    def __new__(cls, text: str, gender: Gender = "m", plural: bool = False) -> Self:
        noun = super().__new__(cls, text)
        noun.gender, noun.plural = gender, plural
        return noun


def agreeing(forms: list[str], value: object, lang: str) -> str:
    """Pick the form that agrees. Two forms are a singular and a plural; four or five follow the order of `AGREEING`."""
    plural, gender = is_plural(value, lang), getattr(value, "gender", "m")
    if len(forms) == 2:
        return forms[plural]
    if gender == "n" and not plural and forms[4:]:
        return forms[4]
    return forms[2 * plural + (gender == "f")]


def elides(word: str) -> bool:
    """Whether `le`, `de` or `que` loses its vowel before this French word."""
    return bool(_VOWEL.match(word) or _MUTE_H.match(word))


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def after(preposition: str, name: str) -> str:
    """Put `de`, `à` or `que` before a name, elided or contracted: du garde, aux tueurs, d'Inès, qu'un témoin."""
    article, _, rest = name.partition(" ")
    if rest and (contracted := _CONTRACTED.get((preposition, article.lower()))):
        return f"{contracted} {rest}"
    if rest and preposition == "de" and article in ("des", "du"):
        return after("de", rest)
    if preposition != "à" and elides(name):
        return f"{preposition[:-1]}'{name}"
    return f"{preposition} {name}"


def is_plural(value: object, lang: str) -> bool:
    """Whether a number or a name is plural.

    In French, 0 and 1.5 are singular. A name is plural only when its article, numeral or suffix shows it.
    """
    if isinstance(value, Noun):
        return value.plural
    if isinstance(value, str):
        return bool(_PLURAL[lang].match(_COMPLEMENT.sub("", value)))
    count = len(value) if isinstance(value, Sized) else value
    if not isinstance(count, int | float):
        return False
    return abs(count) >= 2 if lang == "fr" else abs(count) != 1
