"""The user's tables as part of the oracle's decks. The campaign holds its own copy of them."""

from typing import Any

from oracle.content.universe import Entry
from oracle.core.dice import Dice
from oracle.core.names import fold
from oracle.engine.turn import Turn
from oracle.notation import tables

_NAME_LENGTH = 60


def stored(family: list[tables.Table], replace: bool) -> dict[str, Any]:
    """What `Decks.own` keeps for a table, given first, and those that it nests."""
    texts = list(dict.fromkeys(row.text for row in family[0].rows))
    return {"texts": texts, "replace": replace, "tables": [tables.to_json(table) for table in family]}


def check(family: list[tables.Table]) -> None:
    """Roll each row once, so that a loop is refused now and not in the middle of play."""
    lookup = _lookup(family)
    for number, row in enumerate(family[0].rows):
        tables.expand(family[0], row, Dice("", number), lookup)


def joined(t: Turn[Any], deck: str, entries: list[Entry]) -> list[Entry]:
    """A deck's entries with the user's, which suit any moment and rank with the universe's own."""
    own = t.state.decks.own.get(deck)
    if not own:
        return entries
    theirs = [{"text": text, "own": True, "user": True, "tagged": frozenset()} for text in own["texts"]]
    return theirs if own["replace"] else theirs + entries


def rolled(t: Turn[Any], deck: str, entry: Entry) -> Entry:
    """A user's entry with its dice and nested tables rolled. Its braces are text, not slots."""
    decks, seed = t.state.decks, t.state.setup.seed
    family = [tables.from_json(each) for each in decks.own[deck]["tables"]]
    row = next(row for row in family[0].rows if row.text == entry["text"])
    dice = Dice(seed, decks.number(seed, 2**62))  # a draw's own key, so that no roll shifts
    text = tables.expand(family[0], row, dice, _lookup(family))
    name = text if len(text) <= _NAME_LENGTH else text[:_NAME_LENGTH].rsplit(" ", 1)[0] + "…"
    return {**entry, "text": text, "name": name.rstrip(".")}


def _lookup(family: list[tables.Table]) -> tables.Lookup:
    by_name = {fold(table.name): table for table in family}
    return lambda name: by_name.get(fold(name))
