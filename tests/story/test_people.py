import re

import pytest

from tests.story.players import GAMES


@pytest.mark.parametrize("system", GAMES)
def test_a_name_from_the_prose_is_kept_in_one_step(table, model, system):
    game = table(system=system)
    model.will("A docker, Silas Crane, waves from the end of Tanner Street.")
    person, place = game("ask Is anyone there?").next[-2:]
    game(person, place)
    assert game("show silas")["name"] == "Silas Crane"
    assert [each["name"] for each in game("list places")["places"]] == ["Tanner Street"]
    assert game.refused(person).code == "name_taken"
    assert game("talk Silas Good evening.").narration.source == "model"


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_offline_an_npc_keeps_one_temper_and_answers_each_topic(table, lang):
    game = table("npc add Marco", lang=lang)
    questions = {
        "en": ["Who are you?", "Where were you last night?", "How are you?", "Do you trust me?"],
        "fr": ["Qui êtes-vous ?", "Où étiez-vous hier ?", "Comment allez-vous ?", "Vous me faites confiance ?"],
    }
    results = [game(f"talk marco {each}") for each in questions[lang]]
    assert len({each["temper"] for each in results}) == 1
    assert len({re.search("[“«].*", each["reply"])[0] for each in results}) == 4
    assert all("Marco" in each["reply"] and each["reply"] in each.narration.text for each in results)
    assert game.state.rolls == 0


def test_in_a_case_an_npc_points_to_a_lead_on_the_board(table):
    game = table("pc add Inès", "case start")
    case = game("show")["case"]
    said = game(f'talk "{case["suspects"][0]}" What did you see?').narration.text
    assert any(lead["text"].rstrip(".") in said for lead in case["leads"])


def test_only_someone_known_can_be_spoken_to(table):
    game = table("pc add Inès")
    assert game.refused("talk Marco Hello").code == "nobody_to_talk_to"
    game("npc add Marco")
    assert game.refused("talk Inès Hello").code == "unknown_name"


@pytest.mark.parametrize("name", ["the old caretaker", '"The Old Caretaker"', "caretaker"])
def test_a_name_needs_no_quotes(table, name):
    game = table("adopt the old caretaker", "adopt the old fisherman")
    assert game(f"talk {name} Good evening.").lines == ["To the old caretaker: “Good evening.”"]
