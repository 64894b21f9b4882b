"""Writing out a roll's arithmetic, with symbols that need no translation."""

from collections.abc import Iterator

from oracle.notation.roller import Roll, Throw
from oracle.notation.tree import Node, Operation, Pool


def arithmetic(roll: Roll) -> str:
    """`[(1) 4 5 6] + 2`: a dropped die is in brackets, `6!+2` exploded, `1→4` was rerolled, `5✓` counts."""
    return _node(roll.expression.root, iter(roll.throws))


def signed(number: int) -> str:
    return str(number).replace("-", "−")


def _node(node: Node, throws: Iterator[Throw]) -> str:
    if isinstance(node, int):
        return str(node)
    if isinstance(node, Pool):
        throw = next(throws)
        return "[" + " ".join(_die(node, throw, index) for index in range(node.number)) + "]"
    if isinstance(node, Operation):
        return f"{_node(node.left, throws)} {node.sign} {_node(node.right, throws)}"
    inner = _node(node.inner, throws)
    return "−" * node.negative + (f"({inner})" if node.bracketed else inner)


def _die(pool: Pool, throw: Throw, index: int) -> str:
    chain = [throw.values[index], *throw.extra.get(index, ())]
    dropped = index in throw.dropped
    success = pool.success if pool.success and not dropped else range(0)
    parts = ["−0+"[face + 1] if pool.fudge else str(face) for face in chain]
    if pool.compound:
        parts[-1] += "✓" * (sum(chain) in success)
    else:
        parts = [part + "✓" * (face in success) for part, face in zip(parts, chain, strict=True)]
    text = "".join(f"{face}→" for face in throw.rejected.get(index, ())) + "!+".join(parts)
    return f"({text})" if dropped else text
