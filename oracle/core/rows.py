"""Keyed rows: the part of a campaign that is too large to copy or compare at every turn.

Think of the campaign's document as having one more key, `rows`, which maps an id to a JSON object. A patch changes
it like any other key, with paths that start `["rows", id]`, but only the rows that it names are ever read.

A row lists under `keys` the strings that find it. Its integer `seen` (0 if absent) orders what is found.
"""

from collections.abc import Callable, Iterable
from copy import deepcopy
from typing import Any, Protocol

from oracle.core import patch
from oracle.core.patch import Misfit, Patch

ROWS = "rows"

Body = dict[str, Any]


class Rows(Protocol):
    """Every body returned is a copy: changing it changes nothing that is stored."""

    def get(self, id: str) -> Body | None: ...

    def find(self, key: str, limit: int | None = None) -> list[Body]:
        """The rows whose `keys` hold this key, by descending `seen`, then by id."""

    def count(self) -> int: ...


class MemoryRows:
    """Rows held in memory, for a replay or for play without a file. `find` looks at every row."""

    def __init__(self, bodies: Iterable[tuple[str, Body]] = ()) -> None:
        self.bodies = dict(bodies)

    def get(self, id: str) -> Body | None:
        return deepcopy(self.bodies.get(id))

    def find(self, key: str, limit: int | None = None) -> list[Body]:
        found = sorted((-body.get("seen", 0), id) for id, body in self.bodies.items() if key in body["keys"])
        return [deepcopy(self.bodies[id]) for _, id in found[:limit]]

    def count(self) -> int:
        return len(self.bodies)

    def apply(self, changes: Patch) -> None:
        """Apply the operations on rows, all or none, and ignore the others."""
        for id, (_, body) in changed(self.bodies.get, changes).items():
            if body is None:
                self.bodies.pop(id, None)
            else:
                self.bodies[id] = body


def diff(id: str, before: Body | None, after: Body | None) -> Patch:
    """The operations that take one row from `before` to `after`. None means that the row does not exist."""
    if before is None:
        return [] if after is None else [["add", [ROWS, id], after]]
    return [["remove", [ROWS, id], before]] if after is None else patch.diff(before, after, (ROWS, id))


def split(changes: Patch) -> tuple[Patch, Patch]:
    """The operations on the document, then those on rows."""
    parts: tuple[Patch, Patch] = ([], [])
    try:
        for change in changes:
            parts[change[1][:1] == [ROWS]].append(change)
    except (LookupError, TypeError) as error:
        raise Misfit(str(error)) from error
    return parts


def changed(get: Callable[[str], Body | None], changes: Patch) -> dict[str, tuple[Body | None, Body | None]]:
    """Each row that a patch names, as it is before and after. Raises Misfit if the patch does not fit."""
    before: dict[str, Body | None] = {}
    after: dict[str, Body | None] = {}
    for operation, (_, *path), *values in split(changes)[1]:
        if not path or not isinstance(id := path[0], str):
            raise Misfit("an operation on rows must name one row by its id")
        if id not in before:
            before[id] = after[id] = get(id)
        holder = patch.apply({} if after[id] is None else {id: after[id]}, [[operation, path, *values]])
        if id in holder and not _well_formed(holder[id]):
            raise Misfit(f"row {id} needs a list of strings as `keys`, and an integer as `seen`")
        after[id] = holder.get(id)
    return {id: (before[id], after[id]) for id in before}


def _well_formed(body: object) -> bool:
    if not isinstance(body, dict):
        return False
    keys, seen = body.get("keys"), body.get("seen", 0)
    return isinstance(keys, list) and all(type(key) is str for key in keys) and type(seen) is int and abs(seen) < 2**63
