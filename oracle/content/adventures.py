"""Adventures as authors write them. The story turns one into a `Plot` when it begins."""

from typing import Annotated

from pydantic import Field

from oracle.content.entries import Entry
from oracle.content.mysteries import FRAMES
from oracle.content.plot import Choice, Lair, Patron
from oracle.content.universe import Section, Universe
from oracle.core.text import Phrase


class Outline(Entry):
    """An adventure without a cast, which suits any universe."""

    title: str
    hook: str
    choices: Annotated[list[Choice], Field(min_length=2, max_length=4)]
    goal: str
    mystery: str  # the id of a frame
    lead: str
    revelation: str
    showdown: str
    victory: str
    defeat: str

    @property
    def identity(self) -> str:
        return self.title


class CastOutline(Outline):
    """A universe's own adventure."""

    patron: Patron
    villain: str  # the name of a boss among the universe's adversaries
    henchmen: str  # the name of a group among them
    lair: Lair


ADVENTURES = Section("adventures", "adventures", list[CastOutline])
STOCK_ADVENTURES = Section("plots", "adventures", list[Outline], ("patron", "role", "faction", "place", "at", "lair"))


def own_adventures(universe: Universe) -> list[CastOutline]:
    """The universe's adventures, refused if one names an adversary or a frame that the pack lacks."""
    adventures = universe.read(ADVENTURES)
    known = {
        "villain": [each.name for each in universe.adversaries if each.rank == "boss"],
        "henchmen": [each.name for each in universe.adversaries if each.rank == "group"],
        "mystery": [frame.id for frame in universe.read(FRAMES) if frame.id],
    }
    for at, adventure in enumerate(adventures):
        for field, names in known.items():
            if (given := getattr(adventure, field)) not in names:
                problem = Phrase("core.faults.choice", given=given[:40], expected=names[:20])
                raise universe.fault(ADVENTURES, (at, field), problem if names else Phrase("packs.frame_needed"))
    return adventures
