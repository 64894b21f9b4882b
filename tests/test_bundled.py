"""The cache of parsed files and word indexes never changes what is read."""

import os
import subprocess
import sys

import pytest

from oracle import bundled


@pytest.fixture
def rules(tmp_path, monkeypatch):
    """A folder of one bundled file, with the cache turned on."""
    (tmp_path / "rules").mkdir()
    (tmp_path / "rules" / "words.toml").write_text('en = "door"')
    monkeypatch.setattr(bundled, "RULES", tmp_path / "rules")
    monkeypatch.setattr(bundled, "_cache_folder", tmp_path / "cache")
    return tmp_path / "rules"


def load():
    """As a new process would."""
    return bundled.load.__wrapped__("words")


def test_a_file_is_parsed_once_until_it_changes(rules, monkeypatch):
    assert load() == {"en": "door"}
    with monkeypatch.context() as patched:
        patched.setattr("tomllib.loads", None)
        assert load() == {"en": "door"}
    (rules / "words.toml").write_text('en = "gate"')
    os.utime(rules / "words.toml", (1, 1))
    assert load() == {"en": "gate"}


@pytest.mark.parametrize(
    "spoil", [lambda kept: b"", lambda kept: kept[:-3], lambda kept: kept.replace(b"door", b"boor")]
)
def test_a_spoilt_cache_is_made_again(rules, spoil):
    load()
    [file] = (rules.parent / "cache").iterdir()
    file.write_bytes(spoil(file.read_bytes()))
    assert load() == {"en": "door"}


def test_a_cache_that_cannot_be_written_is_done_without(rules):
    (rules.parent / "cache").write_text("a file, where the folder should be")
    assert load() == {"en": "door"}


def test_an_index_is_built_again_when_a_file_is_added(rules):
    built = []

    def files(lang):
        built.append(lang)
        return bundled.listing("")

    assert [bundled.index_of("*")(files)("en") for _ in range(2)] == [["words"], ["words"]]
    assert built == ["en"]
    (rules / "more.toml").write_text("")
    assert bundled.index_of("*")(files)("en") == ["more", "words"]


def test_a_line_is_read_alike_with_a_cold_and_a_warm_cache(tmp_path):
    def oracle(*words):
        command = [sys.executable, "-m", "oracle", "-c", tmp_path / "a.oracle", *words]
        return subprocess.run(command, capture_output=True, check=True).stdout

    oracle("new", "--seed", "1")
    oracle("start")
    cold = oracle("do", "I climb the wall")
    assert b"check" in cold
    assert list((tmp_path / "home" / "cache").glob("*_index.en.marshal"))
    assert oracle("do", "I climb the wall") == cold
