"""The Session of one request. Every command passes through it, even one that a tool plays in its turn."""

from __future__ import annotations

import json
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from oracle.api.result import Result
from oracle.api.session import Session
from oracle.commands import Tool
from oracle.core import lines
from oracle.core.audience import GM
from oracle.core.errors import Refusal
from oracle.core.model import Model
from oracle.engine.command import Command, Query
from oracle.engine.decisions import Keep
from oracle.engine.parsing import parse
from oracle.frontends.web import rights
from oracle.frontends.web.keys import Key
from oracle.frontends.web.rooms import Room

if TYPE_CHECKING:
    from oracle.narrator.providers.schema import M

_ATTEMPTS = 20


class Envelope(Model):
    request_id: Annotated[
        str | None,
        Field(min_length=1, max_length=200, description="Sent again, it gets the first answer and rolls nothing"),
    ] = None
    expected_turn: Annotated[
        int | None, Field(ge=0, strict=True, description="The turn last seen: 409 if the campaign has moved on")
    ] = None


class Seat(Session):
    def __init__(self, key: Key, room: Room | None, envelope: Envelope | None = None) -> None:
        super().__init__(room.campaign if room else None, offline=True, on_result=self._heard, on_prose=self._told)
        self.remote, self.viewer = True, key.viewer
        self.key, self.room = key, room
        self.wanted_model = False  # whether anything was sent that a model would have had a part in
        self._request = envelope or Envelope()
        self._telling: int | None = None

    def parse_line(self, line: str) -> Command:
        """A forbidden command is refused as such, whatever its arguments."""
        words = lines.split(line)
        rights.check_words(words)
        if words and (family := self.grammar.family(words[0])) and all(each.usage.local for each in family):
            self.admit(family[0])
        kind, rest = self.grammar.find(words, self.lang)
        self.admit(kind)
        return parse(kind, rest, self.lang)

    def admit(self, command: type[Command]) -> None:
        """Without a campaign nothing can be changed or learnt, so any token may roll and draw."""
        if self.room or command.usage.local or command.usage.gm_only:
            rights.check_kind(self.key, command)

    def run(
        self, command: Command, *, line: str = "", intent: str = "", proposal: dict[str, Any] | None = None, **_: Any
    ) -> Result:
        self.admit(type(command))
        rights.check_arguments(self.key, command)
        self.wanted_model |= not rights.only_reads(type(command))
        if getattr(command, "secrets", False):
            self.viewer = GM  # the host of a solo campaign may ask for them, as they may `peek`
        play = partial(super().run, command, line=line, intent=intent, proposal=proposal)
        if self.room is None:
            return play()
        # Each token has request ids of its own, or one could read another's answer by guessing its id.
        request_id = self._request.request_id and json.dumps([self.key.viewer, self._request.request_id])
        expected, looks = self._request.expected_turn, isinstance(command, Tool | Query)
        if (looks or self.key.character) and request_id and self.campaign.journal.answered(request_id):
            return super().run(Keep(), request_id=request_id)  # any action recalls the answer, and plays nothing
        if looks:
            self._turn(expected)
            return play()
        play, self._request = partial(play, request_id=request_id), Envelope()
        return (
            self._act_as(self.key.character, command, play, expected)
            if self.key.character
            else play(expected_turn=expected)
        )

    def consult(self, task: str, shape: type[M], /, **variables: object) -> M | None:
        self.wanted_model = True
        return super().consult(task, shape, **variables)

    def sit(self, command: Command, line: str, intent: str) -> Result:
        """Run the request's command, then wake the event streams."""
        try:
            return self.run(command, line=line, intent=intent)
        finally:
            if self.room:
                self.room.settle(self._telling)

    def _act_as(self, name: str, command: Command, play: Callable[..., Result], expected: int | None) -> Result:
        """The right to act is checked at one turn and used at that turn, or checked again."""
        for attempts_left in reversed(range(_ATTEMPTS)):
            turn = self._turn(expected)
            rights.check_character(name, command, self.campaign)
            try:
                return play(expected_turn=turn)
            except Refusal as refusal:
                if refusal.code != "stale_turn" or not attempts_left:
                    raise
        raise AssertionError("the last attempt returns or raises")

    def _turn(self, expected: int | None) -> int:
        if expected not in (None, turn := self.campaign.turn):
            raise Refusal("journal.stale_turn", turn=turn, expected=expected)
        return turn

    def _heard(self, result: Result) -> None:
        """Only the telling of a turn is for every ear: other prose may be an answer to the GM."""
        if self.room and not self.offline:
            self.room.settle(self._telling)
            self._telling = result.turn if result.brief and result.narration is None else None
            if self._telling is not None:
                self.room.draft(self._telling, "")

    def _told(self, text: str) -> None:
        if self.room and self._telling is not None:
            self.room.draft(self._telling, text)
