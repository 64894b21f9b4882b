"""Packs: the folders that hold universes. The user's own are found first, then those that ship with Oracle."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Annotated, Any

from pydantic import BeforeValidator, TypeAdapter
from pydantic_core import PydanticKnownError

from oracle import bundled
from oracle.content import pack_files
from oracle.content.manifest import GameHints, Manifest, Period
from oracle.content.pack_files import MANIFEST, Folder
from oracle.content.validation import fault, validated
from oracle.core.errors import Refusal
from oracle.core.text import Lang, Phrase

_ID_CHARACTERS = "abcdefghijklmnopqrstuvwxyz0123456789-"


@dataclass(frozen=True, eq=False)
class Pack:
    folder: Folder
    manifest: Manifest

    @property
    def id(self) -> str:
        return self.manifest.id

    @property
    def period(self) -> Period:
        return self.manifest.period

    @property
    def magic(self) -> bool:
        return self.manifest.magic

    @property
    def seers(self) -> bool:
        return self.manifest.seers

    @property
    def for_children(self) -> bool:
        return self.manifest.for_children

    @property
    def langs(self) -> list[Lang]:
        return list(self.manifest.title)

    def title(self, lang: Lang) -> str:
        if lang not in self.manifest.title:
            raise Refusal("packs.pack_lacks_language", name=self.id, lang=lang, other=self.langs[0])
        return self.manifest.title[lang]

    def hints(self, game: str) -> GameHints:
        return self.manifest.games.get(game) or GameHints()


def load(name: str) -> Pack:
    """The pack with this id. Only its manifest is read; `universe.load` opens its content."""
    if (folder := pack_files.find(name)) is None:
        raise Refusal("packs.missing_pack", name=name[:60], folder=pack_files.user_folder())
    return _opened(name, folder)


def available() -> list[Pack]:
    """The packs whose manifest can be read, in the order of lists. A faulty pack never hides the others."""
    found = []
    for name in pack_files.names():
        with suppress(Refusal):
            found.append(load(name))
    return sorted(found, key=lambda pack: (pack.manifest.order, pack.id))


def ids() -> list[str]:
    """What `--universe` accepts. Faulty packs come last, so that choosing one tells its author what is wrong."""
    return list(dict.fromkeys([*(pack.id for pack in available()), *pack_files.names()]))


def default_for(game: str, lang: Lang) -> str:
    """The universe of a campaign that names none. A user's pack that asks to be the default wins."""
    packs = [pack for pack in available() if lang in pack.langs]
    return min(packs, key=lambda pack: (not pack.hints(game).default, pack.folder.bundled)).id


@lru_cache(maxsize=256)
def _opened(name: str, folder: Folder) -> Pack:
    file = folder.path_of(MANIFEST)
    manifest = validated(_manifest_schema(), folder.read(MANIFEST), file)
    if manifest.id != name or name.strip(_ID_CHARACTERS) or name.startswith("-"):
        raise fault(file, ("id",), Phrase("packs.id_is_folder", given=manifest.id, folder=name))
    for game, hints in manifest.games.items():
        known = bundled.listing(f"{game}/maps", ".txt") if hints.maps and game.isalpha() else []
        if unknown := [each for each in hints.maps if each not in known]:
            problem = Phrase("core.faults.choice", given=unknown[0][:40], expected=known)
            raise fault(file, ("games", game, "maps"), problem if known else Phrase("core.faults.unknown"))
    return Pack(folder, manifest)


@cache
def _manifest_schema() -> TypeAdapter[Manifest]:
    return TypeAdapter(Manifest)


def _on_the_path(name: object) -> object:
    if isinstance(name, str) and pack_files.find(name):
        return name
    raise PydanticKnownError("literal_error", {"expected": ", ".join(ids())})


class _ListedInSchemas:
    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        return {**handler(schema), "enum": ids()}


# A command's field that takes any pack on the search path.
PackId = Annotated[str, BeforeValidator(_on_the_path), _ListedInSchemas()]
