import errno
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from oracle import Campaign, Refusal, Session
from oracle.journal import schema
from oracle.journal.records import packed, unpacked
from tests.journal.make_fixtures import FIXTURES
from tests.support import oracle

posix = pytest.mark.skipif(os.name != "posix", reason="needs fork and signals")


@pytest.fixture
def saga(table):
    """The file of a closed campaign of 70 notes."""
    play = table(*(f"note word{number} {'and so on ' * 30} --pin" for number in range(1, 71)))
    play.session.close()
    return play.campaign.path


def play(path, line):
    with closing(Session(path)) as session:
        return session.play(line)


def refusal(path, line):
    before = path.read_bytes()
    with pytest.raises(Refusal) as caught:
        play(path, line)
    assert path.read_bytes() == before
    return caught.value


def tamper(path, script):
    with closing(sqlite3.connect(path)) as conn:
        conn.create_function("reworded", 1, lambda body: packed(unpacked(0, body).replace("word", "ward")))
        conn.executescript(script)


def work(task, tmp_path):
    """What the workers were told is saved, what the journal holds, and their complaints."""
    Campaign.create(path := tmp_path / "a.oracle").close()
    done = subprocess.run([sys.executable, "-m", "tests.journal.worker", task, path], capture_output=True, timeout=300)
    assert done.returncode == 0, done.stderr
    assert play(path, "verify")["ok"]
    held = [[entry["turn"], entry["text"]] for entry in play(path, "log")["entries"]]
    return sorted(map(json.loads, done.stdout.splitlines())), held, done.stderr.decode().strip()


@posix
def test_100_kills_in_mid_write_lose_no_acknowledged_turn_and_leave_no_half_turn(tmp_path):
    acknowledged, held, _ = work("kills", tmp_path)
    assert len(acknowledged) > 50 and all(each in held for each in acknowledged)
    assert len({text for _, text in held}) == len(held) <= len(acknowledged) + 100
    assert len(play(tmp_path / "a.oracle", "search life -n 100000")["entries"]) == len(held)


@posix
def test_8_writers_lose_and_double_nothing(tmp_path):
    acknowledged, held, _ = work("writers", tmp_path)
    assert held == acknowledged and len({text for _, text in held}) == 200


@posix
def test_a_full_disk_refuses_the_turn_and_play_goes_on_once_there_is_room(tmp_path):
    acknowledged, held, complaint = work("full_disk", tmp_path)
    assert complaint == "disk_full" and held == acknowledged and held[-1][1] == "freed"


def test_a_read_only_file_can_be_read_but_not_written_even_by_root(saga):
    saga.chmod(0o444)
    before, done = saga.read_bytes(), oracle("-c", saga, "note", "more")
    assert (done.returncode, saga.read_bytes()) == (2, before) and "cannot be written" in done.stderr
    assert len(play(saga, "log")["entries"]) == play(saga, "verify")["turns"] == 70
    assert list(saga.parent.glob(f"{saga.name}-*")) == []
    saga.chmod(0o644)
    assert play(saga, "note more").turn == 71


def test_foreign_newer_and_truncated_files_are_never_written_over(saga, tmp_path):
    whole, script = saga.read_bytes(), "note a\nundo\nnew\nverify\ncampaign rename b\n"
    tamper(saga, "PRAGMA user_version = 99")
    tamper(tmp_path / "other.db", "PRAGMA journal_mode = WAL; CREATE TABLE turns (a)")
    cases = [
        ("not_a_campaign", b""),
        ("not_a_campaign", b"Dear diary" * 999),
        ("not_a_campaign", (tmp_path / "other.db").read_bytes()),
        ("newer_format", saga.read_bytes()),
        ("damaged", whole[:-1]),
        ("damaged", whole[:-4096]),
        ("damaged", whole[:5000]),
    ]
    for at, (code, content) in enumerate(cases):
        (path := tmp_path / f"case{at}.oracle").write_bytes(content)
        assert (refusal(path, "note a").code, refusal(path, "new").code) == (code, "exists"), at
    script = "".join(f"-c {tmp_path}/case{at}.oracle {line}\n" for at in range(7) for line in script.splitlines())
    done = oracle("play", "-", stdin=script)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 35)
    assert [(tmp_path / f"case{at}.oracle").read_bytes() for at in range(7)] == [content for _, content in cases]


@pytest.mark.parametrize(
    "script",
    [
        "DELETE FROM snapshot",
        "DROP TABLE snapshot",
        "UPDATE snapshot SET document = replace(document, 'word7', 'lie')",
        "UPDATE snapshot SET document = '{'",
        "UPDATE snapshot SET document = NULL",
        "UPDATE snapshot SET turn = 3",
    ],
)
def test_a_lost_or_spoilt_snapshot_changes_nothing(saga, script):
    before = play(saga, "peek").json()
    tamper(saga, script)
    assert play(saga, "peek").json() == before
    play(saga, "note more")
    with Campaign.open(saga) as campaign:
        assert campaign.journal.query("SELECT turn FROM snapshot") == [(71,)]


@pytest.mark.parametrize(
    ("script", "first"),
    [
        ("UPDATE turns SET body = reworded(body) WHERE number IN (12, 40)", 12),
        ("UPDATE turns SET body = '{' WHERE number = 68", 68),
        ("UPDATE turns SET body = CAST(x'ff' AS TEXT) WHERE number = 66", 66),
        ("DELETE FROM turns WHERE number = 30", 30),
        ("DELETE FROM turns WHERE number > 66", 67),
        ("UPDATE turns SET undone = 1 WHERE number = 5", 71),
        ("DROP TABLE search", 71),
    ],
)
def test_verify_names_the_first_damaged_turn_and_rescues_those_before(saga, script, first):
    tamper(saga, script)
    assert (f"Turn {first} " if first <= 70 else "all its turns are intact") in str(refusal(saga, "verify"))
    before, rescued = saga.read_bytes(), play(saga, "verify --rescue")["file"]
    assert saga.read_bytes() == before
    assert len(play(rescued, "search word")["entries"]) == play(rescued, "verify")["turns"] == first - 1
    assert play(rescued, "note more").turn == first


@pytest.mark.parametrize(
    "script",
    [
        "UPDATE narrations SET text = text || ' Then she died.' WHERE id = 2",
        "UPDATE narrations SET source = 'model' WHERE id = 2",
        "DELETE FROM narrations WHERE id = 3",
        "INSERT INTO narrations (turn, text, source) VALUES (2, 'She died.', 'user')",
    ],
)
def test_verify_notices_narration_that_was_altered_outside_oracle(table, script):
    game = table("ask Is it raining?", "ask Is the inn open?", "edit The door gives way.")
    assert game("verify")["ok"]
    tamper(game.campaign.path, script)
    found = game.refused("verify")
    assert found.code == "altered_narration" and "turn 2 " in str(found)
    assert game.refused("note more").code == "damaged"
    assert game("verify --rescue")["turns"] == game("verify")["turns"] == 2


def test_the_migration_seals_the_narration_of_a_format_1_file(tmp_path):
    path = shutil.copyfile(FIXTURES / "format-1" / "pool.oracle", tmp_path / "old.oracle")
    assert "The ferryman lies" in play(path, "peek")["secret_notes"] and play(path, "verify")["ok"]
    tamper(path, "UPDATE narrations SET text = 'Nothing happened.' WHERE id = 1")
    assert refusal(path, "verify").code == "altered_narration"


def test_nothing_more_is_written_once_damage_has_been_met(saga):
    tamper(saga, "UPDATE turns SET body = '{' WHERE number = 3")
    before = saga.read_bytes()
    with closing(Session(saga)) as session:
        for line, code in (("log", "damaged_turn"), ("note more", "damaged")):
            with pytest.raises(Refusal) as caught:
                session.play(line)
            assert caught.value.code == code
    assert saga.read_bytes() == before


def test_a_damaged_format_1_file_is_not_migrated(tmp_path):
    path = shutil.copyfile(FIXTURES / "format-1" / "pool.oracle", tmp_path / "old.oracle")
    with closing(sqlite3.connect(path)) as conn:
        [(page,)] = conn.execute("SELECT rootpage FROM sqlite_master WHERE name = 'requests'")
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    assert refusal(path, "note more").code == "damaged" and not list(tmp_path.glob("*.bak"))
    assert play(play(path, "verify --rescue")["file"], "note more").turn


def test_the_start_of_a_truncated_file_is_rescued(saga):
    saga.write_bytes(saga.read_bytes()[: saga.stat().st_size * 2 // 3])
    assert refusal(saga, "verify").code == "damaged_turn"
    rescued = play(saga, "verify --rescue")
    assert 20 < rescued["turns"] == len(play(rescued["file"], "log")["entries"]) < 70


def test_a_backup_of_an_open_campaign_holds_its_newest_turn_and_replaces_nothing(table, tmp_path):
    game = table("note one", "note two")
    game(f"backup {tmp_path}/safe/copy.oracle", "note three")
    assert game.refused(f"backup {tmp_path}/safe/copy.oracle").code == "exists"
    assert play(tmp_path / "safe/copy.oracle", "verify")["turns"] == 2


def test_a_migration_runs_once_after_a_backup_and_a_failed_one_changes_nothing(saga, monkeypatch):
    def fail(db):
        db.execute("DELETE FROM turns")
        db.execute("SELECT no_such_column")

    def succeed(db):
        db.table("turns").add_column("mood", str)

    released = schema.MIGRATIONS
    monkeypatch.setattr(schema, "MIGRATIONS", [*released, succeed, fail])
    refusal(saga, "note more")
    saga.with_name(f"0-format-{len(released) + 1}.bak").unlink()
    monkeypatch.setattr(schema, "MIGRATIONS", [*released, succeed])
    assert [play(saga, "note more").turn for _ in range(2)] == [71, 72]
    with Campaign.open(saga) as campaign:
        assert campaign.journal.query("SELECT count(mood) FROM turns") == [(0,)]
    monkeypatch.setattr(schema, "MIGRATIONS", released)
    [backup] = saga.parent.glob("*.bak")
    assert play(backup, "verify")["turns"] == 70
    assert refusal(saga, "log").code == "newer_format"


def test_a_campaign_is_created_where_there_are_no_hard_links(tmp_path, monkeypatch):
    def unsupported(*_):
        raise OSError(errno.EPERM, "Operation not permitted")

    monkeypatch.setattr(os, "link", unsupported)
    Campaign.create(path := tmp_path / "stick" / "a.oracle").close()
    assert play(path, "note one").turn == 1
    assert refusal(path, "new").code == "exists"
    assert os.listdir(path.parent) == ["a.oracle"]
