"""What the routes share: tokens, campaigns, and threads set apart so that a slow model holds up nothing else."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from math import inf
from typing import Any, TypeVar

from starlette.requests import Request

from oracle.campaign import Campaign
from oracle.core.errors import Refusal
from oracle.core.text import word
from oracle.narrator import settings
from oracle.result import Result
from oracle.web.guard import Forbidden
from oracle.web.keys import Key, Keyring
from oracle.web.rooms import Room, Rooms
from oracle.web.seat import Envelope, Seat

MODEL_CALLS_AT_ONCE = 64
MODEL_CALLS_A_MINUTE = 120  # for each token
_QUICK_THREADS = 4
_SETTINGS_SECONDS = 2

T = TypeVar("T")


class Service:
    def __init__(self, campaign: Campaign | None = None, *, offline: bool = False, narration: bool = True) -> None:
        self.keyring, self.rooms = Keyring(), Rooms()
        self.offline, self.narration = offline, narration
        self.closing = False
        self.streams = 0
        self._quick = ThreadPoolExecutor(_QUICK_THREADS, "quick")
        self._slow = ThreadPoolExecutor(MODEL_CALLS_AT_ONCE, "model")
        self._with_model = 0
        self._chosen: settings.Settings | Refusal | None = None
        self._read_at = -inf
        if campaign:
            self.host(campaign)

    def host(self, campaign: Campaign) -> Room:
        room = self.rooms.add(campaign)
        self.keyring.table.campaign = self.keyring.table.campaign or room.id
        return room

    @property
    def model(self) -> str | None:
        """The name of the narrator, if there is one that may be called."""
        chosen = self._settings()
        return chosen.model or chosen.provider if isinstance(chosen, settings.Settings) else None

    def _settings(self) -> settings.Settings | Refusal | None:
        """They can change while the server runs. Broken ones are for the Session to report."""
        if self.offline or not self.narration:
            return None
        if time.monotonic() - self._read_at > _SETTINGS_SECONDS:
            self._read_at = time.monotonic()
            try:
                self._chosen = settings.load()
            except Refusal as refusal:
                self._chosen = refusal
        return self._chosen

    async def quickly(self, work: Callable[..., T], *args: Any) -> T:
        """For work that never waits on a model."""
        return await asyncio.get_running_loop().run_in_executor(self._quick, work, *args)

    async def enter(self, request: Request) -> tuple[Key, Room]:
        key: Key = request.scope["key"]
        name = request.path_params["campaign"]
        if key.role != "gm" and key.campaign != name:
            raise Forbidden("web.api.other_campaign")
        room = self.rooms.open.get(name) or await self.quickly(self.rooms.get, name)
        request.scope["room"] = room
        return key, room

    async def play(self, key: Key, room: Room | None, envelope: Envelope, work: Callable[[Seat], Result]) -> Result:
        """Past the limits on model calls the turn is still played, and the tables tell it."""
        seat = Seat(key, room, envelope)
        seat.narration = self.narration
        if key.role == "table" or not self._settings() or (room and room.offline):
            return await self.quickly(_sit, seat, work)
        calls, now = key.model_calls, time.monotonic()
        while calls and now - calls[0] > 60:
            calls.popleft()
        if len(calls) >= MODEL_CALLS_A_MINUTE or self._with_model >= MODEL_CALLS_AT_ONCE:
            result = await self.quickly(_sit, seat, work)
            result.notices += [word("web.api.model_limit", result.lang)] if seat.wanted_model else []
            return result
        seat.offline = False
        calls.append(now)
        self._with_model += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._slow, _sit, seat, work)
        finally:
            self._with_model -= 1
            if not seat.wanted_model and now in calls:
                calls.remove(now)

    def close(self) -> None:
        self._slow.shutdown(wait=False, cancel_futures=True)
        self._quick.shutdown()
        self.rooms.close()


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


def require_gm(request: Request) -> None:
    if request.scope["key"].role != "gm":
        raise Forbidden("web.api.gm_only")


def _sit(seat: Seat, work: Callable[[Seat], Result]) -> Result:
    try:
        return work(seat)
    finally:
        seat.finish()
