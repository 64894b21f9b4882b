"""What the story can ask for in any game. A game turns an intent into one of its own commands.

Names are written as they are on the sheets. An intent says nothing of whether the rules allow it at this moment: to
learn that, rehearse the command.
"""

from dataclasses import dataclass
from typing import Literal

from oracle.core.tracks import Approach
from oracle.story.state import AccessKind, StoryState, TrialKind

CareKind = Literal["first_aid", "comfort", "rally", "protect"]
TacticKind = Literal["flee", "defend", "cover", "manoeuvre", "study", "grapple", "escape", "wait"]


@dataclass(frozen=True)
class Check:
    """A PC tries something risky. The game adds whatever on the sheet helps most."""

    pc: str
    approach: Approach
    difficulty: int = 1  # from 1 (risky) to 3 (a feat)
    skill: str | None = None  # one of `Game.skills`, to use instead of the one that the game would pick
    item: str | None = None  # the same for an item, in a game where items help checks
    opponent: str | None = None  # an NPC, who sets the difficulty
    unhelpful: frozenset[str] = frozenset()  # skills and items that must add nothing to this check
    unusable: frozenset[str] = frozenset()  # skills that must not even be rolled for it
    unaided: bool = False  # nothing at all is added

    def allows(self, name: str | None) -> str | None:
        """The name of this skill or item, if it may help."""
        return None if self.unaided or name in self.unhelpful else name


@dataclass(frozen=True)
class TrialStep:
    """A PC tries the next step of the trial under way: by this check, or else as that step calls for."""

    pc: str
    kind: TrialKind
    check: Check | None = None  # the trial sets the difficulty and the opponent

    def planned(self, state: StoryState) -> Check:
        trial = state.story.trial
        return self.check or Check(self.pc, trial.approach if trial else "agility")


@dataclass(frozen=True)
class Search:
    """A PC follows a lead of the open case, with what helps this check, or else with what suits the lead."""

    pc: str
    lead: AccessKind
    check: Check | None = None


@dataclass(frozen=True)
class Attack:
    pc: str
    foe: str
    weapon: str | None = None  # with none, the game's default
    skill: str | None = None
    ranged: bool = False
    barehanded: bool = False  # even if a weapon is in hand


@dataclass(frozen=True)
class Care:
    pc: str
    kind: CareKind
    ally: str


@dataclass(frozen=True)
class Tactic:
    """Something other than an attack, in a fight."""

    pc: str
    kind: TacticKind
    foe: str | None = None


@dataclass(frozen=True)
class Move:
    pc: str
    to: str  # a square of the map, or someone to go up to


@dataclass(frozen=True)
class Rest:
    night: bool = False  # otherwise a short break


@dataclass(frozen=True)
class Reroll:
    """Take the last roll again."""


@dataclass(frozen=True)
class StartFight:
    foes: tuple[str, ...]


# A game may lack a command for any of these.
OptionalIntent = Attack | Care | Tactic | Move | Rest | Reroll | StartFight
Intent = Check | TrialStep | Search | OptionalIntent
