"""Parsing, decisions and undo, through the default game."""

import pytest


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("chek Inès DEX", "Did you mean `check`?"),
        ("check Inez DEX", "Did you mean “Inès”?"),
        ("check Inès DEX --dificulty 2", "Did you mean --difficulty?"),
        ("check Inès DEX --difficulty", "--difficulty needs a value"),
        ("check Inès DEX --difficulty two", "Give a whole number"),
        ("check Inès DEX --bonus 1 --bonus 2", "given twice"),
        ("check Inès", "STAT is missing"),
        ("check Inès LUCK", "Choose among: FOR, DEX"),
        ("check Inès DEX now", "one word too many"),
        ("pc add Malik --stat DEX", "takes NAME=VALUE"),
        ("pc add INES", "is taken"),
        ("pc", "pc add"),
        ("choose 1", "nothing to choose"),
        ("redo", "no turn to redo"),
        ("house bonus_cap -1", "too low"),
    ],
)
def test_a_refusal_gives_cause_and_mend(table, line, said):
    assert said in str(table("pc add Inès").refused(line))


def test_french_words_make_the_same_command(table):
    grammar = table().session.grammar
    assert grammar.parse("JET ines str --difficulte=2 --dés 5,1") == grammar.parse(
        "check ines FOR --difficulty 2 --dice 5,1"
    )


def test_a_quoted_flag_is_text(table):
    assert table()('note "--secret" is a flag').lines == ["--secret is a flag"]


def test_undo_and_redo_are_stacks(table):
    play = table("pc add A", "pc add B", "pc add C")

    def cast(*lines):
        return [pc["name"] for pc in play(*lines, "show")["pcs"]]

    assert cast("undo", "undo") == ["A"]
    assert cast("redo") == ["A", "B"]
    assert cast("undo", "redo", "redo") == ["A", "B", "C"]
    assert cast("undo", "pc add D") == ["A", "B", "D"]
    assert play.refused("redo").code == "nothing_to_redo"


def test_undoing_to_add_a_die_keeps_the_other_faces(table):
    play = table("pc add Inès --stat DEX=4")

    def faces(*lines):
        return [face["value"] for event in play(*lines).events for face in event.faces]

    first = faces("check Inès DEX")
    assert len(first) == 4
    assert faces("undo", "check Inès DEX --bonus 1")[:4] == first


def test_table_draws_shift_no_roll(table):
    plain, drawn = table("pc add Inès"), table("pc add Inès", "complication", "obstacle -n 9")
    assert plain("roll 20d20")["faces"] == drawn("roll 20d20")["faces"]


def test_a_new_action_keeps_a_pending_roll_but_a_note_leaves_it(table):
    play = table("pc add Inès", variant="raw")
    failed = play("check Inès DEX --dice 1,1")
    assert (failed.pending["kind"], failed.narration) == ("reroll", None)
    assert play("note thinking").pending["kind"] == "reroll"
    moved_on = play("check Inès PER --dice 6,1")
    assert (moved_on["outcome"], moved_on.pending) == ("success", None)
    assert any("Complication" in line for line in moved_on.lines)


def test_a_gms_choice_refuses_new_actions_and_names_the_answers(table):
    play = table("pc add Inès", mode="gm")
    options = play("check Inès DEX --dice 1,1").pending["options"]
    assert len({option["text"] for option in options}) == 3
    assert "`choose 3`" in str(play.refused("check Inès DEX"))
    assert play.refused("choose 4").code == "no_such_option"
    play("choose 2")
    log = str(play("log")["entries"])
    assert [repr(option["text"][:25])[1:-1] in log for option in options] == [False, True, False]


def test_keep_with_nothing_pending_makes_no_turn(table):
    play = table("pc add Inès")
    assert play("keep").turn == play.campaign.turn == 1


def test_a_french_campaign_names_the_answers_in_french(table):
    play = table("pc add Inès", "check Inès DEX --dice 1,1", mode="gm", lang="fr")
    assert "`choisir 1`" in str(play.refused("jet Inès DEX"))
