"""What a speech is about, going by the patterns of rules/speech/."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from oracle import bundled
from oracle.core.text import Lang
from oracle.intent.sentence.tokens import tokens
from oracle.world.entities import Entity

# In "I ask her what she wants", she is the one spoken to.
_AS_YOU = {
    "en": {"m": "he him his", "f": "she her her", "plural": "they them their"},
    "fr": {"m": "il lui son", "f": "elle lui sa", "plural": "ils leur leur"},
}


class Topic(NamedTuple):
    name: str
    row: dict[str, Any]


def plain(said: str, lang: Lang, listener: Entity | None = None) -> str:
    """Folded, with no punctuation. With a `listener`, the speech is reported, and is turned into speech to them."""
    words = [each.text for each in tokens(said, lang) if each.is_word]
    if listener:
        subject, _, owner = _AS_YOU[lang][
            "plural" if listener.plural else "f" if listener.gender == "f" else "m"
        ].split()
        you, your = ("you", "your") if lang == "en" else ("vous", "votre")
        owners = (owner,) if lang == "en" else ("son", "sa", "ses", "leur", "leurs")
        words = [you if word == subject else your if word in owners else word for word in words]
    return " ".join(words)


def fitting(said: str, lang: Lang, *, asks: bool) -> Iterator[Topic]:
    """The topics that fit these plain words, best first. Some are only for questions, and some only for the rest."""
    for name, row in bundled.load(f"speech/{lang}").items():
        if row.get("asks", asks) == asks and re.search(row["cue"], said):
            yield Topic(name, row)


def find(said: str, lang: Lang, *, asks: bool) -> Topic | None:
    return next(fitting(said, lang, asks=asks), None)
