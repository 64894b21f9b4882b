from itertools import product

import pytest

from oracle.games.pool.checks.pools import chances, outcome


@pytest.mark.parametrize(
    ("difficulty", "expected"),
    [
        (1, "failure success success success"),
        (2, "failure partial success success"),
        (3, "failure failure partial success"),
    ],
)
def test_outcomes_from_no_success_to_three(difficulty, expected):
    assert [outcome(count, difficulty) for count in range(4)] == expected.split()


def test_odds_match_a_count_of_every_throw_and_the_printed_figures():
    throws = [sum(face >= 5 for face in faces) for faces in product(range(1, 7), repeat=4)]
    assert chances(4, 3, 5) == {
        "success": sum(hits >= 3 for hits in throws) / 1296,
        "partial": throws.count(2) / 1296,
        "failure": sum(hits < 2 for hits in throws) / 1296,
    }
    printed = [round(100 * chances(dice, need, 5)["success"], 1) for dice in (3, 6) for need in (1, 2, 3)]
    assert printed == [70.4, 25.9, 3.7, 91.2, 64.9, 32.0]


@pytest.mark.parametrize(
    ("options", "size"),
    [
        ("", 3),
        ("--speciality lore", 5),
        ("--speciality Lore --bonus 1 --with Bo", 6),
        ("--bonus 9 --penalty 2", 4),
        ("--penalty 7", 1),
    ],
)
def test_the_pool_is_capped_then_reduced(pool, options, size):
    assert pool().fields(f"check Ada DEX {options}")["pool"] == size


def test_a_house_rule_takes_the_speciality_out_of_the_cap(pool):
    game = pool("house speciality_outside_cap on")
    assert game.fields("check Ada DEX --speciality Lore --bonus 5")["pool"] == 8


def test_a_roll_shows_its_arithmetic_and_odds(pool):
    t = pool(lang="fr")("check Ada DEX --speciality Lore --bonus 1 --against Thug --dice 5,5,1,1,1,1")
    assert t.events[0].text == (
        "Ada · DEX 3 + Lore 2 + bonus 1 = 6d6 contre Menace 2 (Thug) · réussite 65 %, partielle 26 %, échec 9 %"
    )


def test_odds_can_be_asked_before_the_roll(pool):
    game = pool()
    assert game.chances("check Ada DEX --difficulty 3")["success"] == 1 / 27
    assert game.chances("rest night") is None


@pytest.mark.parametrize(
    ("variant", "stress", "after"),
    [("blockbuster", 1, 0), ("blockbuster", 5, 4), ("raw", 0, 1), ("raw", 3, 4), ("raw", 5, 6)],
)
@pytest.mark.parametrize("seed", "abc")
def test_a_reroll_adds_its_successes_and_moves_stress_alone(pool, variant, stress, after, seed):
    game = pool(f"set Ada stress {stress}", variant=variant, seed=seed)
    blanks = ",1" if (variant, stress) == ("raw", 5) else ",1,1"
    game(f"check Ada DEX --difficulty 3 --dice 5{blanks}")
    result = game.fields(f"reroll --dice 6{blanks}")
    assert (result["successes"], result["outcome"]) == (2, "partial")
    assert (game["Ada"]["stress"], game["Ada"]["health"]) == (after, game.state.rules.health)
    assert game.refused("reroll").startswith("no_reroll")


@pytest.mark.parametrize(("variant", "stress"), [("blockbuster", 0), ("blockbuster", 6), ("raw", 6)])
def test_only_an_inspiration_rerolls_at_the_ends_of_the_track(pool, variant, stress):
    game = pool(f"set Ada stress {stress}", "check Ada DEX --dice 1,1,1", variant=variant)
    assert game.state.pending is None
    game("set Ada inspiration 1", "check Ada DEX --dice 1,1,1")
    assert game.refused("reroll") == "stress_bars_reroll"
    assert game.fields("reroll --inspiration --dice 5,1,1")["outcome"] == "success"
    assert (game["Ada"]["stress"], game["Ada"]["inspiration"]) == (stress, 0)


def test_no_reroll_in_a_conflict(pool):
    game = pool("set Ada stress 2", "set Ada inspiration 1", "conflict start Thug", "check Ada DEX --dice 1,1,1")
    assert game.refused("reroll --inspiration") == "reroll_in_conflict"


def test_a_coup_d_eclat_adds_three_dice_outside_the_cap_and_never_fails(pool):
    game = pool("set Ada inspiration 1")
    assert game.refused("check Ada DEX --eclat") == "eclat_not_ready"
    result = game.fields("set Ada stress 6", "check Ada DEX --bonus 5 --eclat --dice " + ",".join("1" * 9))
    assert (result["pool"], result["outcome"], game["Ada"]["stress"], game.state.pending) == (9, "partial", 3, None)
    assert pool("set Ada stress 6", variant="raw").refused("check Ada DEX --eclat") == "no_eclat"


@pytest.mark.parametrize("seed", "abcdefgh")
def test_a_resource_is_rolled_once_and_keeps_its_last_bonus(pool, seed):
    game = pool("item add Ada lamp --bonus 1 --die d6", "set Ada stress 2", seed=seed)
    game("check Ada DEX --use lamp --dice 1,1,1,1,2", "reroll --dice 1,1,1,1")
    assert game.die("Ada", "lamp") == "d4"
    assert game.fields("check Ada DEX --use lamp --dice 5,1,1,1,1")["pool"] == 4
    assert game.die("Ada", "lamp") == "empty"
    assert game.refused("check Ada DEX --use lamp") == "item_empty"


def test_a_gm_chooses_among_three_complications(pool):
    game = pool("check Ada DEX --dice 1,1,1", mode="gm")
    assert (game.state.pending.kind, len(game.state.pending.options)) == ("complication", 3)


def test_pc_against_pc(pool):
    game = pool(mode="gm")
    assert game.fields("oppose Ada DEX Bo --dice 5,1,1,5,6")["winner"] == "Bo"
    assert game.fields("oppose Ada DEX Bo --dice 5,1,1,5,1")["winner"] is None
    assert game.state.pending.kind == "complication"


@pytest.mark.parametrize(
    ("word", "level"), [("Standard", 1), ("difficile", 2), ("hard", 2), ("Exploit", 3), ("feat", 3)]
)
def test_a_difficulty_may_be_named(pool, word, level):
    assert pool().fields(f"check Ada DEX --difficulty {word}")["difficulty"] == level


def test_a_resource_that_slips_takes_one_line(pool):
    turn = pool("item add Ada rope --die d8")("check Ada DEX --use rope --dice 6,6,6,2")
    assert [event.text for event in turn.events if "Rope" in event.text] == ["Rope: the die shows 2, d8 → d6."]
