import pytest

from tests.support import Sandbox


@pytest.mark.parametrize(("lost", "dice"), [(13, 4), (14, 5), (19, 5)])
def test_half_health_gives_one_penalty_die(game, lost, dice):
    play = game(f"hurt Ana {lost}", "check Ana Boxing")
    assert play.thrown == [dice]
    play("attack Bob Ana --defence Boxing")
    assert play.thrown[1] == dice


def test_out_at_zero_and_dying_at_minus_the_maximum(game):
    play = game("hurt Ana 28")
    assert play.refused("check Ana Boxing") == "cannot_act"
    play("hurt Ana 27")
    assert not play["Ana"].dying
    play("hurt Ana 1")
    assert (play["Ana"].dying, play["Ana"].health) == (True, -28)


def test_rest_heals_one_point_an_hour_even_for_the_dying(game):
    assert game("hurt Ana 56", "rest 10")["Ana"].health == -18


@pytest.mark.parametrize(
    ("wound", "line", "thrown"),
    [
        ("Ana 2 --part arm", "attack Ana Bob --use knife --defence Brawling", [5, 3]),
        ("Ana 2 --part hand", "attack Ana Bob --use handgun --trait Shadowing", [4, 2]),
        ("Ana 2 --part leg", "attack Ana Bob --use knife --defence Brawling", [4, 3]),
        ("Bob 2 --part leg", "attack Ana Bob --defence Brawling", [4, 4]),
        ("Ana 2 --part arm", "check Ana Boxing", [5]),
        ("Ana 2 --part arm", "check Ana Boxing --part leg", [4]),
        ("Ana 2 --part arm", "check Ana Medicine", [2]),
        ("Bob 2 --part arm", "check Ana Boxing --against Bob --defence Brawling", [4, 4]),
        ("Ana 2 --part arm", "group sum Ana=Boxing Bob=Brawling", [5, 3]),
    ],
)
def test_a_serious_wound_puts_one_penalty_die_on_actions_that_use_the_part_outside_a_fight(game, wound, line, thrown):
    play = game(f"hurt {wound}")
    turn = Sandbox.__call__(play, line)
    assert [len(roll.faces) for roll in turn.rolled][: len(thrown)] == thrown


def test_a_blow_of_twenty_is_serious_and_hampers_its_part_until_healed(game):
    play = game("hurt Bob 19", "set Bob health 70")
    assert play["Bob"].wounds == []
    play("hurt Bob 20")
    [wound] = play["Bob"].wounds
    for part in ("head", "torso", "arm", "hand", "leg"):
        play(f"check Bob Brawling --part {part}")
        assert play.thrown == [3 + (part == wound.part)]
    play("rest 20 Bob", f"check Bob Brawling --part {wound.part}")
    assert play.thrown == [3]
    assert game("hurt Bob 19")["Bob"].wounds[0].part is None


def test_a_serious_wound_adds_to_the_penalty_for_low_health_and_counts_in_a_fight(game):
    play = game("hurt Ana 14 --part arm", "conflict start Bob --simultaneous", "attack Ana Bob --defence Brawling")
    assert play.thrown == [6, 3]


def test_a_critical_wound_leaves_a_flaw_that_rest_does_not_mend(game):
    play = game("hurt Ana 5 --part leg --critical Lame", "rest 100", "check Ana Boxing --part leg")
    assert (play["Ana"].health, [flaw.name for flaw in play["Ana"].flaws], play.thrown) == (
        28,
        ["Reckless", "Lame"],
        [5],
    )
    play("flaw remove Ana Lame", "check Ana Boxing --part leg")
    assert play.thrown == [4]
    assert play.refused("hurt Ana 5 --critical Lame") == "critical_needs_part"


def test_treatment_heals_its_margin_once_by_first_aid_then_once_by_medicine(game):
    play = game("hurt Bob 8")
    assert play("treat Ana Bob --dice 5,5")["health"] == 64
    assert play.refused("treat Ana Bob") == "already_treated"
    assert play("treat Ana Bob --medicine --dice 5,4")["health"] == 67
    assert play.refused("treat Ana Bob --medicine") == "already_treated"


def test_treatment_heals_no_more_than_the_wound_and_a_failure_uses_the_try(game):
    play = game("hurt Bob 9", "hurt Bob 2")
    assert play("treat Ana Bob --wound 2 --dice 6,6")["healed"] == 2
    assert play("treat Ana Bob --dice 4,5")["healed"] == 0
    assert play.refused("treat Ana Bob") == "already_treated"


def test_treatment_takes_the_skill(game):
    play = game("hurt Ana 3", 'pc add Cy --trait "First aid=3"')
    assert play.refused("treat Bob Ana") == "no_skill"
    assert play.refused('treat Cy Ana --medicine --trait "First aid"') == "not_medicine"


def test_work_costs_a_point_an_hour_and_rest_returns_one(game):
    play = game("work 9")
    assert (play["Ana"].health, play.refused("treat Ana Ana")) == (19, "no_wound")
    for line, health in (("wait 5", 19), ("rest 4", 23), ("rest 40", 28)):
        play(line)
        assert play["Ana"].health == health


def test_the_reserve_refills_evenly_over_a_day(game):
    play, seen = game("set Ana psyche 0"), []
    for _ in range(24):
        play("wait 1")
        seen.append(play["Ana"].psyche)
    assert seen == [7 * hour // 24 for hour in range(1, 25)]


def test_set_has_no_side_effect(game):
    play = game("set Bob health 3", "set Ana santé -2")
    assert (play["Bob"].health, play["Bob"].wounds, play["Ana"].health) == (3, [], -2)
    assert play.refused("set Ana health 29") == "above_maximum"
    assert play.refused("set Ana health lots") == "bad_argument"


def test_an_npcs_health_may_be_set_above_what_was_derived(game):
    play = game("set Bob health 100")
    assert (play["Bob"].health, play["Bob"].max_health) == (100, 100)
    assert play.refused("set Ana health 29") == "above_maximum"
