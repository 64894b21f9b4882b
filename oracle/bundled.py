"""The read-only files that ship with Oracle. The rules read them through this module alone."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent
# A wheel holds the data inside the package; a checkout holds it beside.
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent
RULES = _ROOT / "rules"
PROMPTS = _ROOT / "prompts"


@cache
def load(name: str) -> dict[str, Any]:
    """Parse `rules/<name>.toml` once. Callers share the result and must not change it."""
    return tomllib.loads(read(f"{name}.toml"))


def read(name: str) -> str:
    return (RULES / name).read_text(encoding="utf-8")


def exists(name: str) -> bool:
    return (RULES / f"{name}.toml").is_file()


def listing(folder: str, suffix: str = ".toml") -> list[str]:
    """The sorted stems of the files in `rules/<folder>`."""
    return sorted(path.stem for path in (RULES / folder).glob(f"*{suffix}"))
