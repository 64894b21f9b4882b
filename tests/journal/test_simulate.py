import os
import subprocess
import sys
from math import comb

import pytest

from oracle.commands import simulate
from oracle.story.challenges.simulation import interval, spread
from tests.test_declarations import GAMES

TWINS = {
    "pool": ["pc add A --stat FOR=3", "item add A sword --damage 3", "npc add B --threat 2 --health 6"],
    "conspirations": [f"{side} --trait Boxer=4 --physical Boxer" for side in ("pc add A", "npc add B")],
    "segments": ["pc add A --health 9", "npc add B --health 9", *(f"item add {who} axe --damage 1d8" for who in "AB")],
}


@pytest.mark.parametrize("game", GAMES)
def test_a_fight_is_played_out_and_the_campaign_is_untouched(table, game):
    play = table(*TWINS[game], system=game, mode="gm")
    for line in ("simulate --against B -n 40 --seed 1", "simulate -n 40 --seed 1"):
        before = (play.campaign.turn, play.state)
        found = play(line)
        assert (play.campaign.turn, play.state) == before
        assert found.json() == play(line).json() != play(line + "1").json()
        assert found["interval"][0] < found["win"] < found["interval"][1] and found["undecided"] == 0
        # Alone against one foe, the PC loses by going down.
        assert found["pcs"][0]["down"] == pytest.approx(1 - found["win"])
        assert found["length"]["low"] >= 1 and found["pcs"][0]["damage"]["mean"] > 0
        if "--against" in line:
            assert play.refused("simulate").code == "nothing_under_way"
            play("conflict start B")
            assert play.refused(line).code == "already_under_way"


def test_a_chase_is_won_as_often_as_the_binomial_law_says(table):
    """Two dice against Threat 1 pass 5 times in 9, and three passes must come before three failures."""
    play = table("pc add A", "npc add B --threat 1", variant="raw", mode="gm")
    found = play("simulate --against B --chase -n 500 --seed 1")
    exact = sum(comb(5, k) * (5 / 9) ** k * (4 / 9) ** (5 - k) for k in (3, 4, 5))
    assert found["interval"][0] < exact < found["interval"][1]
    assert (found["length"]["low"], found["length"]["high"]) == (3, 5)


def test_the_figures_owe_nothing_to_the_campaigns_dice(table):
    first, second = (table(*TWINS["pool"], seed=seed)("simulate --against B -n 20 --seed 1") for seed in (1, 2))
    assert first.json() == second.json()


@pytest.mark.parametrize(("mode", "same"), [("solo", True), ("gm", False)])
def test_a_solo_player_learns_nothing_of_the_pursuers_track(table, mode, same):
    tracks = ("--step one", "--step one --step two --step three --step four --step five")
    plays = [table(*TWINS["pool"], f"chase start --against B {steps}", mode=mode) for steps in tracks]
    short, long = (play("simulate -n 40 --seed 1")["win"] for play in plays)
    assert short == long if same else short < long


def test_a_fight_that_nobody_can_win_ends_and_so_does_a_long_simulation(table, monkeypatch):
    play = table("pc add A", "npc add B --protection 9")
    assert play("simulate --against B -n 5")["undecided"] == 1
    monkeypatch.setattr(simulate, "SECONDS", 0)
    assert play("simulate --against B")["runs"] == 1


def test_the_interval_is_wilsons():
    assert interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert interval(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert spread(range(1, 101)) == {"mean": 50.5, "low": 11, "high": 90}


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_a_terminal_gets_a_progress_bar(table):
    screen, terminal = os.openpty()
    command = ["-c", table(*TWINS["pool"]).campaign.path, "simulate", "--against", "B", "-n", "4"]
    done = subprocess.run([sys.executable, "-m", "oracle", *command], stdout=subprocess.PIPE, stderr=terminal)
    assert "░ 2/4" in os.read(screen, 9999).decode() and "░" not in done.stdout.decode()
    os.close(screen), os.close(terminal)
