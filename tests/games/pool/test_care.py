import pytest


@pytest.mark.parametrize(
    ("variant", "loss", "wounds", "stress", "recovered"),
    [
        ("blockbuster", 1, 0, 1, 8),
        ("blockbuster", 4, 1, 1, 6),
        ("blockbuster", 7, 2, 1, 3),
        ("blockbuster", 20, 3, 1, 3),
        ("raw", 1, 0, 0, 5),
        ("raw", 3, 1, 0, 3),
        ("raw", 6, 3, 0, 0),
    ],
)
def test_a_loss_of_health_and_the_end_of_the_conflict(pool, variant, loss, wounds, stress, recovered):
    game = pool("conflict start Thug", f"hurt Ada {loss}", variant=variant)
    assert (len(game["Ada"]["wounds"]), game["Ada"]["stress"]) == (wounds, stress)
    game("conflict end")
    assert game["Ada"]["health"] == recovered


def test_set_has_no_side_effect_and_keeps_to_the_track(pool):
    game = pool("set Ada health 1", "set Thug health 9")
    assert (game["Ada"]["stress"], game["Ada"]["wounds"], game["Thug"]["health"]) == (0, [], 9)
    assert game.refused("set Ada stress 7") == game.refused("set Ada health 9") == "out_of_range"


def test_wounds_cost_one_die_and_only_a_lasting_one_stays(pool):
    game = pool("hurt Ada 6", "wound Ada broken wrist --lasting --hampers DEX")
    assert game.fields("check Ada DEX --wound --dice 5,5")["pool"] == 2
    game("rest night")
    assert game["Ada"]["wounds"] == [{"name": "broken wrist", "lasting": True}]
    assert game.fields("check Ada DEX --dice 5,5")["pool"] == 2
    assert game.fields("wound Ada wrist --heal", "check Ada DEX")["pool"] == 3


def test_first_aid_is_tried_once_a_scene_even_at_zero(pool):
    game = pool("hurt Ada 8", "aid Bo Ada --dice 1,1")
    assert game.refused("aid Bo Ada") == "had_aid"
    assert game.refused("check Ada DEX") == "is_down"
    game("scene", "aid Bo Ada --dice 5,1")
    assert game["Ada"]["health"] == 1


@pytest.mark.parametrize(("level", "blockbuster", "raw"), [("shock", 1, 1), ("horror", 1, 2), ("unspeakable", 2, 3)])
def test_sources_of_stress(pool, level, blockbuster, raw):
    assert pool(f"stress Ada {level}")["Ada"]["stress"] == blockbuster
    assert pool(f"stress Ada {level} --dice 1,1", variant="raw")["Ada"]["stress"] == raw
    assert pool(f"stress Ada {level} --dice 5,1", variant="raw")["Ada"]["stress"] == raw - 1


def test_a_ready_coup_d_eclat_freezes_stress_until_a_rest(pool):
    game = pool("set Ada stress 6", "stress Ada unspeakable", "hurt Ada 1")
    assert game["Ada"]["stress"] == 6
    game("rest pause")
    assert game["Ada"]["stress"] == 5
    assert game.refused("rest pause") == "had_pause"
    assert game.refused("comfort Bo Ada") == "no_comfort"


def test_comfort_and_rupture_in_raw(pool):
    game = pool("set Ada stress 5", "comfort Bo Ada", variant="raw")
    assert (game["Ada"]["stress"], game.refused("comfort Bo Ada")) == (4, "had_comfort")
    game("stress Ada horror --dice 1", "rest pause")
    assert (game["Ada"]["stress"], game.refused("check Bo DEX --with Ada")) == (6, "not_themselves")
    game("rally Bo Ada --dice 6,1")
    assert game["Ada"]["stress"] == 3


@pytest.mark.parametrize(
    ("length", "die", "stress", "health"), [("pause", "d6", 2, 2), ("scene", "d8", 2, 2), ("night", "d12", 0, 3)]
)
def test_the_three_rests(pool, length, die, stress, health):
    game = pool("item add Ada lamp --die d4 --max d12", "set Ada stress 3", "set Ada health 2", variant="raw")
    game(f"rest {length}")
    assert (game.die("Ada", "lamp"), game["Ada"]["stress"], game["Ada"]["health"]) == (die, stress, health)
