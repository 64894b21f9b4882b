"""What a model's text must respect (`Expectation`), and what it got wrong (`Fault`)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from oracle.core.text import Lang, word

Outcome = Literal["success", "partial", "failure", "yes", "no"]
Kind = Literal["mechanics", "contradiction", "agency", "leak", "language", "topic", "empty", "cut_off"]


@dataclass(frozen=True)
class Expectation:
    lang: Lang
    outcome: Outcome | None = None
    pcs: Sequence[str] = ()  # the names of the players' characters
    facts: Sequence[str] = ()  # the engine's lines, whose figures may be repeated
    excluded: Sequence[str] = ()  # topic ids, or the user's own words
    action: str = ""  # what the player declared: the prose may repeat its words and its decision


@dataclass(frozen=True)
class Fault:
    kind: Kind
    evidence: str = ""  # the sentence at fault; for `topic`, the topic

    def message(self, lang: Lang) -> str:
        """The fault in words, for a repair prompt or a report. It quotes the rejected text."""
        return word(f"narrator.guard.{self.kind}", lang, evidence=self.evidence)
