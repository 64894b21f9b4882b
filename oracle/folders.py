"""Where the user's files live, and how to write one without ever leaving half of it."""

import os
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

_APP = "oracle-rpg"


def config_dir() -> Path:
    if chosen := _chosen():
        return chosen
    import platformdirs

    return platformdirs.user_config_path(_APP, appauthor=False)


def data_dir() -> Path:
    if chosen := _chosen():
        return chosen
    import platformdirs

    return platformdirs.user_data_path(_APP, appauthor=False)


def cache_dir() -> Path:
    if chosen := _chosen():
        return chosen / "cache"
    import platformdirs

    return platformdirs.user_cache_path(_APP, appauthor=False)


def campaigns_dir() -> Path:
    return data_dir() / "campaigns"


def tables_dir() -> Path:
    return data_dir() / "tables"


def write_atomically(path: Path, text: str | Iterable[str], mode: int = 0o666) -> None:
    """Replace `path` whole or not at all, creating its folder. The umask narrows `mode`, as for `open`."""
    path = Path(os.path.realpath(path))  # write through a link rather than replace it
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(8).hex()}.tmp")
    # The mode is set at creation, so that a key is never readable by others, even for an instant.
    descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0), mode)
    try:
        with open(descriptor, "w", encoding="utf-8", newline="") as file:
            file.writelines([text] if isinstance(text, str) else text)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _chosen() -> Path | None:
    folder = os.environ.get("ORACLE_RPG_DIR")
    return _as_path(os.path.expanduser(folder)) if folder else None


_as_path = lru_cache(maxsize=8)(Path)  # the settings are looked for at every turn
