"""An entity, and the facts about it. Each is one row of the journal, so these field names never change."""

from typing import Any, Literal

from oracle.core.audience import TABLE, sees
from oracle.core.grammar import Gender, Noun
from oracle.core.model import Model

# An `answer` is something that the oracle has settled. It is kept like the others, and never listed.
Kind = Literal["person", "place", "thing", "faction", "thread", "answer"]
Side = Literal["hero", "patron", "foes", "villain", "suspect"]

COLDEST, WARMEST = -2, 2
GONE = ("gone", "closed")


class Fact(Model):
    """The subject is the entity that holds the fact."""

    relation: str  # `looks`, `reads`, `holds`, `told`, a memory such as `gift`, or the key of a question
    text: str
    value: str = ""  # `yes`, `no`, or the id of another entity
    source: str = "oracle"  # `oracle`, `player`, `gm`, or the id of whoever said it
    believers: list[str] = []  # the ids of those who hold it true, when it need not be
    audience: str = TABLE


class Entity(Model):
    id: str
    kind: Kind
    name: str
    text: str = ""  # how the players first knew it
    secret: str = ""
    gender: Gender = "n"
    plural: bool = False
    words: list[str] = []  # the single words that can stand for it, folded and singular
    motif: str = ""
    properties: list[str] = []  # beside those of its motif
    at: str | None = None  # the id of its place or holder
    status: str | None = None
    audience: str = TABLE
    facts: list[Fact] = []
    born: int = 0  # when it was added, by the world's own count
    seen: int = 0  # and when play last touched it
    sheet: str = ""  # its name on a game's sheet, which keeps its figures
    figures: dict[str, Any] = {}  # those figures, while an item is on nobody's sheet
    # A person
    attitude: int | None = None
    side: Side | None = None
    want: str = ""
    # A thread or a clock
    due: int | None = None  # the scene from which it may come due
    outcome: str = ""  # what happens then
    about: str | None = None  # the id of the person that it concerns
    size: int = 0
    filled: int = 0

    @property
    def noun(self) -> Noun:
        return Noun(self.name, self.gender, self.plural)

    @property
    def gone(self) -> bool:
        return self.status in GONE

    def fact(self, relation: str) -> Fact | None:
        return next((each for each in reversed(self.facts) if each.relation == relation), None)

    def shown_to(self, audience: str) -> bool:
        return self.kind != "answer" and sees(audience, self.audience)

    def has_key(self, key: str) -> bool:
        """Whether it is among its `keys`. A turn asks this of every entity that it has loaded, many times over."""
        sort, _, value = key.partition(":")
        could = value in self.words if sort == "word" else value == (self.at or "") if sort == "at" else True
        return could and (sort != "kind" or value == self.kind) and key in self.keys()

    def keys(self) -> list[str]:
        """What finds it in the journal's index."""
        if self.kind == "answer":
            return []
        keys = [f"kind:{self.kind}", *(f"word:{each}" for each in self.words)]
        if not self.gone:
            keys.append("thread:open" if self.kind == "thread" else f"at:{self.at or ''}")
        if not self.gone and ("listed" in self.properties or self.kind == "thread"):
            keys.append(f"listed:{self.kind}")
        if self.due is not None and not self.gone:
            keys.append("thread:timed")
        return keys
