"""What every export is made from: the story as one audience may read it, cut into scenes.

The story is read from the journal as it is written out, and is never held whole.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from oracle.core import text
from oracle.core.audience import TABLE
from oracle.engine.events import Event
from oracle.journal.records import Passage

# A fight or a chase also opens with a `scene` line, but within a numbered scene.
SCENE = re.compile(r"Sc[eè]ne (\d{1,9})\b[\s:·]*")


@dataclass
class Chapter:
    opening: Event | None  # None before the first scene
    passages: Iterator[Passage]  # to be read before asking for the next chapter


@dataclass
class Book:
    view: dict[str, Any]  # the campaign as it stands, for the same audience
    passages: Callable[[], Iterator[Passage]]  # each call starts again from the first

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
        return text.word(f"commands.exports.{name}", self.lang, **args)

    def said(self, event: Event) -> str:
        """A line that the players have not heard is marked as secret."""
        return event.text if event.audience == TABLE else self.word("secret", text=event.text)

    def chapters(self) -> Iterator[Chapter]:
        for (_, opening), parts in groupby(self._cut_at_scenes(), key=lambda part: part[0]):
            yield Chapter(opening, (passage for _, passage in parts if passage))

    def _cut_at_scenes(self) -> Iterator[tuple[tuple[int, Event | None], Passage | None]]:
        """Each passage, with its chapter's number and opening. A scene may start in mid-turn, or stay empty."""
        chapter: tuple[int, Event | None] = (0, None)
        for passage in self.passages():
            events: list[Event] = []
            for event in passage.events:
                if event.tag == "scene" and event.audience == TABLE and SCENE.match(event.text):
                    if events:
                        yield chapter, Passage(passage.turn, events, None)
                    chapter, events = (chapter[0] + 1, event), []
                    yield chapter, None
                else:
                    events.append(event)
            if events or passage.narration:
                yield chapter, Passage(passage.turn, events, passage.narration)


def gauges(card: dict[str, Any]) -> str:
    return " · ".join(f"{each['label']} {each['value']}/{each['most']}" for each in card["sheet"]["gauges"])


def paragraphs(prose: str) -> Iterator[str]:
    return filter(None, map(str.strip, text.printable(prose).splitlines()))


def one_line(said: str) -> str:
    return " ".join(text.printable(said).split())


def spaced(blocks: Iterable[str]) -> Iterator[str]:
    """The blocks that are not empty, with a blank line between them."""
    for at, block in enumerate(filter(None, blocks)):
        yield f"\n{block}\n" if at else f"{block}\n"
