import re
from typing import get_args

import pytest

from oracle import games
from oracle.commands import SESSION_COMMANDS
from oracle.engine.grammar import Grammar
from tests.support import ROOT, oracle

PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]}


@pytest.mark.parametrize("name", get_args(games.SystemName))
def test_every_command_is_documented(name):
    others = set(get_args(games.SystemName)) - {name}
    manual = "\n".join(text for path, text in PAGES.items() if path.stem not in others)
    commands = Grammar({**games.load(name).features, **SESSION_COMMANDS}).commands()

    def documented(first, second=""):
        return re.search(rf"(`|oracle ){first}\b" + (rf"[^\n]*\b{second}\b" if second else ""), manual)

    assert [each.usage.name for each in commands if not documented(*each.usage.name.split())] == []


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    targets = {
        (path.name, (path.parent / link).resolve())
        for path, text in PAGES.items()
        for link in re.findall(r"\]\((?!https?:)([\w./-]+\.\w+|LICENSE)[#)]", text)
    }
    assert [each for each in targets if not each[1].exists()] == []
    assert [path.name for path in PAGES if path.parent.name == "docs" and ("README.md", path) not in targets] == []


def test_the_readme_shows_real_play():
    lines = PAGES[ROOT / "README.md"].split("```text\n")[1].split("\n```")[0].splitlines()
    oracle("play", "-", stdin="new --universe noir --seed 1\nstart")
    printed = oracle(stdin="".join(f"{line[2:]}\n" for line in lines if line.startswith("> "))).stdout
    assert [line for line in lines if not line.startswith("> ") and line not in printed] == []


def test_the_first_game_shows_real_play():
    blocks = re.findall(r"```text\n(.*?)\n```", PAGES[ROOT / "docs" / "first-game.md"], re.DOTALL)
    lines = "\n".join(blocks).splitlines()
    played = oracle(stdin="".join(f"{line[2:]}\n" for line in lines if line.startswith("> ")))
    assert played.stderr == ""
    assert [line for line in lines if not line.startswith("> ") and line not in played.stdout] == []


def test_the_architecture_page_names_files_that_exist():
    named = []
    for line in PAGES[ROOT / "docs" / "architecture.md"].splitlines():
        cells = line.split("|")[2:-1]
        by_game = len(cells) == 3 and "games/" not in line  # the table with a column for each game
        folders = ["games/pool/", "games/conspirations/", "games/segments/"]
        for folder, text in zip(folders, cells, strict=True) if by_game else [("", line)]:
            named += [folder + path for path in re.findall(r"`((?:\w+/)+(?:\w+\.\w+)?)`", text)]
    assert "games/pool/health/first_aid.py" in named
    assert [path for path in named if not ((ROOT / "oracle" / path).exists() or (ROOT / path).exists())] == []
