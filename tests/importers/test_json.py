import json

import pytest

from oracle.content.importers import read
from oracle.notation.tables import Nested, Row


def imported(*documents):
    return read("\n".join(map(json.dumps, documents)).encode())


LOOT = {"_id": "x1", "name": "Loot", "results": [{"text": "Gem", "weight": 3}, {"text": "Key"}]}


@pytest.mark.parametrize(
    "result",
    [
        {"type": 1, "collection": "RollTable", "resultId": "x1", "text": "Old name"},
        {"type": "document", "documentCollection": "RollTable", "documentId": "x1", "text": "Old name"},
        {"type": "pack", "documentCollection": "world.tables", "documentId": "x1", "text": "Old name"},
        {"type": "document", "documentUuid": "Compendium.a.b.RollTable.x1", "name": "Old name"},
        {"type": "text", "description": "<p>@UUID[RollTable.x1]{Old name}</p>"},
    ],
)
def test_foundry_nested_tables(result):
    chest, loot = imported({"name": "Chest", "results": [result | {"range": [1, 2]}]}, LOOT).tables
    assert chest.rows == (Row(1, 2, "[[Loot]]"),)
    assert (loot.dice, loot.rows) == ("1d4", (Row(1, 3, "Gem"), Row(4, 4, "Key")))


def test_foundry_markup_and_overlaps():
    results = [
        {
            "range": [1, 2],
            "name": "Ambush",
            "description": "<p>[[/r 1d4]] @Actor[a]{orcs}</p><p>&amp; a dog</p>",
        },
        {"range": [2, 2], "text": "Rain"},
    ]
    [table], [warning] = imported([{"name": "Road", "formula": "d2", "results": results}])
    assert table.rows == (Row(1, 2, "Ambush — [[1d4]] orcs & a dog"), Row(2, 2, "Rain"))
    assert warning.key == "importers.drawn_together"


def test_datasworn_links_credits_and_twin_names():
    def oracle(key, *rows):
        return {"contents": {"x": {"_id": key, "name": "Name", "dice": "1d2", "rows": rows}}}

    twice = {"oracle": None, "number_of_rolls": 2, "duplicates": "keep"}
    ships = oracle(
        "a/ship",
        {"min": 1, "max": 1, "text": "__Of__ [a port](id:a/port)", "text2": "Old", "oracle_rolls": [twice]},
        {"min": None, "max": None, "text": "Heading"},
        {"roll": {"min": 2, "max": 2}, "text": "x", "template": {"text": "Star of {{text>a/port}}"}},
    )
    ports = oracle("a/port", {"roll": {"min": 1, "max": 2}, "text": "Ys", "oracle_rolls": [{"oracle": "a/ship"}]})
    package = {"title": "Seas", "authors": [{"name": "Ann"}], "license": "CC0"}
    package["oracles"] = {"s": ships | {"name": "Ships"}, "p": ports | {"name": "Ports"}}
    [ship, port], [warning] = imported(package)
    assert ship.rows == (
        Row(1, 1, "Of a port — Old", (Nested("", 2, False),)),
        Row(2, 2, "Star of [[Ports / Name]]"),
    )
    assert port.rows == (Row(1, 2, "Ys", (Nested("Ships / Name"),)),)
    assert (port.source, port.licence) == ("Seas, Ann", "CC0")
    assert "Row 2 (“Heading”)" in warning.word("en")


def test_dataforged():
    row = {"Floor": 1, "Ceiling": 100, "Result": "[⏵Star](A/Star)", "Multiple rolls": {"Amount": 3}}
    [table] = imported([{"Name": "Space", "Oracles": [{"Name": "Sighting", "Table": [row]}]}]).tables
    assert table[:3] == ("Sighting", "1d100", (Row(1, 100, "Star", (Nested(times=3),)),))


def test_a_bare_list():
    assert imported(["Rat", "Wolf"]).tables[0].rows == (Row(1, 1, "Rat"), Row(2, 2, "Wolf"))
