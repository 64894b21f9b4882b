import subprocess
import sys

import pytest

from oracle.core.errors import Refusal
from oracle.narrator import settings
from oracle.narrator.vendors import VENDORS

OTHER = "https://other.test/v1"
VENDOR_KEYS = {vendor.key_variable: f"key-of-{name}" for name, vendor in VENDORS.items() if vendor.key_variable}


def load(**variables):
    return settings.load(VENDOR_KEYS | {f"ORACLE_RPG_{name.upper()}": v for name, v in variables.items()})


def test_keys_alone_choose_no_provider():
    assert load() is None
    assert load(model="m", base_url=OTHER, api_key="k") is None


def test_variables_override_the_file():
    settings.save(provider="Llama.cpp", model="a", timeout=5, temperature=0)
    loaded = load(model="b", timeout="2,5", max_tokens="300")
    assert (loaded.provider, loaded.model, loaded.timeout) == ("llamacpp", "b", 2.5)
    assert (loaded.temperature, loaded.max_tokens) == (0, 300)
    assert load(provider="none") is None


@pytest.mark.parametrize("name", [name for name, vendor in VENDORS.items() if vendor.key_variable])
def test_a_vendors_key_goes_to_its_own_address_only(name):
    assert load(provider=name).api_key == f"key-of-{name}"
    assert load(provider=name, base_url=VENDORS[name].base_url + "/").api_key == f"key-of-{name}"
    assert load(provider=name, base_url=OTHER).api_key is None
    assert load(provider=name, base_url=OTHER, api_key="mine").api_key == "mine"


def test_a_saved_key_stays_with_its_address():
    settings.save(provider="openai", base_url=OTHER + "/chat/completions", model="m", api_key="saved")
    assert settings.path().stat().st_mode & 0o777 == 0o600
    assert (load().api_key, load().base_url) == ("saved", OTHER)
    assert "saved" not in repr(load())
    assert load(base_url="https://third.test/v1").api_key is None
    assert load(provider="groq") == settings.Settings("groq", "", VENDORS["groq"].base_url, "key-of-groq")
    settings.save(base_url="https://third.test/v1")
    assert load().api_key is None
    settings.save(base_url=OTHER, api_key=None)
    assert "saved" not in settings.path().read_text()


def test_saving_keeps_other_sections():
    settings.path().write_text("version = 1\n[prompt]\ncolour = false\n", encoding="utf-16")
    settings.save(provider="ollama")
    assert "colour = false" in settings.path().read_text()


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("version = 1\n[keys]\nx = SECRET\n", "config_syntax"),
        ("version = 2", "config_too_new"),
        ("narrator = 3", "config_malformed"),
        ("provider = 'openai'", "config_malformed"),
        ("a = " + "[" * 5000, "config_malformed"),
        ("#" * 100_001, "config_malformed"),
        ("[narrator]\nprovider = 'SECRET'", "unknown_provider"),
        ("[narrator]\napi_key = 'SECRET'", "unknown_setting"),
        ("[narrator]\nmodel = 3", "bad_model"),
        ("[narrator]\ntimeout = nan", "bad_number"),
        ("[narrator]\nmax_tokens = 1.5", "bad_integer"),
        ("[narrator]\nbase_url = 'localhost:8080'", "bad_address"),
        ("[narrator]\nbase_url = 'http://a.test:99999'", "bad_address"),
        ("[narrator]\nbase_url = 'https://me:SECRET@a.test'", "bad_address"),
        ("[narrator]\nbase_url = 'https://a.test/?key=SECRET'", "bad_address"),
        ("[keys]\n'https://a.test' = 'SECRET é'", "bad_key"),
    ],
    ids=lambda value: value[:40],
)
def test_a_malformed_file_is_refused_and_left_alone(text, code):
    settings.path().write_text(text, encoding="utf-8")
    for act in (load, lambda: settings.save(model="m")):
        with pytest.raises(Refusal) as caught:
            act()
        assert caught.value.code == code
        assert "config.toml" in caught.value.message("fr")
        assert "SECRET" not in caught.value.message("en")
    assert settings.path().read_text(encoding="utf-8") == text


def test_reading_settings_loads_nothing_heavy():
    code = "import sys; from oracle.narrator import settings; settings.load({}); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert not {"httpx", "pydantic", "asyncio"} & set(loaded.stdout.split())
