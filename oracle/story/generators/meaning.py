"""Pairs of words to interpret, for when no table has the answer. They are listed in rules/words/meaning/."""

from typing import Annotated

from pydantic import Field

from oracle import bundled
from oracle.content import packs
from oracle.engine.command import Flag, Usage
from oracle.games.contract import StoryTurn
from oracle.story.generators.draws import allowed
from oracle.story.generators.offers import Generator


class Meaning(Generator):
    usage = Usage(
        "meaning", "sens", "Draw pairs of words to interpret", "Tirer des paires de mots à interpréter", anywhere=True
    )
    number: Annotated[int, Field(ge=1, le=100), Flag("How many", "Combien", "nombre", short="n")] = 3

    def generate(self, t: StoryTurn) -> None:
        drawn = pairs(t, self.number)
        t.fields["options"] = [{"text": each} for each in drawn]
        for pair in drawn:
            t.show("story.generators.aside", text=pair)


def pairs(t: StoryTurn, count: int) -> list[str]:
    """An action and a theme. No word comes twice in one draw."""
    actions, themes = (_words(t, side, count) for side in ("actions", "themes"))
    return [
        t.word("story.generators.pair", first=one, second=other) for one, other in zip(actions, themes, strict=False)
    ]


def _words(t: StoryTurn, side: str, count: int) -> list[str]:
    gentle = packs.load(t.state.setup.universe).manifest.for_children
    listed = bundled.load(f"words/meaning/{t.lang}")
    written = listed[side] if gentle else f"{listed[side]}, {listed[f'grim_{side}']}"
    left = allowed(t, [" ".join(each.split()) for each in written.split(",")])
    return [left.pop(t.state.decks.number(t.state.setup.seed, len(left))) for _ in range(min(count, len(left)))]
