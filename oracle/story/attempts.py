"""The story's one question to a game: did this attempt work, and at what cost?"""

from dataclasses import dataclass
from typing import Any, Literal

from oracle.core.audience import GM
from oracle.core.tracks import Approach
from oracle.engine.command import Attempt, Command
from oracle.engine.decisions import Choose
from oracle.engine.state import Call, Step
from oracle.engine.turn import Turn
from oracle.games.contract import StoryTurn
from oracle.story.state import StoryState

Outcome = Literal["success", "partial", "failure"]
Situation = Literal["chase", "fight", "infiltration", "journey", "talk", "search"]

CALMEST, TENSEST = 1, 9


class Consequence(Step):
    """What follows a roll once it is settled, rerolls and all."""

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
    """Subclassed once by each game, for its roll options, and by each shared command that rolls."""

    def attempt(self, t: Turn[Any], stakes: Stakes) -> None:
        """Roll, fill in the fields of a check, and `settle` now or after the player's decision."""
        raise NotImplementedError


def tries_a_way(state: StoryState, command: Command) -> bool:
    """Whether this takes one of an adventure's ways that may open on a roll. A fight's first blows are no such roll."""
    fork = command.decision(state, GM) if isinstance(command, Choose) else None
    if not (isinstance(command, Choose) and fork and fork.kind == "way" and 1 <= command.number <= len(fork.options)):
        return False
    return fork.options[command.number - 1].then.args.get("play") != "fight"


def settle(t: StoryTurn, then: Consequence | Call, pc: str, outcome: Outcome, approach: Approach | None) -> None:
    call = then if isinstance(then, Call) else then.call()
    t.then(Call(step=call.step, args=call.args | {"pc": pc, "outcome": outcome, "approach": approach}))
    t.brief.actor, t.brief.outcome = pc, outcome
    story = t.state.story
    story.tension = min(TENSEST, max(CALMEST, story.tension + {"success": -1, "partial": 0, "failure": 1}[outcome]))
