from collections import Counter
from fractions import Fraction

import icepool
import pytest
from icepool import d

from oracle.core.dice import Dice
from oracle.core.errors import Refusal
from oracle.notation import distribution, odds, parse, roll
from oracle.notation.chart import chart


def chances(die):
    return {int(total): Fraction(n, die.denominator()) for total, n in die.items() if n}


@pytest.mark.parametrize(
    ("text", "reference"),
    [
        ("100d6", lambda: 100 @ d(6)),
        ("12d6>=5", lambda: 12 @ (d(6) >= 5)),
        ("10d10kh4", lambda: d(10).highest(10, 4)),
        ("7d8kl3+2", lambda: d(8).lowest(7, 3) + 2),
        ("5d6-4d6", lambda: 5 @ d(6) - 4 @ d(6)),
        ("5d6>4d6", lambda: 5 @ d(6) > 4 @ d(6)),
        ("4dF", lambda: 4 @ icepool.Die([-1, 0, 1])),
        ("2d66", lambda: 2 @ (10 * d(6) + d(6))),
        ("(1d20-7)/1d4*3", lambda: (d(20) - 7) // d(4) * 3),
        ("4d6rr1kh3", lambda: d(6).reroll([1], depth="inf").highest(4, 3)),
        ("2d6ro<3", lambda: 2 @ d(6).reroll([1, 2], depth=1)),
    ],
)
def test_equal_to_icepool(text, reference):
    found = distribution(parse(text))
    assert (found.chances(), found.tail) == (chances(reference()), 0)


def test_explosions_are_followed_to_depth_nine():
    found, reference = distribution(parse("1d6!")), chances(d(6).explode(depth=9))
    assert found.tail == reference.pop(60) == Fraction(1, 6**10)
    assert found.chances() == reference


@pytest.mark.parametrize(("text", "keep"), [("3d6!", 3), ("3d6!kh2", 2)])
def test_exploding_pools_equal_icepool_short_of_the_tail(text, keep):
    found, reference = distribution(parse(text)), chances(d(6).explode(depth=9).highest(3, keep))
    assert all(found.exactly(total) == reference.get(total, 0) for total in range(60))
    assert found.tail == 1 - (1 - Fraction(1, 6**10)) ** 3


def brute_force(text, sides):
    """Roll every sequence of faces, leaving out those in which a die is followed too far."""
    expression, found, waiting = parse(text), Counter(), [[face] for face in sides]
    while waiting:
        faces = waiting.pop()
        try:
            result = roll(expression, Dice("", entered=faces))
        except Refusal:
            result = None
        if result is None or len(result.faces) > len(faces):
            waiting += [[*faces, face] for face in sides if len(faces) < 23]
        elif all(len(extra) <= 9 for throw in result.throws for extra in throw.extra.values()):
            found[result.total] += Fraction(1, len(sides) ** len(faces))
    return found


@pytest.mark.parametrize(
    "text",
    [
        *("4d3kh2", "4d3dh1", "3d3ro1kl2", "3d3kh2cs>=2", "-1d3*2d3", "2d3=1d3+1", "2d3<=2d3", "1d3<1d3"),
        *(
            "2d3!",
            "3d3kh2!",
            "3d3kl2!",
            "2d3!kl1",
            "2d3!cs>=2",
            "2d3!!cs>=5",
            "1d3ro1!",
            "2d3!1",
            "3d3kh2!cs3",
        ),
    ],
)
def test_equal_to_rolling_every_face(text):
    assert distribution(parse(text)).chances() == brute_force(text, (1, 2, 3))


def test_kept_fudge_dice():
    assert distribution(parse("4dFkh2")).chances() == brute_force("4dFkh2", (-1, 0, 1))


def test_the_games_functions():
    assert odds.successes(6, 6, 5).at_least(2) == 1 - Fraction(64 + 6 * 32, 729)
    assert odds.successes(0, 6, 5).chances() == odds.kept(3, 6, 0).chances() == {0: 1}
    assert odds.successes(3, 6, 7).chances() == {0: 1}
    assert odds.kept(4, 6, 3).mean() == Fraction(15869, 1296)
    assert odds.kept(2, 6, 1, lowest=True).exactly(6) == Fraction(1, 36)
    assert odds.kept(2, 6, 1, explode=True).at_least(13) == Fraction(11, 36 * 6)
    assert odds.beats(odds.die(6), odds.die(6)) == Fraction(15, 36)
    assert odds.beats(odds.die(6), odds.die(6), ties=True) == Fraction(21, 36)


@pytest.mark.parametrize("text", ["1000d1000", "1d1000000", "1000d6!", "500d20kh250", "d1000*d1000*d1000"])
def test_costly_odds_are_refused(text):
    with pytest.raises(Refusal) as refused:
        distribution(parse(text))
    assert refused.value.code == "odds_too_costly"


def test_chart():
    assert chart(distribution(parse("2d2-3")), "fr") == [
        "Total   Chance   Ou plus",
        "   −1  25,00 %  100,00 %  " + "█" * 18,
        "    0  50,00 %   75,00 %  " + "█" * 36,
        "    1  25,00 %   25,00 %  " + "█" * 18,
    ]


def test_a_wide_chart_groups_totals_and_keeps_both_ends():
    rows = chart(distribution(parse("100d6")), "en")
    assert len(rows) <= 43
    assert rows[1].split()[0].startswith("100…") and rows[-1].split()[0].endswith("…600")
