"""What the shared story tools ask of a game. Games share this machinery, and no game concept."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar, cast, get_args

from oracle.content.cast import Adversary, Hero
from oracle.core.tracks import Approach
from oracle.engine.command import Names
from oracle.engine.state import Call
from oracle.engine.system import System
from oracle.engine.turn import Turn
from oracle.story.state import StoryState, TrialKind, Verdict

S = TypeVar("S", bound=StoryState)
StoryTurn = Turn[StoryState]
Cost = Literal["harm", "stress", "gear", "time", "attention", "position", "bond"]


@dataclass
class Gauge:
    label: str
    value: int
    most: int


@dataclass
class Card:
    """A character as one audience may see it. Labels and texts are in the campaign's language."""

    name: str
    side: Literal["pc", "npc"]
    gauges: list[Gauge] = field(default_factory=list)
    rows: list[tuple[str, str]] = field(default_factory=list)  # a label and its text
    fields: dict[str, Any] = field(default_factory=dict)  # the game's own JSON for `show NAME`


@dataclass
class Panel:
    """Something under way, as one audience may see it: a chase, a fight, a case, a map."""

    key: str  # where `data` stands in the JSON of `show`
    title: str
    lines: list[str] = field(default_factory=list)
    steps: list[tuple[str, bool]] = field(default_factory=list)  # a track: each name, and whether it is passed
    art: str = ""  # for a fixed-width font
    data: Any = None


@dataclass
class Skill:
    """Something on a sheet that plain words may call on."""

    name: str
    approach: Approach | None = None


class Game(System[S]):
    # What the table sees

    def cards(self, state: S, audience: str) -> list[Card]:
        raise NotImplementedError

    def panels(self, state: S, audience: str) -> list[Panel]:
        return []

    def names(self, state: S, kind: Names) -> list[str]:
        """Public names of that kind. For `pc`, those fit to act come first."""
        raise NotImplementedError

    def suggestions(self, state: S, kind: Names) -> list[str]:
        """What completes a word: the game's own names, or the suspects of the open case."""
        if kind == "suspect" and (case := state.story.open_case):
            return [each.name for each in case.suspects]
        return self.names(state, kind)

    def fit(self, state: S, pc: str) -> bool:
        """Whether this PC may attempt a check now."""
        return self.health(state).get(pc, 0) > 0

    def moves(self, state: S) -> list[str]:
        """Legal lines for a fight or procedure under way, best first; none if there is none.

        Taking the first each time must bring it to an end. They betray no secret.
        """
        return []

    def check_line(self, state: S, pc: str, approach: Approach, difficulty: int, skill: str | None = None) -> str:
        """The line for a plain check, from difficulty 1 (risky) to 3 (a feat), with what best helps it."""
        raise NotImplementedError

    def skills(self, state: S, pc: str) -> list[Skill]:
        return []

    def chances(self, state: S, line: str) -> dict[str, float] | None:
        """The exact odds of a line that rolls, by outcome, before it is played; None for any other line."""
        return None

    # What the story does to the game

    def add_hero(self, t: Turn[S], hero: Hero) -> None:
        raise NotImplementedError

    def add_adversary(self, t: Turn[S], adversary: Adversary) -> None:
        """Bring it in under its own name and fit to fight, even if it has been beaten before."""
        raise NotImplementedError

    def start_fight(self, t: Turn[S], foe: str) -> None:
        """The PCs against an adversary. The game calls `conclude` when it is over."""
        raise NotImplementedError

    def start_trial(self, t: Turn[S], kind: TrialKind, against: str, *, on_foot: bool = False) -> None:
        """A game with procedures of its own replaces this."""
        from oracle.story.challenges.trials import open_trial

        open_trial(t, kind, against, on_foot=on_foot)

    def grant_edge(self, t: Turn[S], foe: str, lever: str) -> None:
        """What a solved case is worth against its culprit or their master: a flaw, or a lever."""
        raise NotImplementedError

    def costs(self, state: S, pc: str) -> list[Cost]:
        """The kinds of complication that can befall this PC now."""
        raise NotImplementedError

    def can_pay(self, state: S, pc: str, cost: Cost) -> bool:
        """Whether a rule of the story may exact this cost, which a game may keep out of its complications."""
        return cost in self.costs(state, pc)

    def pay(self, t: Turn[S], pc: str, cost: Cost) -> None:
        """Apply and say what a complication costs in this game, if anything."""
        raise NotImplementedError

    def end_scene(self, t: Turn[S]) -> None:
        """End what lasts a scene; refuse if the scene cannot end now."""

    def respite(self, t: Turn[S]) -> None:
        """A safe night between two parts of an adventure. Afterwards some PC is fit to act, if any lives."""
        raise NotImplementedError

    # Sheets and the simulator

    def export_sheet(self, state: S, name: str, audience: str) -> dict[str, Any]:
        raise NotImplementedError

    def import_sheet(self, t: Turn[S], sheet: dict[str, Any]) -> None:
        """A pydantic ValidationError raised here is put into words, with its field."""
        raise NotImplementedError

    def veil(self, state: S) -> None:
        """Take out of a player's simulation whatever its figures could give away, such as a hidden trait."""

    def fight_round(self, state: S) -> int | None:
        """The round of the fight under way, or None."""
        raise NotImplementedError

    def health(self, state: S) -> dict[str, int]:
        """What each PC has left."""
        raise NotImplementedError


def game(t: StoryTurn) -> Game[Any]:
    return cast(Game[Any], t.system)


def conclude(t: StoryTurn, kind: str, *, won: bool) -> None:
    """Tell the story that a fight or a trial is over."""
    story = t.state.story
    story.verdict = Verdict(kind=kind, won=won)
    played = kind if kind == "case" or kind in get_args(TrialKind) else "fight"
    if story.quest and story.quest.playing == played:
        t.then(Call(step="story.concluded", args={"won": won}))
