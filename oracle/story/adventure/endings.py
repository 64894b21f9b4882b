"""The ways out of a showdown that are no exchange: a bargain, flight and surrender."""

from typing import Literal

from oracle.core import text
from oracle.engine.state import Step
from oracle.games.contract import StoryTurn, game
from oracle.story.adventure import choices, progress
from oracle.story.generators.draws import phrase
from oracle.story.state import Adventure

Way = Literal["deal", "flight", "surrender"]


class WayOut(Step):
    step = "story.way_out"
    how: Way
    label: str
    words: list[str] = []  # a free line that holds one of these means this way
    play: str = "fight"  # as a fight does, it leads to no check of its own

    def run(self, t: StoryTurn) -> None:
        quest = choices.take(t, self.label)
        if quest.direction:  # a written adventure tells its own last words
            told = phrase(t, f"story.endings.{self.how}_begins", foe=quest.plot.villain.name)
            t.tell("story.adventures.told", text=told)
        progress.finish(t, self.how)


def ways_out(t: StoryTurn, quest: Adventure) -> list[tuple[str, Step]]:
    """The villain deals once the heroes have scored. Running and giving in are for when the villain has."""
    won, lost = quest.exchanges
    has_its_own = any(not each.approach for each in quest.moves)
    offered: list[Way] = ["deal"] if won and not has_its_own else []
    offered += ["flight"] if lost > won else []
    offered += ["surrender"] if lost > won and lost > 1 else []
    return [way_out(t, quest, how) for how in offered if game(t).fit_pcs(t.state)]


def way_out(t: StoryTurn, quest: Adventure, how: Way) -> tuple[str, WayOut]:
    label = t.word(f"story.endings.{how}_label", foe=quest.plot.villain.name)
    words = text.entry(f"story.endings.{how}_words")[t.lang].split(", ")
    shown = t.word("story.adventures.way", label=label, how=t.word(f"story.endings.{how}_price"))
    return shown, WayOut(how=how, label=label, words=words)
