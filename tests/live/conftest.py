import os

import pytest


@pytest.fixture
def server(tmp_path, monkeypatch):
    """The base URL of a running tests/live/serve-model."""
    url = os.environ.get("ORACLE_RPG_TEST_SERVER")
    if not url:
        pytest.skip("no model: start tests/live/serve-model and set ORACLE_RPG_TEST_SERVER to its base URL")
    monkeypatch.setenv("ORACLE_RPG_DIR", str(tmp_path))
    return url.rstrip("/")
