"""Names as grammar: their article, their head word, their gender and their number."""

import re
from functools import lru_cache
from typing import NamedTuple

from oracle.core.grammar import Gender, elides, is_plural
from oracle.core.inflections import singular
from oracle.core.names import fold
from oracle.core.text import Lang

_WORD = re.compile(r"[^\W_]+")
_ARTICLE = {
    "en": re.compile(r"(the|an?|some|your|my) ", re.IGNORECASE),
    "fr": re.compile(r"(de la|les?|la|une?|des|du|votre|vos|mon|ma|mes) |(l|de l)['’]", re.IGNORECASE),
}
# A complement starts at one of these: "the men in raincoats" are men, and « la clé du coffre » is a key.
_COMPLEMENT = {
    "en": frozenset("of in on at from with under behind who that which for by to".split()),  # noqa: SIM905
    "fr": frozenset("de d du des a au aux en sur sous dans qui que avec pour sans".split()),  # noqa: SIM905
}
_BEFORE_THE_NOUN = frozenset(
    "petit petite grand grande gros grosse vieux vieil vieille jeune beau bel belle bon bonne mauvais mauvaise autre "  # noqa: SIM905
    "premier premiere dernier derniere second seconde deuxieme meme seul seule nouveau nouvel nouvelle ancien ancienne "
    "long longue lourd lourde faux fausse vrai vraie joli jolie pauvre fameux fameuse etrange mysterieux mysterieuse "
    "deux trois quatre cinq six plus propre haut haute large enorme fin fine mince".split()
)
_SMALL = frozenset("the a an some your my s le la les l un une des du votre vos mon ma mes".split())  # noqa: SIM905
_FEMININE = re.compile(r"aison$|(?:tion|sion|[^g]ee|te|ette|elle|ance|ence|ure|ie|ise|ade|ere|euse|ine|[^ms]e)$")
_MASCULINE = re.compile(r"(?:age|ege|isme|eme|oire|aire|ice|cle|ble|tre|dre|phone|scope|mme)$")


class Naming(NamedTuple):
    article: str  # folded, and empty for a proper name
    bare: str  # the rest, as written
    words: tuple[str, ...]  # folded and singular, without the small ones
    head: str
    plural: bool


@lru_cache(maxsize=2048)
def naming(name: str, lang: Lang) -> Naming:
    found = _ARTICLE[lang].match(name)
    article, bare = (fold(found[0]).strip(" '"), name[found.end() :]) if found else ("", name)
    written = _WORD.findall(fold(bare))
    at = head_at(written, lang)
    head = written[at] if written else ""
    words = tuple(singular(each, lang) for each in written if each not in _SMALL | _COMPLEMENT[lang])
    if lang == "fr":
        plural = article in ("les", "des", "vos", "mes") or is_plural(name, lang)
        plural |= not article and bare[:1].islower() and singular(head, lang) != head and not _INVARIABLE.search(head)
    else:
        plural = bool(article or not bare[:1].isupper()) and (singular(head, lang) != head or head in _CROWDS)
    return Naming(article, bare, words, singular(head, lang), plural)


_INVARIABLE = re.compile(r"(?:[ao]is|[oa]ix|[ao]s|us|ours|ps|ix|ers)$")  # carquois, coutelas, croix
_CROWDS = ("people", "children", "police", "folk")


def head_at(words: list[str], lang: Lang) -> int:
    """Where the main noun stands among the folded words of a name that has lost its article."""
    end = next((at for at, word in enumerate(words) if at and word in _COMPLEMENT[lang]), len(words))
    if lang == "en":
        return next((at for at in reversed(range(end)) if not words[at].isdigit()), 0)
    return next((at for at in range(end) if singular(words[at], lang) not in _BEFORE_THE_NOUN), max(0, end - 1))


def callings(name: str, lang: Lang) -> set[str]:
    """The single words that can stand for a name: its head, and any word with a capital that is not a possessor."""
    parts = naming(name, lang)
    owned = "'s " in name or "’s " in name or (lang == "fr" and bool(parts.article) and parts.bare[:1].islower())
    capitals = [] if owned else [fold(each) for each in _WORD.findall(parts.bare) if each[0].isupper() and each[1:]]
    return {parts.head, *(singular(each, lang) for each in capitals)} - _SMALL - {""}


def as_subject(name: str, lang: Lang) -> set[str]:
    """Its callings, and its capitalised words as they are typed: Inès and James keep their s in a sentence."""
    return (
        callings(name, lang) | {fold(each) for each in _WORD.findall(name) if each[0].isupper() and each[1:]} - _SMALL
    )


def gender_by_article(article: str) -> Gender | None:
    return "m" if article in ("le", "un", "du", "ce", "cet", "au") else "f" if article in _FEMININE_ARTICLES else None


_FEMININE_ARTICLES = ("la", "une", "de la", "cette", "ma", "sa", "ta")


def gender_by_ending(head: str) -> Gender:
    """A last resort for a French noun, right about four times in five."""
    return "f" if _FEMININE.search(head) and not _MASCULINE.search(head) else "m"


def definite(bare: str, lang: Lang, gender: Gender, *, plural: bool) -> str:
    if lang == "en":
        return f"the {bare}"
    if plural:
        return f"les {bare}"
    return f"l'{bare}" if elides(bare) else f"{'la' if gender == 'f' else 'le'} {bare}"


def slug(name: str, lang: Lang) -> str:
    return "-".join(_WORD.findall(fold(naming(name, lang).bare)))[:48].strip("-") or "x"
