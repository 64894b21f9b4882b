"""Tokens. What a request may see and do comes from its token alone."""

import secrets
from collections import deque
from dataclasses import dataclass, field
from hashlib import sha256

from oracle.api.rights import Player


@dataclass
class Key:
    """A token, and the player that it stands for."""

    player: Player
    campaign: str | None = None  # the one campaign that a guest's token opens
    token: str = field(default_factory=lambda: secrets.token_hex(20), repr=False)
    model_calls: deque[float] = field(default_factory=deque, repr=False)  # when it last called the model

    @property
    def role(self) -> str:
        """The API calls the holder `gm`, in solo mode too."""
        return self.player.role if self.player.guest else "gm"


class Keyring:
    """Tokens last as long as the server runs, and are written nowhere."""

    def __init__(self) -> None:
        self._keys: dict[bytes, Key] = {}
        self.gm = self._add(Key(Player(remote=True)))
        self.table = self._add(Key(Player("table", remote=True)))  # opens the first campaign that is served

    def find(self, token: str) -> Key | None:
        return self._keys.get(_digest(token))

    def guest(self, campaign: str, character: str | None = None, joined: int | None = None) -> Key:
        """The players' shared token, or one character's. It is made the first time that it is asked for."""
        player = Player("character" if character else "table", character, remote=True, joined=joined)
        for key in list(self._keys.values()):
            if (key.campaign, key.player) == (campaign, player):
                return key
        return self._add(Key(player, campaign))

    def _add(self, key: Key) -> Key:
        self._keys[_digest(key.token)] = key
        return key


def _digest(token: str) -> bytes:
    """Keys are found by digest, so that the time a look-up takes tells nothing about a token."""
    return sha256(token.encode("utf-8", "replace")).digest()
