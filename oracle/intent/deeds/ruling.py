"""A ruling: what one clause of the player's comes to, before anything is rolled or changed."""

from typing import Literal

from oracle.content.deeds import Way
from oracle.core.model import Model
from oracle.core.text import Phrase
from oracle.story.living.effects import Cast

Kind = Literal["look", "act", "attempt", "talk", "question", "go", "command"]


class Speech(Model):
    text: str
    reported: bool = False  # "I ask her where he lived", as against her being asked in so many words
    asks: bool = False
    to_all: bool = False  # it is put to everyone present


class Ruling(Model):
    kind: Kind
    cast: Cast
    way: Way = Way()
    unsure: dict[str, int] = {}  # entities that the oracle must confirm first, each with its chance in 100
    question: str = ""  # for the oracle
    speech: Speech | None = None  # for the `target`, who answers it
    hard: bool = False
    settles: bool = False  # success gets past the scene's obstacle

    @property
    def mark(self) -> str:
        """What makes two attempts the same one."""
        roles, words = self.cast.roles, [self.cast.said] if self.cast.said else []  # a new argument is a new attempt
        return " ".join([self.cast.family, roles.get("target", ""), roles.get("tool", ""), self.cast.request, *words])


class Unclear(Exception):
    """The words were not understood, or cannot be done as they stand. Nothing changes, and the player is asked."""

    def __init__(self, question: Phrase, *, unknown_verb: bool = False) -> None:
        super().__init__(question.key)
        self.question, self.unknown_verb = question, unknown_verb
