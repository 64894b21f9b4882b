"""Every save of every release opens whole, undoes, redoes, and plays on to its ending."""

import subprocess
import sys
from contextlib import closing

import pytest

from oracle import Campaign, Refusal, Session

from . import frozen, inside
from .shown import PROSE, differences, observe
from .stories import GAMES

SAVES = [(each, game, name) for each in frozen.RELEASES for game in GAMES for name in frozen.read(each, game, "marks")]
SCENES = ("hook", "event", "contact", "errand", "ambush", "case", "road", "lull", "lair", "showdown")
DECISIONS = {
    "pool": ("complication", "reroll", "breach", "corruption"),
    "conspirations": ("complication", "trait"),
    "segments": ("complication", "reaction"),
}


@pytest.mark.parametrize(("release", "game", "name"), SAVES)
def test_a_save_shows_what_it_showed_and_plays_to_its_ending(tmp_path, release, game, name):
    inside.steps()  # so that the order of tests does not matter; a fresh process has its own test
    path, expected = tmp_path / "save.oracle", frozen.read(release, game, name)
    path.write_bytes(frozen.files(release, game)[f"{name}.oracle"])
    campaign = Campaign.open(path)
    with closing(Session(campaign, offline=True)) as session:
        assert list(differences(expected, observe(session, campaign))) == []
        for answer in stored_answers(expected["opened"]["state"]):
            before = campaign.turn
            try:
                assert session.play(answer).turn == before + 1
                session.play("undo")
            except Refusal as refusal:
                if refusal.code != "busy":  # a scene's choice waits for the end of a fight or a trial
                    raise
        play_to_the_ending(session)
        assert campaign.view()["adventure"]["status"] in ("won", "lost")
        assert session.play("verify")["turns"] == campaign.turn


def stored_answers(state):
    """Each runs a step as the release stored it."""
    decision = state["pending"] or state["offer"] or {"options": [], "answers": []}
    return [f"choose {number}" for number, _ in enumerate(decision["options"], 1)] + decision["answers"]


def play_to_the_ending(session):
    result = session.play("show")
    for _ in range(400):
        result = session.play(result.next[0])
        if "ending" in result.json():
            return
    pytest.fail(f"No ending in sight: {result.next}")


@pytest.mark.parametrize("game", GAMES)
def test_a_fresh_process_finds_each_step_that_a_save_waits_on(game):
    marks = {mark for each in frozen.RELEASES for save in frozen.read(each, game, "marks").values() for mark in save}
    names = sorted(mark.removeprefix("step-") for mark in marks if mark.startswith("step-"))
    code = f"from tests.release.inside import finds_step; print([n for n in {names} if not finds_step({game!r}, n)])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.parametrize("game", GAMES)
def test_the_first_release_has_a_save_of_each_kind_of_moment(game):
    marks = {mark for each in frozen.read("373b077", game, "marks").values() for mark in each}
    assert {f"scene-{kind}-solo" for kind in SCENES} <= marks
    assert {f"mid-{kind}-{mode}" for kind in ("chase", "fight", "case") for mode in ("solo", "gm")} <= marks
    assert {f"pending-{kind}-gm" for kind in DECISIONS[game]} <= marks


def test_the_comparison_allows_new_fields_and_wording_but_no_other_change():
    old = {"pcs": [{"health": 3, "mood": PROSE}]}
    assert not list(differences(old, {"pcs": [{"health": 3, "mood": "Grim", "luck": 1}]}))
    for pcs in ([{"health": 4, "mood": "Grim"}], [{"health": 3}], [{"health": 3, "mood": None}], []):
        assert list(differences(old, {"pcs": pcs}))
