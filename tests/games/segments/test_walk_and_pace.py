"""Section 6.3: a walk joined to the next action, and the paces that a failed roll forbids."""

import pytest


def tired(arena, *failures):
    """A, who acts first with a speed of 9 m, after failing the roll to keep up each of these paces."""
    lengths = {"walk": 9, "hustle": 2}
    lines = [f"pace A {pace} {lengths[pace]} --dice 1,2" for pace in failures]
    return arena("pc add A --stat RAP=18 --item mace", "npc add Z --item mace", *lines)


def test_a_failed_pace_is_forbidden_in_a_fight_too(arena):
    game = tired(arena, "hustle")
    game("conflict start")
    assert game.refused("move A --metres 10").code == "barred"
    assert game("move A --metres 4.5").fields["cost"] == 1


def test_on_a_map_only_the_paces_left_are_offered_and_played(arena):
    game = tired(arena, "hustle")
    game.lay("@...........!")
    game("conflict start")
    assert game.refused("move A E1").code == "barred"
    assert max(move["x"] for move in game.show()["map"]["moves"]) == 3  # 4.5 m
    assert game("move A Z").fields["path"] == ["B1", "C1", "D1"]


def test_whoever_may_not_walk_cannot_join_a_walk_to_an_action(arena):
    game = tired(arena, "walk")
    game("conflict start")
    assert game.refused("attack A Z --walk").code == "barred"
    assert game("move A --metres 3").fields["pace"] == "hustle"


def test_with_no_pace_left_nobody_flees_and_the_engine_does_not_try(arena):
    game = arena("pc add A", "npc add Z --stat RAP=18 --health 40", "pace Z walk 9 --dice 1,2")
    game("pace Z hustle 2 --dice 1,2", "hurt Z 30", "conflict start")
    assert game.refused("flee Z").code == "barred"
    assert game.next[0].startswith("attack Z A")


def test_a_night_gives_the_pace_back(arena):
    game = tired(arena, "hustle")
    assert game("rest", "conflict start", "move A --metres 10").fields["cost"] == 2


def test_a_negative_endurance_modifier_forbids_any_sprint(arena):
    game = arena("pc add A --stat RAP=18 --stat END=8", "npc add Z", "conflict start")
    assert game.refused("move A --metres 28").code == "no_sprint"
    assert game("move A --metres 27").fields["pace"] == "run"


def scene(arena, *rows):
    game = arena("pc add A --stat RAP=18 --item mace", "pc add B", "npc add Z --item mace", "hurt B 12")
    if rows:
        game.lay(*rows)
    game("conflict start --with A")
    return game


ACTIONS = ["act A 2 opens the door", "climb A --dice 15", "swim A --dice 15", "jump A --dice 15"]


@pytest.mark.parametrize("action", ACTIONS)
def test_a_walk_and_the_action_cost_their_sum_and_count_as_one(arena, action):
    game = scene(arena)
    assert game(f"{action} --walk").fields["cost"] == 1 + 2
    assert game.row("A")["at"] == 3


@pytest.mark.parametrize(
    ("rows", "action", "square"),
    [
        ("@...^....!", "climb A E1 --from D1 --dice 15", "E1"),
        ("@...~~~..!", "swim A G1 --from D1 --dice 15", "G1"),
        ("@...~....!", "jump A F1 --from D1 --dice 20", "F1"),
        ("@........!", "act A 2 pulls the lever --from D1", "D1"),
    ],
)
def test_on_a_map_the_action_starts_where_the_walk_ends(arena, rows, action, square):
    game = scene(arena, rows)
    assert game(action).fields["cost"] == 3
    assert game.show("A")["square"] == square


def test_a_walk_leads_to_first_aid(arena):
    game = arena("pc add A --stat RAP=18", "pc add B", "npc add Z", "hurt B 12")
    game.lay("@........!")
    game("conflict start --with A --with B --at A=A1 --at B=E1")
    assert game.refused("aid A B").code == "out_of_reach"
    assert game("aid A B --walk --dice 15").fields["cost"] == 3
    assert (game.show("A")["square"], game.state.find("B").stable) == ("D1", True)


def test_a_walk_leads_to_a_lost_weapon_and_not_to_a_quick_action(arena):
    game = scene(arena, "@........!")
    assert game.refused("wield A mace --from C1").code == "nothing_to_join"
    assert game("condition add A disarmed", "wield A mace --from C1").fields["cost"] == 3
    assert (game.show("A")["square"], game.show("A")["conditions"]) == ("C1", [])


def test_a_longer_move_or_one_with_no_end_is_not_joined(arena):
    game = scene(arena, "@........!")
    assert game.refused("act A 1 shouts --from E1").code == "too_long_to_chain"
    assert game.refused("act A 1 shouts --walk").code == "walk_where"


@pytest.mark.parametrize(("blow", "square"), [("2", "E1"), ("19,8", "B1")])
def test_an_attack_of_opportunity_comes_between_the_walk_and_the_action(arena, blow, square):
    game = arena("pc add A --stat RAP=18 --health 5", "npc add Z --item mace")
    game.lay("!@..^")
    game("conflict start", "climb A E1 --from D1 --bonus 20")
    game(f"choose 1 --dice {blow}")
    assert game.show("A")["square"] == square
