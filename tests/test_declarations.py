"""What is declared in two places agrees: catalogues and code, indexes and commands, figures and models."""

import ast
import re
from importlib.util import find_spec
from typing import get_args

import pytest

from oracle import bundled, games
from oracle.commands import SESSION_COMMANDS
from oracle.core import text
from oracle.core.names import fold
from oracle.engine.command import Action
from oracle.engine.events import Tag
from oracle.engine.grammar import Grammar
from oracle.engine.params import slots
from tests.support import ROOT

GAMES = [name for name in get_args(games.SystemName) if find_spec(f"oracle.games.{name}")]
CATALOGUES = sorted(
    path.relative_to(bundled.RULES).with_suffix("").as_posix() for path in (bundled.RULES / "text").rglob("*.toml")
)
SPEAKERS = {"say", "secret", "whisper", "show", "tell", "word", "Phrase", "Refusal"}


def strings(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from strings(each)


def slots_in(value):
    return {slot[1] for each in strings(value) for slot in text.SLOT.finditer(each)}


@pytest.mark.parametrize("catalogue", CATALOGUES)
def test_every_entry_is_in_both_languages(catalogue):
    for key, entry in bundled.load(catalogue).items():
        by_mood = "plain" in entry  # a reaction has a wording for each mood
        for wording in entry.values() if by_mood else [entry]:
            assert type(wording["en"]) is type(wording["fr"]), key
        assert entry.get("tag", "info") in get_args(Tag), key
        assert set(entry.get("guide", text.LANGS)) == set(text.LANGS), key


def test_every_sentence_that_the_code_names_exists_and_gets_its_slots():
    faults = []
    for path in (ROOT / "oracle").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if not isinstance(call, ast.Call) or ast.unparse(call.func).split(".")[-1] not in SPEAKERS:
                continue
            for key in (each.value for each in call.args if isinstance(each, ast.Constant)):
                if not re.fullmatch(r"\w+(\.\w+)+", str(key)):
                    continue
                if (
                    ast.unparse(call.func) in ("line", "say", "telling.line", "telling.say")
                    and "games" not in path.parts
                ):
                    key = f"world.{key}"
                try:
                    lacking = slots_in(text.entry(key)) - {keyword.arg for keyword in call.keywords}
                except (KeyError, FileNotFoundError):
                    faults.append(f"{path.name}: no {key}")
                else:
                    if lacking and all(keyword.arg for keyword in call.keywords):
                        faults.append(f"{path.name}: {key} lacks {lacking}")
    assert faults == []


@pytest.mark.parametrize("name", GAMES)
def test_the_index_of_features_lists_each_modules_first_words(name):
    game = games.load(name)
    for module, words in {**game.features, **SESSION_COMMANDS}.items():
        commands = Grammar({module: words}, game.roll_options).commands()
        declared = {fold(each).split()[0] for c in commands for each in (c.usage.name, c.usage.alias)}
        assert set(words.split()) == declared, module
        for command in commands:
            spellings = [(s, slot.field) for slot in slots(command) if not slot.positional for s in slot.spellings()]
            assert len(dict(spellings)) == len(set(spellings)), command
    assert not set(" ".join(game.features.values()).split()) & set(" ".join(SESSION_COMMANDS.values()).split())


@pytest.mark.parametrize("name", GAMES)
def test_every_action_has_a_rule_to_run(name):
    actions = [each for each in games.load(name).grammar.commands() if issubclass(each, Action)]
    assert actions
    assert [each.usage.name for each in actions if each.run is Action.run] == []


@pytest.mark.parametrize("name", GAMES)
def test_every_figure_has_an_origin_a_topic_and_a_field(name):
    game, topics = games.load(name), bundled.load(f"text/{name}/rules")
    assert set(bundled.load(name)) == set(game.state_model.model_fields["rules"].annotation.model_fields)
    for key, figure in bundled.load(name).items():
        assert figure["origin"] in ("text", "warp", "srd", "house"), key
        assert figure["topic"] in topics and figure["en"] and figure["fr"], key
