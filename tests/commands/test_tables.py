import json
import re

import pytest

from oracle.content import user_tables
from oracle.core import lines
from oracle.engine.turn import Context, Turn
from oracle.story.generators.draws import Wish, draw
from tests.support import ROOT, oracle

FILES = ROOT / "tests/importers/files"
NOTE = "# Road\n- [[1d4+1]] [[Beasts]] {ahead}\n- A toll\n# Beasts\n- wolves\n- boars\n"


@pytest.fixture
def game(table, tmp_path):
    (path := tmp_path / "my notes.md").write_text(NOTE)
    return table(lines.line("table import", path))


def dealt(game, deck, count):
    t = Turn(game.campaign.system, game.state, Context())
    return [entry.text for entry in draw(t, deck, Wish({"mode": ["foot", "any"]}), count)]


def test_import_show_and_roll_from_the_shell():
    def answer(*words, **options):
        return json.loads(oracle("--json", "table", *words, **options).stdout)

    assert answer("import", FILES / "excel-fr.csv")["tables"] == ["Ennuis en ville"]
    assert answer("show", "ennuis", "en", "ville")["rows"] == json.loads((FILES / "expected.json").read_bytes())
    assert answer("import", "-", "--name", "Météo", stdin="1-3 Pluie\n4 Grêle")["tables"] == ["Météo"]
    assert answer("roll", "meteo", "--dice", "4")["text"] == "Grêle"


def test_a_script_is_not_swallowed_as_a_paste():
    played = oracle("--json", "play", "-", stdin="table import -\nroll 2d1\n")
    refused, rolled = map(json.loads, played.stdout.splitlines())
    assert (refused["error"]["code"], rolled["total"]) == ("no_paste_in_script", 2)


def test_a_refused_file_imports_nothing(table):
    game = table(lang="fr")
    assert "61–70" in game.refused(lines.line("table import", FILES / "refused-gap.csv")).message()
    assert game("table list")["tables"] == []


def test_a_clash_and_a_missing_table_are_reported(game, tmp_path):
    (path := tmp_path / "Road.txt").write_text("[[Weather]]\nMud")
    result = game(lines.line("table import", path))
    assert result["tables"] == ["Road (2)"]
    assert ["“Road (2)”" in result["warnings"][0], "“Weather”" in result["warnings"][1]] == [True, True]
    assert game(lines.line("table import", path, replace=True))["tables"] == ["Road"]


def test_a_table_roll_is_a_turn(game):
    result = game("table roll road --dice 1,2,2")
    assert (result["turn"], result["text"]) == (1, "3 boars {ahead}")
    assert result.lines[0] == "Road 1d2 → 1 · 1d4+1 → 3 · Beasts 1d2 → 2"


def test_a_used_table_replaces_a_deck_and_outlives_the_shelf(game):
    game("table use Road --as obstacle --replace", "table remove Road", "table remove Beasts")
    beasts, toll = sorted(dealt(game, "obstacles", 5))
    assert re.fullmatch(r"[2-5] (wolves|boars) \{ahead\}", beasts) and toll == "A toll"
    assert game("table list")["used"] == {"obstacle": "Road"}


def test_a_used_table_extends_a_deck_until_stopped(game):
    before = dealt(game, "obstacles", 500)
    game("table utiliser Road --comme obstacle")
    assert len(extended := dealt(game, "obstacles", 500)) == len(before) + 2 and "A toll" in extended
    game("table stop obstacle")
    assert dealt(game, "obstacles", 500) == before
    assert game.refused("table stop obstacle").code == "none_in_use"


def test_a_loop_is_refused_before_it_is_used(game):
    user_tables.add([user_tables.get("Road")._replace(name="Beasts", dice="1d1")], replace=True)
    assert game.refused("table use Road --as clue").code == "endless_table"
