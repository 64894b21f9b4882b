"""The read-only files that ship with Oracle. The rules read them through this module alone.

Parsing them, and indexing their word lists, would be much of the cost of a single command. So the command line names
a cache folder, where each result is kept until a file that it was made from changes.
"""

import marshal
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, wraps
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

T = TypeVar("T")
L = TypeVar("L", bound=str)

_PACKAGE = Path(__file__).parent
# A wheel holds the data inside the package; a checkout holds it beside.
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent
RULES = _ROOT / "rules"
PROMPTS = _ROOT / "prompts"

_cache_folder: Path | None = None


@cache
def load(name: str) -> dict[str, Any]:
    """Parse `rules/<name>.toml` once. Callers share the result and must not change it."""
    return _kept(name, [RULES / f"{name}.toml"], lambda: _parsed(name))


def read(name: str) -> str:
    return (RULES / name).read_text(encoding="utf-8")


def exists(name: str) -> bool:
    return (RULES / f"{name}.toml").is_file()


def listing(folder: str, suffix: str = ".toml") -> list[str]:
    """The sorted stems of the files in `rules/<folder>`."""
    return sorted(path.stem for path in (RULES / folder).glob(f"*{suffix}"))


def cache_in(folder: Path | None) -> None:
    """Keep what is parsed or indexed from now on in this folder. If it cannot be written, nothing is kept."""
    global _cache_folder
    _cache_folder = folder


def index_of(pattern: str) -> Callable[[Callable[[L], T]], Callable[[L], T]]:
    """Decorate a function of a language that indexes the files `rules/<pattern>.toml`, so that it seldom runs.

    Its result must hold only built-in types, and depend only on those files, its own module and `names.fold`.
    """

    def decorate(build: Callable[[L], T]) -> Callable[[L], T]:
        @cache
        @wraps(build)
        def index(lang: L) -> T:
            code = [Path(build.__code__.co_filename), _PACKAGE / "core" / "names.py"]
            sources = [*sorted(RULES.glob(f"{pattern}.toml")), *code]
            return _kept(f"{build.__module__}.{build.__name__}.{lang}", sources, lambda: build(lang))

        return index

    return decorate


def _parsed(name: str) -> dict[str, Any]:
    import tomllib  # not needed at all when the cache is complete

    return tomllib.loads(read(f"{name}.toml"))


def _kept(name: str, sources: Iterable[Path], make: Callable[[], T]) -> T:
    """A cached file starts with one checksum of its sources and its content, so a stale or torn one is made again."""
    if _cache_folder is None:
        return make()
    file = _cache_folder / f"{name.replace('/', '.')}.marshal"
    try:
        versions = [(str(path), (status := path.stat()).st_size, status.st_mtime_ns) for path in sources]
    except OSError:
        return make()
    stamp = crc32(ascii([sys.version, versions]).encode())
    with suppress(OSError):
        stored = file.read_bytes()
        if stored[4:] and stored[:4] == crc32(stored[4:], stamp).to_bytes(4):
            return cast(T, marshal.loads(stored[4:]))
    made = make()
    content = marshal.dumps(cast(Any, made))
    with suppress(OSError):
        _cache_folder.mkdir(parents=True, exist_ok=True)
        file.write_bytes(crc32(content, stamp).to_bytes(4) + content)
    return made
