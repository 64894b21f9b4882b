"""The frames from which cases are built. A frame says what happened; the engine picks who did it."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from oracle.content.cast import Gender
from oracle.content.entries import Entry, Plan, Role
from oracle.content.model import Content
from oracle.content.universe import Section
from oracle.content.validation import Location
from oracle.core.names import fold
from oracle.core.text import Phrase

Pair = Annotated[list[str], Field(min_length=2, max_length=2)]  # one text for each side of an axis


class Character(Entry):
    """Someone with a name and an occupation, who may become a suspect."""

    name: str
    gender: Gender
    role: str
    motive: str = ""  # told only if they turn out to be guilty

    @property
    def identity(self) -> str:
        return self.name


class Lead(Content):
    lead: str  # where to look, or whom to ask
    found: Pair


class Axis(Entry):
    """A question about the culprit with two answers. Every suspect is given one side of it."""

    name: str
    traits: Pair
    findings: Pair
    place: Lead
    witness: Lead
    document: Lead
    visions: Pair
    spare: bool = False  # it overlaps no universe's axis, so it can be mixed with them

    @property
    def identity(self) -> str:
        return self.name


class HidingPlace(Entry):
    name: str
    at: str

    @property
    def identity(self) -> str:
        return self.name


class Frame(Entry):
    id: str = ""
    title: str
    hook: str
    suspects: Annotated[list[Character], Field(max_length=6)] = []
    means: Annotated[list[str], Field(min_length=1)]
    places: list[HidingPlace] = []
    plan: Plan
    axes: Annotated[list[Axis], Field(max_length=3)] = []

    @property
    def identity(self) -> str:
        return self.title


def _check_frames(frames: Sequence[Frame]) -> tuple[Location, Phrase] | None:
    """A case can be solved only if its suspects, and the two sides of each axis, can be told apart."""
    for at, frame in enumerate(frames):
        if frame.id and frame.id in [each.id for each in frames[:at]]:
            return (at, "id"), Phrase("packs.listed_twice", given=frame.id)
        names = [fold(each.name) for each in frame.suspects]
        for number, suspect in enumerate(frame.suspects):
            if names[number] in names[:number]:
                return (at, "suspects", number, "name"), Phrase("packs.listed_twice", given=suspect.name)
        for number, axis in enumerate(frame.axes):
            for field, (first, second) in (("traits", axis.traits), ("findings", axis.findings)):
                if first == second:
                    return (at, "axes", number, field), Phrase("packs.listed_twice", given=first[:40])
    return None


FRAMES = Section("mysteries", "frames", list[Frame], check=_check_frames)

# These are read from the common files only.
AXES = Section("mysteries", "axes", list[Axis])
STOCK_FRAMES = Section("plots", "frames", list[Frame], check=_check_frames)
BLANK_FRAME = Section("plots", "blank", Frame, is_list=False)
MOTIVES = Section("plots", "motives", list[str])
EVERYDAY_ROLES = Section("plots", "roles", list[Role])
RARER_ROLES = Section("plots", "rarer_roles", list[Role])
