"""Texts that a rule orders from the model, and questions put to it."""

from typing import Literal

import pytest
from pydantic import BaseModel

from oracle import Session
from oracle.engine.events import Order
from oracle.narrator import settings, templates
from oracle.narrator.memory import PromptContext
from oracle.narrator.narrator import Narrator

IDEAS = {"option_1": "The lights go out.", "option_2": "A dog starts to bark.", "option_3": "The key snaps."}


def sources(options):
    return {each["source"] for each in options}


def test_options_come_from_the_model_with_no_campaign(model):
    model.will(IDEAS)
    result = Session().play("complication in the vault")
    assert result["options"] == [{"text": text, "source": "model", "about": ["vault"]} for text in IDEAS.values()]
    schema = model.bodies[0]["response_format"]["json_schema"]["schema"]
    assert schema["required"] == list(IDEAS) and {each["type"] for each in schema["properties"].values()} == {"string"}
    assert "in the vault" in model.prompts[0]


@pytest.mark.parametrize(
    "bad",
    [
        "the lights go OUT",
        "",
        "…",
        "word " * 100,
        "La porte est fermée et le garde dort dans la cour.",
        "A tarantula drops from the lamp.",
        "You take 2d6 damage.",
        "<think>hm</think>",
        "one or two concrete sentences in the present tense",
        None,
    ],
)
def test_an_unfit_text_is_repaired_once_then_the_tables_serve(table, model, bad):
    game = table("style --exclude spiders")
    model.will(IDEAS | {"option_2": bad}, IDEAS)
    assert [each["text"] for each in game("complication")["options"]] == list(IDEAS.values())
    model.will(*[IDEAS | {"option_2": bad}] * 2)
    result = game("complication")
    assert sources(result["options"]) == {"tables"} and len(result["options"]) == 3
    assert (len(model.bodies), len(result.notices)) == (2, 1)


def test_a_chase_takes_its_obstacles_then_is_told(table, model):
    result = table("pc add Inès", "npc add Sedan")("chase start --against Sedan")
    assert sources(result["chase"]["obstacles"]) == {"model"} and result.narration.source == "model"
    assert result["chase"]["obstacles"][0]["text"] in model.prompts[-1]


def test_a_provider_that_fails_to_invent_is_not_asked_to_narrate(table, model):
    game = table("pc add Inès", "npc add Sedan")
    model.will(401)
    result = game("chase start --against Sedan")
    assert sources(result["chase"]["obstacles"]) == {result.narration.source} == {"tables"}
    assert (len(model.bodies), len(result.notices)) == (1, 1)


def test_a_generator_is_prompted_in_the_language_it_is_given(table, model):
    table()("clue --lang fr --universe western")
    assert "en français" in model.prompts[0] and "Western" in model.prompts[0]


def test_a_large_order_is_filled_in_parts_that_know_of_each_other(table, model):
    game, order = table(), Order("Invent.", tuple((f"idea_{n}", "An idea") for n in range(30)), False)
    made = Narrator(settings.load()).invent(PromptContext(game.campaign.system, game.state), [order])[order]
    assert list(made) == [key for key, _ in order.fields]
    assert len(model.prompts) == 2 and made["idea_0"] in model.prompts[1]


class Side(BaseModel):
    side: Literal["left", "right"]


def test_consult(table, model):
    templates.own_folder("en").mkdir(parents=True)
    (templates.own_folder("en") / "side.jinja").write_text("Which side is {{ thing }}?")
    game = table()
    model.will({"side": "left"}, {"side": "up"}, {"side": "up"})
    assert game.session.consult("side", Side, thing="the door") == Side(side="left")
    assert "Which side is the door?" in model.prompts[0]
    assert game.session.consult("side", Side, thing="the door") is None
    result = game("usage")
    assert result["total"]["requests"] == 3 and len(result.notices) == 1
    game.session.offline = True
    assert game.session.consult("side", Side, thing="the door") is None
    assert len(model.bodies) == 3 and game("usage").notices == []
