"""What the commands of a case answer."""

from typing import Literal

from oracle.core.tracks import Source
from oracle.engine.results import OPTIONAL, Fields, Results, WithGameRules
from oracle.story.state import AccessKind, Suspect


class Lead(Fields):
    kind: AccessKind
    text: str


class WayToDiscover(Lead):
    lead: str


class DiscoveryView(Fields):
    text: str
    clears: list[str]
    accesses: list[WayToDiscover]
    found: bool


class CaseView(Fields):
    """Players get `truth` and `culprit` once the case is over. Only the GM gets `plan` and `discoveries`."""

    title: str
    text: str
    status: Literal["open", "solved", "failed", "dropped"]
    source: Source
    suspects: list[str]
    files: list[Suspect]
    question: str | None
    leads: list[Lead]
    clues: list[str]
    signs: list[str]
    truth: str = OPTIONAL
    culprit: str = OPTIONAL
    plan: list[str] = OPTIONAL
    discoveries: list[DiscoveryView] = OPTIONAL


class CaseChanged(WithGameRules):
    case: CaseView


class CaseShown(Fields):
    case: CaseView | None


class Searched(WithGameRules):
    """`discovery` is null while a reroll is on offer."""

    discovery: str | None


class Accused(CaseChanged):
    correct: bool


RESULTS: Results = {
    "case start": CaseChanged,
    "case search": Searched,
    "case accuse": Accused,
    "case wait": CaseChanged,
    "case end": CaseChanged,
    "case show": CaseShown,
}
