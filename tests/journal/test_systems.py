"""Windows and macOS, by simulation only: nothing here runs on either."""

import ctypes
import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath
from types import SimpleNamespace

import pytest

import bootstrap
from oracle import Campaign, Session
from oracle.frontends.cli import console
from oracle.journal import sqlite
from tests.journal.test_durability import play, posix


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\a.oracle"), "file:////nas/games/a.oracle"),
        (PureWindowsPath(r"\\?\UNC\nas\games\a.oracle"), "file:////nas/games/a.oracle"),
        (PureWindowsPath(r"C:\My games\é.oracle"), "file:///C:/My%20games/%C3%A9.oracle"),
        (PureWindowsPath(r"\\?\C:\a.oracle"), "file:///C:/a.oracle"),
        (PurePosixPath("/games/why?#100%.oracle"), "file:///games/why%3F%23100%25.oracle"),
    ],
)
def test_a_path_becomes_a_uri_with_no_host(path, uri):
    assert sqlite.uri(path) == uri


@posix
def test_a_campaign_on_a_share_opens_and_takes_a_backup(tmp_path, monkeypatch):
    r"""To POSIX, the share `\\tmp\x` is the folder `/tmp/x`. So SQLite really opens the URI made for Windows."""
    real = sqlite.uri
    monkeypatch.setattr(sqlite, "uri", lambda path: real(PureWindowsPath(f"/{path}")))
    Campaign.create(path := tmp_path / "a.oracle").close()
    with pytest.raises(sqlite3.OperationalError, match="authority"):
        sqlite3.connect(PureWindowsPath(f"/{path}").as_uri(), uri=True)
    play(path, "note one")
    assert play(play(path, f"backup {tmp_path}/b.oracle")["file"], "verify")["turns"] == 1


@pytest.mark.parametrize(("name", "file"), [("Con", "con-campaign"), ("LPT1", "lpt1-campaign"), ("Conan", "conan")])
def test_no_campaign_is_named_after_a_windows_device(name, file):
    with closing(Session()) as session:
        assert Path(session.play(f"new {name}")["file"]).name == f"{file}.oracle"


def test_a_commit_asks_macos_to_flush_the_drive(tmp_path):
    with Campaign.create(tmp_path / "a.oracle") as campaign:
        assert [sqlite.setting(campaign.journal.conn, name) for name in ("fullfsync", "synchronous")] == [1, 3]


@pytest.mark.parametrize("obeys", [True, False])
def test_a_windows_console_is_asked_to_obey_colours_or_gets_none(monkeypatch, obeys):
    asked = []

    def get_mode(handle, mode):
        mode._obj.value = 3
        return 1

    kernel = SimpleNamespace(
        GetStdHandle=lambda number: 7 if number == -11 else 0,
        GetConsoleMode=get_mode,
        SetConsoleMode=lambda handle, mode: asked.append((handle.value, mode)) or obeys,
    )
    terminal = SimpleNamespace(isatty=lambda: True)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
    monkeypatch.setattr(console, "sys", SimpleNamespace(platform="win32", stdin=0, stdout=terminal, stderr=0))
    monkeypatch.setenv("NO_COLOR", "")
    console.prepare()
    assert (asked, bool(os.environ["NO_COLOR"])) == ([(7, 3 | 4)], not obeys)


def test_on_windows_ctrl_c_is_left_to_the_game(monkeypatch):
    def game(command):
        try:
            signal.raise_signal(signal.SIGINT)
        except KeyboardInterrupt:
            return "the launcher was interrupted"
        return 0

    monkeypatch.setattr(bootstrap, "sys", SimpleNamespace(platform="win32", version_info=sys.version_info))
    monkeypatch.setattr(bootstrap, "install", lambda extras: None)
    monkeypatch.setattr(subprocess, "call", game)
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        assert bootstrap.main([]) == 0
    finally:
        signal.signal(signal.SIGINT, before)
