"""Every command declares its result. tests/answers.py holds each answer played in the suite to that declaration."""

import subprocess
import sys
from typing import get_args

import pytest

from oracle import games
from oracle.api.answers import declared, forms, results_modules
from oracle.commands import SESSION_COMMANDS
from oracle.engine.command import Action, Usage
from oracle.engine.grammar import Grammar
from tests import answers

GAMES = get_args(games.SystemName)


def commands(game):
    return Grammar({**games.load(game).features, **SESSION_COMMANDS}, games.load(game).roll_options).commands()


@pytest.mark.parametrize("game", GAMES)
def test_every_command_declares_its_result(game):
    assert all(forms(game, command) for command in commands(game))


def test_no_result_is_declared_for_a_command_that_does_not_exist():
    used = {}
    for game in GAMES:
        for command in commands(game):
            for module in results_modules(game, command):
                used.setdefault(module, set()).add(command.usage.name)
    assert [(module.__name__, name) for module, names in used.items() for name in set(module.RESULTS) - names] == []


def test_a_command_with_no_declaration_is_named():
    class Juggle(Action):
        __module__ = "oracle.story.people"
        usage = Usage("juggle", "jongler", "", "")

    with pytest.raises(LookupError, match="juggle"):
        declared("pool", Juggle)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"luck": 1}, "luck: Extra"),
        ({"pool": "2"}, "pool: Input"),
        ({"outcome": "draw"}, "outcome"),
        ({"case": None}, "case"),
    ],
)
def test_an_answer_that_departs_from_its_declaration_fails(table, change, fault):
    play = table("pc add Inès")
    command, answer = play.session.parse("check Inès DEX"), play("check Inès DEX").json()
    with pytest.raises(AssertionError, match=fault):
        answers.check("pool", command, answer | change)


def test_the_suite_checks_what_it_plays(table, monkeypatch):
    from oracle.notation import report

    monkeypatch.setattr(report, "fields", lambda roll: {"total": roll.total})
    with pytest.raises(AssertionError, match="faces: Field required"):
        table("roll d6")


def test_playing_imports_no_result_model(table):
    path = table("pc add Inès").campaign.path
    code = f"""import sys, oracle, oracle.frontends.web.app
oracle.Session({str(path)!r}).play("help"), oracle.Session({str(path)!r}).play("check Inès DEX")
print([name for name in sys.modules if name.startswith("oracle.") and name.endswith((".results", "api.answers"))])"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
