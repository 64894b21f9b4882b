"""A game master's helper and solo-play oracle. docs/library.md describes these names, the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from oracle.campaign import Campaign
    from oracle.core.errors import Refusal
    from oracle.director import Session
    from oracle.journal.records import Narration
    from oracle.result import Result

__all__ = ["Campaign", "Narration", "Refusal", "Result", "Session"]

# Imported on first use, so that a quick roll does not pay for the journal.
_HOMES = {
    "Campaign": "campaign",
    "Narration": "journal.records",
    "Refusal": "core.errors",
    "Result": "result",
    "Session": "director",
}

if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'oracle' has no attribute {name!r}")
        return getattr(import_module(f"oracle.{_HOMES[name]}"), name)
