import pytest

from oracle.core.dice import Dice
from oracle.core.errors import Refusal
from oracle.notation.tables import Nested, Row, Table, draw, family, from_json, to_json


def table(name, *texts):
    return Table(name, f"1d{len(texts)}", tuple(Row(n, n, text) for n, text in enumerate(texts, 1)))


def drawn(first, faces, *others):
    dice = Dice("seed", entered=faces)
    result = draw(first, dice, {each.name: each for each in others}.get)
    dice.finish()
    return result


def test_nested_tables_and_inline_dice_roll_in_reading_order():
    result = drawn(table("Road", "Calm", "[[1d4+1]] [[Beasts]], 2d6 km away"), [2, 3, 1, 5, 6], table("Beasts", "rats"))
    assert result.text == "4 rats, 11 km away"
    assert [step.total for step in result.steps] == [2, 4, 1, 11]


@pytest.mark.parametrize(
    "text", ["Roll 1d6 twice", "Take 2d6 fire damage", "1d8 de dégâts", "Sword (1d8)", "La D20 cède"]
)
def test_dice_that_count_nothing_stay_as_written(text):
    assert drawn(table("T", text), [1]).text == text


def test_roll_twice_avoids_itself_and_repeats():
    twice = Table("T", "1d3", (Row(1, 1, "a"), Row(2, 2, "b"), Row(3, 3, "Twice", (Nested(times=2),))))
    assert drawn(twice, [3, 3, 2, 2, 1]).text == "Twice → b / a"
    assert from_json(to_json(twice)) == twice


def test_overlapping_rows_come_together():
    assert drawn(Table("T", "1d2", (Row(1, 2, "a"), Row(2, 2, "b"))), [2]).text == "a / b"


def test_a_missing_table_is_named():
    result = drawn(table("T", "See [[Elsewhere]]"), [1])
    assert (result.text, result.missing) == ("See Elsewhere", ["Elsewhere"])


def test_a_loop_is_refused():
    with pytest.raises(Refusal, match="A and B nest"):
        drawn(first := table("A", "[[B]]"), [], first, table("B", "[[A]]"))


def test_a_flood_is_refused():
    with pytest.raises(Refusal, match="500 rolls"):
        drawn(table("A", "[[B]]" * 30), [], table("B", "[[1d6]]" * 30))


def test_family_follows_references_once():
    tables = [table("A", "[[B]] [[1d6]]"), table("B", "[[A]] [[C]] [[Z]]"), table("C", "c"), table("D", "d")]
    assert family(tables[0], {each.name: each for each in tables}.get) == tables[:3]
