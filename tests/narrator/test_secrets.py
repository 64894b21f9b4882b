"""A canary in any secret reaches no prompt for the table, whatever is played."""

from contextlib import suppress
from random import Random

import pytest

from oracle import Refusal, Session
from oracle.api.rights import Player
from tests.narrator.vendor_mocks import plain

CANARY = "Xylocanary"
HEROES = {
    "pool": ["pc add Inès", "npc add Marco"],
    "conspirations": [
        f"pc add Inès --trait Reporter=4 --secret {CANARY}-hero",
        f"npc add Marco --trait Thug=3 --secret {CANARY}-foe",
    ],
    "segments": ["pc add Inès", "npc add Marco"],
}
SECRETS = [
    f"note --secret Marco and Inès owe {CANARY}-note",
    f"note --secret --pin Marco serves {CANARY}-pin",
    f"list add people Marco --secret {CANARY}-person",
    f"list add places Harbour --secret {CANARY}-place",
    f"list add factions Guild --secret {CANARY}-faction",
]
ALSO = [
    *SECRETS,
    "ask Is Marco at the Harbour with the Guild?",
    "talk Marco What do you hide from Inès?",
    "complication Marco",
    "retell",
    "undo",
    "redo",
    "peek",
    "scene Inès meets Marco",
]


def for_the_table(model):
    """Narrations are the requests that stream."""
    return [prompt for prompt, body in zip(model.prompts, model.bodies, strict=True) if body.get("stream")]


@pytest.mark.parametrize("mode", ["solo", "gm"])
@pytest.mark.parametrize("system", HEROES)
@pytest.mark.parametrize("seed", range(2))
def test_random_play(table, model, system, mode, seed):
    game, chance = table(*HEROES[system], *SECRETS, system=system, mode=mode, seed=f"{CANARY}{seed}"), Random(seed)
    moves = game(f"case start The missing ledger --truth {CANARY}-truth" if seed else "start").next
    for _ in range(30):
        sent = len(model.bodies)
        with suppress(Refusal):
            moves = game(chance.choice([each for each in moves if "accuse" not in each] * 6 + ALSO)).next
        if game.state.story.case and not game.state.story.open_case:
            del model.bodies[sent:]  # the case is over, and its truth is rightly told
            break
    assert len(for_the_table(model)) >= 5 and CANARY in str(game("peek").json())
    assert not [prompt for prompt in model.prompts if CANARY.lower() in prompt.lower()]


@pytest.mark.parametrize("mode", ["solo", "gm"])
def test_the_steps_of_a_pursuer_stay_hidden_until_reached(table, model, mode):
    game = table("pc add Inès", "npc add Marco", mode=mode)
    game(
        f"chase start --against Marco --step close --step {CANARY}", "chase run Inès DEX --dice 6,6", "ask Is he near?"
    )
    assert len(for_the_table(model)) == 3 and CANARY not in "".join(model.prompts)


def test_what_a_model_writes_for_a_case_is_the_gms_alone(table, model):
    game = table("pc add Inès")
    opening = game("case start")
    sign = game.state.story.case.plan.steps[-1].text
    assert game.state.story.case.source == "model"
    assert [each["task"] for each in game(f"prompt {opening.turn}")["prompts"]] == ["narrate"]
    assert [each["secret"] for each in game(f"prompt {opening.turn} --secrets")["prompts"]] == [True, False]
    game("ask Is anyone there?")
    assert sign not in "".join(for_the_table(model)) + str(opening.json())


def test_a_guest_sees_no_prompt_of_the_gm(table, model):
    game = table(f"complication {CANARY}", mode="gm")
    assert CANARY in str(game("prompt").json())
    guest = Session(game.campaign)
    guest.player = Player(character="Inès")
    assert CANARY not in str(guest.play("prompt --secrets").json())


def test_a_provider_cannot_quote_a_secret_prompt_back(table, model):
    game = table("pc add Inès")
    model.will(*[plain({"error": {"message": f"Flagged: {CANARY}"}}, 400)] * 2)
    result = game("case start")
    assert result.notices and CANARY not in str(result.json())
