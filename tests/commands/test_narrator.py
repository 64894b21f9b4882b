import io
import sys

import pytest

from oracle import Refusal, Session
from oracle.narrator import settings, setup, templates
from tests.narrator.vendor_mocks import KEY, URL

SET_UP = f"narrator setup openai --base-url {URL}"


@pytest.fixture
def unset(model, monkeypatch):
    """The stand-in answers, but nothing is configured."""
    for name in ("PROVIDER", "MODEL", "BASE_URL", "API_KEY"):
        monkeypatch.delenv(f"ORACLE_RPG_{name}")
    monkeypatch.setenv("MY_KEY", KEY)
    return model


def refusal(line, **options):
    with pytest.raises(Refusal) as caught:
        Session(**options).play(line)
    assert not settings.path().exists()
    return str(caught.value)


def test_set_up_by_flags_then_off(unset):
    result = Session().play(f"{SET_UP} --model large --key-env MY_KEY --timeout 30")
    assert result["tested"] and unset.headers["authorization"] == f"Bearer {KEY}"
    assert settings.load() == settings.Settings("openai", "large", URL, KEY, 30)
    status = Session().play("narrator status")
    assert status["narrator"]["key"] is True and KEY not in str([result.json(), status.json()])
    assert Session().play("narrator models")["models"] == ["large", "small"]
    assert Session().play("narrator off")["narrator"] is None and settings.load() is None


def test_guided_set_up(unset, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setattr(sys, "stdin", Terminal(f"1\n{URL}\n\n2\n"))
    monkeypatch.setattr(sys, "stderr", screen := Terminal())
    monkeypatch.setattr(setup, "getpass", lambda _: KEY)
    assert Session().play("narrator setup")["models"] == ["large", "small"]
    assert settings.load() == settings.Settings("openai", "small", URL, KEY)
    assert "2. small" in screen.getvalue() and KEY not in screen.getvalue()


def test_a_key_from_the_environment_is_not_written_unasked(unset, monkeypatch):
    monkeypatch.setenv("ORACLE_RPG_API_KEY", KEY)
    Session().play(f"{SET_UP} --model large")
    assert KEY not in settings.path().read_text()


def test_nothing_is_saved_unless_the_test_passes(unset):
    unset.will(401)
    assert "did not accept the key" in refusal(f"{SET_UP} --model large")
    assert "large, small" in refusal(SET_UP)
    assert "ollama" in refusal("narrator setup")
    assert "--no-test" in refusal(f"{SET_UP} --model large", offline=True)
    assert "narrator setup" in refusal("narrator bench")
    Session(offline=True).play(f"{SET_UP} --model large --no-test")
    assert settings.load().model == "large" and len(unset.bodies) == 1


@pytest.mark.parametrize("slip", ["", "--key ", "--key=", "--api-key ", "--key-env ", "--timeout ", "--base-url "])
def test_a_key_typed_by_mistake_is_not_repeated(unset, slip):
    assert KEY[:12] not in refusal(f"narrator setup openai {slip}{KEY}")


def test_a_set_up_line_stays_out_of_the_history(tmp_path):
    from oracle.frontends.cli.keyboard import _history

    for line in (f"narrator setup openai {KEY}", f"--json Narrateur configurer {KEY}", "roll 2d6"):
        _history().append_string(line)
    assert list(_history().load_history_strings()) == ["roll 2d6"]


def test_a_template_is_copied_once():
    copy = templates.own_folder("en") / "narrate.jinja"
    assert Session().play("narrator templates narrate")["file"] == str(copy)
    copy.write_text("Mine.")
    Session().play("narrator templates narrate")
    assert copy.read_text() == "Mine."
    assert [each["name"] for each in Session().play("narrator templates")["templates"] if each["own"]] == ["narrate"]


@pytest.mark.parametrize(("lang", "bad"), [("en", "You take 9 damage."), ("fr", "Vous subissez 9 dégâts.")])
def test_the_bench_counts_what_happens(model, lang, bad):
    model.lang = lang
    model.will(bad, bad, "")
    result = Session().play(f"narrator bench --lang {lang}")
    summary = result["summary"]
    assert [summary[key] for key in ("narrations", "clean", "repaired", "fallbacks", "invented")] == [10, 8, 1, 1, 2]
    assert summary["faults"] == {"mechanics": 2, "empty": 1}
    assert summary["requests"] == len(model.bodies) == 15
    assert [each["first_word"] is None for each in result["scenes"][:3]] == [True, False, False]


def test_the_bench_stops_at_a_bad_key(model):
    model.will(401)
    assert "did not accept the key" in refusal("narrator bench") and len(model.bodies) == 1
