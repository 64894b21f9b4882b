"""The patterns of rules/guard/<lang>.toml, compiled when first needed."""

import re
from functools import cache

from oracle import bundled
from oracle.core.text import Lang

_PERSON = re.compile(r"(?:you|vous|PC|NPC)\b")
_CLAUSE_BREAK = re.compile(r"[,;:—–(]")


@cache
def pattern(lang: Lang, key: str) -> re.Pattern[str]:
    """A pattern that matches any entry of the list `section.name`, as whole words."""
    section, name = key.split(".")
    lines = bundled.load(f"guard/{lang}")[section][name].strip().splitlines()
    either = "|".join(_expanded(lang, line) for line in lines)
    return re.compile(rf"(?:(?<!\w)|(?=[,;:—–]))(?:{either})(?:(?!\w)|(?<=\W))")


@cache
def words(lang: Lang, name: str) -> frozenset[str]:
    return frozenset(bundled.load(f"guard/{lang}")["words"][name].split())


@cache
def numerals(lang: Lang) -> dict[str, str]:
    spelt = bundled.load(f"guard/{lang}")["parts"]["spelt"].split("|")
    return {name: str(value) for value, name in enumerate(spelt)}


@cache
def opposites(lang: Lang) -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for pair in bundled.load(f"guard/{lang}")["echo"]["opposites"].split():
        one, other = map(stem, pair.split("/"))
        found.setdefault(one, set()).add(other)
        found.setdefault(other, set()).add(one)
    return found


def stem(word: str) -> str:
    return re.sub(r"(?<=\w{3})(?:ed|ing|e*s?)$", "", word)


def holds(lang: Lang, key: str, text: str) -> bool:
    return pattern(lang, key).search(text) is not None


def by_subject(lang: Lang, key: str, text: str) -> list[re.Match[str]]:
    """The matches, except where the apparent subject is an object, like "you" in "the man beside you says"."""
    return [
        found
        for found in pattern(lang, key).finditer(text)
        if not (_PERSON.match(found[0]) and holds(lang, "doubt.object", text[: found.start()]))
    ]


def asserted(lang: Lang, key: str, text: str) -> list[re.Match[str]]:
    """The matches that `text` states as fact: not asked, denied, supposed or merely attempted."""
    if text.rstrip("*_ ").endswith("?"):
        return []
    return [
        found
        for found in by_subject(lang, key, text)
        if not holds(lang, "doubt.sentence", text[: found.start()])
        and not holds(lang, "doubt.clause", _CLAUSE_BREAK.split(text[: found.start()])[-1])
    ]


def _expanded(lang: Lang, line: str) -> str:
    parts = bundled.load(f"guard/{lang}")["parts"]
    return re.sub(r"@([a-z]+)", lambda part: f"(?:{_expanded(lang, parts[part[1]])})", line)
