"""What every campaign remembers, whatever its game. A new field needs a default: old campaigns lack it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, ClassVar, Literal

from oracle.core.audience import GM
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
    universe: str = "action"
    lang: Lang = "en"
    seed: str


class Call(Model):
    """A step as it is stored."""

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

    def run(self, t: Turn[Any]) -> None:
        raise NotImplementedError

    def call(self) -> Call:
        return Call(step=self.step, args=self.model_dump(mode="json"))


class Option(Model):
    text: str
    then: Call


class Pending(Model):
    """A decision in two steps. `choose N` takes an option; `keep`, or any new action, takes `lapse`."""

    kind: str
    question: str
    audience: str = GM  # who sees the question and its options
    owner: str | None = None  # the PC whose player decides
    options: list[Option] = []
    answers: list[str] = []  # command lines, beside `choose N`
    lapse: Call | None = None
    lasting: bool = False  # an offer that stands until it is answered or replaced

    @property
    def lines(self) -> list[str]:
        return [*(f"choose {n}" for n in range(1, len(self.options) + 1)), *self.answers]


class Beat(Model):
    guide: str  # what a model is to tell
    prose: str  # what the tables say instead
    spare: str = ""  # and what they say when asked to tell it again


class Brief(Model):
    """All that the narrator is told about a turn. It holds nothing that the table may not know."""

    actor: str | None = None
    outcome: str | None = None  # success, partial, failure, yes or no
    intent: str = ""  # what the player said or declared, in their own words
    speaker: str | None = None  # the NPC who answers, when the turn is a line of dialogue
    facts: list[str] = []
    beats: list[Beat] = []

    @property
    def prose(self) -> str:
        return " ".join(beat.prose for beat in self.beats if beat.prose)


class Style(Model):
    tone: str = ""
    length: Literal["short", "medium", "long"] = "medium"
    person: Literal["second", "third"] = "second"
    excluded: list[str] = []


class State(Model):
    setup: Setup
    style: Style = Style.model_construct()
    rolls: int = 0
    decks: Decks = Decks.model_construct()
    pending: Pending | None = None
    offer: Pending | None = None  # a generator's options: they block nothing, and lapse
    agenda: list[Call] = []  # steps that wait behind the pending decision
    untold: Brief | None = None  # and the narration that waits with them
