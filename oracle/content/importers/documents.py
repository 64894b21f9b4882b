"""JSON files: find the tables in them, wherever they are nested."""

import json
import re
from collections.abc import Iterator
from typing import Any

from oracle.content.importers import datasworn, foundry
from oracle.content.importers.draft import MAX_ROWS, MAX_TABLES, Draft, too_large
from oracle.content.importers.fields import Fields, listed
from oracle.core.errors import Refusal

_MAX_NESTING = 64
_SPACE = re.compile(r"\s*")


def read(text: str, start: int) -> list[Draft]:
    found: list[tuple[Fields, tuple[Fields, ...]]] = []
    for count, document in enumerate(_documents(text, start)):
        if count > MAX_ROWS:
            raise too_large()
        bare = isinstance(document, list) and not any(_tables(document, ()))
        found += _tables({"rows": document} if bare else document, ())
    if len(found) > MAX_TABLES or sum(len(_rows(table)) for table, _ in found) > MAX_ROWS:
        raise too_large()
    return [(foundry if "results" in table else datasworn).read(table, parents) for table, parents in found]


def _documents(text: str, at: int) -> Iterator[Any]:
    """One document, or one to a line as in Foundry's older compendium packs."""
    decoder = json.JSONDecoder(strict=False)
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        try:
            document, at = decoder.raw_decode(text, space.end())
        except json.JSONDecodeError as error:
            raise Refusal("importers.broken_json", line=error.lineno, column=error.colno) from error
        except (ValueError, RecursionError) as error:
            raise Refusal("importers.unreasonable_json", most=_MAX_NESTING) from error
        yield document


def _rows(table: Fields) -> list[Any]:
    return listed(table, "results") if "results" in table else listed(table, *datasworn.ROWS)


def _is_table(value: Fields) -> bool:
    rows = _rows(value)
    return bool(rows) and not any(isinstance(row, dict) and "results" in row for row in rows)


def _tables(value: Any, parents: tuple[Fields, ...], depth: int = 0) -> Iterator[tuple[Fields, tuple[Fields, ...]]]:
    if depth > _MAX_NESTING:
        raise Refusal("importers.unreasonable_json", most=_MAX_NESTING)
    if isinstance(value, dict):
        if _is_table(value):
            yield value, parents
        parents, value = (*parents, value), list(value.values())
    for child in value if isinstance(value, list) else ():
        if isinstance(child, dict | list):
            yield from _tables(child, parents, depth + 1)
