"""What ends a reroll on offer, and how long drawn options stay."""

import pytest

FAILED = ("pc add Inès", "pc add Malik", "npc add Thug", "check Inès DEX --dice 1,1")


def texts(result):
    return [option["text"] for option in result["options"]]


@pytest.mark.parametrize("mode", ["gm", "solo"])
@pytest.mark.parametrize(
    "line",
    [
        "clue",
        "invent npc",
        "npc add Guard",
        "item add Inès Rope",
        "ask Is it raining?",
        "roll 2d6",
        "hurt Malik 1",
        "pc add Zoé",
        "house bonus_cap 2",
        "faction add Guild",
        "case start",
        "remove Malik",
        "dismiss",
    ],
)
def test_a_reroll_stays_on_offer(table, line, mode):
    play = table(*FAILED, mode=mode, variant="raw")
    before = play.state
    result = play(line)
    assert (play.state.pending, play.state.untold) == (before.pending, before.untold)
    assert not any("Complication" in said for said in result.lines)
    assert (play("reroll --dice 6,6")["outcome"], play("show Inès")["stress"]) == ("success", 1)


@pytest.mark.parametrize(
    "line", ["check Malik DEX --dice 6,6", "scene The docks", "conflict start Thug", "remove Inès", "start"]
)
def test_another_roll_or_a_new_scene_keeps_the_roll(table, line):
    play = table(*FAILED, mode="gm", variant="raw")
    assert any("Complication" in said for said in play(line).lines)
    assert play.refused("reroll").code in ("no_reroll", "no_reroll_eclat", "reroll_in_conflict")


def test_the_gm_still_picks_the_complication_after_other_commands(table):
    play = table(*FAILED, "clue", "npc add Guard", "ask Is it dark?", mode="gm", variant="raw")
    pending = play("keep").pending
    assert (pending["kind"], len(pending["options"])) == ("complication", 3)


def test_a_question_is_narrated_at_once_and_the_roll_when_it_is_settled(table):
    play = table(*FAILED, variant="raw")
    asked = play("ask Is it dark?")
    assert asked.narration and asked.brief.outcome in ("yes", "no")
    assert play("keep").brief.outcome == "failure"


def test_ending_a_journey_settles_its_roll_first(table):
    play = table("pc add Inès", "journey start", variant="raw")
    assert play("journey run Inès DEX --dice 1,1").pending["kind"] == "reroll"
    assert play("journey end").pending is None


def test_removing_the_npc_that_a_roll_is_about_settles_it_first(table):
    play = table("pc add Inès", "npc add Elm", "npc add Oak", "check Inès CHA --against Elm --dice 1,1", variant="raw")
    assert play("remove Oak").pending["kind"] == "reroll"
    assert play("remove Elm").pending is None


def test_a_calamity_does_not_end_under_a_roll_that_is_waiting(table):
    play = table("pc add Inès", "calamity add Flood --objective Dyke", variant="raw")
    while play.state.npcs[0].calamity.losses.done < len(play.state.npcs[0].calamity.losses.steps) - 1:
        play("calamity advance Flood")
    assert play("calamity act Inès Flood FOR --dice 1,1").pending["kind"] == "reroll"
    assert play.refused("calamity advance Flood").code == "over"  # keeping the failed roll ends it first
    assert play("reroll --dice 6,6")["outcome"] == "success"


def test_drawn_options_outlast_rolls_scenes_and_decisions(table):
    play = table("pc add Inès", mode="gm", variant="raw")
    clues = texts(play("clue"))
    play("check Inès DEX --dice 6,6", "scene The docks", "check Inès DEX --dice 1,1", "keep")
    assert "chosen" not in play("choose 1").fields  # the GM's complication comes first
    assert play("choose 2")["chosen"] == clues[1]
    assert play.refused("choose 1").code == "nothing_to_choose"


def test_an_option_can_be_taken_while_a_reroll_is_on_offer(table):
    play = table(*FAILED, mode="gm", variant="raw")
    assert play.refused("choose 1").code == "decision_pending"
    clues = texts(play("clue"))
    taken = play("choose 3")
    assert (taken["chosen"], taken.pending["kind"]) == (clues[2], "reroll")


def test_choose_takes_the_newest_offer_and_a_redraw_replaces_its_own_kind(table):
    play = table("clue", mode="gm")
    obstacles, clues = texts(play("obstacle")), texts(play("clue"))
    assert play("choose 1")["chosen"] == clues[0]
    assert play("choose 1")["chosen"] == obstacles[0]
    assert play.refused("choose 1").code == "nothing_to_choose"


def test_dismiss_puts_away_one_list_and_can_be_undone(table):
    play = table(mode="gm", lang="fr")
    clues = texts(play("indice"))
    play("complication", "obstacle", "écarter complication")
    assert clues[0] in play("écarter").lines[1]
    play("écarter")
    assert play("écarter").turn == play.campaign.turn == 6
    play("annuler")
    assert play("choisir 1 --parmi indice")["chosen"] == clues[0]


@pytest.mark.parametrize("system", ["pool", "conspirations", "segments"])
def test_a_draw_does_not_hide_an_adventures_choices(table, system):
    play = table(system=system, mode="gm")
    ways = texts(play("start"))
    drawn = play("clue")
    assert drawn.next[:5] == ["choose 1", "choose 2", "choose 3", "dismiss", "choose 1 --among story"]
    assert play.campaign.result(play.state, "table", [], {}).next == [f"choose {n + 1}" for n in range(len(ways))]
    assert ways[0] in play("dismiss").lines[1]
    play("dismiss", "undo")  # an adventure's choice cannot be dismissed, so this brings the clues back
    assert ways[0].split(" (")[0] in play("choose 1 --among story").lines[0]
    if play.state.pending:
        play("keep")
    while play.state.pending:
        play("choose 1")
    assert play("choose 2 --among clue")["chosen"] == texts(drawn)[1]


def test_options_left_behind_are_suggested_last(table):
    play = table("pc add Inès", "clue")
    moves = play("check Inès DEX --dice 6,6").next
    assert (moves[0], moves[-4:]) == ("start", ["choose 1", "choose 2", "choose 3", "dismiss"])
