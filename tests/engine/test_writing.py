"""A command that is written as a line parses back to itself, in both languages."""

import random
from contextlib import suppress
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from oracle import Refusal, games
from oracle.commands import SESSION_COMMANDS
from oracle.engine.grammar import Grammar
from oracle.engine.params import slots
from oracle.engine.parsing import build
from oracle.engine.writing import write

AWKWARD = ["l'indic", "Cœur brisé", 'le "Patron"', "--dice", "-n", "--", "a=b", "fin\\", "place", "night", "témoin"]
NUMBERS = ["1", "2", "3", "12"]


def value_for(slot, rng):
    def word():
        return slot.canonical(rng.choice(slot.choices or rng.choice([AWKWARD, NUMBERS])))

    if slot.shape == "switch":
        return rng.random() < 0.7
    if slot.shape == "dict":
        return {word(): rng.choice(NUMBERS) for _ in range(2)}
    return [word() for _ in range(rng.randint(1, 2))] if slot.shape == "list" else word()


def drawn(kind, rng):
    """A command with all its arguments, and with each flag that accepts the value drawn for it."""
    needed = [slot for slot in slots(kind) if slot.positional or slot.required]
    for _ in range(500):
        values = {slot.field: value_for(slot, rng) for slot in needed}
        with suppress(Refusal):
            command = build(kind, values)
            break
    else:
        pytest.fail(f"No values drawn suit `{kind.usage.name}`")
    for slot in (each for each in slots(kind) if each not in needed):
        more = values | {slot.field: value_for(slot, rng)}
        with suppress(Refusal):
            command, values = build(kind, more), more
    return command


@pytest.mark.parametrize("name", get_args(games.SystemName))
def test_a_written_command_parses_back_to_itself(name):
    game, rng = games.load(name), random.Random(name)
    grammar = Grammar({**game.features, **SESSION_COMMANDS}, game.roll_options)
    for kind in grammar.commands():
        for command in (drawn(kind, rng) for _ in range(8)):
            for lang in ("en", "fr"):
                assert grammar.parse(write(command, lang), lang) == command, write(command, lang)


@given(st.text("-=\"\\' \n\xa0é﹣–n1", min_size=1) | st.text(min_size=1))
def test_any_text_survives_being_written(text):
    grammar = games.load("pool").grammar
    for name, fields in (("attack", ("pc", "npc", "speciality")), ("ask", ("question",))):
        try:
            command = build(grammar.find([name])[0], dict.fromkeys(fields, text))
        except Refusal:  # it is blank
            continue
        assert grammar.parse(write(command)) == command


@pytest.mark.parametrize(
    ("english", "french"),
    [
        ("check Inès DEX --difficulty 1 --speciality Conduite", "jet Inès DEX --difficulté 1 --spécialité Conduite"),
        ('attack Inès "la brute" --stat FOR --dice 5,1', 'attaque Inès "la brute" --carac FOR --dés 5,1'),
        ("case search place place", "enquête chercher place lieu"),  # a name is never translated
        ("chase start --against Rex --on-foot", "poursuite lancer --contre Rex --à-pied"),
    ],
)
def test_lines_are_written_as_players_type_them(english, french):
    command = games.load("pool").grammar.parse(english)
    assert (write(command), write(command, "fr")) == (english, french)
