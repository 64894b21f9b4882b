"""Keyed rows follow the turns through undo, redo, copies and damage."""

import random
import shutil
from contextlib import closing

import pytest

from oracle import Campaign, Refusal, Session
from oracle.core import rows
from oracle.journal.records import Record
from tests.journal.make_fixtures import FIXTURES
from tests.journal.test_durability import play, refusal, tamper

ANN = {"name": "Ann", "keys": ["person", "at:inn"], "seen": 1, "status": "alive", "facts": []}
BOB = {"name": "Bob", "keys": ["person"], "seen": 2}
CAT = {"name": "Cat", "keys": ["person", "person"], "seen": 1}


def turn(journal, *changes):
    with journal.writing():
        journal.append(Record(journal.head + 1, "play", list(changes)))


def names(path, key="person", limit=None):
    with Campaign.open(path) as campaign:
        return [body["name"] for body in campaign.journal.rows.find(key, limit)]


@pytest.fixture
def world(tmp_path):
    with Campaign.create(tmp_path / "world.oracle") as campaign:
        turn(campaign.journal, *(["add", ["rows", body["name"].lower()], body] for body in (CAT, BOB, ANN)))
    return campaign.path


def test_rows_are_found_by_key_newest_first_and_are_not_in_the_document(world):
    assert (names(world), names(world, limit=2), names(world, "at:inn")) == (
        ["Bob", "Ann", "Cat"],
        ["Bob", "Ann"],
        ["Ann"],
    )
    with Campaign.open(world) as campaign, Campaign.open(world) as other:
        journal = campaign.journal
        turn(
            journal,
            ["set", ["rows", "ann", "status"], "alive", "dead"],
            ["splice", ["rows", "ann", "facts"], 0, [], ["drowned"]],
            ["remove", ["rows", "bob"], BOB],
        )
        assert other.turn == 2 and "rows" not in other.journal.document and "rows" not in journal.document
        assert other.journal.rows.get("ann") == ANN | {"status": "dead", "facts": ["drowned"]}
        assert (journal.rows.get("bob"), journal.rows.count()) == (None, 2)
        other.undo()
        assert (journal.rows.get("ann"), journal.rows.get("bob"), journal.rows.count()) == (ANN, BOB, 3)


@pytest.mark.parametrize(
    "change",
    [
        ["add", ["rows", "ann"], ANN],
        ["set", ["rows", "ann", "status"], "dead", "alive"],
        ["remove", ["rows", "nobody"], BOB],
        ["add", ["rows", "dan"], {"name": "Dan"}],
        ["set", ["rows", "bob", "seen"], 2, "late"],
        ["set", ["rows"], {}, {}],
    ],
)
def test_a_patch_that_does_not_fit_changes_no_row(world, change):
    with Campaign.open(world) as campaign:
        with pytest.raises(Refusal):
            turn(campaign.journal, ["remove", ["rows", "cat"], CAT], change)
        assert (campaign.turn, campaign.journal.rows.count()) == (1, 3)
    assert play(world, "verify")["ok"]


def test_random_changes_match_a_plain_dictionary_through_undo_fork_export_and_import(tmp_path):
    chance, states = random.Random(1), [{}]

    def check(journal, state):
        assert journal.rows.count() == len(state)
        for key in "abc":
            ordered = sorted(state, key=lambda id: (-state[id]["seen"], id))
            expected = [state[id] for id in ordered if key in state[id]["keys"]]
            assert journal.rows.find(key) == rows.MemoryRows(state.items()).find(key) == expected

    with closing(Session(Campaign.create(tmp_path / "a.oracle"))) as session:
        for _ in range(60):
            id = chance.choice("pqrsé")
            body = {"id": id, "keys": chance.sample("abc", chance.randint(0, 3)), "seen": chance.randint(0, 3)}
            state = {**states[-1], id: body if chance.random() < 0.8 else None}
            turn(session.campaign.journal, *rows.diff(id, states[-1].get(id), state[id]))
            states.append({id: body for id, body in state.items() if body})
            check(session.campaign.journal, states[-1])
        for line, number in (("undo", 59), ("undo", 58), ("redo", 59), (f"export --secrets -o {tmp_path}/a.json", 59)):
            session.play(line)
            check(session.campaign.journal, states[number])
        assert session.play("verify")["ok"]
        session.play(f"campaign fork --turn 40 -o {tmp_path}/fork.oracle")
        check(session.campaign.journal, states[40])
    with closing(Session(tmp_path / "copy.oracle")) as copy:
        copy.play(f"import {tmp_path}/a.json")
        copy.play("redo")
        check(copy.campaign.journal, states[60])


@pytest.mark.parametrize(
    "script",
    [
        "DROP TABLE rows",
        "DROP TABLE row_keys",
        "DELETE FROM row_counts",
        "DELETE FROM rows WHERE id = 'ann'",
        "DELETE FROM row_keys WHERE id = 'bob'",
        "UPDATE rows SET body = replace(body, 'Ann', 'Eve')",
        "UPDATE rows SET body = CAST(x'ff' AS TEXT)",
        "UPDATE row_keys SET seen = 9 WHERE id = 'cat'",
    ],
)
def test_a_lost_or_spoilt_cache_is_noticed_read_around_and_rebuilt(world, script):
    tamper(world, script)
    assert "all its turns are intact" in str(refusal(world, "verify"))
    assert names(world) == names(play(world, "verify --rescue")["file"]) == ["Bob", "Ann", "Cat"]
    with Campaign.open(world) as campaign:
        with pytest.raises(Refusal):
            turn(campaign.journal, ["remove", ["rows", "nobody"], BOB])
        with campaign.journal.writing():
            assert len(campaign.journal.rows.find("person")) == 3
            turn(campaign.journal, ["set", ["rows", "ann", "seen"], 1, 3])
    assert names(world) == ["Ann", "Bob", "Cat"] and play(world, "verify")["ok"]


@pytest.mark.parametrize("mode", [0o444, 0o644])
def test_a_format_1_file_has_no_rows_and_is_migrated_only_if_it_can_be_written(tmp_path, mode):
    path = shutil.copyfile(FIXTURES / "format-1" / "pool.oracle", tmp_path / "old.oracle")
    path.chmod(mode)
    with Campaign.open(path) as campaign:
        found = campaign.journal.rows
        assert (found.count(), found.get("ann"), found.find("person")) == (0, None, [])
        assert campaign.journal.format == (2 if mode == 0o644 else 1)
    assert play(path, "verify")["ok"] and play(path, "search coeur")["entries"]
    assert (tmp_path / "old-format-1.bak").exists() == (mode == 0o644)
    if mode == 0o444:
        assert refusal(path, "note more").code == "cannot_write"
