"""What every export is made from: the story as one audience may read it, cut into scenes."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from oracle.core import text
from oracle.core.audience import TABLE
from oracle.engine.events import Event
from oracle.journal.records import Passage

# A fight or a chase also opens with a `scene` line, but within a numbered scene.
SCENE = re.compile(r"Sc[eè]ne (\d{1,9})\b[\s:·]*")


@dataclass
class Chapter:
    opening: Event | None = None  # None before the first scene
    passages: list[Passage] = field(default_factory=list)


@dataclass
class Book:
    view: dict[str, Any]  # the campaign as it stands, for the same audience
    passages: list[Passage]

    @property
    def title(self) -> str:
        return str(self.view["campaign"]["name"])

    @property
    def lang(self) -> text.Lang:
        lang: text.Lang = self.view["campaign"]["lang"]
        return lang

    @property
    def ruleset(self) -> str:
        setup = self.view["campaign"]
        return " ".join(filter(None, [setup["system"], setup["variant"]]))

    def word(self, name: str, **args: object) -> str:
        return text.word(f"tools.exports.{name}", self.lang, **args)

    def said(self, event: Event) -> str:
        """A line that the table has not heard says so."""
        return event.text if event.audience == TABLE else self.word("secret", text=event.text)

    def chapters(self) -> list[Chapter]:
        chapters = [Chapter()]
        for passage in self.passages:
            events: list[Event] = []
            for event in passage.events:
                if event.tag == "scene" and event.audience == TABLE and SCENE.match(event.text):
                    chapters[-1].passages += [Passage(passage.turn, events, None)] if events else []
                    chapters.append(Chapter(event))
                    events = []
                else:
                    events.append(event)
            if events or passage.narration:
                chapters[-1].passages.append(Passage(passage.turn, events, passage.narration))
        return [chapter for chapter in chapters if chapter.opening or chapter.passages]


def gauges(card: dict[str, Any]) -> str:
    return " · ".join(f"{each['label']} {each['value']}/{each['most']}" for each in card["sheet"]["gauges"])


def paragraphs(prose: str) -> Iterator[str]:
    return filter(None, map(str.strip, text.printable(prose).splitlines()))


def one_line(said: str) -> str:
    return " ".join(text.printable(said).split())


def joined(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"
