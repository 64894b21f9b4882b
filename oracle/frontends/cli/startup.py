"""What a process of its own can do to start sooner. None of it is right for a program that only imports Oracle."""

import os
import sys
from importlib import import_module
from types import ModuleType

from oracle import bundled, folders

_PLUGIN_LOADER = "pydantic.plugin._loader"


def shorten() -> None:
    bundled.cache_in(folders.cache_dir())
    if os.environ.get("PYDANTIC_DISABLE_PLUGINS", "1") == "1":
        sys.modules.setdefault(_PLUGIN_LOADER, _NoPlugins(_PLUGIN_LOADER))


class _NoPlugins(ModuleType):
    """Even with plugins disabled, pydantic's loader imports importlib.metadata, and so email, zipfile and socket."""

    def get_plugins(self, *_: object, **__: object) -> tuple[()]:
        return ()

    def __getattr__(self, name: str) -> object:
        """If a later pydantic asks for anything else, it gets its own loader."""
        if name.startswith("__"):
            raise AttributeError(name)
        if sys.modules.get(_PLUGIN_LOADER) is self:
            del sys.modules[_PLUGIN_LOADER]
        return getattr(import_module(_PLUGIN_LOADER), name)
