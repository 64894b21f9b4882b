"""Pauses requests to a provider that is down.

The pause is kept in a file, since each shell command is a new process.
"""

from contextlib import suppress
from hashlib import sha256
from math import ceil
from pathlib import Path
from time import time

from pydantic import BaseModel, Field, TypeAdapter

from oracle import folders
from oracle.narrator.settings import Settings

FIRST_PAUSE = 30
LONGEST_PAUSE = 480
_FORGOTTEN_AFTER = 3600


class _Outage(BaseModel):
    since: float = Field(allow_inf_nan=False)
    pause: float = Field(ge=0, le=LONGEST_PAUSE)


_OUTAGES = TypeAdapter(dict[str, _Outage])


def path() -> Path:
    return folders.data_dir() / "outages.json"


class Breaker:
    """The pause of one provider. If its file is damaged or cannot be written, requests go ahead."""

    def __init__(self, settings: Settings) -> None:
        self._id = sha256(ascii((settings.provider, settings.base_url, settings.model)).encode()).hexdigest()

    def seconds_left(self) -> int:
        outage = _read().get(self._id)
        return max(0, ceil(outage.since + outage.pause - time())) if outage else 0

    def trip(self, at_least: float = 0) -> None:
        """Start a pause.

        It doubles with each failure in a row, or a slow player would wait for a timeout at every turn.
        """
        outages = _read()
        pause = outages[self._id].pause * 2 if self._id in outages else FIRST_PAUSE
        _write(outages | {self._id: _Outage(since=time(), pause=min(max(pause, at_least), LONGEST_PAUSE))})

    def reset(self) -> None:
        outages = _read()
        if outages.pop(self._id, None):
            _write(outages)


def _read() -> dict[str, _Outage]:
    try:
        outages = _OUTAGES.validate_json(path().read_bytes())
    except (OSError, ValueError):
        return {}
    return {id_: each for id_, each in outages.items() if 0 <= time() - each.since < _FORGOTTEN_AFTER}


def _write(outages: dict[str, _Outage]) -> None:
    with suppress(OSError):
        folders.write_atomically(path(), _OUTAGES.dump_json(outages).decode(), 0o600)
