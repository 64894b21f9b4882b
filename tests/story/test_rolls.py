import json
from fractions import Fraction

from tests.support import oracle


def test_a_roll_is_a_turn_that_undo_takes_back(table):
    game = table()
    first = game("roll 10d20 + 1 perception")
    assert (first["turn"], first["total"]) == (1, sum(first["faces"]) + 1)
    assert first.lines[0] in game("log")["entries"][0]["text"]
    assert game("undo", "roll 10d20")["faces"] == first["faces"] != game("roll 10d20")["faces"]


def test_entered_faces_in_french(table):
    result = table(lang="fr")("lancer 4dF+2 escalade --dés -1,-1,0,1")
    assert (result["total"], result["faces"]) == (1, [-1, -1, 0, 1])
    assert result.lines == ["escalade · 4dF+2 : [− − 0 +] + 2 → 1"]


def test_refusals(table):
    game = table()
    assert game.refused("roll 2d6 3").code == "unreadable_dice"
    assert game.refused("roll 2d6 --dice 1,2,3").code == "too_many_dice"
    assert game.refused("odds 1000d1000").code == "odds_too_costly"


def test_odds_are_fractions_and_no_turn(table):
    game = table()
    assert game("odds 2d2")["distribution"] == {"2": "1/4", "3": "1/2", "4": "1/4"}
    assert (game("odds 5")["distribution"], game("odds 5")["tail"]) == ({"5": "1/1"}, "0/1")
    exploding = game("odds 1d6!")
    assert (
        Fraction(exploding["tail"]) == 1 - sum(map(Fraction, exploding["distribution"].values())) == Fraction(1, 6**10)
    )
    assert game.campaign.turn == 0


def test_the_quick_roll_answers_as_the_engine_does():
    for flags in ([], ["--json"]):
        quick, full = oracle(*flags, "roll", "3d1+2", "luck"), oracle(*flags, "--offline", "roll", "3d1+2", "luck")
        assert (quick.stdout, quick.returncode) == (full.stdout, 0)
    assert json.loads(quick.stdout)["total"] == 5


def test_the_quick_roll_loads_no_engine(monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    imports = oracle("roll", "6d6").stderr
    assert "oracle.notation" in imports and "pydantic" not in imports
