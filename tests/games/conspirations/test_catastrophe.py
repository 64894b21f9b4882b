"""The lowest possible score is a critical failure with disastrous effects, whoever rolls it and for whatever."""

import pytest

from tests.support import Sandbox


def table(*lines, mode="gm"):
    play = Sandbox("conspirations", "gm", mode=mode, universe="noir")
    play("pc add A --trait Box=3 --trait Medicine=2", "npc add Z --trait Box=3", "house catastrophe on", *lines)
    return play


def said(turn):
    return "\n".join(event.text for event in turn.events)


def complication_costs(play):
    assert play.state.pending.kind == "complication"
    return {(option.then.args["pc"], option.then.args["cost"]) for option in play.state.pending.options}


@pytest.mark.parametrize(
    ("setup", "line"),
    [
        ([], "attack Z A --dice 2,2,2,1,1,1"),
        ([], "attack A Z --dice 1,1,1,2,2,2"),
        ([], "check A Box --dice 1,1,1"),
        ([], "check Z Box --against A --dice 2,2,2,1,1,1"),
        (["hurt Z 3"], "treat A Z --dice 1,1"),
        (["conflict start Z --simultaneous"], "flee A --trait Box --dice 1,1,1,2,2"),
        (["conflict start Z --simultaneous"], "flee Z --trait untrained --dice 3,3,1,1"),
        (["house gestalt on"], "conflict gestalt Z --dice 1,1,1,2,2,2"),
        ([], "group worst Z=untrained A=Box --difficulty 2 --dice 1,2,1,1,1"),
    ],
)
def test_any_roll_of_a_pc_can_be_a_catastrophe(setup, line):
    play = table(*setup)
    assert "Catastrophe for A" in said(play(line))
    assert complication_costs(play) == {("A", "harm"), ("A", "stress")}


def test_a_catastrophic_defence_fails_even_with_the_higher_total():
    play = table("trait set A Box 5")
    fields = play("attack Z A --dice 1,1,2,1,1,1,1,1").fields
    assert (fields["total"], fields["defence"], fields["outcome"], fields["damage"]) == (4, 5, "success", 1)
    assert (fields["catastrophe"], fields["defence_catastrophe"]) == (False, True)


def test_the_dice_of_a_range_or_a_difficulty_are_nobodys_catastrophe():
    for line in ("attack Z A --use handgun --distance 1 --dice 2,2,1", "check A Box --rolled --dice 2,2,2,1,1"):
        assert "Catastrophe" not in said(table()(line))


def test_there_is_no_catastrophe_without_the_option():
    assert "Catastrophe" not in said(table("house catastrophe off")("attack Z A --dice 2,2,2,1,1,1"))


def test_botched_treatment_makes_the_wound_worse():
    play = table("hurt Z 3")
    assert play("treat A Z --dice 1,1").fields["health"] == 14 - 3 - 2
    assert [wound.points for wound in play.state.person("Z").wounds] == [5]


def test_each_of_two_catastrophes_has_its_own_complication():
    play = table("pc add B --trait Box=3", "attack A B --dice 1,1,1,1,1,1")
    assert complication_costs(play) == {("A", "harm"), ("A", "stress")}
    play("choose 1")
    assert complication_costs(play) == {("B", "harm"), ("B", "stress")}


def test_in_solo_play_the_complication_comes_before_the_next_turn():
    play = table(mode="solo")
    text = said(play("conflict start Z --dice 1,2,6,6,2,2,2,1,1,1"))
    assert text.index("Catastrophe for A") < text.index("Complication") < text.index("A to act")
    assert play.state.fighter(play.state.person("A")).off_balance


def test_a_six_on_a_defence_that_holds_is_a_perfect_six():
    play = table("house perfect_six on", "conflict start Z --simultaneous")
    assert "Perfect six for A" in said(play("attack Z A --dice 2,2,2,6,1,1"))
    assert play.state.fighter(play.state.person("Z")).off_balance
