"""The patterns of rules/words/matching/, and a line in the form that they are matched on."""

import re
from functools import cache
from typing import Any

from oracle import bundled
from oracle.core.text import Lang
from oracle.intent.deed import Deed
from oracle.intent.sentence.clause import Clause
from oracle.intent.sentence.clauses import clauses
from oracle.intent.sentence.tokens import tokens
from oracle.world import nouns


def listed(lang: Lang) -> dict[str, Any]:
    return bundled.load(f"words/matching/{lang}")


@cache
def compiled(pattern: str, lang: Lang) -> re.Pattern[str]:
    whole = re.sub(r"<(\w+)>", lambda part: listed(lang)["parts"][part[1]], pattern)
    return re.compile(re.sub(r"\n\s*", "", whole))


def find(name: str, words: str, lang: Lang) -> re.Match[str] | None:
    """`name` is a table and one of its keys, such as `fight.flee`."""
    table, key = name.split(".")
    return compiled(listed(lang)[table][key], lang).search(words)


def plain(text: str, lang: Lang) -> str:
    return " ".join(each.text for each in tokens(text, lang))


def clauses_of(deed: Deed, pc: str) -> list[Clause]:
    return clauses(deed.text, deed.reading.lang, nouns.as_subject(pc, deed.moment.lang))


def done(deed: Deed, pc: str) -> list[Clause]:
    """The clauses that tell of something that the PC does."""
    return [each for each in clauses_of(deed, pc) if each.shape == "deed" and not each.negated]
