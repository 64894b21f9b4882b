"""What the routes share: tokens, campaigns and threads. Model calls have their own threads, so they delay nothing."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from math import inf
from typing import Any, TypeVar

from starlette.requests import Request

from oracle.api.campaign import Campaign
from oracle.api.result import Result
from oracle.core.errors import Refusal
from oracle.core.text import word
from oracle.engine.command import Action, Command
from oracle.frontends.web.batches import Batches
from oracle.frontends.web.keys import Key, Keyring
from oracle.frontends.web.rooms import Room, Rooms
from oracle.frontends.web.seat import Seat
from oracle.narrator import settings

MODEL_CALLS_AT_ONCE = 64
MODEL_CALLS_A_MINUTE = 120  # for each token
_QUICK_THREADS = 8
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
        self._batches: dict[str, Batches] = {}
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
        """The narrator's settings, which can change while the server runs. The Session reports any that are broken."""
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
        """Run work that never waits for a model, on one of the shared threads."""
        return await asyncio.get_running_loop().run_in_executor(self._quick, work, *args)

    async def enter(self, request: Request) -> tuple[Key, Room]:
        key: Key = request.scope["key"]
        name = request.path_params["campaign"]
        if key.role != "gm" and key.campaign != name:
            raise Refusal("web.api.other_campaign")
        room = self.rooms.open.get(name) or await self.quickly(self.rooms.get, name)
        request.scope["room"] = room
        if key.player.character:
            await self.quickly(room.check_present, key.player)
        return key, room

    async def play(self, seat: Seat, command: Command, line: str, intent: str = "") -> Result:
        """Play a request's command. Past the limits on model calls it is still played, with offline narration."""
        seat.narration = self.narration
        work = partial(seat.sit, command, line, intent)
        wanted = seat.key.role != "table" and self._settings() and not (seat.room and seat.room.offline)
        if wanted and self._has_room_for_model(seat.key):
            return await self._with_a_model(seat, work)
        if seat.room and isinstance(command, Action):
            if seat.room.id not in self._batches:
                self._batches[seat.room.id] = Batches(seat.campaign.journal, self._quick)
            result = await self._batches[seat.room.id].submit(work)
        else:
            result = await self.quickly(work)
        if wanted and seat.wanted_model:
            result.notices.append(word("web.api.model_limit", result.lang))
        return result

    def _has_room_for_model(self, key: Key) -> bool:
        calls = key.model_calls
        while calls and time.monotonic() - calls[0] > 60:
            calls.popleft()
        return len(calls) < MODEL_CALLS_A_MINUTE and self._with_model < MODEL_CALLS_AT_ONCE

    async def _with_a_model(self, seat: Seat, work: Callable[[], Result]) -> Result:
        calls, now = seat.key.model_calls, time.monotonic()
        seat.offline = False
        calls.append(now)
        self._with_model += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._slow, work)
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
        raise Refusal("rights.gm_only")
