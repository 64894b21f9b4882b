"""What the shared story tools ask of a game.

Every game implements `Game`, and may add `Fights`, `Sheets` and `Trials`. The docstrings state each method's duties,
and tests/games/test_conformance.py checks them on every game. A method that takes a `state` leaves it unchanged.
"""

from abc import abstractmethod
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Protocol, TypeVar, cast, get_args, runtime_checkable

from oracle.content.cast import Adversary, Hero
from oracle.core.errors import Refusal
from oracle.core.tracks import Approach
from oracle.engine.command import Action, Attempt, Command, Names
from oracle.engine.run import rehearse
from oracle.engine.state import Call
from oracle.engine.system import System
from oracle.engine.turn import Context, Turn
from oracle.games import intents
from oracle.games.display import Card, Panel
from oracle.story.attempts import Rolling
from oracle.story.state import SEARCHES, StoryState, Trial, TrialKind, Verdict

S = TypeVar("S", bound=StoryState)
S_contra = TypeVar("S_contra", bound=StoryState, contravariant=True)
StoryTurn = Turn[StoryState]
Cost = Literal["harm", "stress", "gear", "time", "attention", "position", "bond"]


@dataclass
class Skill:
    """Something on a sheet that a player's words may call on."""

    name: str
    approach: Approach | None = None


@dataclass
class Prepared:
    """How a game would roll a check, apart from its difficulty."""

    using: str  # the characteristic or trait
    options: Rolling  # the game's roll options, with the skills and items that help


@dataclass
class Staging:
    """A situation calls for one of the game's own procedures, by writing `play = "NAME ARGUMENT"`."""

    name: str  # one of `Game.procedures`
    argument: str  # the rest of what the situation wrote, which the game reads as it likes
    pc: str
    label: str  # the way that the player took, or else the scene's goal
    place: str
    against: Adversary  # the way's `against`, or else the villain's people; they may have no sheet yet
    approach: Approach | None = None  # the way's `roll`


class Game(System[S]):
    # Fields of the game's models whose text is never a character's name, so that `rename` leaves them alone.
    fields_without_characters: frozenset[str] = frozenset()
    last_step = "world.notice"
    declared_step = "world.declared"
    step_modules: ClassVar[Mapping[str, str]] = {
        last_step: "oracle.story.living.noticing",
        "story.open_at": "oracle.story.adventure.parts",
        **dict.fromkeys(("director.begin", "director.sequel"), "oracle.story.director.beginning"),
        **dict.fromkeys(("director.next", "director.finale", "director.brief"), "oracle.story.director.scenes"),
        **dict.fromkeys(("director.take", "director.taken", "director.concluded"), "oracle.story.director.ways"),
        "director.decided": "oracle.story.director.verdict",
        "director.dilemma": "oracle.story.director.guest",
        **dict.fromkeys(("director.over", "director.delay"), "oracle.story.director.outcomes"),
        declared_step: "oracle.intent.matching.retelling",
    }
    # The setbacks that give the villain one exchange in advance, and two. The surer a game's heroes roll, the fewer.
    head_starts = (2, 4)
    edge_bonus = 1  # the `--bonus` of a check that an advantage in the story helps

    # Who is there

    @abstractmethod
    def cards(self, state: S, audience: str) -> list[Card]:
        """One card for each character, PCs first, with nothing that this audience may not know."""

    def panels(self, state: S, audience: str) -> list[Panel]:
        """What the game has under way, with nothing that this audience may not know."""
        return []

    @abstractmethod
    def names(self, state: S, kind: Names) -> list[str]:
        """The public names of that kind; none for a kind that the game lacks. PCs who are fit to act come first."""

    def suggestions(self, state: S, kind: Names) -> list[str]:
        """The names that can complete a word at the prompt."""
        if kind == "suspect" and (case := state.story.open_case):
            return [each.name for each in case.suspects]
        return self.names(state, kind)

    @abstractmethod
    def standing(self, state: S, name: str) -> bool | None:
        """True if they are fit to act and fight, False if they are down, None if nobody of that name has a sheet.

        The whole name must match, whatever its case and accents.
        """

    def fit_pcs(self, state: S) -> list[str]:
        return [pc for pc in self.names(state, "pc") if self.standing(state, pc)]

    def skills(self, state: S, pc: str) -> list[Skill]:
        """What a check by this PC may name as its skill."""
        return []

    @abstractmethod
    def add_hero(self, t: Turn[S], hero: Hero) -> None:
        """Add a PC of that name, who is fit to act and carries the hero's weapon and tool."""

    @abstractmethod
    def add_npc(self, t: Turn[S], name: str) -> None:
        """Add an ordinary NPC, and say so. Refuse a name that is taken."""

    def add_extra(self, t: Turn[S], name: str) -> None:
        """Give an ordinary NPC's sheet to someone who has none, and say nothing. An existing sheet is left alone."""
        if self.standing(t.state, name) is None:
            self.add_npc(t.silently(), name)

    # What they carry

    @abstractmethod
    def belongings(self, state: S, pc: str) -> list[str]:
        """The names of the items, weapons and armour on this PC's sheet."""

    def hand_over(self, t: Turn[S], item: str, from_pc: str, to: str | None = None) -> dict[str, Any]:
        """Take an item off a sheet, and say nothing. If `to` is a PC, it goes on their sheet.

        Gives the item's figures as JSON, for `receive`. Refuses an item that the PC does not have.
        """
        figures = self.take_item(t.silently(), from_pc, item)
        if to in self.names(t.state, "pc"):
            self.receive(t, to, figures["name"], figures)
        return figures

    def receive(self, t: Turn[S], pc: str, name: str, figures: dict[str, Any]) -> None:
        """Put an item on a sheet, and say nothing. With no figures it is a plain item. Refuses a name that is taken."""
        self.put_item(t.silently(), pc, figures | {"name": name})

    @abstractmethod
    def take_item(self, t: Turn[S], pc: str, item: str) -> dict[str, Any]:
        """Remove the item, and end whatever it was doing. Gives its figures as JSON, with its `name`."""

    @abstractmethod
    def put_item(self, t: Turn[S], pc: str, figures: dict[str, Any]) -> None:
        """Add an item from figures that `take_item` gave, or from a `name` alone."""

    # From an intent to a command

    def command_for(self, state: S, intent: intents.Intent) -> Action | None:
        """The command that carries out the intent, or None if this game has none. Playing it may still be refused.

        A check, a step of a trial and a search always have a command.
        """
        match intent:
            case intents.Check():
                return self.check(state, intent)
            case intents.TrialStep():
                return self.trial_step(state, intent)
            case intents.Search():
                return self.search(state, intent)
        return self.own_command(state, intent)

    @abstractmethod
    def check(self, state: S, check: intents.Check) -> Action:
        """The command for a plain check, which any fit PC can play. A higher difficulty is never easier."""

    @abstractmethod
    def prepare(self, state: S, check: intents.Check) -> Prepared:
        """What that check would be rolled with, for a shared command that sets its own difficulty."""

    def trial_step(self, state: S, step: intents.TrialStep) -> Action:
        prepared = self.prepare(state, step.planned(state))
        using = prepared.using if step.check else None
        return self.grammar.action(f"{step.kind} run", pc=step.pc, using=using, **prepared.options.given())

    def search(self, state: S, search: intents.Search) -> Action:
        options = self.prepare(state, search.check or intents.Check(search.pc, SEARCHES[search.lead])).options
        return self.grammar.action("case search", pc=search.pc, access=search.lead, **options.given())

    def own_command(self, state: S, intent: intents.OptionalIntent) -> Action | None:
        return None

    def intent_of(self, command: Command) -> intents.Attack | intents.Care | intents.Move | None:
        """Who does what to whom, if this is one of the game's attacks, acts of care or moves."""
        return None

    def moves(self, state: S) -> list[Action]:
        """Legal commands for the fight or other procedure under way, best first; none if nothing is under way.

        Playing the first one each time must bring it to an end. They must give away no secret.
        """
        return []

    def busy(self, state: S) -> bool:
        """Whether a fight or a trial must end before the story goes on."""
        trial = state.story.trial
        return bool(trial and trial.status == "running") or bool(self.moves(state))

    def chances(self, state: S, command: Command) -> dict[str, float] | None:
        """The exact odds that playing this command would announce, by outcome; None if it rolls nothing."""
        if isinstance(command, Action):
            with suppress(Refusal):
                return rehearse(self, state, command, Context(quiet=True, odds_only=True)).fields.get("odds")
        return None

    # What the story costs, and how the PCs recover

    @abstractmethod
    def costs(self, state: S, pc: str) -> list[Cost]:
        """The kinds of complication that can befall this PC now. There is at least one."""

    def can_pay(self, state: S, pc: str, cost: Cost) -> bool:
        """Whether a rule of the story may demand this cost, even one that the game keeps out of its complications."""
        return cost in self.costs(state, pc)

    @abstractmethod
    def pay(self, t: Turn[S], pc: str, cost: Cost) -> None:
        """Apply and say what this cost means in the game, if anything. Harm that can be paid never fells a PC."""

    def end_scene(self, t: Turn[S]) -> None:
        """End whatever lasts for a scene. Refuse if the scene cannot end now."""

    @abstractmethod
    def respite(self, t: Turn[S]) -> None:
        """A safe night between two parts of an adventure. Afterwards some PC is fit to act, if any is alive."""

    def advance(self, t: Turn[S], *, won: bool) -> None:
        """An adventure has ended: give the PCs whatever advancement the game has, and say so."""

    # The game's own procedures, which situations bring into an adventure

    def procedures(self, state: S) -> Collection[str]:
        """The names of those that `stage` can start now, in this campaign and its universe."""
        return ()

    def stage(self, t: Turn[S], staging: Staging) -> None:
        """Start one. Call `conclude` once it is over, in this turn or a later one; until then `moves` leads there.

        The end of a fight or a trial that it starts concludes it too.
        """
        raise NotImplementedError(staging.name)

    # The optional parts

    def fighting(self, state: S) -> bool:
        return isinstance(self, Fights) and self.fight_round(state) is not None

    def trials(self) -> "Trials[S] | None":
        """The game's own rules for trials. With none, the plain ones of story/challenges/rules.py apply."""
        return None


@runtime_checkable
class Fights(Protocol[S_contra]):
    """For a game in which the story may start a fight, and `simulate` may play one out."""

    @abstractmethod
    def add_adversary(self, t: Turn[S_contra], adversary: Adversary) -> None:
        """Bring the adversary in under their own name and fit to fight, even if they have been beaten before."""

    @abstractmethod
    def start_fight(self, t: Turn[S_contra], foe: str) -> None:
        """Set the PCs against an NPC. The game calls `conclude` when the fight is over."""

    @abstractmethod
    def stop_fight(self, t: Turn[S_contra], *, won: bool) -> None:
        """End the fight under way at once, because one side gives up."""

    def after_a_miss(self, t: Turn[S_contra], pc: str, foe: str) -> None:
        """What a shared roll against a foe costs when it falls short in a fight, beyond the action that it took."""
        return

    @abstractmethod
    def grant_edge(self, t: Turn[S_contra], foe: str, lever: str) -> None:
        """Give the PCs a lasting advantage, named `lever`, over this foe, who need not have a sheet yet."""

    @abstractmethod
    def fight_round(self, state: S_contra) -> int | None:
        """The round of the fight under way, from 1; None if there is no fight."""

    @abstractmethod
    def health(self, state: S_contra) -> dict[str, int]:
        """What each PC has left, never below 0."""

    def veil(self, state: S_contra) -> None:
        """Remove from this copy of the state the secrets that a player's simulation could give away."""
        return


@runtime_checkable
class Sheets(Protocol[S_contra]):
    """For a game whose characters can be saved to a file, and read from one."""

    @abstractmethod
    def export_sheet(self, state: S_contra, name: str, audience: str) -> dict[str, Any]:
        """The sheet as plain data that `import_sheet` accepts, with nothing that this audience may not know."""

    @abstractmethod
    def import_sheet(self, t: Turn[S_contra], sheet: dict[str, Any]) -> None:
        """Add the character. A faulty sheet raises a Refusal, or a ValidationError that the caller puts into words."""


@dataclass
class Opening:
    """How a trial starts. Steps that are not named here are drawn."""

    kind: TrialKind
    against: str = ""  # the pursuer, the destination, the place to get into or the other party
    path: Sequence[str] = ()  # the steps to clear
    peril: Sequence[str] = ()  # the steps of the danger, which the GM counts in private
    length: int = 3
    on_foot: bool = False
    guards: str | None = None  # who watches the place of an infiltration


class Trials(Protocol[S_contra]):
    """What chases, journeys, infiltrations and negotiations mean in a game. Their commands are shared."""

    def opponent(self, state: S_contra, name: str, kind: TrialKind) -> str:
        """The full name of the opponent that a player typed. Refuse one who cannot take part."""

    def start(self, t: Turn[S_contra], opening: Opening) -> None:
        """Call `open_trial`, and set up whatever else the game needs. The opponent need not have a sheet."""

    def take_step(self, t: Turn[S_contra], trial: Trial, command: Attempt) -> None:
        """Roll for the step ahead, then apply the consequences. Enough steps always end the trial."""

    def give_up(self, t: Turn[S_contra], trial: Trial) -> None:
        """End the trial at once."""


def game(t: StoryTurn) -> Game[Any]:
    return cast(Game[Any], t.system)


def fights(system: System[Any]) -> Fights[Any]:
    if not isinstance(system, Fights):
        raise Refusal("engine.no_fights")
    return system


def sheets(system: System[Any]) -> Sheets[Any]:
    if not isinstance(system, Sheets):
        raise Refusal("engine.no_sheets")
    return system


def run_step(t: StoryTurn, step: str, /, **args: object) -> None:
    """Run a step by its name, so that its module is imported only by a turn that needs it."""
    t.system.step(Call(step=step, args=args)).run(t)


def conclude(t: StoryTurn, kind: str, *, won: bool, fled: bool = False) -> None:
    """Tell the story that a fight, a trial or a staged procedure is over."""
    story = t.state.story
    story.verdict = Verdict(kind=kind, won=won)
    played = kind if kind == "case" or kind in get_args(TrialKind) else "fight"
    if story.quest and story.quest.playing in (played, "procedure"):
        t.then(Call(step="story.concluded", args={"won": won, "fled": fled}))
