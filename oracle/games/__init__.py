"""The games. Only the one in play is imported, and none imports another."""

from importlib import import_module
from typing import Any, Literal

from oracle.games.contract import Game

SystemName = Literal["pool", "conspirations", "segments"]


def load(name: str) -> Game[Any]:
    game: Game[Any] = import_module(f"oracle.games.{name}.game").GAME
    return game
