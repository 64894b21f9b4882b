"""A game master's helper and solo-play oracle. docs/library.md describes these names, the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from oracle.api.campaign import Campaign
    from oracle.api.result import Result
    from oracle.api.session import Session
    from oracle.core.errors import Refusal
    from oracle.journal.records import Narration

__all__ = ["Campaign", "Narration", "Refusal", "Result", "Session"]

# Imported on first use, so that a quick roll does not pay for the journal.
_HOMES = {
    "Campaign": "api.campaign",
    "Narration": "journal.records",
    "Refusal": "core.errors",
    "Result": "api.result",
    "Session": "api.session",
}

if not TYPE_CHECKING:

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'oracle' has no attribute {name!r}")
        return getattr(import_module(f"oracle.{_HOMES[name]}"), name)
