"""What the generators share: offering numbered options, and drawing with another universe, language or seed."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated

from oracle.content import packs
from oracle.core.model import Name
from oracle.core.text import Lang
from oracle.engine.command import Action, Flag
from oracle.engine.state import Option, Pending, Step
from oracle.games.contract import Game, StoryTurn


class Generator(Action):
    """A command that draws from the tables, with or without a campaign."""

    universe: Annotated[
        packs.PackId | None, Flag("Whose tables to use", "L'univers des tables", "univers", choices=packs.ids)
    ] = None
    lang: Annotated[Lang | None, Flag("The language of the results", "La langue des résultats", "langue")] = None
    seed: Annotated[Name | None, Flag("The same seed, the same draws", "Même graine, mêmes tirages", "graine")] = None

    def run(self, t: StoryTurn) -> None:
        with self._borrowing(t):
            self.generate(t)

    def generate(self, t: StoryTurn) -> None:
        raise NotImplementedError

    @contextmanager
    def _borrowing(self, t: StoryTurn) -> Iterator[None]:
        setup = t.state.setup
        asked = self.model_dump(include={"universe", "lang", "seed"}, exclude_none=True)
        t.state.setup = setup.model_copy(update=asked)
        t.lang = t.state.setup.lang
        yield
        t.state.setup, t.lang = setup, setup.lang


def in_campaign(t: StoryTurn) -> bool:
    return isinstance(t.system, Game)


def offer(t: StoryTurn, kind: str, options: Sequence[tuple[str, Step]], asides: Sequence[Sequence[str]] = ()) -> None:
    """Show numbered options to whoever asked, each followed by its asides.

    An option becomes a fact only when it is chosen. They stay until one is chosen, the same kind is drawn again, or
    they are dismissed.
    """
    for number, (label, _) in enumerate(options, 1):
        t.show("story.generators.option", number=number, text=label)
        for aside in asides[number - 1] if asides else ():
            t.show("story.generators.aside", text=aside)
    if options and in_campaign(t):
        listed = [Option(text=label, then=step.call()) for label, step in options]
        question = t.word("story.generators.which")
        rolls = t.state.rolls + t.dice.used  # the count as it will be once this turn is over
        t.state.put_offer(Pending(kind=kind, question=question, audience=t.audience, options=listed, drawn_at=rolls))
