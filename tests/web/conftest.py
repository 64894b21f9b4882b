import pytest

from tests.web.hosts import Host, SlowModel


@pytest.fixture(scope="module")
def dismissed():
    """A server takes a fifth of a second to stop, which the next test need not wait for."""
    hosts = []
    yield hosts
    for each in hosts:
        each.stop()


@pytest.fixture
def host(tmp_path, dismissed):
    """`host("pc add Inès", mode="gm")`: a server on a new campaign, with those lines played."""
    made = []

    def make(*lines, **options):
        made.append(Host(tmp_path / f"evening-{len(made)}.oracle", *lines, **options))
        return made[-1]

    yield make
    for each in made:
        each.dismiss()
    dismissed.extend(made)


@pytest.fixture
def model(monkeypatch):
    slow = SlowModel()
    for name, value in {"PROVIDER": "llamacpp", "MODEL": "slow", "BASE_URL": slow.url, "API_KEY": "KEY-CANARY"}.items():
        monkeypatch.setenv(f"ORACLE_RPG_{name}", value)
    yield slow
    slow.stop()
