"""Plays command lines and prints their results, whether they come from the arguments, a script or the prompt."""

import os
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from oracle.api.result import Result
from oracle.api.rights import Player
from oracle.api.session import Session
from oracle.core import lines, names
from oracle.core.errors import Refusal
from oracle.core.text import word
from oracle.files import read_text
from oracle.frontends.cli import console
from oracle.frontends.cli.options import Options
from oracle.frontends.cli.screen import Screen

REFUSED = 2
MAX_SCRIPT_BYTES = 20_000_000


class Shell:
    def __init__(self) -> None:
        self.options = Options()
        self.screen = Screen(as_json=False)
        self.session = Session(
            on_result=lambda result: self.screen.mechanics(result),
            on_prose=lambda text: self.screen.prose(text),
        )
        self.session.prints_documents = True
        self.in_script = False
        self.at_prompt = False

    def start(self, words: list[str], converse: Callable[["Shell"], int]) -> int:
        """Run the program's arguments, and return its exit status. With no command, `converse` runs the prompt."""
        try:
            self.options, words = self._take_options(words)
            if words == ["--version"]:
                from importlib.metadata import version

                print("oracle", version("oracle-rpg"))
                return 0
            if not words:
                return converse(self)
            if words[0] in ("play", "jouer") and "--help" not in words:
                return self._play_script(words[1:])
        except Refusal as refusal:
            self.screen.refuse(refusal, self.session.lang)
            return REFUSED
        self.session.shell = True
        return REFUSED if self.play(words) is None else 0

    def play(self, line: str | list[str], where: str = "", *, hints: bool = True, intent: str = "") -> Result | None:
        """The result, or None if the line was refused. `where` goes before a refusal, to name a script's line."""
        session = self.session
        try:
            options, words = self._take_options(lines.split(line) if isinstance(line, str) else line)
            if asking := [at for at, each in enumerate(words) if each in ("--help", "-h") and type(each) is str]:
                words = ["help", *words[: min(2, asking[0])]]
            session.player = Player(character=options.viewer and self._character(options.viewer))
            result = session.play(words, intent=intent)
            if result.document:
                self.screen.document(result, result.document)
        except BrokenPipeError:
            raise
        except (Refusal, OSError) as error:
            refusal = error if isinstance(error, Refusal) else Refusal("commands.files.system_error", reason=str(error))
            self.screen.refuse(refusal, session.lang, where)
            return None
        if not result.document:
            self.screen.finish(result, self.translate, hints=hints and not self.in_script, numbered=self.at_prompt)
        if result.afterwards:
            result.afterwards()
        return result

    def translate(self, line: str) -> str:
        return self.session.grammar.translate(line, self.session.lang)

    def _take_options(self, words: list[str]) -> tuple[Options, list[str]]:
        options, words = replace(self.options, file=None).with_switches(words)
        self.screen.as_json = options.json
        options, words = options.with_values(words)
        session = self.session
        session.offline, session.narration = options.offline, not options.silent
        session.streams = not options.json
        if options.file:
            session.close()
            session.opened, session.path = None, Path(os.path.expanduser(options.file))
        return options, words

    def _character(self, name: str) -> str:
        campaign = self.session.campaign
        return names.resolve(name, campaign.system.names(campaign.state(), "pc"))

    def _play_script(self, words: list[str]) -> int:
        if len(words) != 1:
            raise Refusal("cli.play_takes_a_file")
        if words[0] != "-":
            return self.play_all(read_text(words[0], MAX_SCRIPT_BYTES).split("\n"))
        return self.play_all(line for read in iter(console.read_line, "") for line in read.rstrip("\r\n").split("\r"))

    def play_all(self, script: Iterable[str]) -> int:
        self.in_script, status = True, 0
        for number, raw in enumerate(script, 1):
            line = raw.lstrip("\ufeff").strip()
            if (
                line
                and not line.startswith("#")
                and not self.play(line, word("cli.at_line", self.session.lang, number=number))
            ):
                status = REFUSED
        return status
