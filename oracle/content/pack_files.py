"""Finding and reading packs on disk. The rules reach a pack's files through this module alone."""

import os
from functools import cache, lru_cache
from typing import Any, NamedTuple

from oracle import bundled, files, folders
from oracle.core.errors import Refusal
from oracle.core.text import LANGS

MANIFEST = "pack.toml"
MAX_BYTES = 1_000_000
MAX_ID = 60

_BUNDLED = str(bundled.RULES / "universes")


class Folder(NamedTuple):
    path: str
    bundled: bool
    version: tuple[tuple[str, int, int], ...] = ()  # changes when a file does, so that an edited pack is read again

    def path_of(self, file: str) -> str:
        return os.path.join(self.path, *file.split("/"))

    def has(self, file: str) -> bool:
        return os.path.lexists(self.path_of(file))

    def listing(self, subfolder: str) -> list[str]:
        return _listing(self.path_of(subfolder))

    def read(self, file: str) -> dict[str, Any]:
        path = self.path_of(file)
        if not self.has(file):
            raise Refusal("packs.missing_pack_file", file=path)
        try:
            if self.bundled:
                return bundled.load(f"universes/{os.path.basename(self.path)}/{file.removesuffix('.toml')}")
            from oracle.core import toml

            return toml.loads(files.read_text(path, MAX_BYTES), path)
        except ValueError as error:
            raise Refusal("packs.bad_pack_syntax", file=path, detail=str(error)) from None


# What every universe shares. It has no manifest, so it is not a pack.
COMMON = Folder(os.path.join(_BUNDLED, "generic"), bundled=True)


def user_folder() -> str:
    return _user_folder(os.environ.get("ORACLE_RPG_DIR"))


def names() -> list[str]:
    """The folders on the search path: the user's, then the bundled ones."""
    theirs = [name for name in _listing(user_folder()) if _is_users(name)]
    unlisted = bundled.load("premise/settings")["unlisted"].split()
    return list(dict.fromkeys([*theirs, *(name for name in _bundled() if name not in unlisted)]))


def find(name: str) -> Folder | None:
    """The name may come from a save or a request, so it is looked up in a listing, never trusted as a path."""
    if name in _listing(user_folder()) and _is_users(name):
        path = os.path.join(user_folder(), name)
        return Folder(path, False, _version(path))
    return _bundled().get(name)


@lru_cache(maxsize=1)
def _user_folder(_setting: str | None) -> str:
    return str(folders.data_dir() / "packs")


@cache
def _bundled() -> dict[str, Folder]:
    found = {name: Folder(os.path.join(_BUNDLED, name), bundled=True) for name in _listing(_BUNDLED)}
    return {name: folder for name, folder in found.items() if folder.has(MANIFEST)}


def _is_users(name: str) -> bool:
    return len(name) <= MAX_ID and name.isprintable() and os.path.isdir(os.path.join(user_folder(), name))


def _listing(path: str) -> list[str]:
    """Without what systems and archives leave behind, such as .DS_Store and __MACOSX."""
    try:
        return sorted(name for name in os.listdir(path) if not name.startswith((".", "_")))
    except OSError:
        return []


def _version(path: str) -> tuple[tuple[str, int, int], ...]:
    inner = [*LANGS, *(os.path.join(lang, "briefings") for lang in LANGS)]
    listed = [MANIFEST, "situations.toml"]
    listed += [*(os.path.join(each, name) for each in inner for name in _listing(os.path.join(path, each)))]
    found = []
    for file in listed:
        try:
            status = os.stat(os.path.join(path, file))
        except OSError:
            continue  # whoever needs the file will report it
        found.append((file, status.st_mtime_ns, status.st_size))
    return tuple(found)
