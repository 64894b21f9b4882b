from collections import Counter

import pytest

from oracle import Refusal
from oracle.core.dice import Dice


def test_one_more_die_keeps_the_other_faces():
    assert Dice("s", 3).roll(12, 6, "pool")[:7] == Dice("s", 3).roll(7, 6, "pool")


def test_seed_number_and_purpose_each_change_the_faces():
    keys = [("s", 0, "a"), ("t", 0, "a"), ("s", 1, "a"), ("s", 0, "b")]
    assert len({tuple(Dice(seed, number).roll(20, 6, purpose)) for seed, number, purpose in keys}) == 4


def test_faces_are_fair():
    counts = Counter(face for number in range(2000) for face in Dice("s", number).roll(6, 6, "pool"))
    chi_squared = sum((counts[face] - 2000) ** 2 / 2000 for face in range(1, 7))
    assert chi_squared < 20.5  # p = 0.001 at five degrees of freedom


def test_the_engine_takes_over_between_two_rolls():
    dice = Dice("s", 0, [5, 1])
    assert dice.roll(2, 6, "pool") == [5, 1]
    assert dice.roll(3, 8, "item") == Dice("s", 0).roll(3, 8, "item")


@pytest.mark.parametrize(
    ("faces", "code"), [([5], "too_few_dice"), ([5, 1, 2], "too_many_dice"), ([5, 7], "impossible_face")]
)
def test_wrong_physical_dice_are_refused(faces, code):
    dice = Dice("s", 0, faces)
    with pytest.raises(Refusal) as caught:
        dice.roll(2, 6, "pool")
        dice.finish()
    assert caught.value.code == code
