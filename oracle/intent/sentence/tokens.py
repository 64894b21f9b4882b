"""A line as tokens that remember how they were typed, so that the narration can use the player's own words."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

from oracle import bundled
from oracle.core.inflections import plain_forms
from oracle.core.names import fold
from oracle.core.text import Lang

_TOKEN = re.compile(r"[^\W_]+|[,.;:!?]")


class Token(NamedTuple):
    text: str  # folded
    typed: str
    before: str  # the space, hyphen or apostrophe that came before it
    forms: frozenset[str]

    @property
    def is_word(self) -> bool:
        return self.text[:1].isalnum()


def shapes(lang: Lang) -> dict[str, Any]:
    return bundled.load(f"words/sentence/{lang}")


@cache
def small(lang: Lang, *lists: str) -> frozenset[str]:
    """The words of some lists of rules/words/sentence/."""
    return frozenset(word for name in lists for word in shapes(lang).get(name, "").split())


def determiners(lang: Lang) -> frozenset[str]:
    return small(lang, "definite", "indefinite", "mine", "theirs")


def tokens(line: str, lang: Lang) -> list[Token]:
    line = unicodedata.normalize("NFC", line)
    for short, long in shapes(lang)["rewritten"]:
        line = re.sub(short, long, line)
    found, end = [], 0
    for each in _TOKEN.finditer(line):
        word = fold(each[0])
        forms = plain_forms(word, lang, regular=word not in determiners(lang))
        found.append(Token(word, each[0], line[end : each.start()], forms))
        end = each.end()
    return found


def typed(some: Sequence[Token]) -> str:
    return "".join(each.before * bool(at) + each.typed for at, each in enumerate(some)).strip(" ,.;:")


def is_adverb(token: Token, lang: Lang) -> bool:
    ends_so = token.text.endswith(shapes(lang)["adverb_ending"]) and token.typed.islower()
    return token.text in small(lang, "adverbs") or (ends_so and token.text not in small(lang, "not_adverbs"))


def turned(some: Sequence[Token], lang: Lang) -> str:
    """The player's words as the narrator says them: "behind my desk" becomes "behind your desk"."""
    table, said, elided = shapes(lang)["turned"], "", False
    for at, token in enumerate(some):
        said += "" if elided or not at else token.before
        elided = f"{token.text}'" in table and some[at + 1 :][:1] != [] and some[at + 1].before == "'"
        said += table[f"{token.text}'"] if elided else table.get(token.typed.lower(), token.typed)
    return re.sub(r"\bd'(?=vo[tsu])", "de ", said).replace("can not ", "cannot ").strip(" ,.;:")


def second_person(infinitive: str, lang: Lang) -> str:
    """The verb as it follows "you" or « vous »."""
    endings = shapes(lang).get("vous", {})
    ending = max((each for each in endings if infinitive.endswith(each)), key=len, default="")
    return infinitive.removesuffix(ending) + endings[ending] if ending else infinitive
