import runpy

import pytest

import oracle
from tests.support import EXAMPLES


def test_the_public_surface():
    assert oracle.__all__ == ["Campaign", "Narration", "Refusal", "Result", "Session"]
    assert [getattr(oracle, name).__name__ for name in oracle.__all__] == oracle.__all__


def test_the_example_runs(capsys):
    runpy.run_path(str(EXAMPLES / "library.py"))
    printed = capsys.readouterr().out
    assert "success Narration(" in printed
    assert "unknown_name" in printed


def test_a_campaign_is_never_created_over_a_file(tmp_path):
    (path := tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(oracle.Refusal, match="already exists"):
        oracle.Campaign.create(path)
    assert path.read_text() == "mine"


def test_a_session_closes_its_campaign_on_leaving_a_with_block(tmp_path):
    path = tmp_path / "night.oracle"
    oracle.Campaign.create(path).close()
    with oracle.Session(path) as session:
        session.play("note Rain")
    assert sorted(tmp_path.glob("night*")) == [path]
    with oracle.Session(path) as session:
        assert [entry["text"] for entry in session.play("log")["entries"]] == ["Rain"]
