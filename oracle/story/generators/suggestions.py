"""Several complications, obstacles or clues at once, for a GM to choose from."""

from typing import Annotated, ClassVar

from pydantic import Field

from oracle.content.entries import TextEntry
from oracle.core.model import Text
from oracle.core.names import fold
from oracle.core.text import Phrase
from oracle.engine.command import Arg, Flag, Usage
from oracle.engine.state import Step
from oracle.games.contract import StoryTurn
from oracle.story.generators.draws import Wish, allowed, draw, universe_of
from oracle.story.generators.offers import Generator, offer
from oracle.story.known import pick_up

MOST_FROM_A_MODEL = 10


class _Options(Generator):
    deck: ClassVar[str]
    text: Annotated[Text | None, Arg("The situation, in a few words", "La situation, en bref", "texte", rest=True)] = (
        None
    )
    number: Annotated[int, Field(ge=1, le=100), Flag("How many", "Combien", "nombre", short="n")] = 3

    def generate(self, t: StoryTurn) -> None:
        made = self._invented(t)
        options = [{"text": said, "source": "model"} for said in made]
        drawn = draw(t, self.deck, Wish(request=self.text or "", browsing=True), self.number - len(options))
        options += [{"text": each.text, "source": each.source} for each in drawn]
        t.fields["options"] = options
        kind = self.usage.name
        labels = [*made, *(_label(t, each) for each in drawn)]
        offer(
            t,
            kind,
            [
                (label, Adopt(kind=kind, text=each["text"], label=label))
                for label, each in zip(labels, options, strict=True)
            ],
        )
        if len(options) < self.number:
            t.show("story.generators.fewer", count=len(options), asked=self.number)

    def _invented(self, t: StoryTurn) -> list[str]:
        if self.number > MOST_FROM_A_MODEL or t.state.decks.own.get(self.deck, {}).get("replace"):
            return []
        scene = t.state.story.scene
        about = self.text or " ".join(filter(None, [scene.goal, scene.place])) or Phrase("story.generators.any")
        title = universe_of(t).title
        order = t.word(f"story.generators.order_{self.usage.name}", count=self.number, about=about, universe=title)
        fields = {f"option_{n}": t.word("story.generators.field", n=n) for n in range(1, self.number + 1)}
        made = t.invent(order, fields) or {}
        return allowed(t, {fold(said): said for said in made.values() if said.strip()}.values())[: self.number]


def _label(t: StoryTurn, entry: TextEntry) -> str:
    """An obstacle's text may take for granted the place that its name gives."""
    if entry.source == "tables" and entry.name:
        return t.word("story.lists.entry", name=entry.name, text=entry.text)
    return entry.text


class Complications(_Options):
    deck = "complications"
    usage = Usage("complication", "complication", "Suggest complications", "Proposer des complications", anywhere=True)


class Obstacles(_Options):
    deck = "obstacles"
    usage = Usage(
        "obstacle", "obstacle", "Suggest chase obstacles", "Proposer des obstacles de poursuite", anywhere=True
    )


class Clues(_Options):
    deck = "clues"
    usage = Usage("clue", "indice", "Suggest clues", "Proposer des indices", anywhere=True)


class Adopt(Step):
    step = "story.adopt_option"
    kind: str
    text: str
    label: str = ""

    def run(self, t: StoryTurn) -> None:
        t.say(f"story.generators.{self.kind}", text=self.label or self.text)
        t.tell("story.generators.told", text=self.text)
        t.fields["chosen"] = self.text
        pick_up(t, self.text)
