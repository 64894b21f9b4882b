import pytest


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Settings and outages are files: no test may see the user's, or another test's."""
    monkeypatch.setenv("ORACLE_RPG_DIR", str(tmp_path))
