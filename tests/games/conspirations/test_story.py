"""The shared story tools, played with this game's checks."""

import re

import pytest

from oracle import Session
from oracle.content import universe
from oracle.core import text
from oracle.engine.command import Action, Usage
from oracle.engine.run import play as run
from oracle.engine.turn import Context
from oracle.games.conspirations.game import GAME
from tests.support import EXAMPLES, ROOT, Sandbox, script
from tests.universes import UNIVERSES


def test_the_scenario_plays_offline():
    session = Session(offline=True)
    results = {line: session.play(line) for line in script("conspirations.play")}
    state = session.campaign.state()
    session.close()
    assert results["case accuse Quill"]["correct"]
    assert state.story.trial.status == "won"
    assert (state.story.verdict.kind, state.story.verdict.won, state.session) == ("fight", True, 2)
    assert all(result.narration for line, result in results.items() if line.startswith(("check", "attack", "chase")))


def test_the_example_sheet_imports(table):
    play = table(f'sheet import "{EXAMPLES / "conspirations-sheet.toml"}"', system="conspirations")
    assert (play("show Notary")["health"], play.state.person("Notary").side) == (21, "npc")


def test_the_manual_names_every_command():
    manual = (ROOT / "docs/conspirations.md").read_text(encoding="utf-8")
    own = [each.usage.name for each in GAME.grammar.commands() if each.__module__.startswith("oracle.games")]
    assert [name for name in own if not re.search(f"`{name}[ `]", manual)] == []


def test_a_shared_roll_takes_the_fitting_trait_unless_one_is_named(game):
    play = game("case start", mode="solo")
    assert play("case search Ana place --dice 4,4,4")["outcome"] == "success"
    assert "Shadowing 3d6" in play.said
    assert play("case search Ana witness --trait Boxing --dice 4,4,4,4")["total"] == 16


@pytest.mark.parametrize(("mode", "lang"), [("solo", "fr"), ("gm", "en")])
def test_the_first_hint_plays_an_adventure_to_its_end(mode, lang):
    play = Sandbox("conspirations", "gm" if mode == "gm" else "table", mode=mode, lang=lang, universe="noir")
    play("start", "choose 1")
    for _ in range(150):
        if play.state.story.quest:
            play(play.next[0])
    assert play.state.story.quest is None
    assert play.state.story.scene.number > 4


class Duel(Action):
    usage = Usage("duel", "duel", "", "")

    def run(self, t):
        world = universe.load(t.state.setup.universe, t.lang)
        boss = next(each for each in world.adversaries if each.rank == "boss")
        GAME.add_hero(t, world.hero)
        GAME.add_adversary(t, boss)
        GAME.start_fight(t, boss.name)


@pytest.mark.parametrize("name", UNIVERSES)
def test_a_lone_hero_may_win_or_lose_against_a_boss(name):
    won, quiet = 0, Context(quiet=True)
    for seed in range(30):
        state = Sandbox("conspirations", universe=name, lang="fr", seed=f"{name}{seed}").state
        run(GAME, state, Duel(), quiet)
        while state.fight:
            run(GAME, state, GAME.moves(state)[0], quiet)
        won += state.story.verdict.won
    assert 10 <= won < 30


@pytest.mark.parametrize(
    ("trait", "total", "ways"), [("untrained", 6, 21 / 36), ("Shadowing", 8, 160 / 216), ("Boxing", 10, 1090 / 1296)]
)
def test_the_story_sets_a_total_to_the_characters_measure(game, trait, total, ways):
    fields = game("case start", mode="solo")(f"case search Ana place --trait {trait}")
    assert (fields["difficulty"], fields["odds"]["success"]) == (total, pytest.approx(ways))


def test_driving_is_no_help_on_foot(game):
    play = game(
        "pc add Jean Dupont --trait Conduite=4", "chase start --on-foot --obstacle wall --obstacle yard", mode="solo"
    )
    play("chase run Jean")
    assert play.thrown == [2]
    play("chase end", "chase start --obstacle bridge", "chase run Jean")
    assert play.thrown == [4]


def test_a_search_that_goes_well_is_watched(game):
    play = game("case start", mode="solo")
    play("case search Ana place --dice 6,6,6")
    assert play.turn.brief.beats[0].prose in text.entry("conspirations.prose.watched_search")["en"]


def test_a_plain_failure_never_brings_the_penalty_of_half_a_gauge(game):
    play = game("chase start")
    assert {"harm", "stress"} <= set(GAME.costs(play.state, "Ana"))
    play("set Ana psyche 5", "set Ana health 16")
    assert not {"harm", "stress"} & set(GAME.costs(play.state, "Ana"))
