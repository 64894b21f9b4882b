from collections import Counter
from itertools import product

import pytest

from oracle import Campaign, Refusal, Session
from oracle.engine.events import Event
from oracle.journal import luck
from oracle.journal.records import Record


def test_campaigns_are_listed_opened_and_renamed(tmp_path):
    session = Session()
    assert session.play("campaign list")["campaigns"] == []
    for line in ("new L'Été --lang fr", "note first", "new Winter --lang en", "new Winter"):
        session.play(line)
    (tmp_path / "home/campaigns/junk.oracle").write_text("junk")
    listed = [(each["name"], each["turn"], each["current"]) for each in session.play("campaign list")["campaigns"]]
    assert listed == [("junk", None, False), ("L'Été", 1, False), ("Winter", 0, True), ("Winter", 0, False)]
    for name, code in (("Winter", "ambiguous_name"), ("Wintr", "unknown_name"), ("junk", "not_a_campaign")):
        with pytest.raises(Refusal) as caught:
            session.play(f"campaign open {name}")
        assert caught.value.code == code
    assert session.play("campaign open winter.oracle")["file"].endswith("winter.oracle")
    for line in ("campaign open ete", "undo", "campagne renommer Automne", "redo"):
        session.play(line)
    assert Session().play("show")["campaign"]["name"] == "Automne"
    assert session.play("log")["entries"] == [{"turn": 1, "text": "first"}]


def test_a_fork_is_the_campaign_as_it_stood_and_leaves_the_original_alone(table):
    play = table("note one", "roll 9d100", "note two", "undo", "undo")
    original, rolled = play.campaign.path, play.campaign.journal.record(2).fields["faces"]
    assert play.refused("campaign fork --turn 6").code == "no_such_turn"
    assert play.refused(f"campaign fork -o {original}").code == "exists"
    assert play("campaign fork What if --turn 3")["campaign"]["name"] == "What if"
    assert [entry["turn"] for entry in play("log")["entries"]] == [1, 2, 3]
    assert play("campaign fork --turn 1", "roll 9d100")["faces"] == rolled
    with Campaign.open(original) as campaign:
        assert campaign.turn == 5


def test_luck_counts_the_dice_that_stand_and_keeps_your_own_apart(table):
    play = table("roll 2d6 --dice 6,6", "roll 1d6 --dice 1", "undo", "roll 5d6")
    seeded, own = play("luck")["dice"]
    assert (seeded["count"], seeded["entered"]) == (5, False)
    expected = {"count": 2, "mean": 6, "expected": 3.5, "rank": pytest.approx(35.5 / 36), "faces": {"6": 2}}
    assert own == {"sides": 6, "entered": True, **expected}


def test_the_rank_of_a_run_is_that_of_all_runs_and_the_normal_curve_takes_over_smoothly():
    totals = [sum(faces) for faces in product(range(1, 5), repeat=4)]
    for faces in product(range(1, 5), repeat=4):
        below = sum((total < sum(faces)) + (total == sum(faces)) / 2 for total in totals)
        assert luck.Tally(4, False, Counter(faces)).rank == pytest.approx(below / 256)
    exact, normal = (luck.Tally(5, False, Counter({3: count, 4: 20})).rank for count in (180, 181))
    assert exact == pytest.approx(normal, abs=0.002) and 0.83 < exact < 0.85


def test_luck_gives_away_no_roll_made_behind_the_screen():
    events = [Event("", "seen", "table"), Event("", "17", "gm", "roll")]
    record = Record(1, "play", [], events=events, dice=[["x", 20, [17], False]])
    assert [len(luck.tallies([record], audience)) for audience in ("table", "gm")] == [0, 1]
