"""The commands of trials are shared, so each spelling works in every game."""

from typing import get_args

import pytest

from oracle import games
from oracle.engine.run import play
from oracle.engine.turn import Context
from tests.support import Sandbox

pytestmark = pytest.mark.parametrize("system", get_args(games.SystemName))

FRENCH = {"chase": "poursuite", "journey": "voyage", "infiltration": "infiltration", "negotiation": "négociation"}
USING = {"pool": "DEX", "conspirations": "Acrobate", "segments": "AGI"}


def playing(system, *lines):
    box = Sandbox(system, lang="fr")
    box("pc add Inès", "npc add Rival", *lines)
    return box


def steps(box):
    return [step.name for step in box.state.story.trial.path.steps]


@pytest.mark.parametrize("kind", FRENCH)
def test_every_verb_starts_plays_and_ends_a_trial(system, kind):
    word = FRENCH[kind]
    for start in (f"{kind} start", f"{word} lancer", f"{word} commencer"):
        box = playing(system, start)
        assert (box.state.story.trial.kind, len(steps(box))) == (kind, 3)
    before = box.state
    for run in (f"{kind} run", f"{word} jouer", f"{word} avancer", *["poursuite fuir"] * (kind == "chase")):
        box.state = before
        assert box(f"{run} Inès {USING[system]}").fields["outcome"] in ("success", "partial", "failure")
    for end in (f"{kind} end", f"{word} finir"):
        box.state = before
        box(end)
        assert box.state.story.trial.status == "dropped"


@pytest.mark.parametrize(
    "start",
    [
        *(f"infiltration start le port {flag} mur {flag} chien" for flag in ("--obstacle", "--guard", "--garde")),
        "infiltration start --obstacle mur --guard chien",
        "chase start --against Rival --obstacle mur --obstacle chien",
        "voyage lancer Brest --étape mur --stage chien",
        "negotiation start --contre Rival --concession mur --concession chien",
    ],
)
def test_every_flag_names_the_steps(system, start):
    assert steps(playing(system, start)) == ["mur", "chien"]


@pytest.mark.parametrize("start", ["journey start --length", "chase start --length", "infiltration lancer --longueur"])
def test_the_number_of_steps_can_be_chosen(system, start):
    assert [len(steps(playing(system, f"{start} {count}"))) for count in (1, 5)] == [1, 5]


@pytest.mark.parametrize("field", ["to", "place"])
def test_a_request_names_a_destination_by_either_field(system, field):
    box = playing(system)
    command = box.game.grammar.find(["journey", "start"])[0].model_validate({field: "Brest"})
    assert play(box.game, box.state, command, Context()).fields["journey"]["against"] == "Brest"


def test_the_guards_of_an_infiltration_are_found_by_name(system):
    trial = playing(system, "infiltration start le port --against rival").state.story.trial
    assert (trial.against, trial.guards) == ("le port", "Rival")
