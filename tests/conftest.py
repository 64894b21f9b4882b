import os
from pathlib import Path

import pytest
from hypothesis import settings

from tests import answers
from tests.support import Table

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """No test sees the user's settings, campaigns or language."""
    for name in list(os.environ):
        if name.startswith("ORACLE_RPG_") and not name.startswith("ORACLE_RPG_TEST_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("ORACLE_RPG_DIR", str(tmp_path / "home"))
    monkeypatch.setenv("ORACLE_RPG_LANG", "en")
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parent.parent))


@pytest.fixture(autouse=True, scope="session")
def answers_as_declared():
    with pytest.MonkeyPatch.context() as monkeypatch:
        answers.watch(monkeypatch)
        yield


@pytest.fixture
def table(tmp_path):
    """`table("pc add Inès", system="pool", mode="gm")`: a new campaign, with those lines played."""
    made = []

    def make(*lines, **options):
        made.append(Table(tmp_path / f"{len(made)}.oracle", **{"seed": 1, **options}))
        made[-1](*lines)
        return made[-1]

    yield make
    for each in made:
        each.session.close()


@pytest.fixture
def model(own_folder, monkeypatch):
    """A configured provider that opens no socket. `model.will("Prose.", {"a": "schema"}, 500)` scripts it."""
    from tests.narrator.stand_in import StandIn

    return StandIn(monkeypatch)
