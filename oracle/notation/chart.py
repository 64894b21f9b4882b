"""A distribution drawn as bars, for a terminal."""

from fractions import Fraction
from itertools import accumulate

from oracle.core.text import Lang, word
from oracle.notation.odds import Distribution
from oracle.notation.render import signed

ROWS = 40
WIDTH = 36
_RARE = 2_000  # when there are over ROWS totals, those at each end that come up under 1 time in this many share a row


def chart(distribution: Distribution, lang: Lang) -> list[str]:
    """A heading, then a row per total: its chance, the chance of that or more, and a bar."""
    bins = _bins(distribution)
    weights = [sum(distribution.weights[total] for total in totals) for totals in bins]
    rows = [(word("notation.total", lang), word("notation.chance", lang), word("notation.or_more", lang), "")]
    # As in `at_least`, dice that are still exploding count as a higher total.
    tallest, left = max(weights), distribution.out_of
    for totals, weight in zip(bins, weights, strict=True):
        span = signed(totals[0]) + (f"…{signed(totals[-1])}" if len(totals) > 1 else "")
        shares = (percent(Fraction(each, distribution.out_of), lang) for each in (weight, left))
        rows.append((span, next(shares), next(shares), _bar(Fraction(weight, tallest))))
        left -= weight
    widths = [max(len(row[column]) for row in rows) for column in range(3)]
    return ["  ".join([*map(str.rjust, row, widths), row[3]]).rstrip() for row in rows]


def percent(chance: Fraction, lang: Lang) -> str:
    """A percentage with two decimals. It is rounded to 0 or 100 only if the event is impossible or certain."""
    text = f"{float(chance):.2%}"[:-1]
    if 0 < chance < 1:
        text = {"0.00": "<0.01", "100.00": ">99.99"}.get(text, text)
    return f"{text.replace('.', ',')} %" if lang == "fr" else f"{text}%"


def _bar(share: Fraction) -> str:
    full, eighths = divmod(round(share * WIDTH * 8), 8)
    return "█" * full + " ▏▎▍▌▋▊▉"[eighths]


def _bins(distribution: Distribution) -> list[list[int]]:
    totals = sorted(distribution.weights)
    if len(totals) <= ROWS:
        return [[total] for total in totals]
    weights = [distribution.weights[total] for total in totals]
    low, high = (
        sum(weight * _RARE < distribution.out_of for weight in accumulate(side)) for side in (weights, weights[::-1])
    )
    if len(set(weights)) == 1 or low + high >= len(totals):
        low = high = 0
    middle = totals[low : len(totals) - high]
    step = next(n * 10**e for e in range(9) for n in (1, 2, 5) if n * 10**e * ROWS >= len(middle))
    bins = [middle[at : at + step] for at in range(0, len(middle), step)]
    return [each for each in (totals[:low], *bins, totals[len(totals) - high :]) if each]
