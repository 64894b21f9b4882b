"""Seeing the world, and the GM's ways to add, correct, hide and reveal."""

import pytest

from oracle import Session
from oracle.api.rights import Player
from tests.world.library import changes, names, stored


def seen_by_the_table(gm, line="world"):
    guest = Session(gm.table.campaign)
    guest.player = Player("table")
    return guest.play(gm.named(line))


def facts_for_the_table(gm, name):
    return next(each["facts"] for each in seen_by_the_table(gm)["entities"] if each["name"] == name)


def test_look_lists_what_is_here_and_changes_nothing(game):
    before, seen = stored(game.table.campaign), game("look")
    assert seen["here"] == {"id": game["library"]["id"], "name": game.names["library"]}
    assert seen["people"] == [{"id": game["Nora"]["id"], "name": "Nora"}]
    assert (names(seen["things"]), names(seen["ways"])) == ([game.names["lamp"]], [game.names["harbour"]])
    assert names(game("look Ada")["things"]) == [game.names["envelope"]]
    assert game("look {lamp}").lines == game("look {lamp}").lines
    assert game.refused("look Zyxwv") == "unknown_name"
    assert stored(game.table.campaign) == before


def test_a_new_campaign_has_no_place_and_lists_nothing(table, system, lang):
    game = table(system=system, lang=lang)
    assert game("look").fields == {"here": None, "people": [], "things": [], "ways": []}
    assert game("world")["entities"] == []


def test_world_gives_each_entity_its_kind_and_holder(game):
    game("list add threads Debt --text Overdue", "list add factions Guild --text Dockers")
    kinds = {"Ada": "person", "Nora": "person", "library": "place", "harbour": "place", "envelope": "thing"}
    kinds |= {"lamp": "thing", "Debt": "thread", "Guild": "faction"}
    assert {name: game[name]["kind"] for name in kinds} == kinds
    assert len({game[name]["id"] for name in kinds}) == len(kinds)
    assert game.holds("library", "Ada") and game.holds("library", "Nora") and game.holds("Ada", "envelope")
    assert (game["Nora"]["attitude"], game["lamp"]["attitude"], game["harbour"]["at"]) == (0, None, None)
    assert (game["Debt"]["facts"], game["Guild"]["facts"]) == (["Overdue"], ["Dockers"])
    game("list remove threads Debt")
    assert game["Debt"]["status"] == "closed"


def test_a_scene_takes_the_pcs_and_what_they_carry_and_leaves_the_rest(game):
    game("scene --place {harbour}")
    assert game("look")["here"]["name"] == game.names["harbour"]
    assert game.holds("harbour", "Ada") and game.holds("Ada", "envelope")
    assert game.holds("library", "Nora") and game.holds("library", "lamp")


def test_the_gm_corrects_anything(gm):
    assert len(changes(gm("world set {lamp} --at Nora --status broken"))) == 2
    gm("world set Nora --attitude -2 --fact Limps", "world set {harbour} --rename Docks")
    assert gm.holds("Nora", "lamp") and gm["lamp"]["status"] == "broken" and gm["Docks"]["kind"] == "place"
    assert (gm["Nora"]["attitude"], gm["Nora"]["facts"]) == (-2, ["Limps"])
    gm("world set {lamp} --status none", "world set Nora --forget 1", "world set {envelope} --status gone")
    assert (gm["lamp"]["status"], gm["Nora"]["facts"], gm["envelope"]["status"]) == (None, [], "gone")


def test_a_correction_that_makes_no_sense_is_refused(gm):
    gm("world set {envelope} --at {lamp}")
    refusals = {
        "world set Nora": "nothing_to_set",
        "world set {lamp} --attitude 1": "no_attitude",
        "world set {lamp} --at {lamp}": "cannot_hold",
        "world set {lamp} --at {envelope}": "cannot_hold",
        "world set {lamp} --rename {envelope}": "name_taken",
        "world set Ada --rename Eve": "named_elsewhere",
        "world set Nora --forget 1": "no_such_fact",
        "world hide Ada": "in_plain_view",
        "world hide {library}": "in_plain_view",
        "list add things Cup --at Zyxwv": "unknown_name",
    }
    assert {line: gm.refused(line) for line in refusals} == refusals


def test_what_is_hidden_is_the_gms_until_it_is_revealed(gm):
    gm("world hide {lamp}", "list add people Spy --at {library} --hidden", "world set {envelope} --at Spy")
    listed = {each["name"]: each for each in seen_by_the_table(gm)["entities"]}
    assert not {"Spy", gm.names["lamp"]} & listed.keys() and listed[gm.names["envelope"]]["at"] is None
    assert (names(seen_by_the_table(gm, "look")["people"]), seen_by_the_table(gm, "look")["things"]) == (["Nora"], [])
    assert gm.holds("Spy", "envelope")
    assert len(changes(gm("world reveal Spy"))) == 1
    assert sorted(names(seen_by_the_table(gm, "look")["people"])) == ["Nora", "Spy"]


@pytest.mark.parametrize("kind", ["people", "factions"])
def test_every_fact_that_world_numbers_can_be_reached_by_that_number(gm, kind):
    gm(f"list add {kind} Crane --text Public --secret Private", "world set Crane --fact Noted")
    assert gm["Crane"]["facts"] == ["Noted", "Public", "Private"]
    assert [line.split()[0] for line in gm("world").lines if line.endswith(("Public", "Private"))] == ["2.", "3."]
    played = {
        "world set Crane --forget 1": ["Public"],
        "world set Crane --forget 2": ["Noted"],
        "world hide Crane --fact 1": ["Public"],
        "world hide Crane --fact 2": ["Noted"],
        "world reveal Crane --fact 3": ["Noted", "Private", "Public"],
    }
    for line, public in played.items():
        gm(line)
        assert facts_for_the_table(gm, "Crane") == public, line
        gm("undo")
    gm("world set Crane --forget 3")
    assert gm["Crane"]["facts"] == ["Noted", "Public"]
    assert gm.refused("world reveal Crane --fact 3") == "no_such_fact"


def test_a_solo_player_gets_back_a_fact_that_they_hid(game):
    game("world set Nora --fact First", "world set Nora --fact Second", "world hide Nora --fact 1")
    assert game["Nora"]["facts"] == ["Second"]
    game("world reveal Nora --fact 1")
    assert game["Nora"]["facts"] == ["First", "Second"]


def test_a_clock_fills_empties_and_stops_at_its_ends(gm):
    assert gm("clock add Flood 4")["clock"] == {"name": "Flood", "filled": 0, "size": 4}
    assert [gm(f"clock tick Flood {by}")["clock"]["filled"] for by in ("", 2, -1, -9, 9)] == [1, 3, 2, 0, 4]
    assert gm["Flood"]["kind"] == "thread"
    gm("list add threads Debt")
    assert (gm.refused("clock add Flood 6"), gm.refused("clock tick Debt")) == ("name_taken", "not_a_clock")
    assert gm.refused("clock add Never 0") and gm.refused("clock add Endless 25")


def test_a_secret_clock_answers_only_the_gm(gm):
    gm("clock add Ambush 3 --secret")
    assert gm("clock tick Ambush")["clock"] == {"name": "Ambush", "filled": 1, "size": 3}
    assert "Ambush" not in str([seen_by_the_table(gm, line).json() for line in ("world", "list", "show", "log")])


def test_nothing_is_evicted(table, lang):
    game = table("pc add Ada", "list add people Nora --text First", lang=lang)
    for number in range(90):
        game(f"list add people Extra{number}")
    for _ in range(25):
        game("invent npc", "choose 1")
    people = game("list people")["people"]
    assert people[0] == {"name": "Nora", "text": "First"} and len(people) > 95
    assert {f"Extra{number}" for number in range(90)} <= set(names(game("world")["entities"]))
    assert game("talk Nora Hello")["npc"] == "Nora"
