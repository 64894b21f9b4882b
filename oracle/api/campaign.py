"""A campaign file: creating and opening it, playing a command in it, and taking a turn back."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Self, get_args

from pydantic import ValidationError

from oracle import games
from oracle.api import rights
from oracle.api.result import Result, pending_json
from oracle.content import packs
from oracle.core import patch, text
from oracle.core.audience import GM, TABLE, sees
from oracle.core.errors import Refusal
from oracle.engine.command import Action, Command, Query
from oracle.engine.decisions import Redo, Undo
from oracle.engine.events import Event, Order
from oracle.engine.run import play
from oracle.engine.state import Mode, Setup
from oracle.engine.turn import Context
from oracle.files import read_text
from oracle.journal import landmarks
from oracle.journal.records import Narration, Record
from oracle.journal.store import Journal
from oracle.story.next_moves import next_lines
from oracle.story.state import StoryState


class Campaign:
    """One campaign file, which threads and processes may share. It never calls a model, so its narration is offline."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.path = journal.path
        name = journal.document.get("setup", {}).get("system")
        if name not in get_args(games.SystemName):
            raise Refusal("journal.unreadable_state", field=f"system {name}")
        self.system = games.load(name)

    @classmethod
    def create(
        cls,
        path: str | os.PathLike[str],
        name: str | None = None,
        *,
        system: games.SystemName = "pool",
        variant: str | None = None,
        mode: Mode = "solo",
        universe: str | None = None,
        lang: text.Lang = "en",
        seed: str | int | None = None,
    ) -> Self:
        """An empty campaign in a new file. An existing file is never overwritten."""
        for given, known in (
            (system, games.SystemName),
            (mode, Mode),
            (lang, text.Lang),
        ):
            if given not in get_args(known):
                raise Refusal("core.unknown_name", name=given, names=get_args(known))
        game = games.load(system)
        pack = _sound_pack(universe or packs.default_for(system, lang), lang)
        if variant is not None and variant not in game.variants:
            raise Refusal("journal.no_such_variant", system=system, variant=variant)
        setup = Setup(
            name=name or pack.title(lang),
            system=system,
            variant=variant or next(iter(game.variants), None),
            mode=mode,
            universe=pack.id,
            lang=lang,
            seed=os.urandom(16).hex() if seed is None else str(seed),
        )
        return cls(Journal.create(Path(path), game.begin(setup).model_dump(mode="json")))

    @classmethod
    def open(cls, path: str | os.PathLike[str]) -> Self:
        return cls(Journal(Path(path)))

    def close(self) -> None:
        self.journal.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def lang(self) -> text.Lang:
        lang: text.Lang = self.journal.document["setup"]["lang"]
        return lang

    @property
    def audience(self) -> str:
        """What the file's holder may see: everything in `gm` mode, and only what players know in `solo` mode."""
        return GM if self.journal.document["setup"]["mode"] == "gm" else TABLE

    @property
    def turn(self) -> int:
        self.journal.catch_up()
        return self.journal.head

    def do(self, line: str) -> Result:
        """Play one line, as typed at the prompt. A Refusal changes nothing."""
        with self._in_its_language():
            command = self.system.grammar.parse(line, self.lang)
        return self.run(command, Context(self.audience, read_text, owner=True), line=line)

    def undo(self) -> Result:
        return self.do("undo")

    def redo(self) -> Result:
        return self.do("redo")

    def view(self, audience: str | None = None) -> dict[str, Any]:
        """What `gm`, `table` or `character:<name>` may see."""
        from oracle.story.views import view

        return view(self.system, self.state(), audience or self.audience)

    # The members below are for Oracle's own front ends. They are not part of the public API.

    def state(self) -> StoryState:
        """A copy of the present state, secrets included."""
        self.journal.catch_up()
        try:
            state: StoryState = self.system.load(self.journal.document)
        except ValidationError as error:
            field = ".".join(map(str, error.errors()[0]["loc"]))
            raise Refusal("journal.unreadable_state", field=field) from None
        state.attach(self.journal.rows)
        return state

    def orders(self, command: Action | Query, context: Context) -> list[Order]:
        """Try a command on a copy of the state, to learn which texts a model could write for it."""
        with self._in_its_language():
            return play(self.system, self.state(), command, context).orders

    def run(
        self,
        command: Command,
        context: Context,
        *,
        line: str = "",
        tables_narrate: bool = True,
        request_id: str | None = None,
        expected_turn: int | None = None,
    ) -> Result:
        with self._in_its_language():
            if isinstance(command, Query):
                context = replace(context, secret_notes=lambda: landmarks.secret_notes(self.journal))
                t = play(self.system, self.state(), command, context)
                return self.result(t.state, context.audience, t.events, t.fields)
            with self.journal.writing():
                if request_id and (done := self.journal.answered(request_id)):
                    return self._recalled(done, context.audience)
                if expected_turn not in (None, self.journal.head):
                    raise Refusal("journal.stale_turn", turn=self.journal.head, expected=expected_turn)
                if isinstance(command, Action):
                    return self._act(command, context, line, tables_narrate, request_id)
                assert isinstance(command, Undo | Redo)
                record = self._undo() if isinstance(command, Undo) else self._redo()
                self.journal.append(record, request_id)
                return self._recalled(record, context.audience)

    def answer(self, request_id: str, audience: str) -> Result | None:
        """The answer that this request got, if it has already been played."""
        done = self.journal.answered(request_id)
        return self._recalled(done, audience) if done else None

    def result(self, state: StoryState, audience: str, events: list[Event], fields: dict[str, Any]) -> Result:
        return Result(
            fields,
            [event for event in events if sees(audience, event.audience)],
            self.lang,
            pending=pending_json(state.pending, audience, self.lang),
            next=next_lines(self.system, state, audience),
        )

    def _act(self, action: Action, context: Context, line: str, tables_narrate: bool, request_id: str | None) -> Result:
        state = self.state()
        pcs = self.system.names(state, "pc")
        t = play(self.system, state, action, context)
        rights.note_arrivals(state, pcs, self.system.names(state, "pc"), self.journal.head + 1)
        if context.proposal:
            t.fields["proposal"] = context.proposal
        result = self.result(t.state, context.audience, t.events, t.fields | t.private_fields)
        entities = t.state.world.take_changes()
        changes = patch.diff(self.journal.document, t.state.model_dump(mode="json")) + entities
        result.brief = t.brief if t.brief.beats else None
        if changes or any(event.fact for event in t.events):
            brief = result.brief.model_dump() if result.brief else None
            number = self.journal.head + 1
            record = Record(
                number, "play", changes, text.printable(line), None, None, t.events, t.rolled, t.fields, brief
            )
            if tables_narrate and t.brief.prose:
                result.narration = Narration(t.brief.prose, "tables")
            self.journal.append(record, request_id, result.narration)
        result.turn = self.journal.head
        return result

    def _undo(self) -> Record:
        if not (standing := self.journal.latest(1)):
            raise Refusal("journal.nothing_to_undo")
        number, target = self.journal.head + 1, standing[0]
        events = self._about("journal.undone", target, target.events[:1])
        return Record(number, "undo", patch.reverse(target.patch), target=target.number, redo=number, events=events)

    def _redo(self) -> Record:
        if self.journal.redo is None:
            raise Refusal("journal.nothing_to_redo")
        undo = self.journal.record(self.journal.redo)
        target = self.journal.record(undo.target or 0)
        below = self.journal.record(undo.number - 1).redo
        events = self._about("journal.redone", target, target.events)
        return Record(
            self.journal.head + 1,
            "redo",
            target.patch,
            "",
            target.number,
            below,
            events,
            fields=target.fields,
        )

    def _about(self, key: str, target: Record, quoted: list[Event]) -> list[Event]:
        heading = Event(key, text.word(key, self.lang, number=target.number), TABLE, "info", fact=False)
        return [heading, *(replace(event, fact=False) for event in quoted)]

    def _recalled(self, record: Record, audience: str) -> Result:
        result = self.result(self.state(), audience, record.events, record.fields)
        result.turn = record.number
        result.narration = self.journal.narration(record.number)
        return result

    @contextmanager
    def _in_its_language(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            refusal.lang = self.lang
            raise


def _sound_pack(name: str, lang: text.Lang) -> packs.Pack:
    """The pack of a new campaign. A user's pack is checked whole; the test suite does that for the bundled ones."""
    if name not in (known := packs.ids()):
        raise Refusal("core.unknown_name", name=name, names=known)
    pack = packs.load(name)
    if not pack.folder.bundled:
        from oracle.content.checking import check

        check(pack, lang, get_args(games.SystemName))
    return pack
