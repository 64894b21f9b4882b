"""The things that players commonly look for, and the detail that goes with finding each. They are in rules/finds/."""

import re
from functools import cache
from typing import Literal

from oracle import bundled
from oracle.core import text
from oracle.core.model import Model
from oracle.core.names import fold
from oracle.core.text import Lang
from oracle.games.contract import StoryTurn
from oracle.story.generators.draws import deal
from oracle.story.living import learning

Sort = Literal["trace", "feature", "thing", "detail", "sight", "document", "question"]
SOUGHT: tuple[Sort, ...] = ("trace", "feature", "thing", "detail", "sight")


class Find(Model):
    id: str
    sort: Sort
    cue: str
    chance: int | None = None
    found: list[str]
    missing: str = ""


@cache
def listed(lang: Lang) -> list[Find]:
    return [Find(id=name, **row) for name, row in bundled.load(f"finds/{lang}").items()]


def kind_of(t: StoryTurn, words: str, *sorts: Sort) -> Find | None:
    plain = " ".join(re.findall(r"[^\W_]+", fold(words)))
    fitting = (each for each in listed(t.lang) if each.sort in sorts)
    return next((each for each in fitting if re.search(rf"\b(?:{each.cue})\b", plain)), None)


def detail(t: StoryTurn, kind: Find | None) -> str:
    """A line that names the trail or the foes needs an adventure to take them from."""
    if kind is None:
        return ""
    quest = t.state.story.quest
    usable = [each for each in kind.found if quest or not text.SLOT.search(each)]
    slots = {"place": learning.trail(t), "foes": quest.plot.henchmen.name} if quest else {}
    return text.fill(deal(t, f"finds_{kind.id}", usable), t.lang, slots) if usable else ""
