import re

from oracle import bundled
from oracle.games.pool.game import GAME
from tests.support import ROOT

PAGE = (ROOT / "docs" / "pool.md").read_text(encoding="utf-8")


def test_the_manual_names_every_command():
    for command in GAME.grammar.commands():
        if ".pool." in command.__module__:
            first, _, second = command.usage.name.partition(" ")
            assert re.search(rf"`{first}\b[^`]*\b{second}", PAGE), command.usage.name


def test_the_manual_lists_every_house_figure_with_its_numbers():
    rows = dict(re.findall(r"^\| `(\w+)` \| ([^|]*) \| [^|]* \|$", PAGE, re.MULTILINE))
    house = {name: figure for name, figure in bundled.load("pool").items() if figure["origin"] == "house"}
    assert set(rows) == set(house)
    for name, figure in house.items():
        values = [figure[key] for key in ("value", "blockbuster", "raw") if key in figure]
        assert re.findall(r"\d+", rows[name]) == re.findall(r"\d+", str(values)), name
