"""A band is a group of identical NPCs. It has one sheet until it fights, and then becomes numbered characters."""

from itertools import count, islice

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import MAX_NAME
from oracle.core.text import Lang, word
from oracle.games.segments.state import MOST_CHARACTERS, Character, SegmentsState

ARTICLES = {"the", "a", "an", "le", "la", "les", "l", "un", "une", "des"}


def split_band(state: SegmentsState, who: Character) -> list[Character]:
    """Replace a band by its members in the campaign, and return them. Any other character is returned alone."""
    if who.count == 1:
        return [who]
    if len(state.characters) - 1 + who.count > MOST_CHARACTERS:
        raise Refusal("segments.people.crowded", limit=MOST_CHARACTERS)
    stem, taken = _bare(who.name)[: MAX_NAME - 4], {names.fold(each.name) for each in state.characters}
    numbered = (f"{stem[0].upper()}{stem[1:]} {number}" for number in count(1))
    members = [
        who.model_copy(deep=True, update={"name": name, "count": 1, "band": who.name, "square": None, "held_by": None})
        for name in islice((name for name in numbered if names.fold(name) not in taken), who.count)
    ]
    for each in state.characters:
        if each.held_by == who.name:
            each.held_by = members[0].name
    members[0].square, members[0].held_by = who.square, who.held_by
    at = state.characters.index(who)
    state.characters[at : at + 1] = members
    return members


def members_of(state: SegmentsState, band: str) -> list[Character]:
    return [who for who in state.characters if who.band and names.fold(who.band) == names.fold(band)]


def in_prose(who: Character, lang: Lang) -> str:
    """The name to use in narration: `one of the hollow knights` reads better than `Hollow knights 2`."""
    return word("segments.terms.one_of", lang, band=band) if (band := band_name(who)) else who.name


def band_name(who: Character) -> str | None:
    """The name of the character's band, if it fits in a sentence: `the hollow knights` does, and `Goblin` does not."""
    return who.band if who.band and _bare(who.band) != who.band else None


def _bare(name: str) -> str:
    article, _, rest = name.replace("'", " ", 1).partition(" ")
    return name[len(article) + 1 :].strip() if rest and article.lower() in ARTICLES else name
