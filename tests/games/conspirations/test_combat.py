import pytest

from oracle.engine.writing import write
from oracle.games.conspirations.game import GAME

HIT = "attack Ana Bob --trait Boxing --defence Brawling"
SHOT = "attack Ana Bob --trait Boxing --use "
ANA_FIRST, BOB_FIRST, TOGETHER = (f"conflict start Bob --dice {dice}" for dice in ("6,6,1,1", "1,1,6,6", "3,3,3,3"))


@pytest.mark.parametrize("mode", ["solo", "gm"])
@pytest.mark.parametrize(
    ("flags", "dice", "damage"),
    [
        ("", "4,4,4,4,3,3,3", 7),
        ("--factor 2", "4,4,4,4,3,3,3", 14),
        ("--factor 3 --special", "4,4,4,4,3,3,3", 10),
        ("--factor 3", "3,3,3,3,4,4,4", 0),
        ("--desperate", "4,4,4,4,3,3,3,3", 4),
        ("--defence-bonus 1", "4,4,4,4,1,3,3,3", 7),
    ],
)
def test_one_exchange_deals_the_margin_times_the_factor(game, mode, flags, dice, damage):
    play = game(mode=mode)
    assert play(f"{HIT} {flags} --dice {dice}")["damage"] == damage
    assert (play["Bob"].health, play["Ana"].health, play.state.pending) == (70 - damage, 28, None)


def test_an_npc_attacks_a_pc_in_solo_mode_too(game):
    play = game("attack Bob Ana --trait Brawling --dice 6,6,6,1,2,3,4", mode="solo")
    assert play["Ana"].health == 20


@pytest.mark.parametrize(
    ("weapon", "factor"),
    [
        *{"unarmed": 1, "knife": 2, "pipe": 2, "crossbow": 2, "sword": 3, "hache": 3, "light_handgun": 3}.items(),
        *{"handgun": 4, "heavy_handgun": 5, "rifle": 6, "heavy_rifle": 7, "shotgun": 5}.items(),
    ],
)
def test_weapon_factors(game, weapon, factor):
    play = game("npc add Cy --health 99", "house usual_distance 8")
    assert play(f"attack Ana Cy --trait Boxing --use {weapon} --dice 2,2,2,2,3,3")["damage"] == 2 * factor


def test_the_worked_figures_of_a_jacket_and_a_vest(game):
    play = game("item add Bob coat --armour jacket")
    assert play(SHOT + "light_handgun --dice 4,4,4,4,3,3,3")["damage"] == 29
    play = game("item add Bob gilet pare-balles")
    assert play(SHOT + "light_handgun --distance 20 --dice 4,4,4,5,5,5,5,4")["damage"] == 2


@pytest.mark.parametrize(
    ("armour", "weapon", "dice", "damage"),
    [
        ("leather", "knife", "3,3,3", 13),
        ("jacket", "knife", "3,3,3,5", 9),
        ("plate", "knife", "3,3,3,6,5,4", 5),
        ("plate", "unarmed", "3,3,3,6,6,6", 0),
        ("vest", "knife", "3,3,3", 14),
        ("jacket", "crossbow", "3,3,5", 15),
        ("leather", "handgun", "3,3", 40),
        ("suit", "handgun", "3,3,6,6", 3),
    ],
)
def test_armour(game, armour, weapon, dice, damage):
    assert (
        game(f"item add Bob {armour}", "trait remove Bob Bulk")(f"{SHOT}{weapon} --dice 4,4,4,4,{dice}")["damage"]
        == damage
    )


@pytest.mark.parametrize(
    ("weapon", "metres"),
    [
        ("thrown", (2, 4, 8, 16, 32)),
        ("handgun", (2, 10, 20, 40, 80)),
        ("crossbow", (2, 10, 20, 40, 80)),
        ("smg", (2, 25, 50, 100, 200)),
        ("rifle", (2, 50, 100, 200, 400)),
        ("shotgun", (4, 8, 16, 32, 64)),
    ],
)
def test_range_gives_the_defence(game, weapon, metres):
    play = game()
    for dice, limit in enumerate(metres, 1):
        play(f"{SHOT}{weapon} --distance {limit}")
        assert play.thrown == [4, dice]
    assert play.refused(f"{SHOT}{weapon} --distance {limit + 0.5}") == "out_of_range"


def test_cover_darkness_and_movement_add_kept_dice(game):
    play = game()
    fields = play(SHOT + "handgun --cover 2 --darkness 1 --moving --target-moving --dice 1,1,1,1" + ",2" * 7)
    assert fields["defence"] == 14
    play(SHOT + "handgun --cover 1 --desperate")
    assert "against range 2 + conditions 1 + desperate defence = 4d6" in play.said
    assert play.refused(SHOT + "handgun --cover 3") == "too_screened"
    assert play.refused(SHOT + "knife --cover 1") == "needs_ranged_weapon"


def test_dodging_adds_bonus_dice_and_bullets_need_the_option(game):
    play, dodged = game("trait set Bob Agility 3"), " --dodge --dice 1,1,1,1,1,2,3,4,5"
    assert play(SHOT + "crossbow" + dodged)["defence"] == 9
    assert play.refused(SHOT + "handgun" + dodged) == "no_dodging_bullets"
    assert play("house dodge_bullets on", SHOT + "handgun" + dodged)["defence"] == 9


def test_initiative_is_rolled_once_and_sets_the_order(game):
    play = game(BOB_FIRST)
    assert play.refused(HIT) == "not_your_turn"
    assert play("conflict next", "conflict next")["conflict"] == {"status": "running", "round": 2, "up": ["Bob"]}
    assert play.thrown == []


@pytest.mark.parametrize("start", [TOGETHER, "conflict start Bob --simultaneous"])
def test_a_simultaneous_blow_does_not_stop_the_one_that_it_meets(game, start):
    play = game(start, HIT + " --factor 9 --dice 6,6,6,6,1,1,1")
    assert play["Bob"].health < 0
    fields = play("attack Bob Ana --trait Brawling --dice 6,6,6,1,1,1,1")
    assert (fields["damage"], fields["conflict"]["status"]) == (14, "won")


def test_several_actions_hamper_every_roll_until_the_next_turn(game):
    play = game(ANA_FIRST, HIT + " --actions 3")
    assert play.thrown == [6, 3]
    assert play.refused(HIT + " --actions 2") == "already_declared"
    play("check Ana Shadowing --difficulty 0")
    assert play.thrown == [5]
    play(HIT, "attack Bob Ana --trait Brawling --dice 1,1,1")
    assert play.thrown == [3, 6]
    play(HIT)
    assert play.thrown == [4, 3]


def test_a_desperate_defence_trades_the_attack_for_a_kept_die(game):
    play = game(BOB_FIRST, "defend Ana")
    fields = play("attack Bob Ana --trait Brawling --dice 1,1,1,2,2,2,2,2")
    assert (fields["defence"], fields["conflict"]["up"], fields["conflict"]["round"]) == (10, ["Bob"], 2)
    play = game(ANA_FIRST, HIT)
    assert play.refused("defend Ana") == "too_late_to_defend"


def test_a_trait_not_made_for_fighting_attacks_or_defends(game):
    play = game(ANA_FIRST, "attack Ana Bob --trait Boxing --defence Bulk")
    assert play.refused("attack Bob Ana --trait Bulk") == "attack_or_defence"
    assert play("attack Bob Ana --trait Brawling --defence Boxing --dice 1,1,1")["damage"] == 0


def test_a_special_attack_has_an_added_effect(game):
    play = game(ANA_FIRST, HIT + " --special --dice 4,4,4,4,3,3,3", "attack Bob Ana --trait Brawling")
    assert play.thrown == [4, 4]
    play(HIT + " --effect disarmed --dice 6,6,6,6,1,1,1")
    assert "Special attack: disarmed" in play.said


def test_half_recovery_as_in_the_worked_figure(game):
    play = game("house half_recovery on", "set Ana max_health 22")
    for fallen, recovered in ((12, 17), (7, 12)):
        assert play("conflict start Bob", "hurt Ana 10")["health"] == fallen
        play("conflict end")
        assert play["Ana"].health == recovered
    play("conflict start Bob", "hurt Ana 5", "conflict end")
    assert play["Ana"].health == 10
    play("house half_recovery off", "conflict start Bob", "hurt Ana 4", "conflict end")
    assert play["Ana"].health == 6


def test_half_recovery_raises_a_pc_and_leaves_a_felled_opponent_down(game):
    play = game("house half_recovery on", "set Bob health 9", "conflict start Bob", "hurt Ana 30")
    assert play["Ana"].health == 13
    play("conflict start Bob", "hurt Bob 9")
    assert play["Bob"].health == 0


@pytest.mark.parametrize(("mode", "left"), [("gm", 14), ("solo", 10)])
def test_gestalt_totals_each_side_once(game, mode, left):
    play = game("pc add Cy", "npc add Dan", mode=mode)
    assert play.refused("conflict gestalt Dan") == "gestalt_is_off"
    fields = play("house gestalt on", "conflict gestalt Dan --dice 1,2,3,4,1,1,4,4")
    assert (fields["total"], fields["defence"], fields["conflict"]["status"]) == (12, 8, "won")
    assert (play.state.fight, play["Dan"].health) == (None, left)


def test_the_engine_plays_the_opponents_in_solo_mode_only(game):
    assert "Bob attacks Ana" not in game(BOB_FIRST).said
    play = game("set Ana max_health 500", "set Ana health 500", BOB_FIRST, mode="solo")
    assert "Bob attacks Ana" in play.said
    assert play(HIT + " --factor 9 --defence-bonus 9 --penalty 9")["damage"] == 0
    assert "Bob attacks Ana" in play.said


def test_fleeing_is_an_opposed_roll(game):
    play = game(ANA_FIRST)
    assert play("flee Ana --dice 1,1,6,6")["conflict"]["up"] == ["Bob"]
    assert play("conflict next", "flee Ana --dice 6,6,1,1")["conflict"]["status"] == "fled"


@pytest.mark.parametrize("mode", ["solo", "gm"])
@pytest.mark.parametrize(
    "twist", ["show", "set Ana health 0", "set Bob health 0", "set Ana psyche 0", "house armours.leather.points 999"]
)
def test_the_first_move_always_ends_a_fight(game, mode, twist):
    play = game("item add Ana leather", "item add Bob leather", ANA_FIRST, twist, mode=mode)
    for _ in range(70):
        if play.state.fight:
            play(write(GAME.moves(play.state)[0]))
    assert play.state.story.verdict.kind == "fight"


def test_a_blow_is_parried_with_the_same_trait_whatever_its_name(game):
    play = game("pc add Zoe --trait Capoeira=4", "npc add Max --trait Capoeira=3")
    assert play("attack Zoe Max --trait Capoeira --dice 3,3,3,3,2,2,2")["damage"] == 6
