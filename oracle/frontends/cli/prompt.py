"""The interactive prompt."""

from __future__ import annotations

import re
import sys
from itertools import zip_longest
from typing import TYPE_CHECKING

from oracle.api.result import Result
from oracle.content import packs, universe
from oracle.core import lines, names
from oracle.core.errors import Refusal
from oracle.core.text import word
from oracle.frontends.cli import console

if TYPE_CHECKING:
    from oracle.frontends.cli.shell import Shell

_QUIT = ("quit", "exit", "quitter", "sortir")
# Refusals that an everyday sentence gets when its first word happens to be a command.
_NOT_A_COMMAND = (
    "open_quote",
    "unknown_command",
    "incomplete_command",
    "extra_word",
    "bad_argument",
    "missing_argument",
)
# The commands that stay commands while a premise's question waits: with any words, or only when typed alone.
_DURING_QUESTIONS = {"answer", "choose", "start", "help"}
_ALONE_DURING_QUESTIONS = {"undo", "redo", "show", "recap", "next", "list", "history", "log", "new"}
_SHORTEST_PREMISE = 5  # words, with `start`, once there is a hero who could start a car


def converse(shell: Shell) -> int:
    try:
        Prompt(shell).run()
    except EOFError:
        if campaign := shell.session.opened:
            _say(shell, "cli.farewell", file=str(campaign.path))
    return 0


class Prompt:
    def __init__(self, shell: Shell) -> None:
        self.shell, self.session = shell, shell.session
        self.moves: list[str] = []
        self.intent = ""  # the plain words that the proposal and the moves answer
        self.keyboard = None
        self.proposed = False  # whether the first move is a proposal, which Enter then accepts
        shell.at_prompt = shell.screen.typed = True
        if sys.stdin.isatty() and sys.stdout.isatty():
            from oracle.frontends.cli.keyboard import Keyboard

            self.keyboard = Keyboard(self.session)

    def run(self) -> None:
        session = self.session
        if session.has_campaign and (session.path is None or session.path.exists()):
            session.adopt(session.campaign)
            _say(self.shell, "cli.manual")
            self._play("recap")
        else:
            self._welcome()
        while True:
            try:
                self._take(self._read())
            except KeyboardInterrupt:
                self.intent = ""
                _say(self.shell, "cli.interrupted")

    def _welcome(self) -> None:
        lang = self.session.lang
        titles = {pack.id: pack.title(lang) for pack in packs.available() if lang in pack.langs}
        _say(self.shell, "cli.welcome")
        cells = [f"{number:>2}. {title} ".ljust(32) for number, title in enumerate(titles.values(), 1)]
        half = (len(cells) + 1) // 2
        for left, right in zip_longest(cells[:half], cells[half:], fillvalue=""):
            _say(self.shell, "core.verbatim", text=f"  {left}{right}".rstrip())
        default = packs.default_for("pool", lang)
        hero = universe.load(default, lang).hero
        _say(self.shell, "cli.offer", hero=hero.name, concept=hero.concept)
        choices = {"": default, **{title: each for each, title in titles.items()}, **{each: each for each in titles}}
        choices |= {str(number): each for number, each in enumerate(titles, 1)}
        while not self.session.opened:
            answer = self._read()
            if chosen := names.match(answer, choices):
                self.shell.play(lines.line("new", universe=choices[chosen[0]]), hints=False)
                _say(self.shell, "cli.manual")
                self._play("start")
            elif len(answer.split()) > 2 and not self.session.grammar.knows(answer.split()[0]):
                self.shell.play("new", hints=False)
                _say(self.shell, "cli.manual")
                self._play(lines.line("start", answer))
            else:
                self._play(answer)

    @property
    def _on_enter(self) -> str:
        """The first move, unless it accuses someone: that choice is the whole mystery, so Enter shows the files."""
        first = self.moves[0] if self.moves else ""
        return "case show" if first.startswith("case accuse") and not self.proposed else first

    def _read(self) -> str:
        suggestion = self._on_enter and self.shell.translate(self._on_enter)
        if self.keyboard:
            typed = self.keyboard.read(suggestion)
        elif not (typed := console.read_line()):
            raise EOFError
        if names.fold(typed) in _QUIT:
            raise EOFError
        return typed.strip()

    def _take(self, typed: str) -> None:
        by_key = {str(number): move for number, move in enumerate(self.moves, 1)}
        if move := by_key.get(typed) if typed else self._on_enter:
            if not (self.proposed and move == self.moves[0]):
                _say(self.shell, "cli.playing", line=self.shell.translate(move))
            self._play(move)
        elif typed and not typed.startswith("#"):
            plain = self._is_plain_words(typed)
            self._play(lines.line("do", typed, if_safe=True) if plain else typed, typed if plain else "")

    def _is_plain_words(self, typed: str) -> bool:
        from oracle.intent.sentences import is_a_courtesy, sounds_like_a_deed

        words = typed.split()
        if any(re.match(r"--?\w", each) for each in words):
            return False
        if (plain := self._is_plain_for_a_premise(words)) is not None:
            return plain
        if sounds_like_a_deed(typed, self.session.grammar, self.session.lang):
            return True
        if len(words) < 2 and typed.isalpha() and not is_a_courtesy(typed, self.session.lang):
            return False
        try:
            self.session.parse(typed)
        except Refusal as refusal:
            campaign = self.session.campaign
            mistyped = words[1:] and names.match(words[1].strip('"'), campaign.system.names(campaign.state(), "pc"))
            return refusal.code in _NOT_A_COMMAND and not mistyped
        return False

    def _is_plain_for_a_premise(self, words: list[str]) -> bool | None:
        """While a premise's question waits, nearly any line answers it. None leaves the line to the usual rules.

        At other times "answer the door" and "start a fire" are deeds.
        """
        grammar, campaign = self.session.grammar, self.session.campaign
        named = {each.usage.name.split()[0] for each in grammar.family(words[0])} if grammar.knows(words[0]) else set()
        if campaign.journal.document.get("pending") and campaign.state().asks_about_the_premise:
            return not (named & _DURING_QUESTIONS or (named and not words[1:] and named <= _ALONE_DURING_QUESTIONS))
        if not words[1:] or words[1].startswith('"'):
            return None
        if "start" in named:
            state = campaign.state()
            return bool(state.story.quest or (campaign.system.names(state, "pc") and len(words) < _SHORTEST_PREMISE))
        return True if "answer" in named else None

    def _declared(self, line: str) -> str:
        """The player's words go with the move that they led to, even edited, and with no other."""
        if not self.intent:
            return ""
        try:
            command = type(self.session.parse(line))
            offered = [type(self.session.parse(each)) for each in self.moves]
        except Refusal:
            return ""
        return (
            self.intent
            if command in offered and (command.usage.acts or (self.proposed and line == self.moves[0]))
            else ""
        )

    def _play(self, line: str, words: str = "") -> None:
        result: Result | None = self.shell.play(line, intent=self._declared(line))
        if result is None:
            return
        proposed = result.fields.get("proposal") if result.turn is None else None
        self.intent = proposed["intent"] if proposed else words if result.turn is None else ""  # or they were played
        self.moves = result.next or self.moves
        self.proposed = bool(proposed)


def _say(shell: Shell, key: str, **args: object) -> None:
    if not shell.options.json:
        shell.screen.line(word(key, shell.session.lang, **args), "hint" if key in ("cli.manual", "cli.playing") else "")
