"""`ask`, with or without a campaign."""

from typing import Annotated

from oracle.core.model import Text
from oracle.engine.command import Arg, Faces, Flag, Usage
from oracle.games.contract import StoryTurn, game
from oracle.intent.asking import oracle
from oracle.intent.asking.yes_or_no import Odds
from oracle.intent.deeds.referents import Referents
from oracle.story.generators.offers import Generator, in_campaign
from oracle.story.living import present

_FRENCH = {
    "très-improbable": "very-unlikely", "improbable": "unlikely", "égal": "even", "égales": "even",
    "probable": "likely", "très-probable": "very-likely",
}  # fmt: skip


class Ask(Generator):
    usage = Usage("ask", "question", "Ask the oracle anything", "Poser une question à l'oracle", anywhere=True)
    question: Annotated[Text, Arg("What you want to know", "Ce que vous voulez savoir", "question", rest=True)]
    odds: Annotated[
        Odds,
        Flag(
            "The chance of a yes: 10%, 25%, 50%, 75% or 90%",
            "Les chances d'un oui : 10 %, 25 %, 50 %, 75 % ou 90 %",
            "chances",
            values=_FRENCH,
        ),
    ] = "even"
    dice: Faces = []

    def generate(self, t: StoryTurn) -> None:
        present.link_sheets(t)
        pcs = game(t).names(t.state, "pc") if in_campaign(t) else []
        oracle.ask(t, Referents(t, present.hero(t, pcs[0]) if pcs else None), self.question, self.odds)
