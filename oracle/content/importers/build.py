"""Turning a draft into a table: choose its dice, and report every gap, overlap and damaged row."""

import re
from fractions import Fraction
from itertools import pairwise
from math import lcm

from oracle.content.importers import ranges
from oracle.content.importers.draft import MAX_TEXT, Draft, Entry, excerpt, tidy
from oracle.content.importers.ranges import OPEN, Span
from oracle.core.errors import Refusal
from oracle.core.text import Phrase
from oracle.notation import cost, distribution, limits, parse
from oracle.notation.tables import Nested, Row, Table, is_dice
from oracle.notation.tree import Node, Operation, Pool

_USUAL_SIDES = (2, 3, 4, 6, 8, 10, 12, 20, 30, 100, 1000)
# The most work spent listing the totals of unusual dice, kept low since a file may have many tables.
_DICE_STEPS = 50_000
_SERIAL_DATES = range(30_000, 60_000)  # a date as the number that a spreadsheet holds
_TWICE = re.compile(
    r"(?:re-?)?roll twice(?: more)?(?: on this table)?\.?"
    r"|(?:re)?(?:lance|tire)[rz] deux fois(?: sur cette table)?\.?",
    re.IGNORECASE,
)


def build(draft: Draft, warnings: list[Phrase]) -> Table:
    warnings += draft.warnings
    for entry in draft.entries:
        _check(entry)
    if not any(entry.spans or (entry.cell and entry.weight is None) for entry in draft.entries):
        _deal(draft, warnings)
    elif _look_like_weights(draft):
        warnings.append(Phrase("importers.read_as_weights"))
        for entry in draft.entries:
            entry.weight = Fraction(entry.spans[0][0])
        _deal(draft, warnings)
    ranged = _ranged(draft.entries, warnings)
    spans = [span for span, _ in ranged]
    dice = _declared(draft.dice, warnings) or _inferred(spans, warnings)
    if spans[0][0] == 0 and _totals(dice) == [(1, spans[-1][1] + 1)]:
        dice += "-1"  # a d100 read from 00 to 99
    totals = _totals(dice)
    ranged = [(_closed(span, totals), entry) for span, entry in ranged]
    _check_overlaps(ranged, draft.overlapping, warnings)
    _check_cover([span for span, _ in ranged], totals, dice, draft.entries, warnings)
    rows = tuple(_row(span, entry) for span, entry in ranged)
    return Table(draft.name, dice, rows, tidy(draft.source[:500]), tidy(draft.licence[:500]))


def _row(span: Span, entry: Entry) -> Row:
    twice = (Nested(times=2),) if _TWICE.fullmatch(entry.text) else ()
    return Row(*span, entry.text or "—", entry.then or twice)


def _check(entry: Entry) -> None:
    if len(entry.text) > MAX_TEXT:
        raise Refusal("importers.row_too_long", line=entry.line, most=MAX_TEXT)
    entry.text = tidy(entry.text)
    if not entry.spans and ranges.is_date(entry.cell):
        raise _date(entry)
    for low, high in entry.spans:
        if low > high:
            raise Refusal("importers.reversed_range", line=entry.line, range=ranges.written((low, high)))


def _date(entry: Entry) -> Refusal:
    return Refusal("importers.date_for_range", line=entry.line, cell=entry.cell, text=excerpt(entry.text))


def _look_like_weights(draft: Draft) -> bool:
    """Whether single numbers go up and down, so that they must be weights and not row numbers."""
    if draft.dice or any(
        len(each.spans) != 1 or not 0 < each.spans[0][0] == each.spans[0][1] for each in draft.entries
    ):
        return False
    numbers = [entry.spans[0][0] for entry in draft.entries]
    if draft.figures_last:
        return numbers != list(range(1, len(numbers) + 1))
    counted = sum(after - before == 1 for before, after in pairwise(sorted(numbers)))
    return numbers != sorted(numbers) and counted * 2 < len(numbers) - 1 + (len(set(numbers)) < len(numbers))


def _deal(draft: Draft, warnings: list[Phrase]) -> None:
    """Give ranges to the rows of a list: one total each, or as many totals as the row's weight."""
    weights = [Fraction(1) if entry.weight is None else entry.weight for entry in draft.entries]
    scale = lcm(*(weight.denominator for weight in weights))
    last = 0
    for entry, weight in zip(draft.entries, weights, strict=True):
        first, last = last + 1, last + int(weight * scale)
        entry.spans = [(first, last)] if weight else []
    if last > limits.MAX_SIDES:
        raise Refusal("importers.range_too_wide", most=limits.MAX_SIDES)
    if is_dice(draft.dice) and _totals(draft.dice) != [(1, last)]:
        warnings.append(Phrase("importers.other_dice", given=draft.dice, dice=f"1d{last}"))
    draft.dice = _flat(last)


def _ranged(entries: list[Entry], warnings: list[Phrase]) -> list[tuple[Span, Entry]]:
    for entry in entries:
        if not entry.spans:
            text = excerpt(f"{entry.cell} {entry.text}")
            warnings.append(Phrase("importers.no_range", line=entry.line, text=text))
        elif not entry.text:
            warnings.append(Phrase("importers.no_text", line=entry.line))
    ranged = [(span, entry) for entry in entries for span in entry.spans]
    if not any(entry.text for _, entry in ranged):
        raise Refusal("importers.no_table")
    top = max(high for (_, high), _ in ranged)
    if top in (9, 99, 999) and ranged[0][0] != (0, 0):  # a 0 or 00 that comes last is the die's highest face
        ranged = [((top + 1, top + 1) if span == (0, 0) else span, entry) for span, entry in ranged]
    ranged.sort(key=lambda each: each[0])
    for (before, _), (span, entry) in pairwise(ranged):
        if span[0] == span[1] and span[0] in _SERIAL_DATES and before[1] <= 1000:
            raise _date(entry)
    return ranged


def _declared(dice: str, warnings: list[Phrase]) -> str:
    if not is_dice(dice):
        if dice:
            warnings.append(Phrase("importers.unknown_dice", dice=excerpt(dice)))
        return ""
    expression = parse(dice)
    root = expression.root
    if isinstance(root, Pool) and root == Pool(root.number, root.sides):
        return _flat(root.sides) if root.number == 1 else f"{root.number}d{root.sides}"
    return expression.text


def _inferred(spans: list[Span], warnings: list[Phrase]) -> str:
    ends = [end for span in spans for end in span if abs(end) != OPEN]
    low, high = 1 if spans[0][0] == -OPEN and min(ends) > 0 else min(ends), max(ends)
    if high - min(low, 1) >= limits.MAX_SIDES:
        raise Refusal("importers.range_too_wide", most=limits.MAX_SIDES)
    if (low, high) in ((11, 66), (111, 666)) and all(set(str(end)) <= set("123456") for end in ends):
        return f"d{high}"
    if low < 1:
        dice = f"{_flat(high - low + 1)}{low - 1}"
    elif 2 <= low <= 4 and high / low in (4, 6, 8, 10, 12):
        dice = f"{low}d{high // low}"
    else:
        dice = _flat(high)
        if (high in _USUAL_SIDES or high == len(spans)) and len(ends) == 2 * len(spans):
            return dice
    warnings.append(Phrase("importers.assumed_dice", dice=dice))
    return dice


def _flat(sides: int) -> str:
    """The notation for one fair die with this many sides. Plain `d66` and `d666` would mean d6s read as digits."""
    return f"1d0{sides}" if sides in (66, 666) else f"1d{sides}"


def _totals(dice: str) -> list[Span]:
    """The runs of totals that the dice can give."""
    expression = parse(dice)
    if _unbroken(expression.root):
        return [limits.bounds(expression.root)]
    cost.check(expression.root, _DICE_STEPS)
    return ranges.joined([(total, total) for total in sorted(distribution(expression).weights)])


def _unbroken(node: Node) -> bool:
    """Whether the dice can give every total between their lowest and highest, as sums of plain dice do."""
    if isinstance(node, Operation):
        return node.sign in "+−" and _unbroken(node.left) and _unbroken(node.right)
    return isinstance(node, int) or (isinstance(node, Pool) and node == Pool(node.number, node.sides))


def _closed(span: Span, totals: list[Span]) -> Span:
    low, high = span
    return min(totals[0][0], high) if low == -OPEN else low, max(totals[-1][1], low) if high == OPEN else high


def _check_overlaps(ranged: list[tuple[Span, Entry]], allowed: bool, warnings: list[Phrase]) -> None:
    (_, reach), holder = ranged[0]
    for (low, high), entry in ranged[1:]:
        if low <= reach:
            first, second = sorted((holder.line, entry.line))
            args = {"first": first, "second": second, "range": ranges.written((low, min(high, reach)))}
            if not allowed:
                raise Refusal("importers.overlap", **args)
            warnings.append(Phrase("importers.drawn_together", **args))
        if high > reach:
            reach, holder = high, entry


def _check_cover(
    spans: list[Span], totals: list[Span], dice: str, entries: list[Entry], warnings: list[Phrase]
) -> None:
    if gaps := ranges.without(totals, spans):
        named = [ranges.written(gap) for gap in gaps[:10]] + ["…"] * (len(gaps) > 10)
        if damaged := next((entry for entry in entries if not entry.spans), None):
            text = excerpt(f"{damaged.cell} {damaged.text}")
            raise Refusal("importers.damaged_row", ranges=named, line=damaged.line, text=text)
        raise Refusal("importers.gap", ranges=named, dice=dice)
    reach = [(totals[0][0], totals[-1][1])]
    if beyond := ranges.joined([part for span in spans for part in ranges.without([span], reach)]):
        named = [ranges.written(span) for span in beyond[:10]]
        warnings.append(Phrase("importers.out_of_reach", ranges=named, dice=dice))
