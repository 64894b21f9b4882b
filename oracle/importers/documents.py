"""JSON files: find the tables in them, wherever they are nested."""

import json
import re
from collections.abc import Iterator
from typing import Any

from oracle.core.errors import Refusal
from oracle.importers import datasworn, foundry
from oracle.importers.draft import Draft
from oracle.importers.fields import Fields, listed

_MAX_NESTING = 64
_SPACE = re.compile(r"\s*")


def read(text: str, start: int) -> list[Draft]:
    drafts = []
    for document in _documents(text, start):
        bare = isinstance(document, list) and not any(_tables(document, ()))
        for table, parents in _tables({"rows": document} if bare else document, ()):
            reader = foundry if "results" in table else datasworn
            drafts.append(reader.read(table, parents))
    return drafts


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


def _is_table(value: object) -> bool:
    rows = listed(value, "results", *datasworn.ROWS) if isinstance(value, dict) else []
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
