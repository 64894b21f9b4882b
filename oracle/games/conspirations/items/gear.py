"""Recognising a weapon or armour from its name, in English or French."""

import re
from typing import get_args

from oracle.core import names, text
from oracle.games.conspirations.figures import ArmourKind, WeaponKind
from oracle.games.conspirations.state import Item

_ARTICLE = re.compile(r"^(?:an?|une?) ")
_ALSO = {"pistol": "handgun", "revolver": "handgun", "bulletproof vest": "vest", "club": "pipe"}


def read(name: str) -> Item:
    """Make an item from a name. A name such as `knife` or `gilet pare-balles` makes it a weapon or armour."""
    wanted = _plain(name)
    for field, kinds in (("weapon", WeaponKind), ("armour", ArmourKind)):
        for kind in get_args(kinds):
            spellings = [kind, *(text.word(f"conspirations.gear.{kind}", lang) for lang in text.LANGS)]
            if wanted in map(_plain, spellings):
                return Item.model_validate({"name": name, field: kind})
    return Item(name=name)


def _plain(name: str) -> str:
    words = _ARTICLE.sub("", names.fold(name).replace("-", " ").replace("_", " "))
    return _ALSO.get(words, words)
