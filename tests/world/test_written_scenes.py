"""The scenes that a briefing writes, and what an adventure's scenes leave in the world."""

import pytest

from oracle.story.adventure import commands, plots
from tests.world.library import names


@pytest.fixture
def at(table, monkeypatch):
    """No Flowers for Cable Street, played up to the opening of one scene."""

    def play(part):
        own = plots.own_adventures
        monkeypatch.setattr(
            plots, "own_adventures", lambda pack: [each for each in own(pack) if each.mystery == "witness"]
        )
        monkeypatch.setattr(commands, "ROUTES", (tuple(dict.fromkeys([part, "case", "road"])),))
        monkeypatch.setattr("oracle.story.surprises.roll_for_scene", lambda t: None)
        game = table("start", universe="noir")
        game.before = str(game("world")["entities"]) + str(game("look").json())
        game("choose 1 --dice 6,6")
        game.opened = game("next")
        return game

    return play


def told(game, words):
    return game(f'do "{words}" --yes').narration.text


def test_a_written_contact_is_unknown_until_met_and_then_answers_from_their_own_lore(at):
    game = at("contact")
    assert "Queenie" not in game.before
    assert "Queenie Marsh" in names(game("look")["people"])
    assert "Sixty dollars" in told(game, "Queenie, how much do you owe them?")
    assert "Three hundred names" in told(game, "I read the petition")


def test_the_henchmen_want_what_the_scene_says(at):
    game = at("ambush")
    assert game("look")["here"]["name"] == "the railway underpass"
    assert "Take a holiday" in told(game, "What do you want from me?")


def test_what_was_true_of_one_scene_does_not_answer_in_the_next(at):
    game = at("errand")
    assert "playing cards" in told(game, "How many guards are there?")
    game("choose 3", "next")
    assert "playing cards" not in told(game, "How many guards are inside?")


def test_the_patron_comes_to_the_case_and_the_proof_is_where_the_truth_says(at):
    game = at("case")
    assert "Abel Moreno" in names(game("look")["people"])
    case = game("peek")["case"]
    game("case end")
    assert case["culprit"] not in names(game("look")["people"])
    place = case["truth"].split("The proof is in ")[1].split(",")[0]
    assert "the proof" in told(game, f"I search {place}")
    assert case["culprit"] in told(game, "I read the proof")
