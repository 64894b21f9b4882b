import pytest


@pytest.fixture(autouse=True)
def own_folder(own_folder, tmp_path, monkeypatch):
    """These tests write settings straight into `tmp_path`."""
    monkeypatch.setenv("ORACLE_RPG_DIR", str(tmp_path))
