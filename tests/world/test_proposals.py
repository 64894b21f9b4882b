"""The player's own words, from the proposal to what they change."""

import pytest

from oracle import Refusal, Session
from oracle.api.rights import Player
from oracle.core.lines import quote
from tests.world.library import FACES, Library, changes, names, stored

GIVE = ("I give Nora the envelope", "je donne l'enveloppe à Nora")
THREATEN = ("I threaten Nora", "je menace Nora")
KINDS = {
    ("I look around", "je regarde autour de moi"): "look",
    ("what am I carrying?", "qu'est-ce que j'ai sur moi ?"): "look",
    GIVE: "act",
    ("I burn the envelope", "je brûle l'enveloppe"): "act",
    THREATEN: "attempt",
    ("I search for a hidden door", "je cherche une porte dérobée"): "attempt",
    ("I ask Nora what she wants", "je demande à Nora ce qu'elle veut"): "talk",
    ("Is it raining?", "Est-ce qu'il pleut ?"): "question",
    ("I go to the harbour", "je vais au port"): "go",
    ("I punch Nora", "je frappe Nora"): "command",
}


def test_a_proposal_has_a_kind_and_changes_nothing_and_only_an_attempt_has_stakes(game):
    before = stored(game.table.campaign)
    for words, kind in KINDS.items():
        result = game.propose(*words)
        proposal = result["proposal"]
        assert (proposal["kind"], "stakes" in proposal, result.turn) == (kind, kind == "attempt", None), words
        assert proposal["line"] == result.next[0]
        if kind == "attempt":
            assert proposal["line"].startswith("check Ada ") and sum(proposal["odds"].values()) == pytest.approx(1)
            assert all(stake and stake in result.lines[-1] for stake in proposal["stakes"].values())
    assert stored(game.table.campaign) == before


def test_playing_the_proposed_line_equals_yes_and_is_one_turn_and_one_undo(game):
    campaign = game.table.campaign
    before = stored(campaign)
    for words in KINDS:
        played = []
        for line in (game.propose(*words)["proposal"]["line"], f"do {quote(game.either(*words))} --yes"):
            turn = campaign.turn
            result = game.table(line)
            assert result.turn == campaign.turn == turn + 1
            played.append((stored(campaign), result.lines, result.narration and result.narration.text))
            game("undo")
            assert stored(campaign) == before, line
        assert played[0] == played[1], words


def test_if_safe_plays_a_safe_line_and_only_proposes_a_roll(game):
    assert game.table(f"do {quote(game.either(*THREATEN))} --if-safe").turn is None
    assert game.table(f"do {quote(game.either(*GIVE))} --if-safe").turn and game.holds("Nora", "envelope")


def test_a_safe_deed_rolls_nothing_and_takes_no_dice_and_a_risky_one_cannot_pass_for_safe(game):
    rolls = game.table.state.rolls
    assert game.table.refused(f"do {quote(game.either(*GIVE))} --yes --dice 3").code == "too_many_dice"
    assert game.table.refused(f"deed Ada {quote(game.either(*THREATEN))}").code == "needs_a_roll"
    said = changes(game.do(*GIVE))
    assert said[0] == game.either("Nora has the envelope.", "Nora a l'enveloppe.") and game.table.state.rolls == rolls
    assert changes(game("note Nothing happens")) == []


def test_things_are_taken_put_down_and_destroyed(game):
    game.do("I take the lamp", "je prends la lampe")
    assert game.holds("Ada", "lamp") and game("look")["things"] == []
    game.do("I drop it", "je la pose")
    assert game.holds("library", "lamp")
    game.do("I burn the envelope", "je brûle l'enveloppe")
    assert game["envelope"]["status"] == "gone"
    assert game.propose(*GIVE)["proposal"] is None
    carried = game.do("what am I carrying?", "qu'est-ce que j'ai sur moi ?").narration.text
    assert game.names["envelope"] not in carried


def test_two_deeds_in_a_line_are_one_turn(game):
    turn = game.table.campaign.turn
    assert game.do("I take the lamp and give it to Nora", "je prends la lampe et je la donne à Nora").turn == turn + 1
    assert game.holds("Nora", "lamp")


def test_a_close_look_gives_a_detail_that_lasts(game):
    first, again = (game.do("I examine the lamp", "j'examine la lampe").narration.text for _ in range(2))
    [fact] = game["lamp"]["facts"]
    assert fact in first and fact in again and fact in "".join(game("look {lamp}").lines)


def test_what_is_left_behind_is_there_on_the_way_back(game):
    game.do("I drop the envelope", "je pose l'enveloppe")
    game.do("I go to the harbour", "je vais au port")
    assert game.holds("harbour", "Ada") and game.holds("library", "Nora")
    game.do("I take the envelope", "je prends l'enveloppe")
    assert game.holds("library", "envelope")
    game.do("I go back to the library", "je retourne à la bibliothèque")
    game.do("I take the envelope", "je prends l'enveloppe")
    assert game.holds("library", "Ada") and game.holds("Ada", "envelope")


@pytest.mark.parametrize(("outcome", "holder", "attitude"), [("success", "Ada", 0), ("failure", "Nora", -2)])
def test_taking_what_someone_guards_is_an_attempt_that_the_dice_decide(game, outcome, holder, attitude):
    game("world set {lamp} --at Nora")
    game.do("I take the lamp", "je prends la lampe", outcome)
    assert game.holds(holder, "lamp") and game["Nora"]["attitude"] == attitude


def test_violence_starts_the_games_own_fight(game):
    game.do("I punch Nora", "je frappe Nora")
    assert game["Nora"]["attitude"] == -2 and names(game("show")["npcs"]) == ["Nora"]
    assert game.table.campaign.system.fighting(game.table.state) or game["Nora"]["status"] == "down"


def test_a_failed_attempt_cannot_be_repeated_until_something_changes(game):
    line = game.propose(*THREATEN)["proposal"]["line"]
    game.do(*THREATEN, "failure")
    assert game.propose(*THREATEN)["proposal"] is None
    assert game.propose("I intimidate Nora", "j'intimide Nora")["proposal"] is None
    assert game.table.refused(line).code == "unclear"
    assert game.propose("I flirt with Nora", "je séduis Nora")["proposal"]["kind"] == "attempt"
    game("scene --place {library}")
    assert game.propose(*THREATEN)["proposal"]["kind"] == "attempt"


@pytest.mark.parametrize(
    "words", [("flibbertigibbet", "abracadabra"), ("?!", "…"), ("Nora leaves", "Nora s'en va"), ("I open", "j'ouvre")]
)
def test_an_unclear_line_gets_a_question_and_changes_nothing(game, words):
    before, said = stored(game.table.campaign), quote(game.either(*words))
    result = game.table(f"do {said} --yes")
    assert (result["proposal"], result.turn, result.events[0].tag) == (None, None, "question")
    with pytest.raises(Refusal) as refused:
        game.table(f"deed Ada {said}")
    assert refused.value.code == "unclear"
    assert stored(game.table.campaign) == before


def test_a_line_whose_second_deed_is_impossible_plays_neither(game):
    game("world set {envelope} --status gone")
    said = game.either("I take the lamp and burn the envelope", "je prends la lampe et je brûle l'enveloppe")
    with pytest.raises(Refusal, match="envelop"):
        game.table(f"deed Ada {quote(said)}")
    assert game.holds("library", "lamp")


ITEMS = {"pool": "--damage 3 --die d8", "conspirations": "--factor 3", "segments": "--damage 1d8"}


def test_an_item_keeps_its_figures_when_it_is_given_and_taken_back(game):
    game(f"item add Ada revolver {ITEMS[game.system]}")
    sheet = game("show Ada").fields
    assert game.holds("Ada", "revolver")
    game.do("I give Nora the revolver", "je donne le revolver à Nora")
    assert game.holds("Nora", "revolver") and "revolver" not in str(game("show Ada").fields)
    game.do("I take the revolver", "je prends le revolver")
    assert game.holds("Ada", "revolver") and game("show Ada").fields == sheet


def test_a_link_cannot_act_for_another_pc_or_use_their_things(gm):
    gm("pc add Bo", "world set {lamp} --at Bo")
    bo = Session(gm.table.campaign)
    bo.player = Player("character", "Bo")
    before = stored(gm.table.campaign)
    burn = quote(gm.either("I burn the envelope", "je brûle l'enveloppe"))
    steal = quote(gm.either("I steal the envelope", "je vole l'enveloppe"))
    check = gm.table(f"do {quote('Bo ' + gm.either('hides', 'se cache'))}")["proposal"]["line"].partition(" --to")[0]
    assert [bo.play(f"do {words} --yes")["proposal"] for words in (burn, steal)] == [None, None]
    lines = [f"deed Bo {burn}", f"deed Ada {burn}", f"{check} --to {burn}", f"{check} --to {steal}"]
    for line in [*lines, *map(gm.named, ["world set {envelope} --at Bo", "world reveal Nora", "clock add Doom 4"])]:
        with pytest.raises(Refusal):
            bo.play(line)
    assert stored(gm.table.campaign) == before
    bo.play(f"do {quote(gm.either('I give Ada the lamp', 'je donne la lampe à Ada'))} --yes")
    assert gm.holds("Ada", "lamp")


def test_physical_dice_give_the_same_turn_through_do_and_through_the_line(table, system, lang):
    one, other = Library(table, system, lang), Library(table, system, lang)
    one.do(*THREATEN, "success")
    other.settle(other.table(f"{other.propose(*THREATEN)['proposal']['line']} --dice {FACES[system]['success']}"))
    assert stored(one.table.campaign) == stored(other.table.campaign) and one["Nora"]["status"] == "cowed"
