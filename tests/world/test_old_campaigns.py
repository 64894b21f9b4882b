"""The lists of a campaign of format 1 become entities, and undo goes back across that."""

from contextlib import closing

import pytest

from oracle import Session
from oracle.core.lines import quote
from tests.release import frozen
from tests.world.library import stored

KINDS = {"people": "person", "places": "place", "threads": "thread", "factions": "faction"}


@pytest.fixture(params=["solo", "gm"])
def old(request, tmp_path, system):
    """Of the first release's saves in this mode, the one with the longest lists."""
    saves = {name: frozen.read("373b077", system, name) for name in frozen.read("373b077", system, "marks")}
    states = {name: each["opened"]["state"] for name, each in saves.items()}
    idle = [name for name, each in states.items() if each["setup"]["mode"] == request.param and not each["pending"]]
    name = max(idle, key=lambda name: sum(len(states[name]["story"][kind]) for kind in KINDS))
    (path := tmp_path / "old.oracle").write_bytes(frozen.files("373b077", system)[f"{name}.oracle"])
    with closing(Session(path, offline=True)) as session:
        yield session


def test_each_entry_is_one_entity_before_and_after_a_turn_and_its_undo(old):
    before = stored(old.campaign)
    lists = before[0]["story"]
    expected = [(kind, entry["name"], entry["text"]) for listed, kind in KINDS.items() for entry in lists[listed]]
    assert len(expected) >= 4 and before[1] == {}

    def listed():
        entities = old.play("world")["entities"]
        for kind, name, text in expected:
            [entity] = [each for each in entities if (each["kind"], each["name"]) == (kind, name)]
            assert not text or text in entity["facts"]
        return {each["name"]: each["id"] for each in entities}, old.play("list").fields

    shown = listed()
    old.play(f"world set {quote(lists['people'][0]['name'])} --fact Limps")
    after = stored(old.campaign)
    assert after[0]["story"]["people"] == [] and after[1] and listed() == shown
    old.play("undo")
    assert stored(old.campaign) == before and listed() == shown
    old.play("redo")
    assert stored(old.campaign) == after
    for line in ("undo", "undo", "redo", "note On we go"):
        old.play(line)
    assert listed() == shown and old.play("verify")["turns"] == old.campaign.turn
