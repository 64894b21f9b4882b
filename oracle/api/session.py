"""The Session, which plays any line. It is the only place that uses both the model and the journal."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from math import inf
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any, Self

from oracle import folders
from oracle.api import rights
from oracle.api.result import Result
from oracle.api.rights import Player
from oracle.commands import TOOLS, Tool
from oracle.core import lines
from oracle.core.audience import GM, TABLE
from oracle.core.errors import Refusal
from oracle.core.text import Lang, Phrase, word
from oracle.engine.command import Action, Command, Query
from oracle.engine.grammar import Grammar
from oracle.engine.run import play, rehearse
from oracle.engine.state import Brief, Setup
from oracle.engine.system import System
from oracle.engine.turn import Context
from oracle.files import read_text
from oracle.journal.records import Narration
from oracle.language import user_language
from oracle.narrator import settings
from oracle.story.features import ANYWHERE
from oracle.story.state import StoryState

if TYPE_CHECKING:
    from oracle.api.campaign import Campaign
    from oracle.narrator.memory import Stage
    from oracle.narrator.model_calls import Performance
    from oracle.narrator.providers.schema import M

_FREE = Grammar({**ANYWHERE, **TOOLS})
_INSISTING_SECONDS = 2  # a second Ctrl-C within this time stops the program, and not just the narration


class Session:
    """Plays every command of the prompt, with the configured narrator. As a context manager it closes its campaign.

    `campaign` is an open campaign or a path; by default, the last one opened. `on_result` gets the
    mechanics as soon as they are committed, and `on_prose` the narration as it comes. Both are called in
    the thread that plays.
    """

    def __init__(
        self,
        campaign: Campaign | str | os.PathLike[str] | None = None,
        *,
        offline: bool = False,
        narration: bool = True,
        on_result: Callable[[Result], None] = lambda result: None,
        on_prose: Callable[[str], None] | None = None,
    ) -> None:
        given = isinstance(campaign, str | os.PathLike)
        self.path = Path(os.path.expanduser(campaign)) if isinstance(campaign, str | os.PathLike) else None
        self.opened: Campaign | None = None if given else campaign  # type: ignore[assignment]
        self.offline = offline
        self.narration = narration
        self.on_result = on_result
        self.on_prose = on_prose
        self.streams = True  # whether narration goes to `on_prose` sentence by sentence, rather than whole
        self.player = Player()  # who sends the commands, which decides what they may do and see
        self.shell = False  # for a single shell command, where `roll` or `clue` uses a campaign only if given one
        self.prints_documents = False  # the caller prints `Result.document`, so an export is never held whole
        self.performance: Performance | None = None  # the last command's work with the model
        self._notices: list[str] = []  # from `consult`, for the next result
        self._envelope: tuple[str | None, int | None] | None = None  # the running tool's request id and turn
        self._interrupted_at = -inf

    def play(
        self,
        line: str | Sequence[str],
        *,
        request_id: str | None = None,
        expected_turn: int | None = None,
        intent: str = "",
    ) -> Result:
        """Play one line. A Refusal changes nothing. `intent` is the player's own words for it."""
        try:
            typed = line if isinstance(line, str) else " ".join(map(lines.quote, line))
            command = self.parse(line)
            return self.run(command, line=typed, request_id=request_id, expected_turn=expected_turn, intent=intent)
        except Refusal as refusal:
            refusal.lang = self.lang if self.opened else refusal.lang or self.lang
            raise

    def close(self) -> None:
        if self.opened:
            self.opened.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # The members below are for Oracle's own front ends. They are not part of the public API.

    @property
    def campaign(self) -> Campaign:
        if self.opened is None:
            from oracle.api.campaign import Campaign

            self.opened = Campaign.open(self.file)
        return self.opened

    @property
    def file(self) -> Path:
        """The campaign's file, even if it is too damaged to open."""
        if (path := self.opened.path if self.opened else self.path or self._last()) is None:
            raise Refusal("journal.no_campaign")
        return path

    @property
    def has_campaign(self) -> bool:
        return bool(self.opened or self.path or self._last())

    @property
    def has_model(self) -> bool:
        """Whether a model is configured and allowed. It may still fail to answer."""
        try:
            return self.narration and not self.offline and settings.load() is not None
        except Refusal:
            return False

    @property
    def lang(self) -> Lang:
        return self.opened.lang if self.opened else user_language()

    @property
    def audience(self) -> str:
        return self.player.viewer or self.campaign.audience

    @property
    def grammar(self) -> Grammar:
        return _grammar_of(self.campaign.system) if self.has_campaign else _FREE

    def adopt(self, campaign: Campaign) -> None:
        """Switch to this campaign, and make it the default for the next time that none is named."""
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
        intent: str = "",
        proposal: dict[str, Any] | None = None,
    ) -> Result:
        """Play a parsed command, if the player has the right to. The narrator is given `intent`."""
        player = self.player
        rights.check_command(player, command, in_campaign=not player.guest or self.has_campaign)
        if isinstance(command, Tool):
            return self._use(command, request_id, expected_turn)
        if self._envelope and request_id is None and expected_turn is None:  # a tool such as `do` is playing this
            (request_id, expected_turn), self._envelope = self._envelope, None
        if command.usage.anywhere and not self._plays_in_campaign():
            assert isinstance(command, Action | Query)
            return self._run_freely(command)
        campaign = self.campaign
        read = None if player.remote or player.guest else cache(read_text)
        context = Context(self.audience, read, intent=intent, proposal=proposal, owner=not player.guest)
        context.permit = lambda state: rights.check_move(player, campaign.system, state, command)
        # A retry, or a turn that will be refused as stale, asks the model nothing.
        moot = (request_id and campaign.journal.answered(request_id)) or expected_turn not in (None, campaign.turn)
        show, problem = (None, None) if moot else self._performance(campaign)
        try:
            if show and isinstance(command, Action | Query) and (orders := campaign.orders(command, context)):
                context.invented = show.invent(self._stage(command), orders, context.audience)
            result = campaign.run(
                command,
                context,
                line=line,
                tables_narrate=self.narration and not show,
                request_id=request_id,
                expected_turn=expected_turn,
            )
        except BaseException:
            if show:
                show.save()  # the tokens were spent all the same
            raise
        if show:
            return self._perform(show, result, lambda: self._stage(command, result.turn))
        return self._deliver(result, problem)

    def retell(self, turn: int, brief: Brief, wish: str, previous: str) -> Result:
        """Narrate a turn again. `brief.prose` is the new offline narration, for when there is no model."""
        campaign, result = self.campaign, self.reply()
        result.turn, result.brief = turn, brief
        show, problem = self._performance(campaign)
        if show:
            stage = self._stage(None, turn)
            present = all(each.number == turn for each in campaign.journal.latest(1))
            return self._perform(show, result, lambda: replace(stage, present=present), wish, previous)
        if not brief.prose:
            raise Refusal("tools.retelling.not_narrated", turn=turn)
        result.narration = Narration(brief.prose, "tables")
        with campaign.journal.writing():
            campaign.journal.add_narration(turn, result.narration)
        return self._deliver(result, problem)

    def consult(self, task: str, shape: type[M], /, **variables: object) -> M | None:
        """Ask the model for an answer of this shape. The prompt is prompts/<lang>/<task>.jinja, with `variables`.

        Returns None if there is no model or it fails, and the next result then has a notice that says why. The
        template may include memory.jinja. Pass only what the players may know.
        """
        campaign = self.campaign
        show, problem = self._performance(campaign)
        if show is None:
            self._notices += [word("narrator.notices.no_answer", self.lang, why=problem.args["why"])] if problem else []
            return None
        try:
            return show.narrator.consult(self._stage(None), task, shape, variables, secret=self.audience != TABLE)
        finally:
            show.save()
            self._notices += show.notices(self.lang)

    def reply(self, **fields: Any) -> Result:
        """Start a tool's answer. The tool then adds lines of text to it with `Result.show`."""
        if self.opened:
            return self.opened.result(self.opened.state(), self.audience, [], fields)
        return Result(fields, lang=self.lang)

    def _use(self, tool: Tool, request_id: str | None, expected_turn: int | None) -> Result:
        if request_id and self.has_campaign and (answer := self.campaign.answer(request_id, self.audience)):
            return self._deliver(answer)
        self._envelope = (request_id, expected_turn) if request_id or expected_turn is not None else None
        try:
            result = tool.use(self)
            return result if result.delivered else self._deliver(result)
        finally:
            self._envelope, self._notices = None, []

    def _run_freely(self, command: Action | Query) -> Result:
        """Play with no campaign, on a blank state made from the command's own --universe, --lang and --seed."""
        setup: dict[str, Any] = {"mode": "gm", "lang": self.lang, "seed": os.urandom(16).hex()}
        state = StoryState.model_construct(setup=Setup.model_construct(**setup | _borrowed(command)))
        context, (show, problem) = Context(GM), self._performance(None)
        if show and (orders := rehearse(System(), state, command, context).orders):
            context.invented = show.invent(_bare_stage(state), orders, GM)
        t = play(System(), state, command, context)
        result = Result(t.fields, t.events, t.lang, brief=t.brief if t.brief.beats else None)
        if show:
            return self._perform(show, result, lambda: _bare_stage(state))
        result.narration = Narration(t.brief.prose, "tables") if self.narration and t.brief.prose else None
        return self._deliver(result, problem)

    def _deliver(self, result: Result, problem: Phrase | None = None) -> Result:
        if problem and (result.brief or "options" in result.fields):  # else the model had no part to play
            result.notices.append(problem.word(result.lang))
        result.notices[:0], self._notices, result.delivered = self._notices, [], True
        self.on_result(result)
        if result.narration and self.on_prose:
            self.on_prose(result.narration.text)
        return result

    def _performance(self, campaign: Campaign | None) -> tuple[Performance | None, Phrase | None]:
        """The model to use for this command, if any, and a notice if the settings are broken."""
        if self.offline or not self.narration:
            return None, None
        try:
            chosen = settings.load()
        except Refusal as refusal:
            why = Phrase("narrator.notices.host_settings") if self.player.remote else refusal.phrase
            return None, Phrase("narrator.notices.tables_tell", why=why)
        if chosen is None:
            return None, None
        from oracle.narrator.model_calls import Performance

        self.performance = show = Performance(chosen, campaign.journal if campaign else None)
        return show, None

    def _perform(
        self, show: Performance, result: Result, stage: Callable[[], Stage], wish: str = "", previous: str = ""
    ) -> Result:
        """Deliver the result of the dice at once, then have the model narrate it."""
        brief = result.brief
        try:
            self._deliver(result)
        except BaseException:
            show.save(result.turn, Narration(brief.prose, "tables") if brief and brief.prose else None)
            raise
        if brief:
            live = self.streams and self.on_prose is not None
            on_prose = self.on_prose or (lambda text: None)
            result.narration = show.tell(stage(), brief, on_prose, live=live, wish=wish, previous=previous)
        show.save(result.turn)
        result.notices += show.notices(result.lang)
        if not self.player.guest:
            result.next += show.offers
        if show.interrupted:
            last, self._interrupted_at = self._interrupted_at, monotonic()
            if self._interrupted_at - last < _INSISTING_SECONDS:
                raise KeyboardInterrupt
        return result

    def _stage(self, command: Command | None, turn: int | None = None) -> Stage:
        from oracle.narrator.memory import Stage

        campaign = self.campaign
        state = campaign.state()
        state.setup = state.setup.model_copy(update=_borrowed(command))
        return Stage(campaign.system, state, campaign.journal, campaign.journal.head + 1 if turn is None else turn)

    def _plays_in_campaign(self) -> bool:
        return bool(self.opened or self.path) if self.shell else self.has_campaign

    def _last(self) -> Path | None:
        if self.player.remote:
            return None
        try:
            path = Path((folders.data_dir() / "last-campaign").read_text(encoding="utf-8"))
            return path if path.is_file() else None
        except (OSError, ValueError):
            return None


def _borrowed(command: Command | None) -> dict[str, Any]:
    """A generator's own --universe, --lang and --seed."""
    asked = ("universe", "lang", "seed") if command and command.usage.anywhere else ()
    return {name: value for name in asked if (value := getattr(command, name, None))}


def _bare_stage(state: StoryState) -> Stage:
    from oracle.narrator.memory import Stage

    return Stage(System(), state)


@cache
def _grammar_of(system: System[Any]) -> Grammar:
    return Grammar({**system.features, **TOOLS}, system.roll_options)


def _any_game_knows(first: str) -> bool:
    from typing import get_args

    from oracle import games

    return any(games.load(name).grammar.knows(first) for name in get_args(games.SystemName))
