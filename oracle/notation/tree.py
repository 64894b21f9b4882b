"""The parsed form of a dice expression."""

import operator
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

ENDLESS = 10**18

COMPARISONS: dict[str, Callable[[int, int], int]] = {
    "≥": lambda left, right: int(left >= right),
    "≤": lambda left, right: int(left <= right),
    ">": lambda left, right: int(left > right),
    "<": lambda left, right: int(left < right),
    "=": lambda left, right: int(left == right),
}
OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "−": operator.sub,
    "×": operator.mul,
    "÷": operator.floordiv,
    **COMPARISONS,
}


class Pool(NamedTuple):
    """Identical dice thrown together. They are rerolled, then kept and exploded, then summed or counted."""

    number: int
    sides: int
    fudge: bool = False
    digits: int = 1  # a d66 is two d6, read as tens and units
    reroll: range | None = None
    insist: bool = False  # reroll until the face changes, rather than once
    explode: range | None = None
    compound: bool = False  # extra dice join their die before it is kept or counted
    keep: int | None = None
    lowest: bool = False
    success: range | None = None

    @property
    def faces(self) -> range:
        return range(-1, 2) if self.fudge else range(1, self.sides + 1)


class Operation(NamedTuple):
    sign: str
    left: "Node"
    right: "Node"


class Group(NamedTuple):
    inner: "Node"
    negative: bool = False
    bracketed: bool = True


Node: TypeAlias = int | Pool | Operation | Group


class Expression(NamedTuple):
    text: str  # as typed, without its label
    label: str
    root: Node


def pools(node: Node) -> Iterator[Pool]:
    if isinstance(node, Pool):
        yield node
    elif isinstance(node, Group):
        yield from pools(node.inner)
    elif isinstance(node, Operation):
        yield from pools(node.left)
        yield from pools(node.right)


def overlap(first: range, second: range) -> range:
    return range(max(first.start, second.start), min(first.stop, second.stop))
