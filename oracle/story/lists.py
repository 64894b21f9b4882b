"""Reading and editing the lists that the director draws on."""

from typing import Annotated, get_args

from pydantic import Field

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Name, Text
from oracle.core.text import Phrase
from oracle.core.tracks import Track
from oracle.engine.command import Action, Arg, Flag, Query, Usage
from oracle.games.contract import StoryTurn
from oracle.story import known
from oracle.story.mystery.gm_case import step_of
from oracle.story.state import ListKind
from oracle.story.views import draw_panel

_KINDS = {
    "gens": "people", "lieux": "places", "fils": "threads",
    "person": "people", "npc": "people", "place": "places", "thread": "threads", "faction": "factions",
    "personne": "people", "pnj": "people", "lieu": "places", "fil": "threads", "intrigue": "threads",
}  # fmt: skip
_KIND = Arg("Which list", "Quelle liste", "liste", values=_KINDS)


class ShowLists(Query):
    usage = Usage("list", "liste", "See people, places, threads and factions", "Voir gens, lieux, fils et factions")
    kind: Annotated[ListKind | None, _KIND] = None

    def run(self, t: StoryTurn) -> None:
        for kind in [self.kind] if self.kind else get_args(ListKind):
            panel = known.panel(t.state, kind, t.audience)
            t.fields[kind] = panel.data
            if panel.title:
                draw_panel(t, panel)
        if not any(t.fields.values()):
            t.show("story.lists.empty")


class AddToList(Action):
    usage = Usage(
        "list add", "liste ajouter", "Add an entry, or change one", "Ajouter une entrée, ou la modifier", aside=True
    )
    kind: Annotated[ListKind, _KIND]
    name: Annotated[Name, Arg("Its name", "Son nom", "nom", rest=True)]
    text: Annotated[Text | None, Flag("What the table knows", "Ce que la table en sait", "texte")] = None
    secret: Annotated[Text | None, Flag("What only the GM knows", "Ce que seul le MJ sait")] = None
    step: Annotated[
        list[Text],
        Field(max_length=20),
        Flag("A step of a faction's plan, as NAME: SIGN", "Une étape du plan d'une faction, NOM : SIGNE", "étape"),
    ] = []

    def run(self, t: StoryTurn) -> None:
        if self.step and self.kind != "factions":
            raise Refusal("story.lists.no_plan")
        plan = Track(steps=[step_of(each) for each in self.step]) if self.step else None
        entry = known.remember(t, self.kind, self.name, self.text or "", self.secret or "", plan=plan, by_hand=True)
        t.say("story.lists.added", name=entry.name, list=Phrase(f"story.lists.{self.kind}"))


class RemoveFromList(Action):
    usage = Usage(
        "list remove", "liste retirer", "Strike an entry, or close a thread", "Rayer une entrée, ou clore un fil",
        aside=True,
    )  # fmt: skip
    kind: Annotated[ListKind, _KIND]
    name: Annotated[Name, Arg("Its name", "Son nom", "nom", rest=True)]

    def run(self, t: StoryTurn) -> None:
        entry = names.find(self.name, t.state.story.listed(self.kind))
        known.forget(t, self.kind, entry.name)
        t.say("story.lists.removed", name=entry.name, list=Phrase(f"story.lists.{self.kind}"))
