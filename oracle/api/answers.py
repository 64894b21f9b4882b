"""The whole answer of a command, as a model: its declared result, with the fields that its game and every turn add.

Only the OpenAPI document and the tests import this.
"""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from pydantic import create_model

from oracle import games
from oracle.engine.command import Action, Attempt, Command, Query
from oracle.engine.decisions import Redo, Undo
from oracle.engine.results import AnyTurn, Fields, FreeTurn, Nothing, Reply, Turn, WithFirstBlow, WithGameRules


@cache
def forms(game: str | None, command: type[Command]) -> tuple[type[Fields], ...]:
    """Each form that the command's answer may take, in a campaign of this game or, for None, with no campaign."""
    found = []
    for result in declared(game, command):
        if result is not AnyTurn:
            found.append(_whole(game, command, result))
        if issubclass(result, AnyTurn) and game:
            kinds = (Action,) if command is Redo else (Action, Query, Undo)
            played = [each for each in games.load(game).grammar.commands() if issubclass(each, kinds)]
            found += [form for each in played for form in forms(game, each)]
    return tuple(dict.fromkeys(found))


def declared(game: str | None, command: type[Command]) -> tuple[type[Fields], ...]:
    """The command's entry in the `results.py` of its game, or else in the nearest one above its own module."""
    for module in results_modules(game, command):
        if result := module.RESULTS.get(command.usage.name):
            return result if isinstance(result, tuple) else (result,)
    raise LookupError(f"Declare the result of `{command.usage.name}` in the results.py nearest to {command.__module__}")


def results_modules(game: str | None, command: type[Command]) -> list[ModuleType]:
    parts = command.__module__.split(".")
    packages = [f"oracle.games.{game}"] * bool(game) + [".".join(parts[:end]) for end in range(len(parts) - 1, 1, -1)]
    return [import_module(f"{package}.results") for package in packages if find_spec(f"{package}.results")]


def _whole(game: str | None, command: type[Command], result: type[Fields]) -> type[Fields]:
    usage, of_game = command.usage, []
    if game:
        rules = import_module(f"oracle.games.{game}.results")
        own = command.__module__.startswith("oracle.games.")
        of_game += [rules.Roll] * (issubclass(command, Attempt) and not own)
        of_game += [rules.FromStory] * issubclass(result, WithGameRules)
        of_game += [rules.FirstBlow] * issubclass(result, WithFirstBlow)
        of_game += [rules.Consequences] * (issubclass(command, Action) and not (usage.aside or usage.anywhere))
    base = (Turn if game else FreeTurn) if issubclass(command, Action | Undo | Redo) else Reply
    prefix = game.title() if game and (of_game or result.__module__.startswith("oracle.games.")) else ""
    kind = "Action" if game and rules.Consequences in of_game else base.__name__
    rolling = "Roll" * bool(game and rules.Roll in of_game)
    name = f"{prefix}{'Plain' if result is Nothing else result.__name__}{rolling}{kind}"
    return _model(name, tuple(dict.fromkeys([result, *of_game, base])))


@cache
def _model(name: str, bases: tuple[type[Fields], ...]) -> type[Fields]:
    return create_model(name, __base__=bases, __doc__=bases[0].__doc__)
