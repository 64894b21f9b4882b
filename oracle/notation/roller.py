"""Rolling an expression. The result is data, which render.py turns into text."""

from oracle.core.dice import Dice
from oracle.notation.tree import OPERATORS, Expression, Node, Operation, Pool


class Throw:
    """The result of one pool of dice. Each die is referred to by its index in `values`."""

    def __init__(self, values: list[int]) -> None:
        self.values = values
        self.rejected: dict[int, list[int]] = {}
        self.extra: dict[int, list[int]] = {}
        self.dropped: list[int] = []


class Roll:
    def __init__(self, expression: Expression) -> None:
        self.expression = expression
        self.total = 0
        self.faces: list[int] = []  # in the order rolled, so that entering them gives this roll again
        self.throws: list[Throw] = []


def roll(expression: Expression, dice: Dice, purpose: str = "roll") -> Roll:
    """Pools are thrown from left to right: all of a pool's dice, its rerolls, then its explosions."""
    result = Roll(expression)
    result.total = _total(expression.root, dice, purpose, result)
    return result


def _total(node: Node, dice: Dice, purpose: str, result: Roll) -> int:
    if isinstance(node, Pool):
        result.throws.append(throw := _throw(node, dice, purpose, result.faces))
        return _score(node, throw)
    if isinstance(node, int):
        return node
    if isinstance(node, Operation):
        sign, left, right = node
        return OPERATORS[sign](_total(left, dice, purpose, result), _total(right, dice, purpose, result))
    inner = _total(node.inner, dice, purpose, result)
    return -inner if node.negative else inner


def _throw(pool: Pool, dice: Dice, purpose: str, faces: list[int]) -> Throw:
    if pool.fudge:
        first = dice.fudge(pool.number, purpose)
    else:
        first = dice.roll(pool.number * pool.digits, pool.sides, purpose)
    faces += first
    if pool.digits > 1:
        first = [int("".join(map(str, first[i : i + pool.digits]))) for i in range(0, len(first), pool.digits)]
    throw = Throw(first)
    if pool.reroll:
        _reroll(pool.reroll, pool.insist, throw, dice, faces)
    if pool.explode and pool.compound:
        _explode(pool.explode, throw, dice, faces)
    if pool.keep:
        worth = [v + sum(throw.extra.get(i, ())) for i, v in enumerate(first)] if throw.extra else first
        throw.dropped.extend(sorted(range(pool.number), key=worth.__getitem__, reverse=not pool.lowest)[pool.keep :])
    if pool.explode and not pool.compound:
        _explode(pool.explode, throw, dice, faces)
    return throw


def _reroll(unwanted: range, insist: bool, throw: Throw, dice: Dice, faces: list[int]) -> None:
    waiting = [index for index, face in enumerate(throw.values) if face in unwanted]
    for index in waiting:  # the list grows as we go: a die that must be rerolled again joins the end
        throw.rejected.setdefault(index, []).append(throw.values[index])
        faces.append(face := dice.again())
        throw.values[index] = face
        if insist and face in unwanted:
            waiting.append(index)


def _explode(exploding: range, throw: Throw, dice: Dice, faces: list[int]) -> None:
    waiting = [i for i, face in enumerate(throw.values) if face in exploding and i not in throw.dropped]
    for index in waiting:
        faces.append(face := dice.again())
        throw.extra.setdefault(index, []).append(face)
        if face in exploding:
            waiting.append(index)


def _score(pool: Pool, throw: Throw) -> int:
    if pool.success is None and not throw.extra:
        total = sum(throw.values)
        for index in throw.dropped:
            total -= throw.values[index]
        return total
    chains = [[v, *throw.extra.get(i, ())] for i, v in enumerate(throw.values) if i not in throw.dropped]
    if pool.success is None:
        return sum(map(sum, chains))
    if pool.compound:
        return sum(sum(chain) in pool.success for chain in chains)
    return sum(face in pool.success for chain in chains for face in chain)
