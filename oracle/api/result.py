"""What a command answers."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from oracle.core.audience import GM, TABLE, sees
from oracle.core.text import Lang, entry, word
from oracle.engine.events import Event
from oracle.journal.records import Narration

if TYPE_CHECKING:
    from oracle.engine.state import Brief, Pending


@dataclass
class Result:
    """`result["outcome"]` reads a field of `json()`, which is what `--json` prints."""

    fields: dict[str, Any] = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)  # only those that the asker may see
    lang: Lang = "en"
    turn: int | None = None  # None for a command that only looks
    pending: dict[str, Any] | None = None
    next: list[str] = field(default_factory=list)
    narration: Narration | None = None
    notices: list[str] = field(default_factory=list)  # such as why the model did not narrate
    brief: Brief | None = field(default=None, repr=False)
    delivered: bool = field(default=False, repr=False)  # whether the session's callbacks have received it
    afterwards: Callable[[], None] | None = field(default=None, repr=False)  # to run once the answer is printed
    document: Iterator[str] | None = field(default=None, repr=False)  # a long field `document`, to print piece by piece

    def __getitem__(self, key: str) -> Any:
        return self.json()[key]

    @property
    def lines(self) -> list[str]:
        return [event.text for event in self.events]

    def show(self, key: str, /, **args: object) -> Result:
        tag = entry(key).get("tag", "info")
        self.events.append(Event(key, word(key, self.lang, **args), TABLE, tag, fact=False))
        return self

    def json(self) -> dict[str, Any]:
        return {
            **({} if self.turn is None else {"turn": self.turn}),
            **self.fields,
            **(
                {}
                if self.turn is None
                else {"changes": [{"text": each.text} for each in self.events if each.is_change]}
            ),
            "lines": [line_json(event) for event in self.events],
            "pending": self.pending,
            "next": self.next,
            "narration": self.narration and vars(self.narration),
            **({"notices": self.notices} if self.notices else {}),
        }


def line_json(event: Event) -> dict[str, Any]:
    extras = {"faces": event.faces, "secret": event.fact and event.audience == GM}
    return {"text": event.text, "tag": event.tag, **{key: value for key, value in extras.items() if value}}


def pending_json(pending: Pending | None, audience: str, lang: Lang) -> dict[str, Any] | None:
    if pending is None:
        return None
    if not sees(audience, pending.audience):
        return {"kind": pending.kind, "question": word("engine.gm_decides", lang), "options": []}
    options = [{"text": option.text} for option in pending.options]
    return {"kind": pending.kind, "question": pending.question, "options": options}
