"""Several complications, obstacles or clues at once, for a GM to choose from."""

from dataclasses import replace
from typing import Annotated, ClassVar

from pydantic import Field

from oracle.core.model import Text
from oracle.core.names import fold
from oracle.core.text import Phrase
from oracle.engine.command import Arg, Flag, Usage
from oracle.engine.state import Step
from oracle.games.contract import StoryTurn
from oracle.story.generators import fit, library, meaning, subjects
from oracle.story.generators.draws import Wish, allowed, draw, universe_of
from oracle.story.generators.library import Candidate, Idea
from oracle.story.generators.offers import Generator, in_campaign, offer
from oracle.story.generators.subjects import Subject
from oracle.story.known import pick_up

MOST_FROM_A_MODEL = 10
PAIRS_FOR_A_MISS = 3


class _Options(Generator):
    deck: ClassVar[str]
    text: Annotated[Text | None, Arg("The situation, in a few words", "La situation, en bref", "texte", rest=True)] = (
        None
    )
    number: Annotated[int, Field(ge=1, le=100), Flag("How many", "Combien", "nombre", short="n")] = 3

    def generate(self, t: StoryTurn) -> None:
        subject = subjects.read(t, self.text or "", dated=bool(self.universe) or in_campaign(t))
        replaced = bool(t.state.decks.own.get(self.deck, {}).get("replace"))
        shelf = [] if replaced else library.shelf(t, self.deck, subject)
        ideas = [] if replaced else self._invented(t, subject, shelf)
        ideas += self._from_tables(t, subject, shelf, self.number - len(ideas))
        missed = bool(self.text) and not replaced and all(each.source != "model" and not each.about for each in ideas)
        if missed:
            t.show("story.generators.spent" if shelf and shelf[0].about else "story.generators.no_match")
        t.fields["options"] = [{"text": each.text, "source": each.source, "about": list(each.about)} for each in ideas]
        offer(t, self.usage.name, [self._option(t, each) for each in ideas])
        if len(ideas) < self.number:
            t.show("story.generators.fewer", count=len(ideas), asked=self.number)
        if missed:
            t.fields["meaning"] = pairs = meaning.pairs(t, PAIRS_FOR_A_MISS)
            t.show("story.generators.or_interpret", pairs=" · ".join(pairs))

    def _invented(self, t: StoryTurn, subject: Subject, shelf: list[Candidate]) -> list[Idea]:
        if self.number > MOST_FROM_A_MODEL:
            return []
        scene = t.state.story.scene
        about = self.text or " ".join(filter(None, [scene.goal, scene.place])) or Phrase("story.generators.any")
        title = universe_of(t).title if subject.dated else Phrase("story.generators.its_own")
        order = t.word(f"story.generators.order_{self.usage.name}", count=self.number, about=about, universe=title)
        fields = {f"option_{n}": t.word("story.generators.field", n=n) for n in range(1, self.number + 1)}
        made = t.invent(library.with_examples(t, order, shelf), fields) or {}
        distinct = allowed(t, {fold(said): said for said in made.values() if said.strip()}.values())
        motifs = tuple(each.motif.id for each in subject.mentions)
        return [Idea(said, "model", motifs) for said in distinct[: self.number]]

    def _from_tables(self, t: StoryTurn, subject: Subject, shelf: list[Candidate], count: int) -> list[Idea]:
        """The library comes first. One option in three is kept for a user's table or, with no request, the deck."""
        theirs = []
        if shelf and self.text and t.state.decks.own.get(self.deck):
            theirs = list(draw(t, self.deck, Wish({"source": ["user"]}), count // 3))
        nouns = fit.stems(" ".join(each.noun or "" for each in subject.mentions if each.asked))
        led = self.deck == "clues" and any(each.staged and each.about for each in shelf)
        if count and shelf and subject.dated and len(nouns) > 1 and not led:  # the universe may have this very scene
            theirs += draw(t, self.deck, Wish({"source": ["tables"]}, naming=nouns))
        ideas = library.pick(t, self.deck, shelf, count - (len(theirs) if self.text else count // 3))
        if left := count - len(ideas) - len(theirs):
            only = {"mode": [subject.pace, "any"]} if subject.pace else {}
            wish = Wish(only, request=self.text or "", browsing=not self.text)
            if self.text and not subject.dated:
                wish.any_period, wish.names = True, library.nobody_in_particular(t)
            wish.besides = [each.identity for each in theirs]
            theirs += draw(t, self.deck, wish, left)
        # The library's obstacles lean on their names, so a program that reads only the text must get both.
        whole = [replace(each, text=_label(t, each), name="") for each in ideas]
        return whole + [Idea(each.text, each.source, name=each.name) for each in theirs]

    def _option(self, t: StoryTurn, idea: Idea) -> tuple[str, Step]:
        label = _label(t, idea)
        return label, Adopt(kind=self.usage.name, text=idea.text, label=label, thread=idea.thread, due=idea.due)


def _label(t: StoryTurn, idea: Idea) -> str:
    """An obstacle's text may take for granted the place that its name gives."""
    if idea.source == "tables" and idea.name:
        return t.word("story.lists.entry", name=idea.name, text=idea.text)
    return idea.text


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
    thread: str = ""  # the loose end that a complication leaves, and what happens when that comes due
    due: str = ""

    def run(self, t: StoryTurn) -> None:
        t.say(f"story.generators.{self.kind}", text=self.label or self.text)
        t.tell("story.generators.told", text=self.text)
        t.fields["chosen"] = self.text
        pick_up(t, self.text)
        if self.kind == "complication":
            from oracle.story.living import threads  # only a campaign needs the world

            threads.from_complication(t, self.text, self.thread, self.due)
