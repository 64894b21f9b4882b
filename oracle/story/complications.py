"""Complications: the engine picks the kind and applies its cost, the narrator tells it."""

from typing import cast

from oracle.core.text import Phrase
from oracle.core.tracks import Approach
from oracle.engine.state import Step
from oracle.games.contract import Cost, StoryTurn, game
from oracle.story.attempts import Consequence, Situation
from oracle.story.generators.draws import Wish, draw
from oracle.story.known import pick_up
from oracle.story.living import mishaps, threads
from oracle.story.mystery.culprit_plan import time_passes

GM_CHOICES = 3


class PlainCheck(Consequence):
    """A check with nothing else at stake: its outcome is told, and anything short of success costs."""

    step = "story.plain_check"
    situation: Situation | None = None
    foe: str | None = None

    def run(self, t: StoryTurn) -> None:
        how = f"{self.approach}_" if self.approach else ""
        t.tell(f"story.outcomes.{how}{self.outcome}", pc=self.pc)
        if self.outcome != "success":
            t.then(Complicate(pc=self.pc, approach=self.approach, situation=self.situation, foe=self.foe))


class Complicate(Step):
    step = "story.complicate"
    pc: str
    approach: Approach | None = None
    situation: Situation | None = None
    foe: str | None = None
    motifs: dict[str, str] = {}  # what a free action was about: each motif, and the id of its entity
    in_own_words: bool = False  # the deed was the player's own, which a stock complication would seldom fit

    def run(self, t: StoryTurn) -> None:
        costs = t.dice.shuffled(game(t).costs(t.state, self.pc), "complication")
        options: list[tuple[str, Step]] = []
        if mishap := self.motifs and mishaps.draw(t, self.motifs, costs):
            cost = cast(Cost, mishap.kind)
            label = t.word("story.complications.option", kind=_kind(cost), text=mishap.text)
            own = Befall(
                pc=self.pc, cost=cost, text=mishap.text, chosen=not t.solo, thread=mishap.thread, due=mishap.due
            )
            options.append((label, own))
            costs.remove(cost)
        for cost in costs[: (1 if t.solo else GM_CHOICES) - len(options)]:
            drawn = draw(t, "complications", Wish({"kind": [cost]}, self.approach, self.situation, self.foe))
            text = (self.in_own_words and mishaps.plain(t, cost)) or (drawn[0].text if drawn else "")
            label = t.word("story.complications.option", kind=_kind(cost), text=text)
            options.append((label, Befall(pc=self.pc, cost=cost, text=text, chosen=not t.solo)))
        t.decide("complication", t.word("story.complications.which", pc=self.pc), options)


class Befall(Step):
    step = "story.befall"
    pc: str
    cost: Cost
    text: str
    chosen: bool = False
    thread: str = ""  # the loose end that it leaves, and what happens when that comes due
    due: str = ""

    def run(self, t: StoryTurn) -> None:
        if self.chosen:  # the GM's choice is a fact, whatever a narrator makes of it
            t.say("story.complications.chosen", kind=_kind(self.cost), text=self.text)
            t.tell("story.complications.told_chosen", text=self.text)
        else:
            t.say("story.complications.befalls", kind=_kind(self.cost))
            t.tell("story.complications.told", kind=_kind(self.cost), text=self.text)
        pick_up(t, self.text)
        threads.from_complication(t, self.text, self.thread, self.due)
        game(t).pay(t, self.pc, self.cost)
        if self.cost == "time":
            time_passes(t)


def _kind(cost: Cost) -> Phrase:
    return Phrase(f"story.complications.{cost}")
