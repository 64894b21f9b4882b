"""Rolls against d20 and exact odds against icepool, in CPU time."""

from statistics import median
from time import process_time
from timeit import Timer

import d20
from icepool import Die

from oracle.core.dice import Dice
from oracle.notation import distribution, parse, roll

ROLLS = ("1d20+5", "6d6", "4d6kh3", "2d20kl1+1d4+3")
# A fresh die each time, and one cold run of each: icepool remembers what it has worked out.
ODDS = {
    "12d6>=5": lambda: 12 @ (Die(range(1, 7)) >= 5),
    "10d10kh4": lambda: Die(range(1, 11)).highest(10, 4),
    "5d6>4d6": lambda: 5 @ Die(range(1, 7)) > 4 @ Die(range(1, 7)),
    "100d6": lambda: 100 @ Die(range(1, 7)),
}


def seconds(work, number=1):
    return Timer(work, timer=process_time).timeit(number) / number


def rolls(text):
    """Seconds for one total, from the text: ours with new dice each time, then d20's."""
    sides = (lambda: roll(parse(text), Dice("seed", 1)).total, lambda: d20.roll(text).total)
    in_turn = [[seconds(side, 500) for side in sides] for _ in range(60)]
    return map(median, zip(*in_turn, strict=True))


def odds(text):
    """Seconds for every chance as a fraction: ours, then icepool's."""
    return seconds(lambda: distribution(parse(text)).chances()), seconds(lambda: ODDS[text]().probabilities())


def rows():
    for text in ROLLS:
        yield f"Rolling `{text}`, against d20", "µs", *rolls(text), 0.5
    for text in ODDS:
        yield f"Exact odds of `{text}`, against icepool", "µs", *odds(text), 1.0
