"""The one file is the campaign: people copy, move and replace it, whatever Oracle is doing between turns."""

import json
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager

import httpx
import pytest

from oracle import Campaign, Refusal, Session
from tests.journal.make_fixtures import FIXTURES
from tests.journal.test_durability import play, posix, refusal

pytestmark = posix

LIBRARY = """
import sys
from oracle import Campaign
campaign = Campaign.open(sys.argv[1])
for line in sys.stdin:
    print(campaign.do(line.strip()).turn, flush=True)
"""
# Writes as format 1 did, to a write-ahead log, and dies as if its terminal had been closed.
FORMAT_1_PLAYER = """
import os, sqlite3, sys
from oracle.journal.records import Record, digest
conn = sqlite3.connect(sys.argv[1], isolation_level=None)
head, chained = conn.execute("SELECT max(number), digest FROM turns").fetchone()
for number in range(head + 1, head + 1 + int(sys.argv[2])):
    body = Record(number, "play", [], sys.argv[3] * 300).body()
    chained = digest(chained, body)
    conn.execute("INSERT INTO turns VALUES (?, 'play', 0, 0, NULL, ?, ?)", [number, body, chained])
os._exit(0) if sys.argv[3] == "dies" else conn.close()
"""
# With a tiny cache, half a transaction reaches the file before the process dies.
DIES_IN_MID_TURN = """
import os, sys
from oracle import Campaign
campaign = Campaign.open(sys.argv[1])
campaign.journal.conn.execute("PRAGMA cache_size = 1")
with campaign.journal.writing():
    for _ in range(30):
        campaign.do("note " + os.urandom(400).hex())
    os._exit(0)
"""


def python(program, *arguments):
    subprocess.run([sys.executable, "-c", program, *map(str, arguments)], check=True, timeout=120)


@contextmanager
def running(*arguments):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([sys.executable, *map(str, arguments)], **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def player(kind, path):
    """A real process that has the campaign open, and a function that plays a line in it."""
    command = ["-m", "oracle", "-c", path, "--json"]
    arguments = {"prompt": command, "serve": [*command, "serve", "--port", "0"], "library": ["-c", LIBRARY, path]}
    with running(*arguments[kind]) as process:
        ready = kind == "library" or json.loads(process.stdout.readline())

        def send(line):
            if kind == "serve":
                url, token = f"{ready['url']}/api/campaigns/{ready['campaign']}/play", ready["gm_token"]
                headers = {"Authorization": f"Bearer {token}"}
                return httpx.post(url, json={"line": line}, headers=headers, trust_env=False, timeout=60).json()
            print(line, file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield process, send


def turns_in_a_copy(path):
    return play(shutil.copyfile(path, path.with_name(f"copy-{os.urandom(4).hex()}.oracle")), "verify")["turns"]


def add_notes(path, count, word="note"):
    with Campaign.open(path) as campaign:
        for number in range(count):
            campaign.do(f"note {word} {number}")
    return path


@pytest.fixture
def path(tmp_path):
    Campaign.create(path := tmp_path / "saga.oracle").close()
    return path


@pytest.mark.parametrize("ending", ["SIGHUP", "SIGTERM", "SIGKILL"])
@pytest.mark.parametrize("kind", ["prompt", "serve", "library"])
def test_a_copy_holds_every_turn_while_oracle_waits_and_after_it_has_ended(path, kind, ending):
    with player(kind, path) as (process, send):
        for number in range(19):
            send(f"note turn {number}")
        assert turns_in_a_copy(path) == 19
        send("note the last")
        process.send_signal(getattr(signal, ending))
        assert process.wait(60) < 0
    assert turns_in_a_copy(path) == 20 and not list(path.parent.glob("saga.oracle-*"))


@pytest.mark.parametrize("kind", ["prompt", "serve"])
def test_a_moved_or_deleted_campaign_refuses_turns(path, kind):
    with player(kind, path) as (_, send):
        send("note one")
        before = path.rename(moved := path.with_name("moved.oracle")).read_bytes()
        assert send("note lost")["error"]["code"] == "moved" and moved.read_bytes() == before
        assert turns_in_a_copy(moved) == 1
        moved.rename(path)
        assert send("note two")["turn"] == 2
        path.unlink()
        assert send("note lost")["error"]["code"] == "moved" and not path.exists()
        if kind == "prompt":
            assert play(send(f"backup {moved}")["file"], "verify")["turns"] == 2


@pytest.mark.parametrize("put", [os.replace, shutil.copyfile])
@pytest.mark.parametrize("other_turns", [0, 2, 5])
def test_nothing_is_written_to_another_copy_put_over_an_open_campaign(path, put, other_turns):
    """With two turns each, both files have had as many commits, so SQLite itself sees no change."""
    other = add_notes(shutil.copyfile(path, path.with_name("other.oracle")), other_turns, "else")
    with Campaign.open(path) as campaign:
        campaign.do("note one")
        campaign.do("note two")
        expected = other.read_bytes()
        put(other, path)
        with pytest.raises(Refusal) as caught:
            campaign.do("note three")
    assert (caught.value.code, path.read_bytes()) == ("replaced", expected)


def test_play_goes_on_in_a_later_copy_of_the_same_campaign_written_over_it(path):
    with Campaign.open(add_notes(path, 2)) as campaign:
        shutil.copyfile(add_notes(shutil.copyfile(path, path.with_name("later.oracle")), 40), path)
        assert campaign.do("note more").turn == 43
    assert play(path, "verify")["turns"] == 43


@pytest.fixture
def old(tmp_path):
    """A format-1 file whose last 20 turns are in its `-wal`, a copy from before them, and the copy's last turn."""
    path, other = (shutil.copyfile(FIXTURES / "format-1" / "pool.oracle", tmp_path / name) for name in ("a", "b"))
    python(FORMAT_1_PLAYER, path, 20, "dies")
    assert (tmp_path / "a-wal").stat().st_size
    return path, other, json.loads((FIXTURES / "format-1" / "pool.json").read_text(encoding="utf-8"))["turn"]


def test_the_turns_that_format_1_left_in_its_wal_are_kept(old):
    path, _, turns = old
    play(path, "log")
    assert turns_in_a_copy(path) == turns + 20 and not list(path.parent.glob("a-wal*"))


@pytest.mark.parametrize(("added", "migrated"), [(3, False), (30, False), (30, True)])
def test_a_stale_wal_is_not_written_into_a_newer_copy(old, added, migrated):
    path, other, turns = old
    add_notes(other, added) if migrated else python(FORMAT_1_PLAYER, other, added, "closes")
    shutil.copyfile(other, path)
    play(path, "log")
    assert turns_in_a_copy(path) == turns + added and path.with_name("a-wal.stale").exists()


def test_a_wal_is_not_written_into_a_damaged_file(old):
    path, _, _ = old
    path.write_bytes(path.read_bytes()[:8192] + b"\xff" * (path.stat().st_size - 8192))
    assert refusal(path, "log").code == "damaged" and refusal(path, "verify").code.startswith("damaged")


def test_several_processes_may_open_a_format_1_file_at_once(old):
    path, _, turns = old
    command = [sys.executable, "-m", "oracle", "-c", path, "note", "hello"]
    processes = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(4)]
    assert [process.wait(120) for process in processes] == [0] * 4
    assert turns_in_a_copy(path) == turns + 24 and len(list(path.parent.glob("*.bak"))) == 1


@pytest.mark.parametrize("replaced", [False, True])
def test_half_a_turn_is_rolled_back_but_never_into_a_newer_copy(path, replaced):
    newer = add_notes(shutil.copyfile(add_notes(path, 3), path.with_name("newer.oracle")), 10)
    before = path.read_bytes()
    python(DIES_IN_MID_TURN, path)
    assert path.read_bytes() != before
    if replaced:
        shutil.copyfile(newer, path)
    assert play(path, "verify")["turns"] == (13 if replaced else 3)
    assert path.with_name("saga.oracle-journal.stale").exists() == replaced


def test_a_slow_export_holds_up_no_player_and_sees_none_of_their_turns(path):
    with closing(Session(add_notes(path, 3))) as session:
        session.prints_documents = True
        pieces = session.play("export").document
        next(pieces)
        with closing(sqlite3.connect(path, timeout=0)) as conn:
            conn.execute("BEGIN EXCLUSIVE")
        add_notes(path, 1, "late")
        rest = "".join(pieces)
    assert "note 2" in rest and "late" not in rest
