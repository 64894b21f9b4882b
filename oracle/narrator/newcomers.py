"""Finding the names that a model made up, so that the player can `adopt` them. They are guessed from their capitals."""

import re

from oracle.core.names import fold
from oracle.core.text import Lang, entry
from oracle.engine.writing import write
from oracle.narrator.guard import lexicon
from oracle.story.people import Adopt

MOST = 2
_PART = r"[A-ZÀ-ÖØ-Þ][a-zß-öø-ÿœ]+(?:-[^\W\d_]+)*"
_NAME = re.compile(rf"(?<![\w-]){_PART}(?: (?:(?:de|du|des|of|van|von) )?{_PART}){{0,3}}(?!\w)")
_OPENS = re.compile(r"""(?:^|[.!?…:«“"—\n]|\s['‘])[\s»”*_]*$""")


def offers(prose: str, known: str, lang: Lang) -> list[str]:
    """An `adopt` command line for each new name. `known` is any text that holds the names already in play."""
    common = lexicon.words(lang, "own") | lexicon.words(lang, "openers")
    seen = set(re.findall(r"\w+", fold.__wrapped__(known))) | _words("narrator.newcomers.never", lang)
    titles = lexicon.words(lang, "people") | _words("narrator.newcomers.places", lang)
    found: dict[str, str] = {}
    for match in _NAME.finditer(prose):
        parts, before = match[0].split(), prose[: match.start()]
        if parts[0].lower() in common:
            before, parts = f"{before}{parts[0]} ", parts[1:]
        elif _OPENS.search(before[-12:]) and len(parts) == 1:
            continue  # any word has a capital at the start of a sentence
        own = [word for part in parts if part[0].isupper() for word in re.findall(r"\w+", fold(part))]
        own = [word for word in own if word not in titles]
        if own and seen.isdisjoint(own):
            seen.update(own)
            name = " ".join(parts)
            found[name] = write(Adopt.of(name=name, place=_is_place(name, before, lang)))
    return list(found.values())[:MOST]


def _is_place(name: str, before: str, lang: Lang) -> bool:
    last = re.findall(r"\w+", fold.__wrapped__(before[-40:]))
    words, places = fold(name).split(), _words("narrator.newcomers.places", lang)
    if words[0] in lexicon.words(lang, "people"):
        return False
    if not places.isdisjoint([*words, *last[-2:]]):
        return True
    leading = _words("narrator.newcomers.leading", lang)
    return not leading.isdisjoint(last[-1:] if last[-1:] not in (["the"], ["le"], ["la"], ["l"]) else last[-2:])


def _words(key: str, lang: Lang) -> set[str]:
    return set(fold(entry(key)[lang]).split())
