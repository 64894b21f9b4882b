"""What a turn changed in the campaign's JSON document, in a form that can be replayed and reversed.

A patch is a list of operations. A path is a list of keys and indexes, from the top of the document.

    ["set", path, before, after]                         replace a value
    ["add", path, value]                                 add a key to a dictionary
    ["remove", path, value]                              remove a key from a dictionary
    ["splice", path, index, items before, items after]   replace a run of items in a list

Each holds the old value as well as the new, so a patch applied to the wrong document fails rather than spoiling it.
"""

from typing import Any

Patch = list[list[Any]]

_SHORTEST_QUEUE = 8


class Misfit(ValueError):
    """The patch was not made for this document, or holds an unknown operation."""


def diff(before: Any, after: Any, path: tuple[str | int, ...] = ()) -> Patch:
    if before == after:
        return []
    # A dictionary that loses a key is set whole, so that reversing the patch restores its order.
    if isinstance(before, dict) and isinstance(after, dict) and before.keys() <= after.keys():
        changes: Patch = []
        for key, value in after.items():
            if key not in before:
                changes.append(["add", [*path, key], value])
            elif before[key] != value:
                changes += diff(before[key], value, (*path, key))
        return changes
    if isinstance(before, list) and isinstance(after, list):
        return _diff_lists(before, after, path)
    return [["set", list(path), before, after]]


def _diff_lists(before: list[Any], after: list[Any], path: tuple[str | int, ...]) -> Patch:
    if dropped := _dropped_from_the_front(before, after):
        kept = before[dropped:]
        return [["splice", list(path), 0, before[:dropped], []], *diff(kept, after, path)]
    if len(before) == len(after):
        pairs = enumerate(zip(before, after, strict=True))
        return [change for at, (old, new) in pairs if old != new for change in diff(old, new, (*path, at))]
    shortest, start, end = min(len(before), len(after)), 0, 0
    while start < shortest and before[start] == after[start]:
        start += 1
    while end < shortest - start and before[-1 - end] == after[-1 - end]:
        end += 1
    return [["splice", list(path), start, before[start : len(before) - end], after[start : len(after) - end]]]


def _dropped_from_the_front(before: list[Any], after: list[Any]) -> int:
    """For a list used as a queue, whose middle would otherwise be stored twice: how many items have left it, or 0."""
    if len(before) < _SHORTEST_QUEUE or not after or after[0] not in before:
        return 0
    dropped = before.index(after[0])
    return dropped if before[dropped:] == after[: len(before) - dropped] else 0


def reverse(patch: Patch) -> Patch:
    opposite = {"add": "remove", "remove": "add"}
    return [
        [opposite[change[0]], *change[1:]] if change[0] in opposite else [*change[:-2], change[-1], change[-2]]
        for change in reversed(patch)
    ]


def apply(document: Any, patch: Patch) -> Any:
    """A new document, which shares its unchanged parts with the old one. The old one is not modified."""
    try:
        for operation, path, *values in patch:
            document = _changed(document, operation, path, values)
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise Misfit(str(error)) from error
    return document


def _changed(node: Any, operation: str, path: list[Any], values: list[Any]) -> Any:
    if not path:
        return _replaced(node, operation, values)
    copy, key = node.copy(), path[0]
    if len(path) > 1 or operation not in ("add", "remove"):
        copy[key] = _changed(node[key], operation, path[1:], values)
    elif operation == "add" and key not in node:
        copy[key] = values[0]
    elif operation == "add" or copy.pop(key) != values[0]:
        raise Misfit(f"cannot {operation} {key}")
    return copy


def _replaced(node: Any, operation: str, values: list[Any]) -> Any:
    if operation == "set" and node == values[0]:
        return values[1]
    if operation == "splice":
        at, before, after = values
        if at <= len(node) and node[at : at + len(before)] == before:
            return node[:at] + after + node[at + len(before) :]
    raise Misfit(f"cannot {operation} here")
