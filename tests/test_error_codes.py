"""Error codes are a list of their own. If one of these fails, run `python -m tests.error_codes`."""

import re

from oracle import Refusal, bundled
from oracle.core import errors
from tests import error_codes


def test_every_refusal_has_one_listed_code():
    keys, unclear = error_codes.refusals()
    listed = [key for each in errors.codes().values() for key in each]
    assert unclear == []
    assert (sorted(keys - set(listed)), sorted(set(listed) - keys)) == ([], [])
    assert len(listed) == len(set(listed))
    assert keys <= error_codes.message_keys()


def test_no_code_has_lost_its_message():
    assert [code for code, keys in errors.codes().items() if not keys] == []


def test_the_manual_lists_every_code():
    page = error_codes.PAGE.read_text(encoding="utf-8")
    assert set(re.findall(r"^\| `(\w+)` \|", page, re.MULTILINE)) == set(errors.codes())


def test_a_code_comes_from_the_list_and_not_from_the_message(table, monkeypatch):
    play = table()
    monkeypatch.setitem(bundled.load("text/engine"), "nothing_to_choose", {"en": "Reworded.", "fr": "Reformulé."})
    refusal = play.refused("choose 1")
    assert (refusal.code, str(refusal)) == ("nothing_to_choose", "Reworded.")
    assert (Refusal("rights.gm_only").code, Refusal("rights.character_gone").code) == ("forbidden", "unauthorized")
