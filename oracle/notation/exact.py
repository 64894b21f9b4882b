"""The exact distribution of an expression."""

from collections.abc import Callable
from itertools import product

from oracle.notation import cost, odds
from oracle.notation.odds import Distribution
from oracle.notation.tree import COMPARISONS, OPERATORS, Expression, Node, Operation, Pool, overlap


def distribution(expression: Expression) -> Distribution:
    """The exact odds of each total.

    Up to 9 explosions are followed for each die; rolls with more make up the `tail`.
    """
    cost.check(expression.root)
    return _node(expression.root)


def _node(node: Node) -> Distribution:
    if isinstance(node, int):
        return odds.constant(node)
    if isinstance(node, Pool):
        return _pool(node)
    if isinstance(node, Operation):
        left, right = _node(node.left), _node(node.right)
        if node.sign in COMPARISONS:
            return _compared(left, right, OPERATORS[node.sign])
        return odds.combined(left, right, OPERATORS[node.sign])
    inner = _node(node.inner)
    return inner.map(int.__neg__) if node.negative else inner


def _compared(left: Distribution, right: Distribution, holds: Callable[[int, int], int]) -> Distribution:
    """The odds of a comparison, found without listing every pair of totals."""
    out_of = left.out_of * right.out_of
    higher, lower = int(odds.beats(left, right) * out_of), int(odds.beats(right, left) * out_of)
    level = sum(left.weights.values()) * sum(right.weights.values()) - higher - lower
    order = {sign: weight for sign, weight in ((1, higher), (0, level), (-1, lower)) if weight}
    return Distribution(order, out_of).map(lambda sign: holds(sign, 0))


def _pool(pool: Pool) -> Distribution:
    def score(value: int) -> int:
        return value if pool.success is None else int(value in pool.success)

    def worth(value: int) -> Distribution:
        return odds.constant(score(value))

    one = _first_face(pool)
    then: Callable[[int], Distribution] = worth
    if pool.explode and pool.compound:
        one = odds.mixed(one, odds.exploding(pool.sides, pool.explode))
    elif pool.explode:
        then = odds.exploding(pool.sides, pool.explode, score)
    if pool.keep:
        return odds.best(one, pool.number, pool.keep, lowest=pool.lowest, worth=then)
    return odds.repeated(odds.mixed(one, then), pool.number)


def _first_face(pool: Pool) -> Distribution:
    if pool.digits > 1:
        return odds.uniform(int("".join(digits)) for digits in product("123456", repeat=pool.digits))
    if not pool.reroll:
        return odds.uniform(pool.faces)
    unwanted = overlap(pool.reroll, pool.faces)
    if pool.insist:
        return odds.uniform(face for face in pool.faces if face not in unwanted)
    weights = {face: len(unwanted) + pool.sides * (face not in unwanted) for face in pool.faces}
    return Distribution(weights, pool.sides**2)
