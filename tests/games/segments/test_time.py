"""Windows, costs, initiative, quick and immediate actions, surprise."""

import pytest

ALL_FEATS = "--feat quick-fighter --feat combat-endurance --feat combat-mastery"


@pytest.mark.parametrize(
    ("options", "window"),
    [
        ("", [0, 5]),
        ("--level 5", [0, 5]),
        ("--level 6", [0, 6]),
        ("--level 10", [0, 6]),
        ("--level 11", [0, 7]),
        ("--level 20", [0, 7]),
        ("--feat quick-fighter", [-1, 5]),
        ("--feat combat-endurance", [0, 6]),
        (f"--level 18 {ALL_FEATS}", [-1, 8]),
    ],
)
def test_the_window_follows_level_and_feats(arena, options, window):
    assert arena(f"pc add A {options}").show("A")["window"] == window


def test_ten_segments_can_be_spent_and_not_one_more(duel):
    game = duel(f"--level 18 {ALL_FEATS}")
    game("conflict start")
    assert game.refused("wait A 11").code == "overflow"
    game("wait A 10")
    assert game.row("A")["at"] == 9


def test_both_feats_take_the_link_and_the_link_takes_level_18(arena):
    game = arena("pc add A --level 17 --feat quick-fighter")
    assert game.refused("feat add A combat-endurance").code == "link_needed"
    assert game.refused("feat add A combat-mastery").code == "link_level"
    game("set A level 18", "feat add A combat-mastery", "don ajouter A Endurance du combat")
    assert game.show("A")["window"] == [-1, 8]
    assert game.refused("feat remove A combat-mastery").code == "link_needed"
    assert game.refused("set A level 17").code == "link_level"


@pytest.mark.parametrize(("bonus", "cost"), [(0, 4), (5, 4), (6, 3), (10, 3), (11, 2), (20, 2)])
def test_an_attack_gets_cheaper(arena, bonus, cost):
    assert arena(f"npc add A --attack-bonus {bonus}").show("A")["attack_cost"] == cost


def test_later_attacks_lose_no_accuracy(duel):
    game = duel("--attack-bonus 11")
    game("conflict start", "wait A 1", "pass B")
    assert [game("attack A B --dice 10").fields["total"] for _ in range(2)] == [21, 21]


def test_the_warrior_has_minus_6_and_the_monk_plus_2(arena):
    game = arena("pc add Warrior --item full-plate --item tower-shield --item greatsword", "pc add Monk")
    assert [game.show(name)["initiative"] for name in ("Warrior", "Monk")] == [-6, 2]


def test_the_lowest_segment_acts_and_initiative_breaks_ties(duel):
    game, order = duel("--attack-bonus 6"), []
    game("conflict start")
    for line in ("attack A B", "attack B A", "attack A B", "pass B"):
        order.append((game.active, game.row(game.active)["at"]))
        game(line)
    assert order == [("A", 0), ("B", 0), ("A", 3), ("B", 4)]
    assert (game.state.fight.round, game.active, game.row("B")["at"]) == (2, "A", 0)


def test_an_action_that_overflows_is_refused_with_the_segments_left(duel):
    game = duel()
    game("conflict start")
    assert game.refused("attack B A").code == "not_your_turn"
    game("attack A B", "attack B A")
    assert "takes 4 segments, and A has 2 left" in game.refused("attack A B").message()


def test_a_d20_settles_equal_initiatives_and_is_rolled_again(arena):
    game = arena("pc add A", "npc add B")
    game("conflict start --dice 7,7,3,12")
    assert game.active == "B"


@pytest.mark.parametrize(("ties", "answers"), [("simultaneous", True), ("d20 --dice 20,1", False)])
def test_under_simultaneous_ties_the_felled_still_strike(arena, ties, answers):
    game = arena("pc add A --health 3 --item mace", "npc add B --health 3 --item mace", f"conflict start --ties {ties}")
    game("attack A B --dice 15,8")
    assert (game.state.fight is not None) == answers
    if answers:
        assert game("attack B A --dice 15,8").fields["conflict"]["status"] == "lost"
        assert [who.health for who in game.state.characters] == [-5, -5]


def test_one_quick_action_comes_before_each_paid_action(duel):
    game = duel("--attack-bonus 6")
    game("conflict start", "step A")
    assert game.row("A")["at"] == 0
    assert game.refused("step A").code == game.refused("quick A shouts").code == "quick_spent"
    game("attack A B", "pass B", "step A")
    assert game.refused("step A").code == "quick_spent"  # three segments opened one, not three
    game("wait A 1", "step A", "wait A 1", "step A")
    assert game.row("A")["at"] == 5


def test_changing_weapons_is_the_quick_action(duel):
    game = duel()
    game("item add A dagger", "conflict start", "step A")
    assert game.refused("attack A B --use dagger").code == "quick_spent"


@pytest.mark.parametrize(("rapidity", "reactions"), [(6, 1), (10, 1), (12, 2), (14, 3), (18, 5)])
def test_rapidity_gives_reactions(arena, rapidity, reactions):
    assert arena(f"pc add A --stat RAP={rapidity}").show("A")["reactions"] == reactions


def test_three_who_pass_are_three_ripostes_and_a_fourth_is_none(arena):
    game = arena("pc add Guard --stat RAP=14 --item longsword", *(f"npc add {name} --health 99" for name in "WXYZ"))
    game.lay(".......", ".......", ".......", ".......", ".......")
    game("place Guard D1", *(f"place {name} A{row}" for row, name in enumerate("WXYZ", 1)), "conflict start")
    ripostes = 0
    while ripostes < 4 and game.state.fight.round == 1:
        name = game.active
        game("wait Guard 6" if name == "Guard" else f"move {name} D2 G{'WXYZ'.index(name) + 1}")
        if game.state.pending:
            assert (game.state.pending.kind, game.state.pending.owner) == ("reaction", "Guard")
            assert game.refused(f"pass {name}").code == "decision_pending"
            assert game("choose 1 --dice 15,4").fields["damage"] == 4
            ripostes += 1
        if all(who.square[0] == 6 for who in game.state.characters[1:]):
            break
    assert (ripostes, game.row("Guard")["reactions"]) == (3, 0)
    while game.state.fight.round == 1:
        game("pass")
    assert game.row("Guard")["reactions"] == 3


def test_a_reaction_may_be_saved_and_a_fall_stops_the_move(duel):
    game = duel()
    game.lay("......")
    game("place A D1", "place B E1", "pc add C", "place C F1", "conflict start --with A --with C", "pass C")
    game("move A A1", "choose 2")
    assert (game.show("A")["square"], game.row("B")["reactions"]) == ("A1", 1)
    game("pass B", "place A D1", "set A health 2", "move A A1", "choose 1 --dice 19,8")
    assert (game.show("A")["square"], game.show("A")["status"]) == ("D1", "dying")


def test_with_no_map_the_gm_grants_reactions(duel):
    game = duel()
    game("conflict start", "attack B A --reaction --dice 12,5")
    assert (game.show("A")["health"], game.row("B")["at"]) == (495, 0)
    assert game.refused("react B parries").code == "no_reaction"
    game("wait A", "move B --metres 4 --past A")
    assert game.state.pending.kind == "reaction"
    assert game("conflict end").fields["conflict"]["status"] == "ended"
    assert game.state.pending is None


@pytest.mark.parametrize(("lead", "first"), [("", -3), ("--lead 5", -5), ("--lead 1", -1)])
def test_ambushers_get_a_free_action_and_a_lead(duel, lead, first):
    game = duel("--attack-bonus 6 --stat AGI=14")
    assert game(f"conflict start --surprise npc {lead} --dice 14").fields["surprised"] == ["A"]
    assert game("attack B A --dice 10,1").fields["ac"] == 10  # without Agility 2 and parry 3
    assert (game.active, game.row("B")["at"]) == ("B", first)
    assert game.refused("react A ducks").code == "cannot_react"
    game("wait B 6", "wait A 1", "react A ducks")
    assert game("attack B A --reaction --dice 10").fields["ac"] == 15


def test_apprehension_spares_a_victim(duel):
    game = duel("--stat APP=14 --stat AGI=14")
    assert game("conflict start --surprise npc --dice 13").fields["surprised"] == []
    assert game("attack B A --dice 2").fields["ac"] == 12


def test_a_latecomer_joins_on_the_present_segment(duel):
    game = duel()
    game("conflict start", "wait A 3", "wait B 2", "npc add C", "conflict join C")
    assert game.row("C")["at"] == 2
