import pytest


@pytest.mark.parametrize("mode", ["solo", "gm"])
def test_the_dice_are_summed_and_a_tie_fails(game, mode):
    play = game(mode=mode)
    for difficulty, outcome in ((9, "success"), (10, "failure"), (11, "failure")):
        fields = play(f"check Ana Shadowing --difficulty {difficulty} --dice 5,3,2")
        assert (fields["total"], fields["outcome"]) == (10, outcome)


@pytest.mark.parametrize(
    ("flags", "dice", "total"),
    [
        ("--bonus 1", "1,6,3,4", 13),
        ("--penalty 1", "1,6,3,4", 8),
        ("--bonus 2", "1,2,3,4,5", 12),
        ("--penalty 2", "1,2,3,4,5", 6),
        ("--bonus 2 --penalty 2", "1,2,3", 6),
        ("--bonus 1 --penalty 2", "1,2,3,6", 6),
        ("--prepared", "1,2,3,4", 9),
        ("--tangent Boxing", "1,2,3,4", 9),
        ("--prepared --tangent Boxing", "1,2,3,4,5", 12),
        ("--flaw", "1,2,3,4", 6),
        ("--experience 1", "1,2,3,4", 9),
        ("--actions 1", "1,2,3", 6),
        ("--actions 3", "1,2,3,4,5", 6),
    ],
)
def test_bonus_and_penalty_dice(game, flags, dice, total):
    assert game()(f"check Ana Shadowing --difficulty 3 {flags} --dice {dice}")["total"] == total


@pytest.mark.parametrize(
    ("level", "french", "total", "dice"),
    [
        ("easy", "Facile", 3, 1),
        ("average", "moyen", 7, 2),
        ("tricky", "malaise", 10, 3),
        ("hard", "Difficile", 14, 4),
        ("extreme", '"Extremement difficile"', 17, 5),
        ("impossible", "impossible", 21, 6),
    ],
)
def test_named_difficulties_fixed_or_rolled(game, level, french, total, dice):
    play = game()
    assert play(f"check Ana Boxing --difficulty {level}")["difficulty"] == total
    assert play(f"jet Ana Boxing --difficulté {french}")["difficulty"] == total
    assert play(f"check Ana Boxing --difficulty {level} --rolled --dice 1,1,1,2{',2' * dice}")["difficulty"] == 2 * dice
    play("house rolled_difficulty on", f"check Ana Boxing --difficulty {level}")
    assert play.thrown == [4, dice]


def test_an_opposed_roll_takes_the_actors_dice_first_and_a_tie_fails(game):
    play, line = game(), "check Ana Shadowing --against Bob --defence Brawling --dice "
    assert play(line + "4,4,4,3,4,4")["outcome"] == "success"
    assert play(line + "4,4,4,4,4,4")["outcome"] == "failure"


def test_a_trait_off_the_sheet_is_untrained_unless_it_needs_training(game):
    play = game("trait set Bob Cryptography --kind technical", "check Ana Cooking")
    assert play.thrown == [2]
    assert play.refused("check Ana Cryptography") == "needs_training"
    assert play.refused("check Ana Shadowng") == "misspelt_trait"


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("check Ana Boxing --difficulty brutal", "bad_difficulty"),
        ("check Ana Boxing --difficulty -1", "bad_difficulty"),
        ("check Ana Boxing --difficulty 7 --rolled", "roll_needs_level"),
        ("check Ana Boxing --difficulty 7 --against Bob", "difficulty_or_opponent"),
        ("check Ana Boxing --against Ana", "against_oneself"),
        ("check Ana Boxing --tangent Boxing", "own_tangent"),
        ("check Ana Boxing --tangent Cooking", "no_such_trait"),
        ("check Ana Boxing --push", "push_needs_power"),
        ("check Ana Reckless", "flaw_is_no_trait"),
        ("check Ana Boxing --dice 1,2,3", "too_few_dice"),
        ("check Ana Boxing --dice 1,2,3,4,5", "too_many_dice"),
    ],
)
def test_illegal_checks_are_refused(game, line, code):
    assert game().refused(line) == code


def test_options_are_off_until_switched_on(game):
    play = game()
    ones, sixes = (play(f"check Ana Shadowing --difficulty 2 --dice {dice}") for dice in ("1,1,1", "6,6,6"))
    assert (ones["outcome"], ones["catastrophe"]) == ("success", False)
    assert (sixes["total"], sixes["perfect_six"]) == (18, False)


def test_a_catastrophe_is_all_kept_ones_and_fails_whatever_the_total(game):
    play = game("house catastrophe on")
    fields = play("check Ana Shadowing --difficulty 2 --penalty 1 --dice 1,6,1,1")
    assert (fields["outcome"], fields["catastrophe"]) == ("failure", True)
    assert not play("check Ana Shadowing --difficulty 2 --bonus 1 --dice 1,2,1,1")["catastrophe"]


def test_a_failure_brings_a_complication_and_only_a_catastrophe_costs_points(game):
    play = game("house catastrophe on", mode="solo")
    for _ in range(12):
        play("check Ana Shadowing --dice 1,1,2")
        assert "Complication" in play.said
    assert play["Ana"].health + play["Ana"].psyche == 28 + 7
    play("check Ana Shadowing --dice 1,1,1")
    assert play["Ana"].health + play["Ana"].psyche == 28 + 7 - 2


def test_an_open_roll_drops_first_then_every_kept_six_explodes(game):
    play = game("house open_roll on")
    assert play("check Ana Shadowing --dice 6,6,1,6,2,3")["total"] == 24
    assert play("check Ana Shadowing --penalty 1 --dice 6,6,1,2,5")["total"] == 14
    assert play.refused("check Ana Shadowing --dice 6,1,1") == "too_few_dice"


def test_a_perfect_six_is_a_kept_six_on_a_success(game):
    play = game("house perfect_six on")
    assert play("check Ana Shadowing --dice 6,1,1")["perfect_six"]
    assert not play("check Ana Shadowing --difficulty 8 --dice 6,1,1")["perfect_six"]
    assert not play("check Ana Shadowing --penalty 1 --dice 6,5,5,5")["perfect_six"]


@pytest.mark.parametrize(("way", "total"), [("sum", 20), ("best", 17), ("worst", 9)])
def test_group_efforts(game, way, total):
    assert game()(f"group {way} Ana=Shadowing Bob --dice 1,2,6,5,6")["total"] == total


def test_one_member_at_random_rolls_for_the_group(game):
    play, counts = game(), set()
    for _ in range(20):
        play("group random Ana=Boxing Bob=Brawling --difficulty 0")
        counts.add(tuple(play.thrown))
    assert counts == {(4,), (3,)}


def test_a_power_costs_one_and_pushing_two_for_the_better_half_of_twice_the_dice(game):
    play = game("pc add Lune --power Telepathy=2")
    play("check Lune Telepathy --against Bob")
    assert (play.thrown, play["Lune"].psyche) == ([2, 2], 13)
    assert play("check Lune Telepathy --push --dice 1,5,2,4")["total"] == 9
    assert play["Lune"].psyche == 11
    play("set Lune psyche 1")
    assert play.refused("check Lune Telepathy --push") == "no_psyche"


def test_the_reserve_is_sanity_too(game):
    play = game("shock Ana 3", "check Ana Boxing")
    assert play.thrown == [4]
    play("shock Ana 1", "check Ana Boxing")
    assert play.thrown == [5]
    play("shock Ana 9")
    assert (play["Ana"].psyche, play.refused("check Ana Boxing")) == (0, "broken")
