"""How a shared command rolls: it states what is at stake, the game rolls, and a consequence gets the outcome."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal, Protocol, cast

from pydantic import StringConstraints

from oracle.core.audience import GM
from oracle.core.model import Text
from oracle.core.tracks import Approach
from oracle.engine.command import Attempt, Command, Flag
from oracle.engine.decisions import Choose
from oracle.engine.state import Call, Step
from oracle.engine.turn import Turn
from oracle.story.state import StoryState

Outcome = Literal["success", "partial", "failure"]
Situation = Literal["chase", "fight", "infiltration", "journey", "talk", "search"]

CALMEST, TENSEST = 1, 9
MOST_CHARACTERS = 1000  # in a line of the player's own words


class Consequence(Step):
    """A step that runs once the outcome of a roll is final, after any reroll."""

    pc: str = ""
    outcome: Outcome = "success"
    approach: Approach | None = None


@dataclass
class Stakes:
    pc: str  # as typed: the game resolves it
    approach: Approach  # what the situation suggests, unless the player's options say otherwise
    difficulty: int  # from 1 (risky) to 3 (a feat), unless `against` or the options set it
    then: Consequence
    situation: Situation | None = None
    against: str | None = None  # it may be a name that the game has no sheet for
    using: str | None = None  # a characteristic or trait that the player named


class Rolling(Attempt):
    """Each game subclasses this once, to declare its roll options. So does each shared command that rolls."""

    # The arguments of a step of a trial, in a game that has its own rules for trials.
    trial_step: ClassVar[type[Attempt] | None] = None

    @abstractmethod
    def attempt(self, t: Turn[Any], stakes: Stakes) -> None:
        """Roll and fill in the fields of a check. Then call `settle`, at once or after the player has decided."""


class _ReadsWords(Protocol):
    def prepare(self, t: Turn[Any]) -> Consequence: ...


class ForADeed(Command):
    """Each game's `check` has this option, which makes the roll decide a deed told in the player's own words."""

    to: Annotated[
        Text | None,
        StringConstraints(max_length=MOST_CHARACTERS),
        Flag("What the roll is for, in your own words", "Ce que le jet doit accomplir, avec vos mots", "pour"),
    ] = None

    def at_stake(self, t: Turn[Any], pc: str) -> Consequence | None:
        """Call it before rolling. It plays the safe deeds that come first in those words."""
        if self.to is None:
            return None
        return cast(_ReadsWords, t.system.grammar.action("deed", pc=pc, text=self.to)).prepare(t)


def tries_a_way(state: StoryState, command: Command) -> bool:
    """Whether this picks an option of an adventure that may lead straight to a check, rather than to a fight."""
    fork = command.decision(state, GM) if isinstance(command, Choose) else None
    if not (isinstance(command, Choose) and fork and fork.kind == "way" and 1 <= command.number <= len(fork.options)):
        return False
    return fork.options[command.number - 1].then.args.get("play") != "fight"


def settle(t: Turn[StoryState], then: Consequence | Call, pc: str, outcome: Outcome, approach: Approach | None) -> None:
    """Queue the consequence of a roll whose outcome is final. A success lowers the tension, and a failure raises it."""
    call = then if isinstance(then, Call) else then.call()
    t.then(Call(step=call.step, args=call.args | {"pc": pc, "outcome": outcome, "approach": approach}))
    t.brief.actor, t.brief.outcome = pc, outcome
    story = t.state.story
    story.tension = min(TENSEST, max(CALMEST, story.tension + {"success": -1, "partial": 0, "failure": 1}[outcome]))
