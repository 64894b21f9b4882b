"""A premise as words that remember how they were typed, and the lists of rules/premise/ that describe them."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from oracle import bundled
from oracle.content import deeds, motifs
from oracle.core.inflections import plain_forms, singular
from oracle.core.names import fold
from oracle.core.text import LANGS, Lang

_ELIDED = r"\b(?:[ldjmnstc]|qu|jusqu|lorsqu)'"
_TOKEN = {
    "en": re.compile(r"'s\b|[^\W_]+(?:(?:-|'(?!s\b))[^\W_]+)*|[,.;:!?]"),
    "fr": re.compile(rf"{_ELIDED}|[^\W_]+(?:[-'][^\W_]+)*|[,.;:!?]", re.IGNORECASE),
}
DETERMINERS = ("definite", "indefinite", "mine", "theirs")
_SMALL = (*DETERMINERS, "pronouns", "prepositions", "joints", "relatives", "being", "helpers", "naming")
_PARTICIPLE = {"en": re.compile(r"ed$"), "fr": re.compile(r"(?<!^t)(?:ée?|(?<=[^q])ue?|(?<=[^u])ie?|dite?)s?$")}


class Word(NamedTuple):
    typed: str
    text: str  # folded
    forms: frozenset[str]
    lang: Lang
    opens: bool = False  # it starts a sentence, so its capital says nothing

    def among(self, *lists: str) -> bool:
        return self.text in listed(self.lang, *lists)

    def in_either_number(self, *lists: str) -> bool:
        return bool({self.text, self.singular} & listed(self.lang, *lists))

    @property
    def is_content(self) -> bool:
        return self.text[:1].isalnum() and not self.among(*_SMALL)

    @property
    def capital(self) -> bool:
        return self.typed[0].isupper() and self.is_content

    @property
    def is_cue(self) -> bool:
        """Whether it starts one of the verbs that tell what the premise is about."""
        return bool(self.forms & _cues(self.lang))

    @property
    def is_verb(self) -> bool:
        return self.is_cue or bool(self.forms & (_verbs(self.lang) | listed(self.lang, "wanting")))

    @property
    def is_past(self) -> bool:
        irregular = any(self.text in each.split() for each in vocabulary(self.lang)["past"].values())
        if self.lang == "en" and self.is_cue and not self.text.endswith(("s", "ing")):
            irregular |= self.text not in _cues(self.lang) | _verbs(self.lang)  # kept, caught, fought
        return irregular or bool(_PARTICIPLE[self.lang].search(self.typed.lower()))

    @property
    def ends_in_s(self) -> bool:
        """Whether it has the ending of a plural, or of an English verb's third person."""
        return self.singular != self.text

    @property
    def singular(self) -> str:
        return singular(self.text, self.lang)


def vocabulary(lang: Lang) -> dict[str, Any]:
    return bundled.load(f"premise/{lang}")


@cache
def listed(lang: Lang, *lists: str) -> frozenset[str]:
    return frozenset(word for name in lists for word in vocabulary(lang).get(name, "").split())


def split(line: str, lang: Lang) -> list[Word]:
    if line.isupper() or (line.istitle() and len(line.split()) > 4):  # such capitals mark no name
        line = line.lower()
    for pattern, plain in vocabulary(lang)["rewritten"]:
        line = re.sub(pattern, plain, line)
    found: list[Word] = []
    for typed in _TOKEN[lang].findall(line):
        if typed[0].isalnum() or typed == "'s" or (found and found[-1].text[0].isalnum()):  # no doubled comma
            found.append(word(typed, lang, opens=not found or found[-1].text in ".!?:"))
    return found


def word(typed: str, lang: Lang, *, opens: bool = False) -> Word:
    text = fold(typed).rstrip("'")
    pasts = {fold(plain) for plain, forms in vocabulary(lang)["past"].items() if text in forms.split()}
    return Word(typed, text, plain_forms(text, lang, regular=text not in listed(lang, *_SMALL)) | pasts, lang, opens)


def joined(words: Sequence[str]) -> str:
    return re.sub(r"(?<=\w') | (?='s\b)", "", " ".join(words))


def phrases_in(text: str, phrases: str, lang: Lang) -> int:
    """How many of these phrases, which are between commas, a text has in either number."""

    def plain(said: str) -> str:
        return (
            f" {' '.join(singular(each, lang).removesuffix('ie').removesuffix('y') for each in motifs.words_of(said))} "
        )

    return sum(plain(each) in plain(text) for each in phrases.split(",") if each.strip())


def other_language(text: str, lang: Lang) -> bool:
    """Whether the text's small words are clearly those of another language."""
    said = motifs.words_of(text)
    scores = {each: sum(one in listed(each, *_SMALL) for one in said) for each in LANGS}
    return max(scores.values()) >= 2 * scores[lang] + 2


@cache
def _cues(lang: Lang) -> frozenset[str]:
    rows = [*(each["verbs"] for each in vocabulary(lang)["aims"]), *vocabulary(lang)["wrongs"].values()]
    return frozenset(fold(phrase).split()[0] for row in rows for phrase in row.split(","))


@cache
def _verbs(lang: Lang) -> frozenset[str]:
    entries = (each.split() for _, row in deeds.verbs(lang) for each in fold(row).replace("+", " ").split(","))
    return frozenset(verb for each in entries if each for verb in each[each[0] == "se" and len(each) > 1].split("/"))
