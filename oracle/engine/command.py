"""How a command is declared. Its parsing, help, completion, rights and HTTP body all come from its pydantic model.

What it answers is declared in the nearest `results.py`.
"""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, ParamSpec, Self, TypeVar, cast

from pydantic import Field

from oracle.core.model import Model

if TYPE_CHECKING:
    from oracle.engine.state import State
    from oracle.engine.turn import Turn

C = TypeVar("C", bound="Command")
P = ParamSpec("P")
Names = Literal["pc", "npc", "anyone", "item", "skill", "suspect", "ready", "file"]


@dataclass(frozen=True)
class Usage:
    """A command's names, its line of help in each language, and when and by whom it may be sent."""

    name: str
    alias: str  # its name in French
    en: str
    fr: str
    acts: str | None = None  # the field that names the acting PC, whose own link may then send this
    aside: bool = False  # it can be played while a decision is pending, and leaves that decision waiting
    answers: bool = False  # it answers a pending decision
    anywhere: bool = False  # it also works with no campaign
    local: bool = False  # it touches files or settings, so it is refused over HTTP
    reads: bool = False  # a session command that changes nothing, so any link may send it
    players: bool = False  # any character's link may send it; `Action.actors` says whom it moves, if anyone
    gm_only: bool = False  # it shows secrets, so no guest may send it
    also: tuple[str, ...] = ()  # other spellings, which are understood but never shown


@dataclass(frozen=True, eq=False)
class Param:
    """The help text and the spellings of one argument or flag."""

    en: str
    fr: str
    alias: str | None = None  # the French name
    names: Names | None = None  # the kind of name that it takes, for completion and for rights
    values: Mapping[str, str] = field(default_factory=dict)  # other spellings of its choices, French first
    choices: Callable[[], Sequence[str]] | None = None  # lists its choices, if they are found at run time
    # The argument that names the character for whom this option chooses or spends, if that is not the one who acts.
    decides_for: str | None = field(default=None, kw_only=True)

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> Any:
        return {**handler(schema), "description": self.en}


@dataclass(frozen=True, eq=False)
class Arg(Param):
    """A positional argument. If its type is a list, it takes all the remaining words."""

    rest: bool = False  # takes the remaining words as one text


@dataclass(frozen=True, eq=False)
class Flag(Param):
    """An option written `--name`. A bool takes no value, a list may be repeated, and a dict takes NAME=VALUE."""

    short: str | None = None
    commas: bool = False  # a list given as 5,1,2


Faces = Annotated[
    list[int],
    Field(max_length=1000),
    Flag("Faces of your own dice: 5,1,2", "Faces de vos propres dés : 5,1,2", "dés", commas=True),
]


class Command(Model):
    usage: ClassVar[Usage]
    first_flags: ClassVar[tuple[str, ...]] = ()  # the fields whose flags come first when it is written as a line

    @classmethod
    def of(cls: Callable[P, C], /, *_: P.args, **values: P.kwargs) -> C:
        """The command, from values that the rules have chosen. A value that is None, False or [] is left out.

        Nothing is validated, because suggestions are made at every turn and must cost little.
        """
        return cast("type[C]", cls).of_fields(values)

    @classmethod
    def of_fields(cls, values: Mapping[str, object]) -> Self:
        """The same, for a caller that does not know which command this is."""
        given = {name: value for name, value in values.items() if not (value is None or value is False or value == [])}
        return cast(Self, _blank(cls).model_copy(update=given))

    def given(self) -> dict[str, Any]:
        """The fields that were set, rather than left to their defaults."""
        return {name: getattr(self, name) for name in self.model_fields_set}

    def listed(self, name: str) -> list[str]:
        """The names given for an argument, whether it takes one or several."""
        given: str | list[str] | None = getattr(self, name)
        return [given] if isinstance(given, str) else given or []


@cache
def _blank(command: type[Command]) -> Command:
    return command.model_construct()


class Action(Command):
    """A command that makes a turn. If it has a field `dice: Faces`, the turn's rolls use those faces first."""

    def ends_reroll(self, state: State) -> bool:
        """Whether this is the next thing done by whoever has a reroll on offer, so that their roll stands."""
        return False

    def answers(self, state: State) -> bool:
        """Whether this answers the pending decision."""
        return self.usage.answers

    def actors(self, state: Any, audience: str) -> list[str]:
        """The characters who act, as they were typed. Override it if the state decides who that is."""
        return self.listed(self.usage.acts) or [""] if self.usage.acts else []

    def run(self, t: Turn[Any]) -> None:
        """Not abstract, because a game's roll options are an Action that is instantiated but never run."""
        raise NotImplementedError


class Query(Command):
    """A command that changes nothing. It must show nothing that `t.audience` may not see."""

    @abstractmethod
    def run(self, t: Turn[Any]) -> None: ...


class Attempt(Action):
    """An action that all games share and that rolls dice. In each game it also takes that game's roll options."""

    @classmethod
    def options_in(cls, roll_options: type[Attempt]) -> tuple[type[Attempt], ...]:
        """The classes whose fields it gains, in a game that has these roll options."""
        return (roll_options,)
