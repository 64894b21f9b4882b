import pytest


def success(game, line):
    return game.chances(line)["success"]


@pytest.mark.parametrize(
    ("start", "line"),
    [
        ("case start", "case search A place"),
        ("chase start --against B", "chase run A"),
        ("journey start", "journey run A"),
        ("infiltration start", "infiltration run A"),
    ],
)
def test_the_storys_rolls_have_odds_before_they_are_played(arena, start, line):
    game = arena("pc add A", "npc add B", start)
    before = game.state.model_dump()
    assert success(game, line) == 11 / 20  # 10 or more on a d20
    assert success(game, f"{line} --bonus 3 --dice 1") == 14 / 20
    assert game.state.model_dump() == before


def test_the_odds_of_a_chase_count_who_may_run_out_of_breath(arena):
    game = arena("pc add A", "npc add B --stat END=18", "house chase_leg 12", "chase start --against B")
    # Twelve rounds are past A's END of 10, so A needs 10 twice; B runs on without a roll.
    assert success(game, "chase run A") == pytest.approx((11 / 20) ** 2)
