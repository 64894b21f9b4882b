import csv
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oracle.core.dice import Dice
from oracle.core.errors import Refusal
from oracle.notation import arithmetic, parse, roll

TYPED = list(csv.reader((Path(__file__).parent / "dice.tsv").read_text("utf-8").splitlines()[1:], "excel-tab"))


def entered(text, faces):
    dice = Dice("seed", entered=faces)
    result = roll(parse(text), dice)
    dice.finish()
    assert result.faces == faces
    return result


@pytest.mark.parametrize(("text", "faces", "total"), TYPED)
def test_dice_as_people_bring_them(text, faces, total):
    if total == "refused":
        with pytest.raises(Refusal):
            parse(text)
    else:
        assert entered(text, [int(face) for face in faces.split(",")]).total == int(total)


@pytest.mark.parametrize(
    ("text", "faces", "shown", "total"),
    [
        ("4dF+1", [-1, 0, 1, 1], "[− 0 + +] + 1", 2),
        ("2 dés à 6 faces plus 1", [2, 3], "[2 3] + 1", 6),
        ("3 dés", [1, 2, 3], "[1 2 3]", 6),
        ("2 d 8", [7, 8], "[7 8]", 15),
        ("3D+2", [1, 2, 3], "[1 2 3] + 2", 8),
        ("/r 2d6x10", [1, 2], "[1 2] × 10", 30),
        ("1d6\u00a0–\u202f1", [4], "[4] − 1", 3),
        ("1d6+-2", [1], "[1] + −2", -1),
        ("10-2-1d4", [3], "10 − 2 − [3]", 5),
        ("1+1d6*2", [4], "1 + [4] × 2", 9),
        ("1d6/2", [5], "[5] ÷ 2", 2),
        ("1d8[feu]+1d6[froid]", [8, 1], "[8] + [1]", 9),
        ("4d6d1", [3, 1, 5, 1], "[3 1 5 (1)]", 9),
        ("4d6 dh1", [3, 1, 5, 1], "[3 1 (5) 1]", 5),
        ("2d20kh+3", [4, 17], "[(4) 17] + 3", 20),
        ("2d6!", [6, 6, 6, 1, 2], "[6!+6!+2 6!+1]", 21),
        ("2d6!kh1", [6, 6, 1, 4], "[(6!+1) 6!+4]", 10),
        ("2d6kh1!", [6, 6, 1], "[6!+1 (6)]", 7),
        ("2d10!cs>=8", [10, 3, 9], "[10✓!+9✓ 3]", 2),
        ("2d6!!cs>=8", [6, 3, 2], "[6!+2✓ 3]", 1),
        ("1D10e[>=9]", [9, 2], "[9!+2]", 11),
        ("2d6ro<3", [1, 5, 2], "[1→2 5]", 7),
        ("1d6rr1", [1, 1, 4], "[1→1→4]", 4),
        ("5d6 ≥ 5", [5, 6, 1, 2, 4], "[5✓ 6✓ 1 2 4]", 2),
        ("1d20+5>=15", [10], "[10] + 5 ≥ 15", 1),
        ("(2d6)>=7", [3, 3], "([3 3]) ≥ 7", 0),
        ("2d6>2d6", [3, 4, 1, 5], "[3 4] > [1 5]", 1),
        ("d666", [1, 2, 3], "[123]", 123),
        ("0d6+1", [], "[] + 1", 1),
    ],
)
def test_arithmetic(text, faces, shown, total):
    result = entered(text, faces)
    assert (arithmetic(result), result.total) == (shown, total)


@pytest.mark.parametrize(
    "label", ["dégâts", "d'acide", "de feu", "Discrétion", "kick", "xp", "dice", "attack goblin 2", "(épée)"]
)
def test_a_trailing_label_changes_nothing(label):
    assert parse(f"1d6+2 {label}")[1:] == (label, parse("1d6+2").root)
    assert parse(f"1d6 {label}")[1:] == (label, parse("1d6").root)


def test_anything_goes_after_a_hash():
    assert parse("1d20 # épée +1, 2d6")[:2] == ("1d20", "épée +1, 2d6")


REFUSED = {
    "unreadable_dice": "2d6 3|1d20 d4|1d20+2 d4|1d20 perception +4|2d6+force|1d6*1.5|2d6,3|d|d6²|2d6++1|2d6)"
    "|4d6 drop lowest|2d6foo|1d20 et 1d4|2(1d6)|4dF!|d66kh1|2d6 x|4d6kh3kh2|3D 2|1d6 min2|٣d6",
    "unfinished_dice": "2d6+|(2d6",
    "no_expression": " ",
    "ambiguous_target": "2d6>=7|3d6<=12|5+1d20>=15|1d20+1d4>=3|4dF>=1|1d20>=10+5",
    "ambiguous_explosion": "5d6!>=5",
    "ambiguous_reroll": "2d6r1",
    "ambiguous_advantage": "1d20+3 avec avantage|d20 adv",
    "bad_sides": "1d0|1d1000001",
    "bad_keep": "2d6kh3|2d6kh0|1d20d4",
    "no_such_face": "1d6!7",
    "endless_dice": "1d1!|1d6rr<7|1d100![>1]",
    "division_by_zero": "1d6/0|6/(1d6-1)",
    "too_many_dice": "1001d6|600d6+600d6",
    "total_too_large": "999999999*999999999",
    "too_deep": "(" * 21 + "1" + ")" * 21,
    "too_long": "1+" * 250 + "1",
}


@pytest.mark.parametrize(("code", "text"), [(c, t) for c, texts in REFUSED.items() for t in texts.split("|")])
def test_nothing_is_guessed(code, text):
    with pytest.raises(Refusal) as refused:
        parse(text)
    assert refused.value.code == code
    assert refused.value.message("fr") != refused.value.message("en")


@pytest.mark.parametrize(("text", "faces"), [("2dF", [1, 2]), ("2dF", [1]), ("1d6!", [6]), ("d66", [3, 7])])
def test_impossible_or_missing_faces_are_refused(text, faces):
    with pytest.raises(Refusal):
        entered(text, faces)


PIECES = [*"0123669dDF%!+-*/()[]<>=# x", "kh", "kl", "dl", "ro", "rr", "cs", "2d6", "d20", "dés", "İ"]


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join))
def test_the_faces_of_a_roll_give_that_roll_again(rest):
    try:
        expression = parse("3d6" + rest)
    except Refusal:
        return
    result = roll(expression, Dice(rest))
    again = entered("3d6" + rest, result.faces)
    assert (again.total, arithmetic(again)) == (result.total, arithmetic(result))
