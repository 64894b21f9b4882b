"""Rows of the user's random tables, joined to the story's decks. The campaign keeps its own copy of those tables."""

from typing import Any

from oracle.content.entries import TextEntry
from oracle.core.dice import Dice
from oracle.core.model import Model
from oracle.core.names import fold
from oracle.engine.turn import Turn
from oracle.notation import tables
from oracle.story.generators.fit import Card

_NAME_LENGTH = 60


class UserEntry(TextEntry):
    source = "user"


class JoinedTable(Model):
    """What `Decks.own` stores for a deck."""

    texts: list[str]
    replace: bool  # the universe's entries are left out
    tables: list[dict[str, Any]]  # as `tables.to_json` writes them: the table, then those that it refers to


def stored(family: list[tables.Table], replace: bool) -> dict[str, Any]:
    """`family` is a table followed by those that its rows refer to."""
    texts = list(dict.fromkeys(row.text for row in family[0].rows))
    return JoinedTable(texts=texts, replace=replace, tables=[tables.to_json(table) for table in family]).model_dump()


def check(family: list[tables.Table]) -> None:
    """Roll each row once, so that tables that refer to each other in a loop are refused before play."""
    lookup = _lookup(family)
    for number, row in enumerate(family[0].rows):
        tables.expand(family[0], row, Dice("", number), lookup)


def joined(t: Turn[Any], deck: str, cards: list[Card]) -> list[Card]:
    """A deck with the user's rows added. They suit any scene, and rank with the universe's own entries."""
    if not t.state.decks.own.get(deck):
        return cards
    table = JoinedTable.model_validate(t.state.decks.own[deck])
    theirs = [Card(UserEntry(text=text), text, frozenset(), own=True) for text in table.texts]
    return theirs if table.replace else theirs + cards


def rolled(t: Turn[Any], deck: str, entry: UserEntry) -> UserEntry:
    """A user's row with its dice and nested tables rolled. Braces in it are text, not slots."""
    decks, seed = t.state.decks, t.state.setup.seed
    family = [tables.from_json(each) for each in JoinedTable.model_validate(decks.own[deck]).tables]
    row = next(row for row in family[0].rows if row.text == entry.text)
    dice = Dice(seed, decks.number(seed, 2**62))  # separate dice, so that the campaign's next roll is unchanged
    text = tables.expand(family[0], row, dice, _lookup(family))
    name = text if len(text) <= _NAME_LENGTH else text[:_NAME_LENGTH].rsplit(" ", 1)[0] + "…"
    return UserEntry(text=text, name=name.rstrip("."))


def _lookup(family: list[tables.Table]) -> tables.Lookup:
    by_name = {fold(table.name): table for table in family}
    return lambda name: by_name.get(fold(name))
