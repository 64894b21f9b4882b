"""The plot of an adventure, as a campaign stores it. Its fields are in users' saves, so they never change."""

from typing import Literal

from oracle.content.cast import Adversary, Gender
from oracle.content.model import Content, Sparse


class Choice(Sparse):
    """One answer to the opening scene."""

    label: str
    play: Literal["force", "agility", "endurance", "wits", "notice", "charm", "flight", "ride"]
    words: str = ""  # other ways to say it, between commas
    edge: str  # the name of the advantage that it wins
    gain: str  # told when it is won
    use: str  # told when it is used in the showdown


class Patron(Sparse):
    """The person who asks for the heroes' help."""

    name: str
    gender: Gender | None = None
    role: str


class Lair(Content):
    name: str
    at: str
    text: str


class Plot(Sparse):
    title: str
    tags: str = ""
    hook: str
    choices: list[Choice]
    goal: str
    patron: Patron
    villain: Adversary
    henchmen: Adversary
    mystery: str  # the id of a frame
    lead: str
    lair: Lair
    revelation: str
    showdown: str
    victory: str
    defeat: str
    own: bool = False  # written for this universe
    stock: bool = False  # written for any universe, and filled with this one's names
