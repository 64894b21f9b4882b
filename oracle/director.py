"""A sitting at the table: it plays any line, and is the only place where model and journal meet."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from oracle import folders
from oracle.core import lines
from oracle.core.audience import GM
from oracle.core.errors import Refusal
from oracle.core.text import Lang
from oracle.engine.command import Action, Command, Query
from oracle.engine.grammar import Grammar
from oracle.engine.run import play
from oracle.engine.state import Setup
from oracle.engine.system import System
from oracle.engine.turn import Context
from oracle.files import read_text
from oracle.journal.records import Narration
from oracle.language import user_language
from oracle.result import Result
from oracle.story.features import ANYWHERE
from oracle.story.state import StoryState
from oracle.tools import TOOLS, Tool

if TYPE_CHECKING:
    from oracle.campaign import Campaign

_FREE = Grammar({**ANYWHERE, **TOOLS})


class Session:
    """Every command of the prompt, with the configured narrator.

    `campaign` is an open campaign or a path; by default, the last one opened. `on_result` gets the
    mechanics as soon as they are committed, and `on_prose` the narration as it comes.
    """

    def __init__(
        self,
        campaign: Campaign | str | os.PathLike[str] | None = None,
        *,
        offline: bool = False,
        narration: bool = True,
        on_result: Callable[[Result], None] = lambda result: None,
        on_prose: Callable[[str], None] = lambda text: None,
    ) -> None:
        given = isinstance(campaign, str | os.PathLike)
        self.path = Path(campaign).expanduser() if isinstance(campaign, str | os.PathLike) else None
        self.opened: Campaign | None = None if given else campaign  # type: ignore[assignment]
        self.offline = offline
        self.narration = narration
        self.on_result = on_result
        self.on_prose = on_prose
        self.viewer: str | None = None  # an audience other than the file's holder
        self.remote = False  # over HTTP: no file or setting may be touched
        self.shell = False  # one command from the shell: those that need no campaign take none unasked

    def play(
        self, line: str | Sequence[str], *, request_id: str | None = None, expected_turn: int | None = None
    ) -> Result:
        """Play one line. A Refusal changes nothing."""
        try:
            typed = line if isinstance(line, str) else " ".join(map(lines.quote, line))
            return self.run(self.parse(line), line=typed, request_id=request_id, expected_turn=expected_turn)
        except Refusal as refusal:
            refusal.lang = self.lang
            raise

    def close(self) -> None:
        if self.opened:
            self.opened.close()

    # What follows serves Oracle's own surfaces, and is no part of the public API.

    @property
    def campaign(self) -> Campaign:
        if self.opened is None:
            from oracle.campaign import Campaign

            if (path := self.path or self._last()) is None:
                raise Refusal("journal.no_campaign")
            self.opened = Campaign.open(path)
        return self.opened

    @property
    def has_campaign(self) -> bool:
        return bool(self.opened or self.path or self._last())

    @property
    def lang(self) -> Lang:
        return self.opened.lang if self.opened else user_language()

    @property
    def audience(self) -> str:
        return self.viewer or self.campaign.audience

    @property
    def grammar(self) -> Grammar:
        return _grammar_of(self.campaign.system) if self.has_campaign else _FREE

    def adopt(self, campaign: Campaign) -> None:
        """Go on with this campaign, now and the next time that none is named."""
        if self.opened is not campaign:
            self.close()
        self.opened, self.path = campaign, None
        try:
            folders.write_atomically(folders.data_dir() / "last-campaign", str(campaign.path.absolute()))
        except (OSError, UnicodeError):
            return  # the campaign itself is safe; only the shortcut to it is missing

    def parse(self, line: str | Sequence[str]) -> Command:
        words = lines.split(line) if isinstance(line, str) else line
        if words and _FREE.knows(words[0]):
            return _FREE.parse(words, self.lang)
        if not self.has_campaign and words and _any_game_knows(words[0]):
            raise Refusal("journal.no_campaign")
        return self.grammar.parse(words, self.lang)

    def run(
        self,
        command: Command,
        *,
        line: str = "",
        request_id: str | None = None,
        expected_turn: int | None = None,
    ) -> Result:
        if self.remote and command.usage.local:
            raise Refusal("engine.forbidden")
        if isinstance(command, Tool):
            result = command.use(self)
        elif command.usage.anywhere and not self._plays_in_campaign():
            assert isinstance(command, Action | Query)
            result = self._without_campaign(command)
        else:
            result = self.campaign.run(
                command,
                Context(self.audience, None if self.remote else read_text, owner=not self.remote),
                line=line,
                tables_narrate=self.narration,
                request_id=request_id,
                expected_turn=expected_turn,
            )
        self.on_result(result)
        if result.narration:
            self.on_prose(result.narration.text)
        return result

    def reply(self, **fields: Any) -> Result:
        """The answer of a tool, to which it adds its lines with `show`."""
        if self.opened:
            return self.opened.result(self.opened.state(), self.audience, [], fields)
        return Result(fields, lang=self.lang)

    def _plays_in_campaign(self) -> bool:
        return bool(self.opened or self.path) if self.shell else self.has_campaign

    def _last(self) -> Path | None:
        if self.remote:
            return None
        try:
            path = Path((folders.data_dir() / "last-campaign").read_text(encoding="utf-8"))
            return path if path.is_file() else None
        except (OSError, ValueError):
            return None

    def _without_campaign(self, command: Action | Query) -> Result:
        """Play on a blank state, set up from the command's own --universe, --lang and --seed."""
        asked = {name: getattr(command, name, None) for name in ("universe", "lang", "seed")}
        setup: dict[str, Any] = {"mode": "gm", "lang": self.lang, "seed": os.urandom(16).hex()}
        state = StoryState.model_construct(setup=Setup.model_construct(**setup | {k: v for k, v in asked.items() if v}))
        t = play(System(), state, command, Context(GM))
        narration = Narration(t.brief.prose, "tables") if self.narration and t.brief.prose else None
        return Result(t.fields, t.events, t.lang, narration=narration)


@cache
def _grammar_of(system: System[Any]) -> Grammar:
    return Grammar({**system.features, **TOOLS}, system.roll_options)


def _any_game_knows(word: str) -> bool:
    from typing import get_args

    from oracle import systems

    return any(systems.load(name).grammar.knows(word) for name in get_args(systems.SystemName))
