"""What a rule works with: the state to change, the dice, and methods that add lines to the result."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from oracle.core import audience, text
from oracle.core.dice import Dice, Rolled
from oracle.core.errors import Refusal
from oracle.engine.events import Event, Face, Order
from oracle.engine.state import Beat, Brief, Call, Option, Pending, State, Step

if TYPE_CHECKING:
    from oracle.engine.system import System

S_co = TypeVar("S_co", bound=State, covariant=True)


@dataclass
class Context:
    """What comes from outside the rules."""

    audience: str = audience.TABLE
    read: Callable[[str], str] | None = None  # reads one of the user's files; None over HTTP
    invented: Mapping[Order, Mapping[str, str]] = field(default_factory=dict)
    intent: str = ""  # the player's own words for this action, for the narrator
    # What those words were read as; it is saved, so that a retry gets the same answer.
    proposal: Mapping[str, Any] | None = None
    quiet: bool = False  # true in a simulation, where no text is produced
    odds_only: bool = False  # a rehearsal that stops once the action has announced its odds
    watch: Callable[[], None] | None = None  # what a simulation calls in place of each line
    owner: bool = False  # the sender has the campaign file, and is not a guest with a link
    secret_notes: Callable[[], list[str]] = list  # fetches the GM's secret notes, for `peek`
    permit: Callable[[Any], None] | None = None  # given the state, it refuses what the sender has no right to do


class Turn(Generic[S_co]):
    """A rule changes `state` freely: it is a copy, thrown away if the rule raises a Refusal."""

    def __init__(self, system: System[Any], state: S_co, context: Context) -> None:
        self._state = state
        self.system = system
        self.context = context
        self.audience = context.audience
        self.lang = state.setup.lang
        self.dice = Dice(state.setup.seed, state.rolls)
        self.rolled: list[Rolled] = []
        self.events: list[Event] = []
        self.fields: dict[str, Any] = {}  # the command's own JSON: no secret goes here
        self.private_fields: dict[str, Any] = {}  # more of it, for whoever gave the command; it is never stored
        self.brief = Brief()
        self.orders: list[Order] = []
        self.queued: list[Call] = []
        self.hurried = False
        self.worked_out: dict[str, Any] = {}  # what follows from the state, and so need not be stored in it

    @property
    def state(self) -> S_co:
        return self._state

    @property
    def solo(self) -> bool:
        """Whether the engine makes the GM's choices."""
        return self.state.setup.mode == "solo" or self.hurried

    def silently(self) -> Turn[S_co]:
        """A turn on the same state whose lines and fields go nowhere, for a change that the caller will word itself."""
        return Turn(self.system, self.state, Context(self.audience))

    def word(self, key: str, /, **args: object) -> str:
        """The text of a key, in the campaign's language. A simulation gets the key itself, which is faster."""
        return key if self.context.quiet else text.word(key, self.lang, **args)

    def say(self, key: str, /, *, faces: Sequence[Face] = (), **args: object) -> None:
        """Add a fact that all the players see. `faces` are dice for the web page to draw beside it."""
        self._emit(key, args, audience.TABLE, fact=True, faces=faces)

    def secret(self, key: str, /, **args: object) -> None:
        """A fact for the GM alone."""
        self._emit(key, args, audience.GM, fact=True)

    def whisper(self, to: str, key: str, /, **args: object) -> None:
        """A fact for one PC's player, and the GM."""
        self._emit(key, args, audience.character(to), fact=True)

    def show(self, key: str, /, **args: object) -> None:
        """Add a line for whoever gave the command. It is not a fact of the story, so no log or prompt holds it."""
        self._emit(key, args, self.audience, fact=False)

    def tell(self, key: str, /, **args: object) -> None:
        """Add a moment to narrate. The entry has a `guide` for a model, and several wordings for offline narration."""
        if self.context.quiet:
            return
        entry = text.entry(key)
        variants = entry[self.lang]
        at = self.state.decks.variant(self.state.setup.seed, key, len(variants))
        guide, prose, spare = (
            text.fill(template, self.lang, args)
            for template in (entry["guide"][self.lang], variants[at], variants[at - 1])
        )
        self.brief.beats.append(Beat(guide=guide, prose=prose, spare=spare))

    def invent(self, instruction: str, fields: Mapping[str, str], *, secret: bool = False) -> Mapping[str, str] | None:
        """The model's text for each field, or None, in which case the rule must use built-in text.

        With a model, a command is first rehearsed to learn its orders, so an order must not depend on the answer to
        another, nor on a draw made after one.
        """
        order = Order(instruction, tuple(fields.items()), secret)
        self.orders.append(order)
        return self.context.invented.get(order)

    def read(self, path: str) -> str:
        if self.context.read is None:
            raise Refusal("engine.forbidden")
        return self.context.read(path)

    def then(self, *steps: Step | Call) -> None:
        """Run these when the present step ends and no decision is pending, before any that already wait."""
        self.queued += [step if isinstance(step, Call) else step.call() for step in steps]

    def decide(
        self, kind: str, question: str, options: Sequence[tuple[str, Step]], *, owner: str | None = None
    ) -> None:
        """Put numbered options to a PC's player or, with no owner, to the GM. End the step after this.

        When the engine is the GM it takes the first option.
        """
        if owner is None and self.solo:
            self.then(options[0][1])
            return
        self.state.pending = Pending(
            kind=kind,
            question=question,
            audience=audience.TABLE if owner else audience.GM,
            owner=owner,
            options=[Option(text=label, then=step.call()) for label, step in options],
        )

    def _emit(self, key: str, args: Mapping[str, object], to: str, *, fact: bool, faces: Sequence[Face] = ()) -> None:
        if self.context.quiet:
            if self.context.watch:
                self.context.watch()
            return
        entry = text.entry(key)
        said = text.fill(entry[self.lang], self.lang, args)
        drawn = [{"value": face.value, "sides": face.sides, "mark": face.mark} for face in faces]
        self.events.append(Event(key, said, to, entry.get("tag", "consequence" if fact else "info"), fact, drawn))
        if fact and to == audience.TABLE and self.events[-1].tag not in ("roll", "art"):  # a model would quote them
            self.brief.facts.append(said)
