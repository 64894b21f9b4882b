"""Finding things by name, whatever the case, the accents or the article."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Protocol, TypeVar

from oracle.core.errors import Refusal

_LIGATURES = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "’": "'", "ʼ": "'"})
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")
_ARTICLE = re.compile(r"^(?:(?:the|an?|les?|la|une?|des) |l')")


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Lower case with no accent, ligature or doubled space: `Cœur  brisé` is `coeur brise`."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return " ".join(_BEYOND_ASCII.sub(lambda letter: _plain(letter[0]), letters).split())


def _plain(letter: str) -> str:
    return "" if unicodedata.combining(letter) else letter.translate(_LIGATURES)


def match(name: str, known: Iterable[str]) -> list[str]:
    """The names that `name` may mean.

    It tries an exact match, then a match without articles, then whole words of a name.
    """
    names, wanted = list(known), fold(name)
    bare = _ARTICLE.sub("", wanted)
    return (
        [each for each in names if each == name]
        or [each for each in names if fold(each) == wanted]
        or [each for each in names if _ARTICLE.sub("", fold(each)) == bare]
        or [each for each in names if bare and f" {bare} " in f" {_ARTICLE.sub('', fold(each))} "]
    )


def resolve(name: str, known: Iterable[str]) -> str:
    """The one known name that `name` means, or a Refusal. The refusal may list the names, so pass no secret ones."""
    names = list(dict.fromkeys(known))
    found = match(name, names)
    if len(found) == 1:
        return found[0]
    if found:
        raise Refusal("core.ambiguous_name", name=name, names=found[:8])
    if close := closest(name, names):
        raise Refusal("core.close.unknown_name", name=name, close=close)
    if names:
        raise Refusal("core.unknown_name", name=name, names=names[:12])
    raise Refusal("core.none.unknown_name", name=name)


def find(name: str, things: Iterable[N]) -> N:
    by_name = {thing.name: thing for thing in things}
    return by_name.get(name) or by_name[resolve(name, by_name)]


def exactly(name: str, things: Iterable[N]) -> N | None:
    """The thing that has this whole name, whatever its case and accents."""
    wanted = fold(name)
    return next((thing for thing in things if fold(thing.name) == wanted), None)


def within(document: object) -> Iterator[str]:
    """The name of everything in a stored state: characters, items, places and so on."""
    if isinstance(document, dict):
        if isinstance(name := document.get("name"), str):
            yield name
        document = list(document.values())
    if isinstance(document, list):
        for each in document:
            yield from within(each)


def closest(name: str, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    names = list(known)
    spellings = {part: each for each in names for part in fold(each).split() if len(part) > 2}
    spellings |= {fold(each): each for each in names}
    close = get_close_matches(fold(name)[:200], spellings, n=1)
    return spellings[close[0]] if close else None


def require_free(name: str, things: Iterable[Named]) -> None:
    for thing in things:
        if fold(thing.name) == fold(name):
            raise Refusal("core.name_taken", name=thing.name)
