"""What changes a character after creation: effects on the window, natures of items, copies, specialities, traits."""

import random

import pytest

from oracle.engine.command import Action, Usage
from oracle.engine.run import play
from oracle.engine.turn import Context

ALL_FEATS = "--level 18 --feat combat-mastery --feat quick-fighter --feat combat-endurance"


@pytest.mark.parametrize(
    ("sheet", "mods", "wanted"),
    [
        ("", "window=1", [0, 6]),
        ("", "early=1", [-1, 5]),
        ("", "window=-2 --mod early=-1", [1, 3]),
        ("", "window=-50", [0, 0]),
        # 6.1: the segments run from −1 to 8, and only the three feats give all ten.
        ("", "window=50", [0, 8]),
        ("", "early=50", [-1, 5]),
        ("", "window=50 --mod early=50", [-1, 7]),
        ("--level 11 --feat combat-endurance", "early=1", [0, 8]),
        (ALL_FEATS, "window=1 --mod early=1", [-1, 8]),
    ],
)
def test_an_effect_changes_the_window(arena, sheet, mods, wanted):
    assert arena(f"pc add A {sheet}", f"effect add A haste --mod {mods}").show("A")["window"] == wanted


def test_a_wider_window_serves_in_the_present_round_and_ends_with_its_effect(duel):
    game = duel()
    game("conflict start", "effect add B haste --mod early=1 --mod window=2 --rounds 1")
    assert (game.active, game.row("B")["window"]) == ("B", [-1, 7])
    game("wait B 9", "pass A")
    assert (game.active, game.row("B")["window"]) == ("A", [0, 5])


def test_a_round_that_is_over_is_not_reopened_and_removing_the_effect_takes_the_segments_back(duel):
    game = duel()
    game("conflict start", "pass A", "effect add A haste --mod window=2", "effect add B haste --mod window=2")
    assert (game.active, game.row("A")["window"]) == ("B", [0, 5])
    game("wait B 1", "effect remove B haste")
    assert game.refused("wait B 6").code == "overflow"


@pytest.mark.parametrize(("nature", "bonus"), [("--nature magic", 3), ("--nature divine", 5), ("", 5)])
def test_a_weapons_bonus_stacks_by_its_nature(arena, nature, bonus):
    game = arena("pc add A", "npc add B --health 50", f"item add A Flame --like mace --bonus 2 {nature}")
    fields = game("effect add A spell --mod attack=3 --mod damage=3 --nature magic", "attack A B --dice 10,4").fields
    assert (fields["total"], fields["damage"]) == (10 + bonus, 4 + bonus)


def test_so_do_the_bonuses_of_tools_and_armour(arena):
    game = arena("pc add A", "item add A Lens --bonus 2 --nature magic", "item add A leather --bonus 3 --nature magic")
    game("effect add A spell --mod checks=1 --mod ac=1 --nature magic")
    assert (game.show("A")["ac"], game.show("A")["touch_ac"]) == (10 + 2 + 3, 10 + 1)
    assert game("check A INT --use Lens --dice 10").fields["total"] == 12
    assert game.refused("item add A Rope --nature magic").code == "needs_bonus"


@pytest.mark.parametrize(
    "lines", [["pc add A {} --item dagger --item dagger"], ["pc add A {}", *["item add A dagger"] * 2]]
)
@pytest.mark.parametrize("hands", ["--off-hand dagger", '--use "dagger 2" --off-hand dagger'])
def test_two_daggers_strike_twice_for_four_segments(arena, lines, hands):
    game = arena(*(each.format("--attack-bonus 6 --stat RAP=18") for each in lines), "npc add B --health 50")
    assert [item["name"] for item in game.show("A")["items"]] == ["dagger", "dagger 2"]
    fields = game("conflict start", f"attack A B {hands} --dice 10,3,10,2").fields
    assert (fields["cost"], [blow["damage"] for blow in fields["blows"]]) == (4, [3, 2])


def test_one_dagger_is_no_pair_and_a_different_item_needs_its_own_name(arena):
    game = arena("pc add A --attack-bonus 6 --item dagger", "npc add B")
    assert game.refused("attack A B --off-hand dagger").code == "not_a_pair"
    assert game.refused("item add A dagger --damage 2d6").code == "name_taken"


def test_a_speciality_is_added_and_removed(arena):
    game = arena("pc add A", "spécialité ajouter A Locks force", "speciality add A locks AGI")
    assert game.state.find("A").specialities == {"Locks": "AGI"}
    assert game("check A AGI --speciality Locks --dice 10").fields["total"] == 12
    game("speciality remove A locks")
    assert game.refused("check A AGI --speciality Locks").code == "unknown_name"


def test_traits_are_set_and_removed(arena):
    game = arena("pc add A", "npc add B", "trait set B --size large --active-defence 2 --fearless")
    game("attack A B --dice 19,1")
    assert (game.show("B")["reach"], game.show("A")["health"], game.state.find("B").fearless) == (3, 8, True)
    game("trait remove B active-defence", "trait retirer B sans-peur", "attack A B --dice 19,1")
    assert (game.show("A")["health"], game.state.find("B").fearless) == (8, False)
    assert game.refused("trait set B").code == "no_trait_given"


def test_nobody_grows_into_a_wall(arena):
    game = arena("pc add A")
    game.lay(".#", "..")
    game("place A A1")
    assert game.refused("trait set A --size large").code == "no_room"


class StoryFight(Action):
    usage = Usage("story-fight", "combat", "", "")

    def run(self, t):
        t.system.start_fight(t, "Z")


def story_fight(game):
    play(game.game, game.state, StoryFight(), Context("gm"))
    return game.state.board


@pytest.mark.parametrize("size", ["medium", "large", "huge", "gargantuan", "colossal"])
def test_an_adventures_fight_has_a_map_that_fits_or_none(arena, size):
    for seed in range(6):
        game = arena(f"pc add Titan --like knight --size {size}", "npc add Z --like bandit --count 3", seed=str(seed))
        assert story_fight(game) or size not in ("medium", "large")
        assert game("auto --all").fields["conflict"]["status"] in ("won", "lost")


def test_a_map_in_use_is_kept_unless_it_is_too_small(arena):
    for size, kept in (("medium", True), ("large", False)):
        game = arena(f"pc add A --size {size}", "npc add Z")
        game.lay("@...!")
        assert (story_fight(game).rows == ["....."]) == kept


def test_a_colossal_hero_plays_an_adventure_through_its_fights(arena):
    game = arena("pc add Titan --like knight --size colossal", "start", mode="solo", universe="heroic-fantasy")
    rng, fights = random.Random(1), 0
    for _ in range(150):
        choices = [each for each in game.next if each.startswith("choose")]
        turn = game(rng.choice(choices or game.next[:1]))
        fights += turn.fields.get("conflict", {}).get("status") in ("won", "lost")
    assert fights
