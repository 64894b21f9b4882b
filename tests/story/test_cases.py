import json
from collections import Counter

import pytest

from oracle.core.lines import line
from oracle.engine.run import play
from oracle.engine.turn import Context
from oracle.story.mystery import board
from tests.story.players import GAMES, deduce, quickly, seen
from tests.support import Sandbox
from tests.universes import UNIVERSES

ACCESSES = ["place", "witness", "document", "divination"]


def test_a_thousand_cases_are_solved_from_their_visible_text():
    places, lengths = Counter(), Counter()
    for seed in range(1000):
        universe, lang = UNIVERSES[seed % 14], ("en", "fr")[seed // 14 % 2]
        box = Sandbox(seed=str(seed), universe=universe, lang=lang)
        quickly(box, "pc add Ada")
        opening = ("case start", "case start", "case start A theft")[seed % 3]
        read = [each.text for each in quickly(box, opening).events if each.audience == "table"]
        left = suspects = deduce("\n".join(read), universe, lang)
        assert len(suspects) == 6
        searches = 0
        while box.state.story.case.ahead:
            assert len(left) > 1
            turns = [quickly(box, f"case search Ada {ACCESSES[(seed // 3 + searches) % 4]}"), quickly(box, "keep")]
            read += [each.text for turn in turns for each in turn.events if each.audience == "table"]
            before, left, searches = left, deduce("\n".join(read), universe, lang), searches + 1
            assert len(left) < len(before)
        [culprit] = left
        assert quickly(box, line("case accuse", culprit)).fields["correct"]
        places[suspects.index(culprit)] += 1
        lengths[searches] += 1
    assert set(lengths) == {2, 3}
    assert all(120 < places[at] < 215 for at in range(6))  # 167 ± 4 standard deviations


def test_the_files_and_the_hints_are_the_same_whoever_is_guilty():
    cast = " ".join(f"--suspect {name}" for name in "Ann Bob Cyd Dee Eve Fox".split())  # noqa: SIM905
    shown = set()
    for culprit in ("Ann", "Bob", "Cyd", "Dee", "Eve", "Fox"):
        box = Sandbox()
        turn = box("pc add Ada", f"case start {cast} --culprit {culprit}")
        before = (seen(turn), seen(box("show")), *box.next)
        while box.state.story.case.ahead:
            box("case search Ada place --dice 6,6")
        shown.add((before, *box.next))
    assert len(shown) == 1


@pytest.mark.parametrize("system", GAMES)
def test_no_roll_loses_a_clue_and_each_failure_moves_the_plan(system):
    outcomes = Counter()
    for seed in range(12):
        box = Sandbox(system, seed=str(seed))
        box("pc add Ada", "case start")
        for found, discovery in enumerate(box.state.story.case.discoveries, 1):
            done, turn = box.state.story.case.plan.done, box("case search Ada witness")
            turn = box("keep") if box.state.pending else turn
            assert turn.fields["discovery"] == discovery.text and len(turn.fields["case"]["clues"]) == found
            assert box.state.story.case.plan.done == done + (turn.fields["outcome"] == "failure")
            outcomes[turn.fields["outcome"]] += 1
    assert outcomes["failure"] and outcomes["success"]


def test_a_time_complication_moves_the_plan():
    kinds = Counter()
    for seed in range(30):
        box = Sandbox(seed=str(seed))
        lost_time = "time is lost" in seen(box("pc add Ada", "case start", "check Ada DEX --dice 1,1"))
        assert box.state.story.case.plan.done == lost_time
        kinds[lost_time] += 1
    assert kinds[True] and kinds[False]


def test_a_vision_is_an_image_and_a_partial_one_is_a_shock(table):
    solo = table("pc add Ada", 'case start --suspect Ann --suspect Bob --culprit Bob --discovery "Bob owes money"')
    result = solo("case search Ada divination --dice 5,1")
    assert result["outcome"] == "partial" and result["discovery"] == "a faceless figure owes money"
    assert solo("show Ada")["stress"] == 1


def test_wrong_accusations_cost_and_the_third_loses_the_case(table):
    solo = table("pc add Ada", "case start")
    case = solo("peek")["case"]
    wrong = [name for name in case["suspects"] if name != case["culprit"]]
    result = solo(line("case accuse", wrong[0]))
    assert result["correct"] is False and result["case"]["signs"] == case["plan"][:1]
    assert solo("show Ada")["stress"] == 1 and case["truth"] not in json.dumps(result.json(), ensure_ascii=False)
    assert solo.refused(line("case accuse", wrong[0])).code == "already_accused"
    end = solo(line("case accuse", wrong[1]), line("case accuse", wrong[2]))
    assert end["case"]["status"] == "failed" and end["case"]["culprit"] == case["culprit"]
    assert all(each["text"] in " ".join(end.lines) for each in case["discoveries"])


@pytest.mark.parametrize("system", GAMES)
def test_a_solved_case_gives_a_lever_and_a_confrontation(table, system):
    solo = table("pc add Ada", "case start", system=system)
    culprit = solo("peek")["case"]["culprit"]
    result = solo(line("case accuse", culprit))
    assert "the proof" in " ".join(result.lines) and result.next[0] == "choose 1"
    solo("choose 1")  # in some games the foe strikes first, and may end it at once
    assert solo.campaign.system.fight_round(solo.state) or solo.state.story.verdict.kind == "fight"


@pytest.mark.parametrize(
    ("lang", "truth", "role"),
    [
        ("en", "The caretaker fakes the ghost.", "the caretaker"),
        ("en", "The mayor was robbed by the gardener.", "the gardener"),
        ("en", "The ghost is the butler.", "the butler"),
        ("fr", "C'est la cuisinière, pour se venger du maire.", "la cuisinière"),
        ("fr", "Le maire a été volé par l'intendant.", "l'intendant"),
        ("en", "The mayor's wife did it.", None),
        ("en", "The cook is innocent: it was the wind.", None),
        ("fr", "Le gardien n'y est pour rien.", None),
    ],
)
def test_the_culprit_agrees_with_the_gms_truth(lang, truth, role):
    box = Sandbox(lang=lang, audience="gm", mode="gm")
    turn = box(line("case start", truth=truth))
    case = box.state.story.case
    roles = {each.name: each.role for each in case.suspects}
    assert case.truth == truth
    assert any(each.name == "story.cases.accomplice" for each in turn.events) == (role is None)
    assert [each for each in roles.values() if each.split()[-1] in truth] == ([role] if role else [])
    assert role in (None, roles[case.culprit])
    assert case.accomplice == (role is None)


@pytest.mark.parametrize("suspects", range(9))
@pytest.mark.parametrize("discoveries", [0, 1, 4])
def test_any_cast_narrows_to_one_at_the_last_discovery(suspects, discoveries):
    flags = [f"--suspect S{n}" for n in range(suspects)] + [f"--discovery D{n}" for n in range(discoveries)]
    for seed in range(4):
        case = Sandbox(seed=str(seed))(" ".join(["case start A theft", *flags]), "peek").fields["case"]
        left = set(case["suspects"])
        for discovery in case["discoveries"]:
            assert len(left) > 1
            left -= set(discovery["clears"])
        assert left == {case["culprit"]}


@pytest.mark.parametrize(
    ("flags", "code"),
    [
        ("--place x", "stray_access"),
        ("--suspect A --suspect a", "name_taken"),
        ("--suspect Ann --suspect Bob --culprit Zed", "unknown_name"),
        ("--suspect A --suspect B --culprit A --discovery x --clears A", "culprit_cleared"),
        ("--suspect A --suspect B --culprit A --discovery x --discovery y --clears B", "solved_early"),
        ("--suspect A --suspect B --culprit A --discovery x --discovery y --clears B --clears B", "cleared_twice"),
    ],
)
def test_a_script_that_cannot_work_is_refused(table, flags, code):
    assert table().refused(f"case start {flags}").code == code


def test_no_secret_of_a_case_reaches_the_table_before_it_is_earned(table):
    solo = table("pc add Ada")
    script = (
        'case start A theft --truth "CANARY did it" --discovery first --place "shed: mud" --witness "Al: CANARY-a" '
        '--vision CANARY-b --discovery CANARY-c --place "attic: CANARY-d" '
        '--step "one: a sign" --step "CANARY-e: CANARY-f"'
    )
    looks = ["show", "case show", "recap", "list", "log", "next", "export --format md", "export --format json"]
    for result in [solo(each) for each in [script, *looks, "case search Ada place --dice 1,1", *looks]]:
        assert "CANARY" not in json.dumps(result.json()) + repr(result.brief)
    assert json.dumps(solo("peek")["case"]).count("CANARY") >= 6


@pytest.mark.parametrize("blabs", [False, True])
def test_a_model_dresses_the_case_and_changes_no_logic(blabs):
    box = Sandbox()

    def played(invented):
        command = box.game.grammar.parse("case start The bell is gone")
        return play(box.game, box.state.model_copy(deep=True), command, Context(invented=invented))

    bare = played({})
    [order], plain = bare.orders, bare.state.story.case
    reply = {name: f"Model {name}" for name, _ in order.fields} | ({"sign_1": f"{plain.culprit} runs"} if blabs else {})
    dressed = played({order: reply}).state.story.case
    assert order.secret and plain.truth not in repr(order)
    assert (dressed.culprit, dressed.discoveries) == (plain.culprit, plain.discoveries)
    assert "Model says_1" in board.file_of(dressed.suspects[0], "en")
    assert (dressed.plan == plain.plan) == blabs and ("Model motive" in dressed.truth) != blabs


@pytest.mark.parametrize(
    ("system", "move"),
    [
        ("pool", "rest night"),
        ("segments", "rest"),
        *(("conspirations", f"{each} 2") for each in ("rest", "wait", "work")),
    ],
)
def test_the_plan_advances_while_the_heroes_take_their_time(system, move):
    box = Sandbox(system)
    box("pc add Ada", "case start", move)
    assert box.state.story.case.plan.done == 1


@pytest.mark.parametrize(
    ("premise", "lines"),
    [
        ("the bell is gone", ["Case: The bell is gone"]),
        (
            "Mr. Pym is missing, and so is his boat",
            ["Case: Mr. Pym is missing", "Mr. Pym is missing, and so is his boat."],
        ),
        ("Who took it? Nobody knows.", ["Case: Who took it?", "Who took it? Nobody knows."]),
        ("x" * 70, ["Case: The unexplained affair", "X" + "x" * 69 + "."]),
    ],
)
def test_the_gms_words_make_a_title_and_whole_sentences(premise, lines):
    box = Sandbox()
    said = [each.text for each in box(line("case start", premise, truth="the cook did it")).events]
    assert said[: len(lines)] == lines and said[len(lines)].startswith("•")
    assert box("peek").fields["case"]["truth"] == "the cook did it"
    assert ". The cook did it.\n" in seen(box("case end"))


@pytest.mark.parametrize(("lang", "role"), [("en", "the caretaker"), ("fr", "le gardien"), ("fr", "la marchande")])
def test_no_witness_has_a_suspects_role(lang, role):
    for seed in range(12):
        case = Sandbox(lang=lang, seed=str(seed))(f'case start --suspect "Al: {role}"', "peek").fields["case"]
        assert not [each for each in case["discoveries"] if role[3:-1].strip() in each["accesses"][1]["lead"]]


def test_the_last_wrong_accusation_does_not_invite_another():
    box = Sandbox()
    box("case start")
    case = box.state.story.case
    turn = box(*[line("case accuse", each.name) for each in case.suspects if each.name != case.culprit][:3])
    assert "gets away" in seen(turn) and "still name" not in seen(turn)
