"""What exact odds would cost, estimated from the expression alone so that a refusal is immediate."""

from math import log2
from typing import NamedTuple

from oracle.core.errors import Refusal
from oracle.notation.limits import bounds
from oracle.notation.odds import DEPTH
from oracle.notation.tree import COMPARISONS, Group, Node, Pool, overlap

MAX_TOTALS = 20_000
MAX_BITS = 6_000  # of the common denominator: some 1,800 digits
MAX_STEPS = 10_000_000  # a step is about one product of small integers


class _Size(NamedTuple):
    totals: int
    bits: float
    steps: float


def check(root: Node, most: int = MAX_STEPS) -> None:
    size = _size(root)
    if size.steps + size.totals * (10 + _product(size.bits, size.bits)) > most:
        raise Refusal("notation.odds_too_costly")


def _within(size: _Size) -> _Size:
    if size.totals > MAX_TOTALS or size.bits > MAX_BITS or size.steps > MAX_STEPS:
        raise Refusal("notation.odds_too_costly")
    return size


def _product(bits: float, other: float) -> float:
    return 1 + (bits + 30) * (other + 30) / 60_000


def _size(node: Node) -> _Size:
    if isinstance(node, int):
        return _Size(1, 0, 0)
    if isinstance(node, Group):
        return _size(node.inner)
    low, high = bounds(node)
    if isinstance(node, Pool):
        return _within(_pool(node, high - low + 1))
    left, right = _size(node.left), _size(node.right)
    pairs = left.totals * right.totals
    products = left.totals + right.totals if node.sign in COMPARISONS else pairs
    steps = left.steps + right.steps + products * (1 + _product(left.bits, right.bits))
    return _within(_Size(min(pairs, high - low + 1), left.bits + right.bits, steps))


def _pool(pool: Pool, totals: int) -> _Size:
    faces = pool.sides**pool.digits
    throws = DEPTH + 1 if pool.explode else 1
    die_bits = log2(faces) * (throws + bool(pool.reroll))
    bits = die_bits * pool.number
    values = faces * throws
    steps: float = 10 * values
    if pool.explode:
        steps += len(overlap(pool.explode, pool.faces)) * values * throws
    if pool.keep:
        packed = totals * bits
        if pool.explode and not pool.compound:
            steps += len(overlap(pool.explode, pool.faces)) * pool.keep**2 * (packed / 30) ** 1.585 / 100
        ranks = values if pool.compound else faces
        steps += ranks * pool.keep * (pool.keep + 1) / 2 * (5 + _product(packed, bits / 8 + 200))
    elif pool.number > 1:
        terms = values if pool.success is None else throws + 1
        steps += totals * terms * (1 + _product(bits, die_bits))
    return _Size(totals, bits, steps)
