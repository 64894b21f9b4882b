"""Attacks, criticals, armour class, effects, two weapons, the grapple and the coup de grâce."""

from fractions import Fraction

import icepool
import pytest

from oracle.games.segments.checks.rolls import hit_chance


def blow(game, line):
    fields = game(line).fields
    return fields["total"], fields["hit"], fields["multiplier"], fields["damage"]


@pytest.mark.parametrize("mode", ["solo", "gm"])
def test_the_fixed_interface(table, mode):
    game = table(
        "pc add Inès --level 11 --attack-bonus 6 --health 20 --ac 14",
        "npc add Orc --health 90 --ac 15",
        "item add Inès longsword --damage 1d8",
        system="segments",
        mode=mode,
    )
    assert (game("show ines")["window"], game("show ines")["attack_cost"]) == ([0, 7], 3)
    for dice, wanted in {
        "8": (14, False, 1, 0),
        "9,5": (15, True, 1, 5),
        "19,5": (25, True, 1, 5),
        "20,13,5": (39, True, 1, 5),
        "20,14,5": (40, True, 2, 10),
    }.items():
        result = game(f"attack Inès Orc --use longsword --dice {dice}")
        assert (result["total"], result["hit"], result["multiplier"], result["damage"]) == wanted
    assert game("show Orc")["health"] == 65
    for dice, code in {"20": "too_few_dice", "8,5": "too_many_dice", "21": "impossible_face"}.items():
        assert game.refused(f"attack Inès Orc --use longsword --dice {dice}").code == code
    game("undo", "hurt Orc 5")
    assert game("show Orc")["health"] == 70


def test_a_face_left_over_is_not_given_to_the_engine(duel):
    game = duel(mode="solo")
    game("conflict start")
    assert game.refused("attack A B --dice 2,15").code == "too_many_dice"


@pytest.mark.parametrize("critical", [2, 3, 4])
@pytest.mark.parametrize(
    ("dice", "tier"), [("20,14", None), ("20,15", 0), ("20,20,4", 0), ("20,20,5", 1), ("20,20,14", 1), ("20,20,15", 2)]
)
def test_critical_tiers_at_25_35_and_45(duel, critical, dice, tier):
    game, times = duel(), 1 if tier is None else critical + tier
    game(f"item add A axe --damage 1d8 --critical {critical}")
    assert blow(game, f"attack A B --use axe --dice {dice},3")[2:] == (times, 3 * times)


def test_the_tiers_may_be_read_on_the_total(duel):
    game = duel()
    game("house critical_on_total on")
    assert blow(game, "attack A B --dice 20,5,3") == (25, True, 2, 6)


def test_a_keen_blade_explodes_sooner_and_a_first_1_misses(duel):
    game = duel("--attack-bonus 30")
    game("item add A rapier")
    assert blow(game, "attack A B --use rapier --dice 18,19,1,2")[0] == 68
    assert blow(game, "attack A B --use rapier --dice 1") == (31, False, 1, 0)


@pytest.mark.parametrize("explodes", [20, 19, 18, 15])
def test_the_odds_are_exact(explodes):
    die = icepool.d20.explode(range(explodes, 21), depth=6)
    for needed in (2, 10, 18, 19, 20, 21, 22, 35, 41, 60, 85):
        assert hit_chance(needed, explodes) == die.probability(">=", needed)
    assert hit_chance(-5, explodes) == Fraction(19, 20)


def test_the_odds_of_a_line(duel):
    game = duel()
    assert game.chances("attack A B") == {"critical": 0.015, "hit": 0.535, "miss": 0.45}
    assert game.chances("check A RAP --difficulty 15")["success"] == 0.35


@pytest.mark.parametrize(
    ("metres", "penalty"), [(10, 0), (10.5, 2), (20, 2), (21, 4), (40, 4), (80, 8), (160, 16), (161, 32), (640, 64)]
)
def test_range_doubles(duel, metres, penalty):
    game = duel()
    game("item add A bow --damage 1d6 --range 10")
    assert blow(game, f"attack A B --use bow --distance {metres} --dice 9")[0] == 9 - penalty


def test_force_adds_by_grip_and_a_critical_multiplies_it(duel):
    game = duel("--stat FOR=16 --attack-bonus 6")
    game("item add A greatsword", "item add A dagger", "item add A longbow")
    assert blow(game, "attack A B --use greatsword --dice 10,1,1")[3] == 2 + 4
    assert blow(game, "attack A B --use sword --dice 20,10,4")[3] == (4 + 3) * 2
    assert blow(game, "attack A B --use longbow --dice 10,4") == (16, True, 1, 4)
    blows = game("attack A B --use sword --off-hand dagger --dice 10,4,10,4").fields["blows"]
    assert [each["damage"] for each in blows] == [7, 5]
    game("set A FOR 2")
    assert blow(game, "attack A B --use sword --dice 15,1")[3] == 1


def test_bare_hands_take_4_and_stun_unless_trained(duel):
    game = duel()
    assert blow(game, "attack A B --use fist --dice 14,3") == (10, True, 1, 3)
    assert (game.show("B")["health"], game.show("B")["non_lethal"]) == (500, 3)
    game("feat add A unarmed-combat")
    assert blow(game, "attack A B --use fist --dice 14,3")[0] == 14
    assert (game.show("B")["health"], game.show("B")["non_lethal"]) == (497, 3)


def test_an_active_defence_hurts_the_bare_hand_alone(duel):
    game = duel(foe="--active-defence 1d6")
    game("attack A B --dice 15,1", "attack A B --use fist --dice 15,1,6")
    assert game.show("A")["health"] == 494


def test_armour_class_by_source(arena):
    game = arena(
        "pc add A --attack-bonus 7 --stat AGI=18 --size small --item breastplate --item heavy-shield"
        " --defence natural=1 --defence deflection=2 --defence dodge=1"
    )
    shown = game.show("A")
    # 10 + armour 5 + shield 2 + natural 1 + Agility 3 (capped) + size 1 + deflection 2 + dodge 1 + parry 3
    assert (shown["ac"], shown["touch_ac"], shown["flat_footed_ac"]) == (28, 20, 21)
    game("npc add B")
    assert game("attack B A --touch --flat-footed --dice 2").fields["ac"] == 13


def test_a_stated_ac_is_the_total_and_a_clumsy_one_stays_clumsy(arena):
    game = arena("pc add A --ac 18 --attack-bonus 6", "pc add B --ac 9 --attack-bonus 6", "pc add C --stat AGI=6")
    found = [[game.show(name)[key] for key in ("ac", "touch_ac", "flat_footed_ac")] for name in "ABC"]
    assert found == [[18, 13, 15], [9, 9, 6], [8, 8, 8]]


def test_effects_stack_by_nature(duel):
    game = duel()
    given = [("magic", 2), ("magic", 3), ("magic", -1), ("magic", -2), ("divine", 1), ("gm", 4), ("supernatural", -1)]
    for number, (nature, value) in enumerate([*given, ("extraordinary", 2)]):
        game(f"effect add A e{number} --mod attack={value} --nature {nature}")
    assert blow(game, "attack A B --dice 2")[0] == 2 + (3 - 2) + 1 + 4 - 1 + 2


def test_only_the_best_cover_counts_on_top_of_the_rest(duel):
    game = duel()
    game("effect add B smoke --mod ac=4 --nature cover", "effect add B ward --mod ac=1 --nature magic")
    assert [game(f"attack A B --cover {kind} --dice 2").fields["ac"] for kind in ("cover", "improved")] == [15, 19]
    assert game.refused("attack A B --cover total").code == "total_cover"
    saves = [("reflex", "cover"), ("reflex", "improved"), ("will", "improved")]
    assert [game(f"save B {save} --cover {kind} --dice 10").fields["total"] for save, kind in saves] == [12, 14, 10]


def test_effects_and_conditions_run_out(duel):
    game = duel()
    game("conflict start", "effect add A ward --mod ac=2 --rounds 2", "condition add B bound --rounds 1", "pass A")
    assert (game.state.fight.round, game.show("A")["ac"], game.show("B")["conditions"]) == (2, 12, [])
    game("pass A", "pass B")
    assert game.show("A")["ac"] == 10


@pytest.mark.parametrize(
    ("bonus", "main", "cost", "blows", "separately"),
    [(6, "short-sword", 4, 2, 6), (11, "short-sword", 4, 3, 6), (6, "longsword", 5, 2, 6), (11, "scythe", 5, 3, 6)],
)
def test_two_weapons(arena, bonus, main, cost, blows, separately):
    game = arena(f"pc add A --attack-bonus {bonus} --stat RAP=20 --item {main} --item dagger", "npc add B --health 999")
    fields = game("conflict start", "attack A B --off-hand dagger").fields
    assert (fields["cost"], game.row("A")["at"], len(fields["blows"])) == (cost, cost, blows)
    assert blows * game.show("A")["attack_cost"] == separately


def test_two_weapons_take_a_bonus_of_6(duel):
    game = duel("--attack-bonus 5")
    assert game.refused("item add A sword --damage 1d4").code == "name_taken"
    game("item add A dagger")
    assert game.refused("attack A B --off-hand dagger").code == "two_too_soon"


def test_a_grapple_pins_both_and_costs_two_segments_each_way(duel):
    game = duel("--stat FOR=14", "--stat AGI=18")
    game("item add A shortbow", "conflict start")
    assert game("grapple A B --dice 9,10").fields["holder"] == "A"
    assert game.refused("move B --metres 3").code == game.refused("step B").code == "cannot_move"
    assert game("escape B --stat FOR --dice 12,10").fields["outcome"] == "failure"  # a tie
    assert (game.row("A")["at"], game.row("B")["at"]) == (2, 2)
    assert game.refused("move A --metres 3").code == "cannot_move"
    assert game.refused("attack A B --use shortbow").code == "cannot_shoot"
    game("wait A")
    assert game("escape B --stat AGI --dice 9,10").fields["outcome"] == "success"
    assert game.show("A")["conditions"] == []


@pytest.mark.parametrize(("dice", "holder"), [("10,10", None), ("9,10", "B")])
def test_the_winner_takes_the_hold_and_a_tie_changes_nothing(duel, dice, holder):
    assert duel()(f"grapple A B --dice {dice}").fields["holder"] == holder


@pytest.mark.parametrize("condition", ["disarmed", "unconscious", "bound", "helpless"])
@pytest.mark.parametrize(("save", "dead"), [(19, False), (18, True)])
def test_the_coup_de_grace(duel, condition, save, dead):
    game = duel(foe="--ac 99")
    game("item add A battleaxe")
    assert game.refused("finish A B").code == "not_defenceless"
    fields = game(f"condition add B {condition}", f"finish A B --use battleaxe --dice 3,{save}").fields
    assert (fields["damage"], fields["difficulty"], fields["dead"]) == (9, 19, dead)


def test_a_house_may_spare_the_disarmed(duel):
    game = duel()
    game("house disarmed_can_defend on", "condition add B disarmed")
    assert game.refused("finish A B").code == "not_defenceless"


@pytest.mark.parametrize(
    ("hurt", "status"),
    [
        ("9", "fit"),
        ("10", "disabled"),
        ("11", "dying"),
        ("19", "dying"),
        ("20", "dead"),
        ("10 --non-lethal", "staggered"),
        ("11 --non-lethal", "unconscious"),
    ],
)
def test_health(arena, hurt, status):
    assert arena("pc add A --health 10")(f"hurt A {hurt}").fields["status"] == status


def test_the_dying_bleed_until_aided(duel):
    game = duel()
    game("pc add C --stat RAP=2", "conflict start", "hurt C 11", "pass", "pass")
    assert game.show("C")["health"] == -2
    game("aid A C --dice 15", "pass", "pass")
    assert (game.state.fight.round, game.show("C")["health"]) == (3, -2)


def test_rest_heals_by_level(arena):
    game = arena("pc add A --level 3 --health 30", "hurt A 10", "hurt A 8 --non-lethal", "rest --hours 2")
    assert (game.show("A")["health"], game.show("A")["non_lethal"]) == (20, 2)
    game("rest")
    assert (game.show("A")["health"], game.show("A")["non_lethal"]) == (23, 0)


@pytest.mark.parametrize(
    ("damage", "dice", "dealt", "shown"),
    [
        ("1d8+1d6+2", "15,8,6", 16, "[8] + [6] + 2 → 16"),
        ("2D6 - 1", "20,15,3,4", 12, "([3] + [4] − 1) × 2 → 12"),
        ("d1", "20,15,1", 2, "d1: [1] × 2 → 2"),
        ("1000", "15", 1000, "1000: 1000 → 1000"),
    ],
)
def test_damage_is_a_sum_of_dice_and_numbers(duel, damage, dice, dealt, shown):
    turn = duel()(f'item add A brand --damage "{damage}"', f"attack A B --use brand --dice {dice}")
    assert turn.fields["damage"] == dealt
    assert any(each.text.endswith(shown) for each in turn.events)


@pytest.mark.parametrize("damage", ["1d", "abc", "0d6", "1d0", "1d8+", "100d6", "1d8 2", "1d8-1d4"])
def test_malformed_damage_is_shown_the_form(duel, damage):
    refusal = duel().refused(f'item add A brand --damage "{damage}"')
    assert all(damage in refusal.message(lang) and "2d6+1" in refusal.message(lang) for lang in ("en", "fr"))


def test_a_negative_attack_bonus_gives_no_parry_and_health_may_be_huge(duel):
    game = duel("--attack-bonus -2")
    assert (game("attack A B --dice 11").fields["total"], game.show("A")["ac"]) == (9, 10)
    assert game("npc add Wall --health 100000", "hurt Wall 20000").fields["health"] == 80000
