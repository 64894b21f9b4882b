import pytest

SWORD = "item add Ada sword --damage 2"
HIT = "attack Ada {} --stat DEX --use sword --dice {}"


@pytest.mark.parametrize(
    ("dice", "protection", "damage", "health"),
    [("5,5,5", 1, 2, 8), ("5,5,1", 0, 2, 8), ("5,1,1", 1, 1, 6), ("5,5,1", 4, 0, 8), ("1,1,1", 0, 0, 6)],
)
def test_damage_and_the_breach(pool, dice, protection, damage, health):
    game = pool(SWORD, f"set Thug protection {protection}")
    assert game.fields(HIT.format("Thug", dice))["damage"] == damage
    assert (game["Thug"]["health"], game["Ada"]["health"]) == (6 - damage, health)


def test_the_highest_protection_counts_and_only_that_one_wears(pool):
    game = pool(SWORD, "set Thug damage 3", "item add Ada mail --protection 1 --die d6", HIT.format("Thug", "1,1,1,2"))
    assert (game["Ada"]["health"], game.die("Ada", "mail")) == (6, "d4")
    game("set Ada cover 2")
    assert game.refused(HIT.format("Thug", "1,1,1,2")) == "too_many_dice"
    game(HIT.format("Thug", "1,1,1"))
    assert game["Ada"]["health"] == 5


def test_an_npcs_cover_takes_dice(pool):
    assert pool("set Thug cover 2").fields("attack Ada Thug --stat DEX")["pool"] == 1


@pytest.mark.parametrize("seed", "abcdef")
def test_a_pc_who_does_not_act_against_an_npc_is_not_struck(pool, seed):
    assert pool("conflict start Thug", "check Ada DEX --dice 1,1,1", seed=seed)["Ada"]["health"] == 8


def test_acting_again_opens_the_next_round(pool):
    game = pool("conflict start Thug", "wait Ada", "wait Bo")
    assert game.view["conflict"]["round"] == 1
    game("wait Ada", "wait Ada")
    assert game.view["conflict"] == {"round": 3, "foes": ["Thug"], "acted": ["Ada"]}


def test_taking_an_allys_blow_is_ones_action(pool):
    game = pool(SWORD, "conflict start Thug", "protect Bo Ada", HIT.format("Thug", "1,1,1"))
    assert (game["Ada"]["health"], game["Bo"]["health"], game.view["conflict"]["acted"]) == (8, 6, ["Ada", "Bo"])
    game = pool(SWORD, "conflict start Thug", "wait Bo", "protect Bo Ada", HIT.format("Thug", "1,1,1"))
    assert (game["Ada"]["health"], game["Bo"]["health"]) == (6, 8)


def test_a_gm_places_the_breach_or_ends_the_conflict(pool):
    game = pool(SWORD, HIT.format("Thug", "1,1,1"), mode="gm")
    assert (game.state.pending.kind, game["Ada"]["health"]) == ("breach", 8)
    game("choose 2")
    assert game["Bo"]["health"] == 6
    game(HIT.format("Thug", "1,1,1"), "conflict end", "conflict end")
    assert game.state.pending is game.state.conflict is None


def test_minions_fall_one_and_one_more_per_extra_success(pool):
    game = pool(SWORD, "npc add Rats --rank minion --health 5", HIT.format("Rats", "5,5,5"))
    assert game["Rats"]["health"] == 2


def test_a_coup_d_eclat_fells_one_phase_on_a_partial_through_any_protection(pool):
    game = pool(SWORD, "npc add Queen --rank boss --threat 3 --protection 9", "set Ada stress 6")
    game(HIT.format("Queen", "1,1,1,1,1,1 --eclat"))
    assert (game["Queen"]["phase"], game["Queen"]["health"], game["Ada"]["stress"]) == (2, 8, 4)
    game("set Ada stress 6", HIT.format("Queen", "1,1,1,1,1,1 --eclat"))
    assert (game["Queen"]["health"], game.state.conflict, game.state.story.verdict.won) == (0, None, True)


def test_an_area_weapon_reads_one_roll_against_each_foe(pool):
    game = pool("item add Ada sword --damage 2 --area", "npc add Imp", "npc add Ogre --threat 3")
    game("conflict start Thug Imp Ogre", HIT.format("Imp", "5,1,1"))
    assert [game[name]["health"] for name in ("Imp", "Thug", "Ogre")] == [2, 4, 8]


def test_an_ambush_covers_one_action(pool):
    game = pool(SWORD, "conflict start Thug --ambush", HIT.format("Thug", "1,1,1"))
    assert game["Ada"]["health"] == 8
    game(HIT.format("Thug", "1,1,1"))
    assert game["Ada"]["health"] == 6


def test_ambushed_pcs_roll_with_a_die_for_foresight(pool):
    game = pool("item add Ada sight --kind foresight", "conflict start Thug --ambushed --dice 1,5,5,1,1")
    assert (game["Ada"]["health"], game["Bo"]["health"]) == (8, 6)


def test_a_manoeuvre_stops_the_blows_through_the_next_round(pool):
    game = pool(SWORD, "manoeuvre Ada Thug --dice 5,5,1", "house setback_dice 0", HIT.format("Thug", "1,1,1,1"))
    assert (game["Thug"]["health"], game["Ada"]["health"]) == (6, 8)
    game(HIT.format("Thug", "1,1,1"))
    assert game["Ada"]["health"] == 6


def test_a_hidden_flaw_is_neither_shown_nor_counted_until_studied(pool):
    game = pool("npc trait Thug Gout --when DEX --hidden")
    assert "Gout" not in f"{game.view}{game.fields('sheet export Thug')}"
    assert game.refused("check Ada DEX --against Thug --flaw Gout") == "no_flaw"
    assert game.fields("check Ada DEX --against Thug")["difficulty"] == 2
    assert game.fields("study Ada Thug --dice 5,5", "check Ada DEX --against Thug")["difficulty"] == 1


@pytest.mark.parametrize("lines", [["hurt Ada 6", "hurt Bo 6"], ["set Ada stress 6", "set Bo stress 6"]])
@pytest.mark.parametrize("opening", ["conflict start Thug", "chase start --against Thug"])
def test_the_first_hint_ends_it_when_nobody_is_fit(pool, opening, lines):
    game = pool(opening, *lines, variant="raw")
    game(game.next[0])
    assert (game.state.conflict, game.state.story.verdict.won) == (None, False)
