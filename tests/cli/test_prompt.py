import pytest
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from oracle import Session
from oracle.content.adventures import own_adventures
from oracle.frontends.cli.completion import LineCompleter
from oracle.story.views import status
from tests.support import oracle
from tests.universes import world


@pytest.mark.parametrize(
    ("lang", "answer", "universe"), [("en", "", "action"), ("fr", "14", "kids"), ("en", "western", "western")]
)
def test_a_first_run_offers_a_hero_and_a_scene(monkeypatch, lang, answer, universe):
    monkeypatch.setenv("ORACLE_RPG_LANG", lang)
    done, chosen = oracle(stdin=f"{answer}\n\n1\nquit\n"), world(universe, lang)
    assert (done.returncode, done.stderr) == (0, "")
    assert chosen.hero.name in done.stdout
    assert any(adventure.hook in done.stdout for adventure in own_adventures(chosen))
    assert Session().campaign.turn == 3


def test_plain_words_are_proposed_and_enter_accepts():
    oracle("play", "-", stdin="new --seed 1\npc add Inès\n")
    assert "check Inès DEX" in oracle(stdin="I sneak past the dogs\n").stdout
    assert Session().campaign.turn == 1
    oracle(stdin="I sneak past the dogs\n\n")
    assert "Inès · DEX" in Session().play("log")["entries"][-1]["text"]


def test_words_that_were_played_are_not_told_again_with_the_next_move():
    oracle("play", "-", stdin="new --seed 1\npc add Inès\ncase start\n")
    done = oracle(stdin="I light a cigarette\n\n")
    assert "case search" in done.stdout and done.stdout.count("You light a cigarette") == 1


def test_a_mistyped_command_is_corrected_rather_than_played():
    oracle("play", "-", stdin="new\npc add Inès\n")
    assert "Did you mean `check`?" in oracle(stdin="chek Inès DEX\n").stderr


@pytest.mark.parametrize(
    ("lang", "typed", "offered"),
    [
        ("en", "chec", "check"),
        ("fr", "pours", "poursuite"),
        ("en", "chase st", "start"),
        ("en", "check val", '"Inès Valcourt"'),
        ("en", 'check "Ines V', '"Inès Valcourt"'),
        ("en", 'check "Inès Valcourt" D', "DEX"),
        ("fr", "jet Inès DEX --diffi", "--difficulté"),
        ("en", "check Inès DEX --against ind", "l'indic"),
    ],
)
def test_completion(table, lang, typed, offered):
    play = table("pc add Inès Valcourt", "npc add l'indic", lang=lang)
    completions = LineCompleter(play.session).get_completions(Document(typed), CompleteEvent())
    assert [completion.text for completion in completions] == [offered]


def test_the_status_line_follows_the_sheet_and_the_chase(table):
    play = table("pc add Inès", "npc add Killers", "hurt Inès 1", "chase start --against Killers")
    line = status(play.campaign.system, play.state)
    assert "Inès Health 7/8 · Stress 1/6" in line
    assert line.endswith("0/3")


def test_enter_never_accuses_but_a_number_does():
    oracle("play", "-", stdin="new --seed 1\npc add Inès\ncase start\n")
    pressed = oracle(stdin="\n" * 12).stdout
    assert "[1] case accuse" in pressed and "» case show" in pressed
    assert "You accuse" not in pressed
    assert "You accuse" in oracle(stdin="1\n").stdout
