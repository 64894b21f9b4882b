"""The weapons, armour and shields that the rules list."""

from typing import Any

from oracle import bundled
from oracle.core import names
from oracle.core.text import LANGS, Lang, word
from oracle.games.segments.figures import (
    Rules,
)
from oracle.games.segments.state import Item


def stock(rules: Rules) -> dict[str, dict[str, Any]]:
    """The weapons, armour and shields of the rules, by key."""
    kinds = {key: kind.model_dump(exclude_defaults=True) for key, kind in (rules.weapons | rules.armours).items()}
    return kinds | {f"{kind}-shield": {"armour": bonus, "shield": kind} for kind, bonus in rules.shields.items()}


def stock_name(key: str, lang: Lang) -> str:
    return word(f"segments.gear.{key}", lang) if key in bundled.load("text/segments/gear") else key


def stock_item(rules: Rules, name: str, lang: Lang) -> Item:
    """Find a stock item by its key, or by its name in either language."""
    kinds = stock(rules)
    keys = stock_keys(rules)
    known = keys if names.fold(name) in keys else [stock_name(key, lang) for key in kinds]
    key = keys[names.fold(names.resolve(name, known))]
    return Item(name=stock_name(key, lang), **kinds[key])


def stock_keys(rules: Rules) -> dict[str, str]:
    return {names.fold(name): key for key in stock(rules) for name in (key, *(stock_name(key, each) for each in LANGS))}
