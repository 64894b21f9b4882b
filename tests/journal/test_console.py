"""The command in an unkind shell: other encodings, closed pipes, odd paths."""

import os
import subprocess
import sys

import pytest

from oracle import Campaign
from tests.journal.test_durability import play, posix
from tests.support import ROOT

pytestmark = posix

SAID = "Inès dit « café » à l’auberge du Cœur"
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


@pytest.fixture
def path(tmp_path):
    Campaign.create(path := tmp_path / "a.oracle").close()
    return path


def run(*words, stdout=subprocess.PIPE, env=(), **options):
    env = os.environ | {"PYTHONPATH": str(ROOT)} | dict(env)
    command = [sys.executable, "-m", "oracle", *words]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, env=env, timeout=120, **options)


def notes(path):
    return [entry["text"] for entry in play(path, "log")["entries"]]


@pytest.mark.parametrize("words", [["play", "-"], []])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_piped_lines_keep_their_accents(path, words, encoding):
    assert run("-c", path, *words, input=f"note {SAID}\r\nnote été\r\n".encode(encoding)).returncode == 0
    assert notes(path) == [SAID, "été"]


@pytest.mark.parametrize("env", [{"LC_ALL": "C.UTF-8"}, ASCII_LOCALE])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_an_argument_keeps_its_accents_in_any_locale(path, env, encoding):
    assert run("-c", path, "note", SAID.encode(encoding), env=env).returncode == 0
    assert notes(path) == [SAID]


def test_a_file_may_have_an_accent_in_an_ascii_locale(path):
    path = path.rename(path.with_name("été.oracle"))
    done = run("-c", path, "backup", path.with_name("thé.oracle"), env=ASCII_LOCALE)
    assert done.returncode == 0 and play(path.with_name("thé.oracle"), "verify")["ok"]


@pytest.mark.parametrize("line", ["roll 2d6", "--version", "-c a.oracle show", "-c a.oracle export"])
def test_a_closed_pipe_ends_the_command_quietly(path, line):
    reader, writer = os.pipe()
    os.close(reader)
    done = run(*line.split(), stdout=writer, cwd=path.parent)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize(("closed", "line"), [(1, "show"), (1, "note one"), (2, "show"), (0, "play -"), (0, "")])
def test_a_closed_stream_is_no_error(path, closed, line):
    done = run("-c", path, *line.split(), preexec_fn=lambda: os.close(closed))
    assert (done.returncode, done.stderr) == (0, b"") and play(path, "verify")["ok"]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
@pytest.mark.parametrize("line", ["roll 2d6", "export"])
def test_output_to_a_full_disk_is_reported_in_words(path, line):
    with open("/dev/full", "wb") as full:
        done = run(*([] if "roll" in line else ["-c", path]), *line.split(), stdout=full)
    assert done.returncode == 2 and b"free space" in done.stderr and b"Traceback" not in done.stderr


def test_a_name_that_starts_with_a_tilde_is_an_ordinary_file(path):
    assert b"no campaign at ~saga.oracle" in run("-c", "~saga.oracle", "show", cwd=path.parent).stderr
    path.rename(path.with_name("~saga.oracle"))
    assert run("-c", "~saga.oracle", "show", cwd=path.parent).returncode == 0
