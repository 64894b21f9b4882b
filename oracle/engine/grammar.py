"""The commands of a game, found by name. A command's module is imported only when it is needed."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib import import_module

from pydantic import create_model

from oracle.core import lines, names
from oracle.core.errors import Refusal
from oracle.core.text import Lang
from oracle.engine.command import Action, Attempt, Command
from oracle.engine.parsing import parse
from oracle.engine.writing import write

# For each module, the first word of each of its commands in both languages, without accents.
Features = Mapping[str, str]


class Grammar:
    """If two modules declare the same command, the first is used, so a game can replace a shared command."""

    def __init__(self, features: Features, roll_options: type[Attempt] | None = None) -> None:
        self.features = features
        self._roll_options = roll_options
        self._modules: dict[str, list[str]] = {}
        self._actions: dict[str, type[Action]] = {}
        self._stored: dict[str, Command] = {}
        for module, words in features.items():
            for word in words.split():
                self._modules.setdefault(word, []).append(module)

    def knows(self, word: str) -> bool:
        return names.fold(word[:60]) in self._modules

    def commands(self) -> list[type[Command]]:
        found: dict[str, type[Command]] = {}
        for command in self._declared(list(self.features)):
            found.setdefault(command.usage.name, command)
        return list(found.values())

    def family(self, word: str) -> list[type[Command]]:
        """The commands that start with this word."""
        word = names.fold(word[:60])
        starting = [
            command
            for command in self._declared(self._modules.get(word, []))
            if any(spelling[0] == word for spelling in _spellings(command))
        ]
        return list({command.usage.name: command for command in reversed(starting)}.values())[::-1]

    def find(self, words: Sequence[str], lang: Lang = "en") -> tuple[type[Command], Sequence[str]]:
        """The command that the words name, and the words left."""
        family = self.family(words[0]) if words else []
        second = names.fold(words[1][:60]) if len(words) > 1 else None
        for command in family:
            if any(spelling[1:] == [second] for spelling in _spellings(command)):
                return command, words[2:]
        for command in family:
            if any(spelling == [names.fold(words[0])] for spelling in _spellings(command)):
                return command, words[1:]
        if family:
            options = [each.usage.alias if lang == "fr" else each.usage.name for each in family]
            raise Refusal("engine.incomplete_command", options=options)
        word = words[0][:40] if words else ""
        if close := names.closest(word, self._modules):
            raise Refusal("core.close.unknown_command", word=word, close=close)
        raise Refusal("engine.unknown_command", word=word)

    def parse(self, line: str | Sequence[str], lang: Lang = "en") -> Command:
        command, rest = self.find(lines.split(line) if isinstance(line, str) else line, lang)
        return parse(command, rest, lang)

    def action(self, name: str, /, **values: object) -> Action:
        """The action of this English name, for a caller that cannot import its class. See `Command.of`."""
        if name not in self._actions:
            command, _ = self.find(name.split())
            assert issubclass(command, Action)
            self._actions[name] = command
        return self._actions[name].of_fields(values)

    def stored(self, line: str) -> Command:
        """The command of a line that the program keeps, such as a decision's answer. Each is parsed only once."""
        if line not in self._stored:
            self._stored[line] = self.parse(line)
        return self._stored[line]

    def translate(self, line: str, lang: Lang) -> str:
        """An English line, as a player would type it in this language."""
        return line if lang == "en" else write(self.parse(line), lang)

    def _declared(self, modules: list[str]) -> Iterator[type[Command]]:
        for module in modules:
            yield from _commands_of(module, self._roll_options)


@cache
def _spellings(command: type[Command]) -> list[list[str]]:
    usage = command.usage
    return [names.fold(each).split() for each in (usage.name, usage.alias, *usage.also)]


@cache
def with_options(command: type[Attempt], roll_options: type[Attempt]) -> type[Attempt]:
    """A shared command that rolls, as it is in a game with these roll options."""
    bases = (command, *command.options_in(roll_options))
    return create_model(command.__name__, __base__=bases, __module__=command.__module__)


@cache
def _commands_of(module: str, roll_options: type[Attempt] | None) -> list[type[Command]]:
    found: list[type[Command]] = []
    for each in vars(import_module(module)).values():
        if isinstance(each, type) and issubclass(each, Command) and each.__module__ == module:
            if not hasattr(each, "usage") or each.__name__.startswith("_"):
                continue
            if roll_options and issubclass(each, Attempt) and not issubclass(each, roll_options):
                each = with_options(each, roll_options)
            found.append(each)
    return found
