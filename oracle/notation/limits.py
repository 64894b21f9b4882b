"""The limits on a dice expression, and the checks that refuse one before any work is done."""

from oracle.core.errors import Refusal
from oracle.notation.odds import DEPTH
from oracle.notation.tree import COMPARISONS, OPERATORS, Group, Node, Pool, overlap, pools

MAX_LENGTH = 500
MAX_NESTING = 20
MAX_DICE = 1_000
MAX_SIDES = 1_000_000
MAX_TOTAL = 10**15  # JSON readers hold integers exactly up to here


def check(root: Node) -> None:
    if sum(pool.number * pool.digits for pool in pools(root)) > MAX_DICE:
        raise Refusal("notation.too_many_dice", most=MAX_DICE)
    bounds(root)


def check_pool(pool: Pool, text: str) -> None:
    if not 1 <= pool.sides <= MAX_SIDES:
        raise Refusal("notation.bad_sides", dice=text, most=MAX_SIDES)
    if pool.keep is not None and not 1 <= pool.keep <= pool.number:
        raise Refusal("notation.bad_keep", dice=text, number=pool.number)
    for faces, repeats in ((pool.explode, True), (pool.reroll, pool.insist)):
        if faces is None:
            continue
        share = len(overlap(faces, pool.faces)) / pool.sides
        if not share:
            raise Refusal("notation.no_such_face", dice=text)
        if repeats and share > 0.9:
            raise Refusal("notation.endless_dice", dice=text)


def bounds(node: Node) -> tuple[int, int]:
    """The lowest and highest totals, unless a die explodes more often than the odds follow."""
    if isinstance(node, int):
        low = high = node
    elif isinstance(node, Pool):
        low, high = _pool_bounds(node)
    elif isinstance(node, Group):
        low, high = bounds(node.inner)
        if node.negative:
            low, high = -high, -low
    else:
        left, right = bounds(node.left), bounds(node.right)
        if node.sign == "÷" and right[0] <= 0 <= right[1]:
            raise Refusal("notation.division_by_zero")
        corners = [OPERATORS[node.sign](a, b) for a in left for b in right]
        low, high = (0, 1) if node.sign in COMPARISONS else (min(corners), max(corners))
    if max(-low, high) > MAX_TOTAL:
        raise Refusal("notation.total_too_large")
    return low, high


def _pool_bounds(pool: Pool) -> tuple[int, int]:
    kept = pool.keep or pool.number
    throws = DEPTH + 1 if pool.explode else 1
    if pool.success is not None:
        return 0, kept * (1 if pool.compound else throws)
    ones = int("1" * pool.digits)
    return kept * pool.faces[0] * ones, kept * pool.faces[-1] * ones * throws
