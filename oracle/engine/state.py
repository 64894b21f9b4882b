"""The state that every campaign has, whatever its game. A new field needs a default, since old campaigns lack it."""

from __future__ import annotations

from abc import abstractmethod
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

from pydantic import Field

from oracle import bundled
from oracle.core.audience import GM, sees
from oracle.core.model import Model
from oracle.core.text import Lang
from oracle.engine.decks import Decks

if TYPE_CHECKING:
    from oracle.engine.turn import Turn

Mode = Literal["solo", "gm"]


class Setup(Model):
    name: str = ""
    system: str = "pool"
    variant: str | None = None
    mode: Mode = "solo"
    universe: str = Field(default_factory=lambda: bundled.load("universes/fallback")["universe"])
    lang: Lang = "en"
    seed: str


class Call(Model):
    """A step in its stored form: its name and its arguments."""

    step: str
    args: dict[str, Any] = {}


class Step(Model):
    """A piece of a rule that can wait for a decision. Its `step` name is stored, so it never changes."""

    step: ClassVar[str]
    known: ClassVar[dict[str, type[Step]]] = {}

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if "step" in vars(cls):
            Step.known[cls.step] = cls

    @abstractmethod
    def run(self, t: Turn[Any]) -> None: ...

    def call(self) -> Call:
        return Call(step=self.step, args=self.model_dump(mode="json"))


class Option(Model):
    text: str
    then: Call


class Pending(Model):
    """A question that waits for an answer: a pending decision, or an offer, which blocks nothing.

    `choose N` takes one of the options. `keep`, another roll or a new scene runs `lapse`, if there is one.
    """

    kind: str
    question: str
    audience: str = GM  # who sees the question and its options
    owner: str | None = None  # the PC whose player decides
    options: list[Option] = []
    answers: list[str] = []  # command lines that also answer it, beside `choose N`
    lapse: Call | None = None
    lasting: bool = False  # an adventure's choice, which cannot be dismissed
    drawn_at: int | None = None  # the campaign's count of rolls when a generator drew these options

    @property
    def lines(self) -> list[str]:
        return [*(f"choose {n}" for n in range(1, len(self.options) + 1)), *self.answers]

    @property
    def passing(self) -> bool:
        """Whether this offer is a chance of the moment, which the next roll or scene takes away."""
        return self.kind == "confrontation"

    @property
    def label(self) -> str:
        """What `choose --among` and `dismiss` call this offer."""
        return "story" if self.lasting or self.passing else self.kind


class Beat(Model):
    """One moment of a turn to narrate."""

    guide: str  # what a model is to tell
    prose: str  # the offline narration, used when there is no model
    spare: str = ""  # another wording of it, for `retell`
    in_vain: str = ""  # for the player's own deed, its wording if the roll fails


class Brief(Model):
    """All that the narrator is told about a turn. It holds nothing that the players may not know."""

    actor: str | None = None
    outcome: str | None = None  # success, partial, failure, yes or no
    intent: str = ""  # what the player said or declared, in their own words
    speaker: str | None = None  # the NPC who answers, when the turn is a line of dialogue
    facts: list[str] = []
    beats: list[Beat] = []

    @property
    def prose(self) -> str:
        failed = self.outcome == "failure"
        return " ".join((failed and beat.in_vain) or beat.prose for beat in self.beats if beat.prose)

    @property
    def tells_the_deed(self) -> bool:
        """Whether the narration has the player's own words, which a stock account of the deed would contradict."""
        return any(beat.in_vain for beat in self.beats)


class Style(Model):
    tone: str = ""
    length: Literal["short", "medium", "long"] = "medium"
    person: Literal["second", "third"] = "second"
    excluded: list[str] = []


class Renaming(Model):
    """A PC's change of name, kept so that their link and their earlier secrets stay theirs."""

    old: str
    new: str
    turn: int = 0  # this and `joined` are filled in when the turn is written
    joined: int = 0  # what `State.joined` held for the old name


class State(Model):
    setup: Setup
    style: Style = Style.model_construct()
    rolls: int = 0
    joined: dict[str, int] = {}  # the turn at which each PC came, which tells two of the same name apart
    renamed: list[Renaming] = []
    decks: Decks = Decks.model_construct()
    pending: Pending | None = None
    offer: Pending | None = None  # the newest offer; change offers with `put_offer` and `withdraw`
    earlier_offers: list[Pending] = []  # the others that still stand, newest first
    agenda: list[Call] = []  # steps that wait behind the pending decision
    untold: Brief | None = None  # the narration that waits for the same decision

    @property
    def asks_about_the_premise(self) -> bool:
        """Whether the pending decision is one that any words may answer."""
        return self.pending is not None and self.pending.kind == "premise"

    @property
    def offers(self) -> list[Pending]:
        """Every list of options that stands, newest first."""
        return [self.offer, *self.earlier_offers] if self.offer else list(self.earlier_offers)

    def offers_for(self, audience: str) -> list[Pending]:
        return [each for each in self.offers if sees(audience, each.audience)]

    def offer_for(self, audience: str, label: str | None = None) -> Pending | None:
        """The newest offer that this audience can see, or the one with that label."""
        return next((each for each in self.offers_for(audience) if label in (None, each.label)), None)

    def put_offer(self, offer: Pending) -> None:
        """Make this the newest offer. It replaces an earlier one with the same label, and leaves the others."""
        self.offer, self.earlier_offers = offer, [each for each in self.offers if each.label != offer.label]

    def withdraw(self, *offers: Pending) -> None:
        left = [each for each in self.offers if each not in offers]
        self.offer, self.earlier_offers = left[0] if left else None, left[1:]

    def circumstances(self) -> set[str]:
        """Names for the scene and for what is under way in it. A reroll stays on offer only while they all hold."""
        return set()

    def copy_for_rehearsal(self) -> Self:
        """A copy that rules may change freely. Private attributes are shared with it, not copied.

        Every rehearsal copies the state here. Dumping and validating is several times faster than a deep copy.
        """
        copy = self.model_validate(self.model_dump())
        if self.__pydantic_private__ is not None:
            copy.__pydantic_private__ = dict(self.__pydantic_private__)
        return copy
