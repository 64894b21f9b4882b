"""What a process of its own can do to start sooner. None of it is right for a program that only imports Oracle."""

import importlib
import sys
from types import ModuleType

from oracle import bundled, folders


def shorten() -> None:
    bundled.cache_in(folders.cache_dir())
    _put_off_metadata()


def _put_off_metadata() -> None:
    """Import `importlib.metadata` only when something in it is used.

    pydantic imports it to look for plugins, even when they are disabled, and it brings in email, zipfile and socket.
    """
    name = "importlib.metadata"
    if name in sys.modules:
        return

    class Placeholder(ModuleType):
        def __getattr__(self, attribute: str) -> object:
            if sys.modules.get(name) is self:
                del sys.modules[name]
            return getattr(importlib.import_module(name), attribute)

    sys.modules[name] = vars(importlib)["metadata"] = Placeholder(name)
