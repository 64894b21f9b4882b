"""Every situation is well formed, and every one of its ways can be played."""

from collections import Counter
from typing import get_args

import pytest

from oracle.content.situation import Beat
from tests.story.situations import FILES, problems, rows_of

ROWS = [(id_, row) for file in FILES for id_, row in rows_of(file).items()]


@pytest.mark.parametrize("file", FILES, ids=lambda file: f"{file.parent.name}-{file.stem}")
def test_a_file_of_situations_is_well_formed(file):
    assert {id_: found for id_, row in rows_of(file).items() if (found := problems(row))} == {}


def test_no_two_situations_share_an_id():
    assert [id_ for id_, count in Counter(id_ for id_, _ in ROWS).items() if count > 1] == []


def test_every_beat_has_situations():
    assert {row["beat"] for _, row in ROWS} == {*get_args(Beat)} - {"thread"}


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (lambda row: row["en"].update(opens="{nobody} waits."), "{nobody}"),
        (lambda row: row["fr"].update(opens="La maison de {villain}."), "de {villain}"),
        (lambda row: row["fr"]["things"].pop("crate"), "fr.things.crate"),
        (lambda row: row["ways"][0].update(do="lose nobody"), "nobody"),
        (lambda row: row["ways"][0].update(do="scar"), "do.scar"),
        (lambda row: row["ways"][0]["en"].pop("failed"), "en.failed"),
    ],
)
def test_a_faulty_situation_is_caught(change, problem):
    row = next(rows["the_inventory"] for file in FILES if "the_inventory" in (rows := rows_of(file)))
    change(row)
    assert problem in " ".join(problems(row))
