"""Which model narrates: the config file, overridden by the ORACLE_RPG_* variables.

This is read at every start, so it imports neither httpx nor pydantic.
"""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from oracle import folders
from oracle.core.errors import Refusal
from oracle.core.text import printable
from oracle.narrator.vendors import VENDORS, Vendor

VERSION = 1
MAX_FILE_BYTES = 100_000
NO_PROVIDER = "none"

# name: (type, least, most)
_NUMBERS: dict[str, tuple[type[float], float, float]] = {
    "timeout": (float, 0.01, 3600),
    "temperature": (float, 0, 2),
    "max_tokens": (int, 1, 1_000_000),
    "prompt_budget": (int, 500, 1_000_000),
}
NAMES = ("provider", "model", "base_url", *_NUMBERS)
_OF_ONE_PROVIDER = ("model", "base_url", "temperature")


@dataclass(frozen=True)
class Settings:
    provider: str
    model: str
    base_url: str
    api_key: str | None = field(default=None, repr=False)
    timeout: float = 60
    temperature: float | None = None
    max_tokens: int | None = None
    prompt_budget: int = 3000  # leaves room for the reply in a context of 4,096 tokens

    @property
    def vendor(self) -> Vendor:
        return VENDORS[self.provider]


def path() -> Path:
    return _file_in(folders.config_dir())


@lru_cache(maxsize=8)  # it is looked for at every turn
def _file_in(folder: Path) -> Path:
    return folder / "config.toml"


def load(environ: Mapping[str, str] = os.environ) -> Settings | None:
    """The settings in force, or None if no provider is chosen, in which case nothing may be sent."""
    document = _read()
    values = _merged(document["narrator"], _from_variables(environ))
    if values.get("provider", NO_PROVIDER) == NO_PROVIDER:
        return None
    vendor = VENDORS[values["provider"]]
    values = {"model": "", "base_url": vendor.base_url} | values
    return Settings(**values, api_key=_key_for(values["base_url"], vendor, document["keys"], environ))


def save(**changes: str | float | None) -> None:
    """Change settings in the config file; a value of None removes one.

    It takes any of NAMES, and `api_key`, which is saved for the resulting address only.
    """
    import tomli_w

    document = _read()
    given = {
        name: None if value is None else checked(name, value, name)
        for name, value in changes.items()
        if name != "api_key"
    }
    values = {name: v for name, v in _merged(document["narrator"], given).items() if v is not None}
    if "api_key" in changes:
        if values.get("provider") not in VENDORS:
            raise Refusal("narrator.settings.key_without_provider")
        address = values.get("base_url") or VENDORS[values["provider"]].base_url
        document["keys"].pop(address, None)
        if changes["api_key"]:
            document["keys"][address] = _key(changes["api_key"], "api_key")
    try:
        folders.write_atomically(path(), tomli_w.dumps(document | {"narrator": values}), 0o600)
    except OSError as error:
        raise Refusal("narrator.settings.config_unwritable", path=path(), why=error.strerror) from None


def _merged(saved: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Apply the changes. A new provider does not inherit the old one's address, or its key would be sent there."""
    switched = "provider" in saved and changes.get("provider", saved["provider"]) != saved["provider"]
    return {k: v for k, v in saved.items() if not (switched and k in _OF_ONE_PROVIDER)} | dict(changes)


def _from_variables(environ: Mapping[str, str]) -> dict[str, Any]:
    variables = {name: f"ORACLE_RPG_{name.upper()}" for name in NAMES}
    return {
        name: checked(name, environ[variable], variable)
        for name, variable in variables.items()
        if environ.get(variable, "").strip()
    }


def _key_for(address: str, vendor: Vendor, saved: Mapping[str, str], environ: Mapping[str, str]) -> str | None:
    if key := environ.get("ORACLE_RPG_API_KEY", "").strip():
        return _key(key, "ORACLE_RPG_API_KEY")
    if address in saved:
        return saved[address]
    variable = vendor.key_variable
    if variable and address == vendor.base_url and (key := environ.get(variable, "").strip()):
        return _key(key, variable)
    return None


def _read() -> dict[str, Any]:
    document = {"version": VERSION, "narrator": {}, "keys": {}} | _parsed()
    version, narrator, keys = document["version"], document["narrator"], document["keys"]
    if type(version) is int and version > VERSION:
        raise Refusal("narrator.settings.config_too_new", path=path())
    if version != VERSION or not isinstance(narrator, dict) or not isinstance(keys, dict):
        raise Refusal("narrator.settings.config_malformed", path=path())
    if document.keys() & {*NAMES, "api_key"}:
        raise Refusal("narrator.settings.config_malformed", path=path())
    file = path()
    where = f"[keys] ({file})"
    return document | {
        "narrator": {name: checked(name, value, f"{name} ({file})") for name, value in narrator.items()},
        "keys": {_address(address, where): _key(key, where) for address, key in keys.items()},
    }


def _parsed() -> dict[str, Any]:
    try:
        with path().open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise Refusal("narrator.settings.config_unreadable", path=path(), why=error.strerror) from None
    if len(raw) > MAX_FILE_BYTES:
        raise Refusal("narrator.settings.config_malformed", path=path())
    from oracle.core import toml  # without a config file, a command may parse no TOML at all

    try:
        return toml.loads(raw.decode("utf-16" if raw[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"), "")
    except (ValueError, Refusal) as error:
        # Only the line's number is shown, because its text may be a key.
        if line := re.search(r"at line (\d+)", str(error)):
            raise Refusal("narrator.settings.config_syntax", path=path(), line=line[1]) from None
        raise Refusal("narrator.settings.config_malformed", path=path()) from None


def checked(name: str, value: object, where: str) -> str | float:
    """Validate a setting. A refusal never repeats the value, in case it is a key pasted in the wrong place."""
    if name in _NUMBERS:
        return _number(value, *_NUMBERS[name], where)
    if name == "base_url":
        return _address(value, where)
    if name == "provider":
        provider = re.sub(r"[ ._-]", "", str(value).lower())
        if provider not in (*VENDORS, NO_PROVIDER):
            raise Refusal("narrator.settings.unknown_provider", where=where, names=[*VENDORS, NO_PROVIDER])
        return provider
    if name != "model":
        raise Refusal("narrator.settings.unknown_setting", where=" ".join(printable(where).split()), names=NAMES)
    if not isinstance(value, str) or not value.strip().isprintable() or len(value) > 500:
        raise Refusal("narrator.settings.bad_model", where=where)
    return value.strip()


def _number(value: object, kind: type[float], least: float, most: float, where: str) -> float:
    try:
        number = kind(str(value).replace(",", "."))
    except ValueError:
        number = None
    if number is None or not least <= number <= most:
        key = "bad_integer" if kind is int else "bad_number"
        raise Refusal(f"narrator.settings.{key}", where=where, least=least, most=most)
    return number


def _address(value: object, where: str) -> str:
    text = str(value).strip()
    try:
        url = urlsplit(text)
        sound = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        sound = False
    # A password or a query could hold a key, and addresses are shown in messages.
    if not sound or not text.isprintable() or re.search(r"[\s?#\\]", text) or "@" in url.netloc:
        raise Refusal("narrator.settings.bad_address", where=where)
    base = re.sub(r"/(?:chat/completions|messages)$", "", url.path.rstrip("/"))
    return f"{url.scheme}://{url.netloc.lower()}{base}"


def _key(value: object, where: str) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"[!-~]{1,8000}", value.strip()):
        raise Refusal("narrator.settings.bad_key", where=where)
    return value.strip()
