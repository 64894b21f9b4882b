"""The Session of one request. It adds what only HTTP has: request ids, and prose streamed to every page."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field

from oracle.api import rights
from oracle.api.result import Result
from oracle.api.session import Session, SessionCommand
from oracle.core import lines, names
from oracle.core.audience import GM
from oracle.core.errors import Refusal
from oracle.core.model import Model
from oracle.engine.command import Command, Query
from oracle.engine.params import slots
from oracle.engine.parsing import parse
from oracle.frontends.web.keys import Key
from oracle.frontends.web.rooms import Room

if TYPE_CHECKING:
    from oracle.narrator.providers.schema import M

_GLOBAL_FLAGS = {"--json", "--offline", "--no-narration", "-c", "--campaign", "--as"}
_SHELL_WORDS = {"play", "jouer", "quit", "quitter"}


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
        self.player = rights.after_renamings(key.player, room.campaign.journal.document) if room else key.player
        self.key, self.room = key, room
        self.wanted_model = False  # whether a model would have had a part in anything that was sent
        self._request = envelope or Envelope()
        self._telling: int | None = None  # the turn whose narration is being streamed
        self._shows_secrets = False

    @property
    def audience(self) -> str:
        return GM if self._shows_secrets else super().audience

    def parse_line(self, line: str) -> Command:
        """A forbidden command is refused as forbidden, even if its arguments are wrong too."""
        words = lines.split(line)
        if words and (words[0].startswith("-") or names.fold(words[0][:60]) in _SHELL_WORDS):
            raise Refusal("engine.forbidden")
        family = self.grammar.family(words[0]) if words else []
        if family and all(each.usage.local for each in family):
            self.admit(family[0])
        _refuse_global_flags(words, family)
        kind, rest = self.grammar.find(words, self.lang)
        self.admit(kind)
        return parse(kind, rest, self.lang)

    def admit(self, command: type[Command]) -> None:
        rights.check_kind(self.player, command, in_campaign=self.room is not None)

    def run(self, command: Command, **options: Any) -> Result:
        """Every command comes through here, including the one that `do --yes` plays."""
        rights.check_command(self.player, command, in_campaign=self.room is not None)
        self.wanted_model |= not rights.only_reads(type(command))
        # The holder of a solo campaign may ask for the secrets, just as they may `peek`.
        self._shows_secrets |= getattr(command, "secrets", False)
        if self.room is None:
            return super().run(command, **options)
        # Each audience has its own request ids. Otherwise one could read another's answer by guessing its id.
        request_id = self._request.request_id and json.dumps([self.player.viewer, self._request.request_id])
        expected = self._request.expected_turn
        if not isinstance(command, SessionCommand | Query):
            self._request = Envelope()
            options.update(request_id=request_id, expected_turn=expected)
            return super().run(command, **options)
        if request_id and (first_answer := self.campaign.answer(request_id, self.audience)):
            return first_answer
        if expected not in (None, turn := self.campaign.turn):
            raise Refusal("journal.stale_turn", turn=turn, expected=expected)
        return super().run(command, **options)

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

    def _heard(self, result: Result) -> None:
        """Only a turn's narration is streamed to everyone, since other prose may be an answer to the GM."""
        if self.room and not self.offline:
            self.room.settle(self._telling)
            self._telling = result.turn if result.brief and result.narration is None else None
            if self._telling is not None:
                self.room.draft(self._telling, "")

    def _told(self, text: str) -> None:
        if self.room and self._telling is not None:
            self.room.draft(self._telling, text)


def _refuse_global_flags(words: Sequence[str], family: list[type[Command]]) -> None:
    """The command line's own flags mean nothing over HTTP, unless the command has a flag of the same name."""
    for word in words[: words.index("--")] if "--" in words else words:
        flag = word.partition("=")[0]
        if flag in _GLOBAL_FLAGS and not isinstance(word, lines.Quoted):
            own = (slot.spellings() for each in family for slot in slots(each) if not slot.positional)
            if not any(flag in spellings for spellings in own):
                raise Refusal("engine.forbidden")
