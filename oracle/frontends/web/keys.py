"""Tokens. What a request may see and do comes from its token alone."""

import secrets
from collections import deque
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Literal

from oracle.core import audience

Role = Literal["gm", "table", "character"]


@dataclass
class Key:
    role: Role
    campaign: str | None = None  # the one campaign that a guest's key opens
    character: str | None = None
    token: str = field(default_factory=lambda: secrets.token_hex(20), repr=False)
    model_calls: deque[float] = field(default_factory=deque, repr=False)  # when its latest ones were made

    @property
    def viewer(self) -> str | None:
        """None for whoever holds the file: the GM, or a solo player, who is not the GM."""
        if self.role == "gm":
            return None
        return audience.character(self.character) if self.character else audience.TABLE


class Keyring:
    """Tokens last as long as the server runs, and are written nowhere."""

    def __init__(self) -> None:
        self._keys: dict[bytes, Key] = {}
        self.gm = self._add(Key("gm"))
        self.table = self._add(Key("table"))  # opens the first campaign that is served

    def find(self, token: str) -> Key | None:
        return self._keys.get(_digest(token))

    def guest(self, campaign: str, character: str | None = None) -> Key:
        for key in list(self._keys.values()):
            if (key.campaign, key.character) == (campaign, character):
                return key
        return self._add(Key("character" if character else "table", campaign, character))

    def _add(self, key: Key) -> Key:
        self._keys[_digest(key.token)] = key
        return key


def _digest(token: str) -> bytes:
    """Keys are found by digest, so that the time of a look-up says nothing of a token."""
    return sha256(token.encode("utf-8", "replace")).digest()
