"""The Session, which plays any line. It is the only place that uses both the model and the journal."""

from __future__ import annotations

import os
from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from math import inf
from time import monotonic
from typing import TYPE_CHECKING, Any

from oracle.api import rights
from oracle.api.current_campaign import CurrentCampaign
from oracle.api.result import Result
from oracle.commands import SESSION_COMMANDS
from oracle.core import lines
from oracle.core.audience import GM, TABLE
from oracle.core.errors import Refusal
from oracle.core.text import Phrase, word
from oracle.engine.command import Action, Command, Query
from oracle.engine.grammar import Grammar
from oracle.engine.run import play, rehearse
from oracle.engine.state import Brief, Setup
from oracle.engine.system import System
from oracle.engine.turn import Context
from oracle.files import read_text
from oracle.journal.records import Narration
from oracle.narrator import settings
from oracle.story.features import ANYWHERE
from oracle.story.state import StoryState

if TYPE_CHECKING:
    from oracle.api.campaign import Campaign
    from oracle.narrator.memory import PromptContext
    from oracle.narrator.model_calls import ModelCalls
    from oracle.narrator.providers.schema import M

_WITHOUT_CAMPAIGN = Grammar({**ANYWHERE, **SESSION_COMMANDS})
_INSISTING_SECONDS = 2  # a second Ctrl-C within this time stops the program, and not just the narration


class SessionCommand(Command):
    """A command that needs more than the rules, and so is given the Session. They are all in oracle/commands/.

    No game's command may start with the same word as one of these. A result's field `document` is printed as it is.
    """

    @abstractmethod
    def use(self, session: Session) -> Result: ...


class Session(CurrentCampaign):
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
        super().__init__(campaign)
        self.offline = offline
        self.narration = narration
        self.on_result = on_result
        self.on_prose = on_prose
        self.streams = True  # whether narration goes to `on_prose` sentence by sentence, rather than whole
        self.shell = False  # for a single shell command, where `roll` or `clue` uses a campaign only if given one
        self.prints_documents = False  # the caller prints `Result.document`, so an export is never held whole
        self.model_calls: ModelCalls | None = None  # the last command's work with the model
        self._notices: list[str] = []  # from `consult`, for the next result
        self._drawn: dict[str, list[int]] = {}  # with no campaign, so that asking again gives something new
        self._envelope: tuple[str | None, int | None] | None = None  # a session command's request id and turn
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

    # The members below are for Oracle's own front ends. They are not part of the public API.

    @property
    def has_model(self) -> bool:
        """Whether a model is configured and allowed. It may still fail to answer."""
        try:
            return self.narration and not self.offline and settings.load() is not None
        except Refusal:
            return False

    @property
    def audience(self) -> str:
        return self.player.viewer or self.campaign.audience

    @property
    def grammar(self) -> Grammar:
        return _grammar_of(self.campaign.system) if self.has_campaign else _WITHOUT_CAMPAIGN

    def parse(self, line: str | Sequence[str]) -> Command:
        words = lines.split(line) if isinstance(line, str) else line
        if words and _WITHOUT_CAMPAIGN.knows(words[0]):
            return _WITHOUT_CAMPAIGN.parse(words, self.lang)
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
        if isinstance(command, SessionCommand):
            return self._use(command, request_id, expected_turn)
        if self._envelope and request_id is None and expected_turn is None:  # `do` is playing this
            (request_id, expected_turn), self._envelope = self._envelope, None
        if command.usage.anywhere and not self._plays_in_campaign():
            assert isinstance(command, Action | Query)
            return self._run_without_campaign(command)
        campaign = self.campaign
        read = None if player.remote or player.guest else cache(read_text)
        context = Context(self.audience, read, intent=intent, proposal=proposal, owner=not player.guest)
        context.permit = lambda state: rights.check_move(player, campaign.system, state, command)
        # A retry, or a turn that will be refused as stale, asks the model nothing.
        stale = expected_turn is not None and expected_turn != campaign.turn
        needs_no_model = stale or (request_id and campaign.journal.answered(request_id))
        calls, problem = (None, None) if needs_no_model else self._prepare_model(campaign)
        try:
            if calls and isinstance(command, Action | Query) and (orders := campaign.orders(command, context)):
                context.invented = calls.invent(self._prompt_context(command), orders, context.audience)
            result = campaign.run(
                command,
                context,
                line=line,
                tables_narrate=self.narration and not calls,
                request_id=request_id,
                expected_turn=expected_turn,
            )
        except BaseException:
            if calls:
                calls.save()  # the tokens were spent all the same
            raise
        if calls:
            return self._narrate(calls, result, lambda: self._prompt_context(command, result.turn))
        return self._deliver(result, problem)

    def retell(self, turn: int, brief: Brief, wish: str, previous: str) -> Result:
        """Narrate a turn again. `brief.prose` is the new offline narration, for when there is no model."""
        campaign, result = self.campaign, self.reply()
        result.turn, result.brief = turn, brief
        calls, problem = self._prepare_model(campaign)
        if calls:
            context = self._prompt_context(None, turn)
            present = all(each.number == turn for each in campaign.journal.latest(1))
            return self._narrate(calls, result, lambda: replace(context, present=present), wish, previous)
        if not brief.prose:
            raise Refusal("commands.retelling.not_narrated", turn=turn)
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
        calls, problem = self._prepare_model(campaign)
        if calls is None:
            self._notices += [word("narrator.notices.no_answer", self.lang, why=problem.args["why"])] if problem else []
            return None
        try:
            return calls.narrator.consult(
                self._prompt_context(None), task, shape, variables, secret=self.audience != TABLE
            )
        finally:
            calls.save()
            self._notices += calls.notices(self.lang)

    def reply(self, **fields: Any) -> Result:
        """Start a session command's answer. The command then adds lines of text to it with `Result.show`."""
        if self.opened:
            return self.opened.result(self.opened.state(), self.audience, [], fields)
        return Result(fields, lang=self.lang)

    def _use(self, command: SessionCommand, request_id: str | None, expected_turn: int | None) -> Result:
        if request_id and self.has_campaign and (answer := self.campaign.answer(request_id, self.audience)):
            return self._deliver(answer)
        self._envelope = (request_id, expected_turn) if request_id or expected_turn is not None else None
        try:
            result = command.use(self)
            return result if result.delivered else self._deliver(result)
        finally:
            self._envelope, self._notices = None, []

    def _run_without_campaign(self, command: Action | Query) -> Result:
        """Play with no campaign, on a blank state made from the command's own --universe, --lang and --seed."""
        setup: dict[str, Any] = {"mode": "gm", "lang": self.lang, "seed": os.urandom(16).hex()}
        state = StoryState.model_construct(setup=Setup.model_construct(**setup | _own_setup(command)))
        if not getattr(command, "seed", None):
            state.decks.seen = self._drawn
        context, (calls, problem) = Context(GM), self._prepare_model(None)
        if calls and (orders := rehearse(System(), state, command, context).orders):
            context.invented = calls.invent(_context_without_campaign(state), orders, GM)
        t = play(System(), state, command, context)
        result = Result(t.fields, t.events, t.lang, brief=t.brief if t.brief.beats else None)
        if calls:
            return self._narrate(calls, result, lambda: _context_without_campaign(state))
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

    def _prepare_model(self, campaign: Campaign | None) -> tuple[ModelCalls | None, Phrase | None]:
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
        from oracle.narrator.model_calls import ModelCalls

        self.model_calls = calls = ModelCalls(chosen, campaign.journal if campaign else None)
        return calls, None

    def _narrate(
        self,
        calls: ModelCalls,
        result: Result,
        context: Callable[[], PromptContext],
        wish: str = "",
        previous: str = "",
    ) -> Result:
        """Deliver the result of the dice at once, then have the model narrate it."""
        brief = result.brief
        try:
            self._deliver(result)
        except BaseException:
            calls.save(result.turn, Narration(brief.prose, "tables") if brief and brief.prose else None)
            raise
        if brief:
            live = self.streams and self.on_prose is not None
            on_prose = self.on_prose or (lambda text: None)
            result.narration = calls.tell(context(), brief, on_prose, live=live, wish=wish, previous=previous)
        calls.save(result.turn)
        result.notices += calls.notices(result.lang)
        if not self.player.guest:
            result.next += calls.offers
        if calls.interrupted:
            last, self._interrupted_at = self._interrupted_at, monotonic()
            if self._interrupted_at - last < _INSISTING_SECONDS:
                raise KeyboardInterrupt
        return result

    def _prompt_context(self, command: Command | None, turn: int | None = None) -> PromptContext:
        from oracle.narrator.memory import PromptContext

        campaign = self.campaign
        state = campaign.state()
        state.setup = state.setup.model_copy(update=_own_setup(command))
        return PromptContext(
            campaign.system, state, campaign.journal, campaign.journal.head + 1 if turn is None else turn
        )

    def _plays_in_campaign(self) -> bool:
        return bool(self.opened or self.path) if self.shell else self.has_campaign


def _own_setup(command: Command | None) -> dict[str, Any]:
    """A generator's own --universe, --lang and --seed."""
    asked = ("universe", "lang", "seed") if command and command.usage.anywhere else ()
    return {name: value for name in asked if (value := getattr(command, name, None))}


def _context_without_campaign(state: StoryState) -> PromptContext:
    from oracle.narrator.memory import PromptContext

    return PromptContext(System(), state)


@cache
def _grammar_of(system: System[Any]) -> Grammar:
    return Grammar({**system.features, **SESSION_COMMANDS}, system.roll_options)


def _any_game_knows(first: str) -> bool:
    from typing import get_args

    from oracle import games

    return any(games.load(name).grammar.knows(first) for name in get_args(games.SystemName))
