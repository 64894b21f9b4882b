"""Fitting texts into a number of tokens, without knowing the model's tokenizer."""

from collections.abc import Iterable

# A token is about four bytes of English, and as few as three bytes of French in some tokenizers.
_BYTES_PER_TOKEN = 3
_PER_LINE = 1  # tokens for a line's bullet and line break
_WORTH_A_CLIP = 40


def tokens(text: str) -> int:
    return -(-len(text.encode(errors="replace")) // _BYTES_PER_TOKEN)


def cost(lines: Iterable[str]) -> int:
    return sum(tokens(line) + _PER_LINE for line in lines)


def clipped(text: str, most: int) -> str:
    """The text on one line, cut between words if it is over `most` tokens."""
    text = " ".join(text.split())
    if tokens(text) <= most:
        return text
    start = text.encode(errors="replace")[: max(0, most - 1) * _BYTES_PER_TOKEN].decode(errors="ignore")
    head = start.rpartition(" ")[0]
    return (head if len(head) > len(start) // 2 else start) + "…"


def first(lines: Iterable[str], room: int, each: int) -> list[str]:
    """The first lines that fit in `room` tokens, each cut to `each` tokens. The last one may be cut shorter."""
    kept = []
    for whole in lines:
        line = clipped(whole, each)
        if cost([line]) > room:
            if room >= _WORTH_A_CLIP:
                kept.append(clipped(whole, room - _PER_LINE))
            break
        kept.append(line)
        room -= cost([line])
    return kept


def squeezed(lines: list[str], room: int) -> list[str]:
    """Fit all the lines by shortening the longest. If there are still too many, keep the first ones."""
    each = room
    while each > _WORTH_A_CLIP and cost(clipped(line, each) for line in lines) > room:
        each = each * 3 // 4
    return first(lines, room, each)
