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
