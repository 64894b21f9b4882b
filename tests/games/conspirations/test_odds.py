"""The odds shown beside a roll are icepool's."""

from itertools import product

import icepool
import pytest
from icepool import d6

from oracle.games.conspirations.checks.dice import Handful, chance


def pool(dice, net=0):
    thrown = d6.pool(dice + abs(net))
    return (thrown.highest(dice) if net >= 0 else thrown.lowest(dice)).sum()


def safe(dice):
    """A roll whose lowest total, a catastrophe, loses to anything."""
    return pool(dice).map({dice: 0})


def hand(dice, net):
    return Handful("", dice, [("bonus", net)])


@pytest.mark.parametrize(("dice", "net"), list(product(range(1, 7), range(-3, 4))))
def test_bonus_penalty_and_opposed_odds_are_exact(game, dice, net):
    rules, totals = game().state.rules, pool(dice, net)
    for bar in (3, 7, 10, 14, 17, 21):
        assert chance(rules, hand(dice, net), bar) == totals.probability(">", bar)
    for theirs in product((1, 2, 4), (-1, 0, 2)):
        assert chance(rules, hand(dice, net), hand(*theirs)) == (totals > pool(*theirs)).probability(True)


def exploded(dice, net):
    thrown, more = d6.pool(dice + abs(net)), d6.explode(depth=12)
    kept = (thrown.highest(dice) if net >= 0 else thrown.lowest(dice)).expand()
    return kept.map(lambda faces: sum(faces) + faces.count(6) @ more, star=False)


@pytest.mark.parametrize(
    ("setup", "line", "wins"),
    [
        ([], "check Ana Shadowing --difficulty tricky --prepared", lambda: pool(3, 1) > 10),
        ([], "check Ana Shadowing --difficulty hard --rolled", lambda: pool(3) > pool(4)),
        (["hurt Ana 14"], "attack Ana Bob --defence Brawling", lambda: pool(4, -1) > pool(3)),
        (["house catastrophe on"], "check Ana Boxing --difficulty easy", lambda: pool(4) > 4),
        (["house open_roll on"], "check Ana Shadowing --difficulty 21 --penalty 1", lambda: exploded(3, -1) > 21),
        (["house open_roll on"], "check Ana Medicine --against Bob", lambda: exploded(2, 0) > exploded(2, 0)),
        (["house catastrophe on"], "attack Ana Bob --trait Medicine --defence Brawling", lambda: safe(2) > safe(3)),
        (["house catastrophe on"], "check Ana Medicine --against Bob --defence Brawling", lambda: safe(2) > safe(3)),
        (["house catastrophe on"], "check Ana Medicine --difficulty tricky --rolled", lambda: safe(2) > pool(3)),
        (["house catastrophe on", "house gestalt on"], "conflict gestalt Bob", lambda: safe(4) > safe(10)),
        ([], "group sum Ana=Boxing Bob --difficulty 21", lambda: pool(6) > 21),
        ([], "group best Ana=Boxing Bob --difficulty 17", lambda: pool(4, 2) > 17),
        ([], "group random Ana=Boxing Bob --difficulty 9", lambda: icepool.Die([pool(4), pool(2)]) > 9),
        ([], "group worst Ana=Boxing Bob --rolled", lambda: icepool.lowest(pool(4), pool(2)) > pool(2)),
    ],
)
def test_a_line_has_the_same_odds_before_and_after_it_is_played(game, setup, line, wins):
    play, expected = game(*setup), pytest.approx(float(wins().probability(True)), abs=1e-6)
    before = play.state.model_dump()
    assert play.chances(line)["success"] == expected
    assert play.state.model_dump() == before
    assert play(line)["odds"]["success"] == expected


def test_only_certainty_is_shown_as_certain(game):
    play = game("check Ana Boxing --difficulty 4")
    assert "over 99%" in play.said
    play("check Ana Boxing --difficulty 24")
    assert "· 0%" in play.said
