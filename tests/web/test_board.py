import re

import pytest


@pytest.mark.parametrize("system", ["pool", "conspirations", "segments"])
def test_a_way_that_rolls_has_the_odds_that_its_label_gives(host, system):
    moves = host("start", system=system, universe="noir", seed=3).call("board").json()["moves"]
    ways = [move for move in moves if move["command"] == "choose"]
    stated = [int(found[1]) if (found := re.search(r"(\d+)%", way["label"])) else None for way in ways]
    assert any(stated)
    assert [way["chances"] and round(100 * way["chances"]["success"]) for way in ways] == stated


def test_forms_suggest_the_suspects_and_the_ready_sheets(host):
    served = host("case start", system="segments")
    names = served.call("board").json()["names"]
    assert names["suspect"] == served.campaign.view()["case"]["suspects"]
    assert "ogre" in map(str.lower, names["ready"])


def test_a_characters_link_rolls_dice_under_that_name(host):
    served = host("pc add Inès", "pc add Marc", "check Inès DEX --dice 1,1", mode="gm")
    pending = served.campaign.state().pending
    assert served.play("roll 2d6 --dice 3,4", served.link("Marc")).json()["total"] == 7
    assert served.play("log", served.table).json()["entries"][-1]["text"].startswith("Marc rolls the dice.")
    assert pending and served.campaign.state().pending == pending
    assert served.play("roll 2d6", served.table).status_code == 403
