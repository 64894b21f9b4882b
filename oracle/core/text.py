"""Sentences for people, from the bilingual catalogues in rules/text/.

The key `pool.chase.cleared` is the entry `[cleared]` of `rules/text/pool/chase.toml`. Slots:

    {name}            as given; a list is joined with commas
    {name:cap}        first letter in upper case
    {name:de}         French `de`, `à` or `que`, elided or contracted: d'Inès, du garde, aux tueurs
    {names:and}       a list joined with "and" (or `or`), in the sentence's language
    {n:+}             a signed number
    {n:die|dice}      the form that agrees with a number, a list, or a name such as "les tueurs"
    {who:he} {who:Il} a pronoun that agrees with a `Noun`: he, him, his, il, le, lui, eux; `e` is a French ending
    {who:vif|vive|vifs|vives}   any other French word that agrees in gender and number
"""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from oracle import bundled
from oracle.core import grammar

Lang = Literal["en", "fr"]
LANGS: tuple[Lang, ...] = ("en", "fr")

SLOT = re.compile(r"\{(\w+)(?::([^{}]*))?\}")
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_JOINERS = {"and": {"en": " and ", "fr": " et "}, "or": {"en": " or ", "fr": " ou "}}


class Phrase:
    """A catalogue key and its arguments, to be worded once the language is known."""

    def __init__(self, key: str, /, **args: object) -> None:
        self.key = key
        self.args = args

    def word(self, lang: Lang) -> str:
        return word(self.key, lang, **self.args)


def entry(key: str) -> dict[str, Any]:
    catalogue, _, name = key.rpartition(".")
    found: dict[str, Any] = bundled.load("text/" + catalogue.replace(".", "/"))[name]
    return found


def word(key: str, lang: Lang, /, **args: object) -> str:
    return fill(entry(key)[lang], lang, args)


def fill(template: str, lang: Lang, args: Mapping[str, object]) -> str:
    """Fill the slots in one pass, so that braces in an argument stay text."""
    return SLOT.sub(lambda slot: _shape(args[slot[1]], slot[2] or "", lang), template)


def printable(text: str) -> str:
    """Drop the characters that would command a terminal or reorder a line."""
    return text if text.isprintable() else _CONTROL.sub("", text)


def _shape(value: object, form: str, lang: Lang) -> str:
    if "|" in form:
        return grammar.agreeing(form.split("|"), value, lang)
    if forms := grammar.AGREEING.get(form.lower()):
        said = grammar.agreeing(forms.split("|"), value, lang)
        return said if form.islower() else grammar.capitalised(said)
    if form == "+":
        return f"{value:+}".replace("-", "−")
    text = _plain(value, form, lang)
    if form == "cap":
        return grammar.capitalised(text)
    if form in ("de", "à", "que"):
        return grammar.after(form, text)
    return text


def _plain(value: object, form: str, lang: Lang) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, Phrase):
        return value.word(lang)
    if isinstance(value, Sequence):
        parts = [_plain(part, "", lang) for part in value]
        if form in _JOINERS and len(parts) > 1:
            return ", ".join(parts[:-1]) + _JOINERS[form][lang] + parts[-1]
        return ", ".join(parts)
    if isinstance(value, float):
        return f"{value:g}".replace(".", "," if lang == "fr" else ".").replace("-", "−")
    return str(value).replace("-", "−") if isinstance(value, int) else str(value)
