"""Dangers, and all that the game writes as an item."""

import pytest

BEAR = "item add Ada bear --kind form --damage 3 --protection 1 --bonus 1 --helps FOR --die d6"


def test_a_trap_springs_on_a_failure_and_its_poison_runs_in_secret(pool):
    game = pool("disarm Ada DEX --damage 3 --dice 1,1,1", "affliction add Bo venom --step chills --step coma")
    assert game["Ada"]["health"] == 5 and "chills" not in str(game.view)
    game("rest scene")
    assert (game["Bo"]["health"], game["Bo"]["afflictions"]) == (7, [{"name": "venom", "steps": ["chills"]}])
    game("affliction treat Ada Bo --dice 1,1")
    assert (game["Bo"]["health"], game["Bo"]["wounds"][-1]) == (0, {"name": "venom", "lasting": True})


def test_a_cure(pool):
    game = pool("danger Ada CON --afflicts rot --dice 1,1", "affliction treat Bo Ada --dice 5,1")
    assert (game["Ada"]["health"], game["Ada"]["afflictions"]) == (6, [])


def test_a_shape_arms_silences_and_runs_out(pool):
    game = pool(BEAR, "item add Ada sword --damage 2", "item use Ada bear --dice 1")
    assert game.refused("attack Ada Thug --use sword") == "no_hands"
    assert game.refused("check Ada CHA --against Thug") == "forbidden_by"
    result = game.fields("attack Ada Thug --stat FOR --dice 5,5,1,2")
    assert (result["pool"], result["damage"], game.die("Ada", "bear")) == (3, 3, "empty")
    assert game.fields("attack Ada Thug --stat FOR --use sword --dice 5,5")["damage"] == 2


def test_a_forced_shape_comes_with_the_coup_d_eclat_for_the_scene(pool):
    game = pool(f"{BEAR} --forced", "set Ada stress 6", "check Ada FOR --eclat --dice 5,1,1,1,1,1,2")
    assert (game["Ada"]["items"][0]["active"], game.die("Ada", "bear")) == (True, "d4")
    game("scene")
    assert not game["Ada"]["items"][0]["active"]


def test_a_forced_shape_comes_with_the_rupture_until_an_ally_ends_it(pool):
    game = pool(f"{BEAR} --forced", "set Ada stress 5", "stress Ada --dice 1,6", "scene", variant="raw")
    assert game.refused("item stop Ada bear") == "held_in_shape"
    game("rally Bo Ada --dice 5,5")
    assert not game["Ada"]["items"][0]["active"]


def test_an_effect_starts_with_an_action_and_is_paid_for_once(pool):
    game = pool("item add Ada rage --kind effect --bonus 1 --helps FOR --die d8 --forbids flee --price shock")
    assert game.fields("check Ada FOR --use rage --dice 5,1,1,8")["pool"] == 3
    assert game.fields("check Ada FOR --dice 5,1,1,1")["pool"] == 3
    assert (game["Ada"]["stress"], game.die("Ada", "rage"), game.refused("flee Ada Thug")) == (1, "d6", "forbidden_by")
    assert game.fields("scene", "check Ada FOR")["pool"] == 2


def test_an_effect_on_an_ally_ends_when_its_owner_falls(pool):
    game = pool(
        "item add Ada ward --kind effect --protection 1", "item use Ada ward --on Bo", "attack Bo Thug --dice 1,1"
    )
    assert game["Bo"]["health"] == 7
    game("hurt Ada 8", "attack Bo Thug --dice 1,1")
    assert game["Bo"]["health"] == 5


@pytest.mark.parametrize("ending", ["scene", "hurt djinn 9"])
def test_a_summon_is_an_ally_until_the_scene_ends_or_it_falls(pool, ending):
    game = pool("item add Ada djinn --kind summon --die d4", "item use Ada djinn --dice 1")
    assert game.fields("check Bo DEX --with djinn --dice 5,1,1")["pool"] == 3
    game(ending)
    assert [npc["name"] for npc in game.view["npcs"]] == ["Thug"]


def test_a_veil_helps_to_sneak_lays_an_ambush_and_is_cover(pool):
    game = pool("item add Ada cloak --kind veil --protection 1", "item use Ada cloak", "infiltration start")
    assert game.fields("infiltration run Ada DEX --dice 5,1,1,1")["pool"] == 4
    game("infiltration end", "attack Ada Thug --dice 1,1,1", "attack Ada Thug --dice 1,1,1")
    assert game["Ada"]["health"] == 7


def test_a_power_may_corrupt(pool):
    game = pool("item add Ada Light --kind corruption --die d8", "item add Ada choke --bonus 1 --corrupts Light")
    game("check Ada DEX --use choke --dice 5,1,1,1,2")
    assert game.die("Ada", "Light") == "d6"


def test_charm(pool):
    game = pool(
        "item add Ada gaze --bonus 1", "npc add Queen --rank boss --threat 3", "charm Ada Thug --use gaze --dice 5,5,1"
    )
    assert game.fields("check Bo DEX --with Thug --dice 5,1,1")["pool"] == 3
    assert game.refused("charm Ada Queen --use gaze") == "boss_unmoved"
    game(
        "npc trait Queen Proud --when charm",
        "conflict start Queen Thug",
        "charm Ada Queen --use gaze --turn Thug --dice 5,1,1",
    )
    assert (game["Thug"]["health"], game["Queen"]["health"]) == (4, 8)


def test_a_charm_on_a_pc_takes_no_turn_and_passes_but_a_possession_stays(pool):
    game = pool("conflict start Thug", "resist Ada Thug --charm --dice 1,1", "resist Bo Thug --possession --dice 1,1")
    assert (game.view["conflict"]["acted"], game.refused("attack Ada Thug")) == ([], "swayed")
    while game.next[0] == "wait Ada":
        game("wait Ada")
    assert game.view["conflict"]["round"] == 3
    game("conflict end", "scene")
    assert game.refused("attack Bo Thug") == "swayed"
    assert game.fields("rally Ada Bo --dice 5,1", "attack Bo Thug")["pool"] == 2


@pytest.mark.parametrize(
    ("dice", "made", "herbs"), [("5,5", ["d6"], "d8"), ("5,1", ["d4"], "d8"), ("1,1", [], "empty")]
)
def test_crafting(pool, dice, made, herbs):
    game = pool(
        "item add Ada herbs --kind supply --die d8", f"craft Ada salve --use herbs --difficulty 2 --dice {dice},8"
    )
    assert [item["max"] for item in game["Ada"]["items"][1:]] == made
    assert (game.die("Ada", "herbs"), game.view["scene"]["number"]) == (herbs, 2)


def test_a_crafted_item_is_never_refilled_and_a_faulty_one_shows_it(pool):
    game = pool("craft Ada salve --dice 5,5", "item use Ada salve --dice 1", "rest night", mode="gm")
    assert (game.die("Ada", "salve"), game.refused("item refill Ada salve")) == ("d4", "crafted")
    game("craft Ada bomb --once --damage 3 --difficulty 2 --dice 5,1", "attack Ada Thug --use bomb --dice 5,5,1")
    assert (game["Thug"]["health"], len(game["Ada"]["items"]), game.state.pending.kind) == (3, 1, "complication")


def test_a_change_of_scale_changes_the_adversaries_and_comes_back(pool):
    game = pool("npc add Gang --rank group", "calamity add Kaiju", "calamity add Comet", "hurt Gang 2")
    before = game.view
    game("scale up --beyond Comet")
    assert [npc["rank"] for npc in game.view["npcs"]] == ["group", "minion", "boss", "calamity"]
    assert game.view["pcs"] == before["pcs"]
    game("scale down")
    assert game.view == before


def test_a_giant_is_reached_through_its_flaws_and_sweeps_its_attackers(pool):
    game = pool("npc add Titan --giant --threat 2", "npc trait Titan joints", "item add Ada sword --damage 2")
    assert game.fields("attack Ada Titan --use sword --dice 5,5,1")["damage"] == 0
    assert game.fields("attack Ada Titan --use sword --flaw joints --dice 5,1,1")["damage"] == 2
    game("attack Bo Titan --dice 1,1")
    assert (game["Ada"]["health"], game["Bo"]["health"]) == (6, 6)


def test_a_vision_serves_once_and_a_partial_has_its_price(pool):
    game = pool("divine Ada the gate --dice 5,1", "house shocks.horror 2", "divine Ada --beyond --dice 5,1", "keep")
    assert game["Ada"]["stress"] == 3
    assert game.fields("check Ada DEX --use vision --dice 5,1,1,1")["pool"] == 4
    assert game.refused("check Ada DEX --use vision") == "no_items"


def test_a_failed_craft_costs_the_materials_and_spares_the_tools(pool):
    game = pool("item add Ada herbs --die d6", "item add Ada mortar --bonus 1 --die d6")
    game("craft Ada potion --use herbs --use mortar --dice 1,1,1,6,6")
    assert (game.die("Ada", "herbs"), game.die("Ada", "mortar")) == ("empty", "d6")


def test_an_effect_shows_its_drawback(pool):
    turn = pool()("item add Ada rage --kind effect --forbids flee --forbids persuade")
    assert "no fleeing or parley" in turn.events[0].text


def test_a_mishap_to_gear_spares_powers(pool):
    game = pool("item add Ada rage --kind effect --die d6")
    assert "gear" not in game.game.costs(game.state, "Ada")
    game("item add Ada rope --die d6")
    assert "gear" in game.game.costs(game.state, "Ada")
