"""Server-sent events. Each stream reads the journal itself, so it also sees the turns of other processes."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from oracle.api.result import line_json
from oracle.api.rights import Player
from oracle.core.audience import sees
from oracle.core.errors import Refusal
from oracle.frontends.web.guard import dumps
from oracle.frontends.web.rooms import Room
from oracle.frontends.web.service import Service
from oracle.journal.records import Narration, Record

MAX_STREAMS = 200
POSITION = r"^(\d{1,15})(?:\.(\d{1,15}))?$"
_POLL_SECONDS = 0.4  # how soon a turn played by another process is seen
_BATCH_SECONDS = 0.03
_PING_SECONDS = 15


def turn_json(record: Record, audience: str, narration: Narration | None = None) -> dict[str, Any]:
    """A turn as this audience sees it. The typed line and the command's fields are left out: they may hold secrets."""
    seen = [event for event in record.events if sees(audience, event.audience)]
    return {
        "turn": record.number,
        "kind": record.kind,
        "target": record.target,
        "lines": [line_json(event) | ({"change": True} if event.is_change else {}) for event in seen],
        "narration": narration and vars(narration),
    }


def history(room: Room, audience: str, before: int | None) -> dict[str, Any]:
    """The latest turns that stand, and the position from which a stream goes on."""
    journal = room.campaign.journal
    with journal.guarded():
        telling, head = journal.last_telling(), room.campaign.turn
        records = journal.preceding(min(before or head + 1, head + 1))
        turns = [
            turn_json(each, journal.audience_at(audience, each.number), journal.narration(each.number))
            for each in records
        ]
        earlier = bool(records and journal.preceding(records[0].number))
    return {"turns": turns, "earlier": earlier, "position": f"{head}.{telling}"}


@dataclass
class Reader:
    room: Room
    player: Player
    audience: str
    turn: int = 0
    telling: int = 0
    drafted: dict[int, int] = field(default_factory=dict)  # how much of each draft has been sent

    def seek(self, position: str | None) -> None:
        """Start from `TURN.NARRATION`, or from the present. With `TURN` alone, earlier narrations are skipped."""
        self.telling, self.turn = self.room.campaign.journal.last_telling(), self.room.campaign.turn
        if position is not None:
            if not (found := re.match(POSITION, position)):
                raise Refusal("web.api.bad_position")
            self.turn = min(self.turn, int(found[1]))
            self.telling = min(self.telling, int(found[2] or self.telling))

    def news(self) -> bytes:
        journal, out = self.room.campaign.journal, []
        drafts = dict(self.room.drafts)
        records = list(journal.following(self.turn))
        # Checked after reading, so that no turn of a namesake can slip through.
        audience = self.room.check_present(self.player).viewer or self.audience
        for record in records:
            self.turn = record.number
            told = journal.narration(record.target or 0 if record.kind == "redo" else record.number)
            out.append(self._event("turn", turn_json(record, journal.audience_at(audience, record.number), told)))
        for turn, text in drafts.items():
            if turn <= self.turn and self.drafted.get(turn) != len(text):
                offset, self.drafted[turn] = self.drafted.get(turn, 0), len(text)
                out.append(self._event("prose", {"turn": turn, "offset": offset, "text": text[offset:]}))
        self.drafted = {turn: sent for turn, sent in self.drafted.items() if turn in drafts}
        for number, turn, narration in journal.tellings(self.telling):
            if turn > self.turn:
                break
            self.telling = number
            out.append(self._event("narration", {"turn": turn, **vars(narration)}))
        return b"".join(out)

    def _event(self, name: str, data: object) -> bytes:
        return f"id: {self.turn}.{self.telling}\nevent: {name}\ndata: ".encode() + dumps(data) + b"\n\n"


async def events(service: Service, reader: Reader) -> AsyncIterator[bytes]:
    loop, bell = asyncio.get_running_loop(), asyncio.Event()

    def listener() -> None:
        if not bell.is_set():
            with suppress(RuntimeError):  # the server has stopped
                loop.call_soon_threadsafe(bell.set)

    reader.room.listeners.add(listener)
    service.streams += 1
    try:
        yield f"retry: 1000\nid: {reader.turn}.{reader.telling}\n\n".encode()
        spoke = loop.time()
        while not service.closing:
            bell.clear()
            news = await service.quickly(reader.news)
            if news or loop.time() - spoke > _PING_SECONDS:
                spoke = loop.time()
                yield news or b": still here\n\n"
            else:
                with suppress(TimeoutError):
                    await asyncio.wait_for(bell.wait(), _POLL_SECONDS)
            await asyncio.sleep(_BATCH_SECONDS)
    except Refusal:
        return  # the journal cannot be read, or the link has expired: the client's next request will be told why
    finally:
        service.streams -= 1
        reader.room.listeners.discard(listener)
