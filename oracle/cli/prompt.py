"""The interactive prompt."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from oracle.core import lines, names
from oracle.core.errors import Refusal
from oracle.core.text import word
from oracle.result import Result
from oracle.story.universe import UNIVERSES, world

if TYPE_CHECKING:
    from oracle.cli.shell import Shell

_QUIT = ("quit", "exit", "quitter", "sortir")
_DEFAULT_UNIVERSE = "action"
# Refusals that an everyday sentence gets when its first word happens to be a command.
_NOT_A_COMMAND = ("unknown_command", "incomplete_command", "extra_word", "bad_argument", "missing_argument")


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
        self.proposal = ""
        self.keyboard = None
        shell.at_prompt = True
        if sys.stdin.isatty() and sys.stdout.isatty():
            from oracle.cli.keyboard import Keyboard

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
                self.proposal = ""
                _say(self.shell, "cli.interrupted")

    def _welcome(self) -> None:
        lang = self.session.lang
        titles = {world(each, lang)["title"]: each for each in UNIVERSES}
        _say(self.shell, "cli.welcome")
        cells = [f"{number:>2}. {title}".ljust(32) for number, title in enumerate(titles, 1)]
        for left, right in zip(cells[:7], cells[7:], strict=True):
            _say(self.shell, "core.verbatim", text=f"  {left}{right}".rstrip())
        hero = world(_DEFAULT_UNIVERSE, lang)["hero"]
        _say(self.shell, "cli.offer", hero=hero["name"], concept=hero["concept"])
        choices = {"": _DEFAULT_UNIVERSE, **titles, **{each: each for each in UNIVERSES}}
        choices |= {str(number): each for number, each in enumerate(UNIVERSES, 1)}
        while not self.session.opened:
            answer = self._read()
            if chosen := names.match(answer, choices):
                self.shell.play(lines.line("new", universe=choices[chosen[0]]), hints=False)
                _say(self.shell, "cli.manual")
                self._play("start")
            else:
                self._play(answer)

    def _read(self) -> str:
        suggestion = self.shell.translate(self.moves[0]) if self.moves else ""
        proposal, self.proposal = self.proposal, ""
        if self.keyboard:
            typed = self.keyboard.read(proposal, suggestion)
        elif typed := sys.stdin.readline():
            typed = typed.strip() or proposal
        else:
            raise EOFError
        if names.fold(typed) in _QUIT:
            raise EOFError
        return typed.strip()

    def _take(self, typed: str) -> None:
        by_key = {str(number): move for number, move in enumerate(self.moves, 1)}
        if move := by_key.get(typed or "1"):
            _say(self.shell, "cli.playing", line=self.shell.translate(move))
            self._play(move)
        elif typed and not typed.startswith("#"):
            self._play(lines.line("do", typed) if self._is_plain_words(typed) else typed)

    def _is_plain_words(self, typed: str) -> bool:
        words = typed.split()
        if len(words) < 2 or any(each.startswith("-") for each in words):
            return False
        try:
            self.session.parse(typed)
        except Refusal as refusal:
            campaign = self.session.campaign
            mistyped = names.match(words[1].strip('"'), campaign.system.names(campaign.state(), "pc"))
            return refusal.code in _NOT_A_COMMAND and not mistyped
        return False

    def _play(self, line: str) -> None:
        result: Result | None = self.shell.play(line)
        if result is None:
            return
        self.moves = result.next or self.moves
        if (proposal := result.fields.get("proposal")) and result.turn is None:
            self.proposal = self.shell.translate(proposal["line"])


def _say(shell: Shell, key: str, **args: object) -> None:
    if not shell.options.json:
        shell.screen.line(word(key, shell.session.lang, **args), "hint" if key in ("cli.manual", "cli.playing") else "")
