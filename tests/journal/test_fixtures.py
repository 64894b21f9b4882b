"""Every release opens the campaigns of every format before it."""

import json
import shutil
from contextlib import closing
from typing import get_args

import pytest

from oracle import Session, games
from oracle.journal import schema
from tests.journal.make_fixtures import FIXTURES, observed

# Worded anew by each release. The log is stored as it was said, so it must not change.
WORDED = {"panels", "sheet", "art", "label"}


def differences(expected, found, place=""):
    """A later release may add fields."""
    if isinstance(expected, dict) and isinstance(found, dict):
        for key in expected.keys() - WORDED:
            yield from differences(expected[key], found.get(key, "missing"), f"{place}/{key}")
    elif isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        for at, pair in enumerate(zip(expected, found, strict=True)):
            yield from differences(*pair, f"{place}/{at}")
    elif expected != found:
        yield place, expected, found


@pytest.mark.parametrize("version", range(1, schema.current_format() + 1))
@pytest.mark.parametrize("game", get_args(games.SystemName))
def test_a_committed_campaign_shows_what_it_showed_and_plays_on(tmp_path, game, version):
    fixture = FIXTURES / f"format-{version}" / f"{game}.oracle"
    expected = json.loads(fixture.with_suffix(".json").read_text(encoding="utf-8"))
    with closing(Session(shutil.copyfile(fixture, tmp_path / fixture.name))) as session:
        assert list(differences(expected, json.loads(json.dumps(observed(session))))) == []
        assert session.play(session.play("show").next[0]).turn == session.play("verify")["turns"]


def test_the_comparison_allows_new_fields_and_wording_but_no_other_change():
    old = {"pcs": [{"health": 3, "sheet": "PV"}]}
    assert not list(differences(old, {"pcs": [{"health": 3, "sheet": "Santé", "mood": 1}]}))
    assert all(list(differences(old, new)) for new in ({"pcs": [{"health": 4}]}, {"pcs": [{}]}, {"pcs": []}))
