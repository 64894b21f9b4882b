"""Keeping a name that the prose made up."""

from typing import Annotated

from oracle.core import names
from oracle.core.audience import TABLE
from oracle.core.model import Name, Text
from oracle.engine.command import Action, Arg, Flag, Usage
from oracle.games.contract import StoryTurn, game
from oracle.story import known


class Adopt(Action):
    usage = Usage(
        "adopt", "retenir", "Keep a name from the prose, as an NPC or a place",
        "Retenir un nom du récit, comme PNJ ou comme lieu", aside=True,
    )  # fmt: skip
    name: Annotated[Name, Arg("The name", "Le nom", "nom", rest=True)]
    place: Annotated[bool, Flag("It is a place", "C'est un lieu", "lieu")] = False
    text: Annotated[Text | None, Flag("What the table knows", "Ce que la table en sait", "texte")] = None

    def run(self, t: StoryTurn) -> None:
        names.require_free(self.name, game(t).cards(t.state, TABLE))
        entry = known.remember(t, "places" if self.place else "people", self.name, self.text or "", by_hand=True)
        if self.place:
            t.say("story.people.place_kept", name=entry.name)
        else:
            game(t).add_npc(t, entry.name)
        t.fields.update(name=entry.name, kind="place" if self.place else "npc")
