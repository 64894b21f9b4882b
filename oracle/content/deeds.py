"""Deeds: families of verbs, each with the ways that it can go. docs/authors/deeds.md describes their files."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Literal, NamedTuple

from pydantic import BeforeValidator

from oracle import bundled
from oracle.core.model import Model
from oracle.core.text import Lang
from oracle.core.tracks import Approach
from oracle.world.rules import Conditions, Effects

Variants = Annotated[list[str], BeforeValidator(lambda said: [said] if isinstance(said, str) else said)]


class Family(NamedTuple):
    name: str
    file: str
    aim: Literal["thing", "person", "place", "any"]  # what its target usually is, which decides what "it" means
    speech: bool  # what follows the listener is what is said
    motif: str  # the motif that gives its failures their consequence


class Wording(Model):
    label: str = ""  # for a way that a situation suggests
    done: Variants = []  # told when it works, or at once if there is no roll
    failed: Variants = []
    win: str = ""  # the stakes, shown before the roll
    lose: str = ""
    edge: str = ""  # the name of the advantage that it wins
    ask: str = ""  # a question to the player, in place of doing anything


class Way(Model):
    """One way that a deed can go. The first whose conditions hold is taken."""

    when: Conditions = []
    like: str = ""  # it is really a deed of this other family; `resume` is the one that the player named
    roles: str = ""  # with these roles changed, such as `target=other other=target`
    kind: Literal["look", "act", "talk", "go", "command"] = "act"  # an attempt, if there is a roll
    roll: Approach | Literal["any"] | None = None
    hard: bool = False
    answered: bool = False  # the target then answers what was said
    lead: Literal["place", "witness", "document", "divination"] | None = None  # in a case, it follows this lead
    onward: bool = False  # it means going on to the adventure's next scene
    request: str = ""  # what the listener is taken to be asked, if the words do not say
    first: Effects = []  # these happen before any roll, and stay when `like` sends the deed on
    do: Effects = []
    fail: Effects = []
    en: Wording = Wording()
    fr: Wording = Wording()

    def wording(self, lang: Lang) -> Wording:
        return self.fr if lang == "fr" else self.en


@cache
def family(name: str) -> Family:
    row = bundled.load("deeds/verbs")[name]
    return Family(name, row["file"], row.get("aim", "any"), row.get("speech", False), row.get("motif", ""))


def names() -> list[str]:
    return list(bundled.load("deeds/verbs"))


def verbs(lang: Lang) -> Iterator[tuple[str, str]]:
    """Each family's name, with its verbs as they are written."""
    return ((name, row.get(lang, "")) for name, row in bundled.load("deeds/verbs").items())


def for_sense(sense: str) -> str | None:
    """The family that stands for a sense of the wider vocabulary in rules/words/."""
    return next(
        (name for name, row in bundled.load("deeds/verbs").items() if sense in row.get("senses", "").split()), None
    )


def senses(name: str) -> list[str]:
    listed: str = bundled.load("deeds/verbs")[name].get("senses", "")
    return listed.split()


def ways(name: str) -> Iterator[Way]:
    return map(Way.model_validate, bundled.load(f"deeds/{family(name).file}")[name])
