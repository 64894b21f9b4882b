"""Exact odds, for the notation and for the games. Weights are integers; chances are Fractions."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping
from fractions import Fraction
from functools import partial
from itertools import accumulate
from math import comb, lcm
from typing import NamedTuple

DEPTH = 9  # extra dice followed for each exploding die


class Distribution(NamedTuple):
    """The weight of each total, out of `out_of`.

    The remaining weight is the `tail`: rolls with a die still exploding.
    """

    weights: Mapping[int, int]
    out_of: int

    @property
    def tail(self) -> Fraction:
        return 1 - Fraction(sum(self.weights.values()), self.out_of)

    def chances(self) -> dict[int, Fraction]:
        """Every possible total, from the lowest."""
        return {total: Fraction(self.weights[total], self.out_of) for total in sorted(self.weights)}

    def exactly(self, total: int) -> Fraction:
        return Fraction(self.weights.get(total, 0), self.out_of)

    def at_most(self, total: int) -> Fraction:
        return Fraction(sum(weight for each, weight in self.weights.items() if each <= total), self.out_of)

    def at_least(self, total: int) -> Fraction:
        """The chance of this total or more, counting the tail.

        It is exact for totals within the explosions followed.
        """
        return 1 - self.at_most(total - 1)

    def mean(self) -> Fraction:
        """The mean of the totals listed, leaving out the tail."""
        return Fraction(sum(t * weight for t, weight in self.weights.items()), sum(self.weights.values()))

    def map(self, change: Callable[[int], int]) -> "Distribution":
        weights: dict[int, int] = defaultdict(int)
        for total, weight in self.weights.items():
            weights[change(total)] += weight
        return Distribution(dict(weights), self.out_of)


def constant(value: int) -> Distribution:
    return Distribution({value: 1}, 1)


def die(sides: int) -> Distribution:
    return uniform(range(1, sides + 1))


def uniform(faces: Iterable[int]) -> Distribution:
    weights = dict.fromkeys(faces, 1)
    return Distribution(weights, len(weights))


def successes(count: int, sides: int, target: int) -> Distribution:
    """How many of `count` dice show `target` or more."""
    return repeated(die(sides).map(lambda face: int(face >= target)), count)


def kept(count: int, sides: int, keep: int, *, lowest: bool = False, explode: bool = False) -> Distribution:
    """The sum of the highest (or lowest) `keep` of `count` dice.

    With `explode`, kept dice explode on their top face.
    """
    worth = exploding(sides, (sides,)) if explode else constant
    return best(die(sides), count, keep, lowest=lowest, worth=worth)


def beats(first: Distribution, second: Distribution, *, ties: bool = False) -> Fraction:
    """The chance that `first` is higher, or at least equal if `ties` is set. The tails count for neither side."""
    totals = sorted({*first.weights, *second.weights})
    theirs = [second.weights.get(total, 0) for total in totals]
    below = list(accumulate(theirs, initial=0))[ties:]
    wins = sum(first.weights.get(total, 0) * under for total, under in zip(totals, below, strict=False))
    return Fraction(wins, first.out_of * second.out_of)


def combined(first: Distribution, second: Distribution, join: Callable[[int, int], int]) -> Distribution:
    weights: dict[int, int] = defaultdict(int)
    theirs = list(second.weights.items())
    for left, weight in first.weights.items():
        for right, other in theirs:
            weights[join(left, right)] += weight * other
    return Distribution(dict(weights), first.out_of * second.out_of)


def mixed(chooser: Distribution, then: Callable[[int], Distribution]) -> Distribution:
    """The odds of rolling `chooser` first, then the dice that its total selects."""
    parts = [(weight, then(total)) for total, weight in chooser.weights.items()]
    common = lcm(*{part.out_of for _, part in parts})
    weights: dict[int, int] = defaultdict(int)
    for weight, part in parts:
        scale = weight * (common // part.out_of)
        for total, share in part.weights.items():
            weights[total] += scale * share
    return Distribution(dict(weights), chooser.out_of * common)


def exploding(sides: int, faces: Container[int], score: Callable[[int], int] = int) -> Callable[[int], Distribution]:
    """The odds of a die's value once it shows a given face: that face's score, plus any extra dice from exploding."""

    def worth(face: int, rest: Distribution) -> Distribution:
        value = score(face)
        return rest.map(lambda more: value + more) if face in faces else constant(value)

    rest = Distribution({}, 1)
    for _ in range(DEPTH):
        rest = mixed(die(sides), partial(worth, rest=rest))
    return partial(worth, rest=rest)


def repeated(one: Distribution, count: int) -> Distribution:
    """The sum of `count` such dice, by Miller's recurrence for the power of a polynomial."""
    if count == 1:
        return one
    low = min(one.weights)
    lead = one.weights[low]
    steps = sorted((total - low, weight) for total, weight in one.weights.items() if total != low)
    sums = [lead**count]
    for k in range(1, (max(one.weights) - low) * count + 1):
        sums.append(sum(((count + 1) * i - k) * w * sums[k - i] for i, w in steps if i <= k) // (k * lead))
    return Distribution({low * count + k: weight for k, weight in enumerate(sums) if weight}, one.out_of**count)


def best(
    one: Distribution,
    count: int,
    keep: int,
    *,
    lowest: bool = False,
    worth: Callable[[int], Distribution] = constant,
) -> Distribution:
    """The summed worth of the highest (or lowest) `keep` of `count` dice.

    Faces are dealt out from the best down. A polynomial of sums is packed in one integer,
    `width` bits to a coefficient, so that Python's own arithmetic does the inner loops.
    """
    keep = min(keep, count)
    if keep <= 0:
        return constant(0)
    worths = {face: worth(face) for face in sorted(one.weights, reverse=not lowest)}
    common = lcm(*{each.out_of for each in worths.values()})
    floor = min(min(each.weights) for each in worths.values())
    out_of = one.out_of**count * common**keep
    width = (out_of.bit_length() // 8 + 1) * 8
    placed = [1] + [0] * (keep - 1)  # by number of dice already kept
    done, worse = 0, sum(one.weights.values())
    for face, each in worths.items():
        weight, low = one.weights[face], min(each.weights)
        worse -= weight
        packed = sum(w * (common // each.out_of) << (total - low) * width for total, w in each.weights.items())
        powers = [packed**n for n in range(keep + 1)]
        shift = (low - floor) * width
        for used in reversed(range(keep)):
            if not (sums := placed[used]):
                continue
            left, wanted = count - used, keep - used
            enough = (weight + worse) ** left - worse**left
            for n in range(1, wanted):
                ways = comb(left, n) * weight**n
                enough -= ways * worse ** (left - n)
                placed[used + n] += sums * (ways * powers[n]) << shift * n
            done += sums * (enough * powers[wanted]) << shift * wanted
    return Distribution(_unpacked(done, width // 8, floor * keep), out_of)


def _unpacked(packed: int, size: int, first: int) -> dict[int, int]:
    raw = packed.to_bytes(packed.bit_length() // 8 + 1, "little")
    weights = (int.from_bytes(raw[at : at + size], "little") for at in range(0, len(raw), size))
    return {total: weight for total, weight in enumerate(weights, first) if weight}
