"""Reading and editing the lists that the director draws on."""

from typing import Annotated, get_args

from pydantic import Field

from oracle.core.audience import GM
from oracle.core.errors import Refusal
from oracle.core.model import Name, Text
from oracle.core.text import Phrase
from oracle.core.tracks import Track
from oracle.engine.command import Action, Arg, Flag, Query, Usage
from oracle.games.contract import StoryTurn
from oracle.story import known
from oracle.story.living import placing, present
from oracle.story.mystery.gm_case import step_of
from oracle.story.state import KINDS, ListKind
from oracle.story.views import draw_panel
from oracle.world import making

_KINDS = {
    "gens": "people", "lieux": "places", "fils": "threads", "objets": "things", "thing": "things", "objet": "things",
    "person": "people", "npc": "people", "place": "places", "thread": "threads", "faction": "factions",
    "personne": "people", "pnj": "people", "lieu": "places", "fil": "threads", "intrigue": "threads",
}  # fmt: skip
_KIND = Arg("Which list", "Quelle liste", "liste", values=_KINDS)


class ShowLists(Query):
    usage = Usage(
        "list",
        "liste",
        "See people, places, things, threads and factions",
        "Voir gens, lieux, objets, fils et factions",
    )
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
    at: Annotated[Name | None, Flag("Where it is, or who has it", "Où cela se trouve, ou qui l'a", "chez")] = None
    hidden: Annotated[bool, Flag("Only the GM knows that it exists", "Seul le MJ en connaît l'existence", "caché")] = (
        False
    )

    def run(self, t: StoryTurn) -> None:
        if self.step and self.kind != "factions":
            raise Refusal("story.lists.no_plan")
        plan = Track(steps=[step_of(each) for each in self.step]) if self.step else None
        present.link_sheets(t)
        holder = making.find(t.state.world, self.at, t.lang, t.audience) if self.at else None
        if self.kind == "factions":
            known.remember_faction(t, self.name, self.text or "", self.secret or "", plan=plan, by_hand=True)
            entry = known.remember(t, self.kind, self.name)
        else:
            entry = known.remember(t, self.kind, self.name, self.text or "", self.secret or "", by_hand=True)
        entry.audience = GM if self.hidden else entry.audience
        listed = Phrase(f"story.lists.{self.kind}")
        (t.secret if entry.audience == GM else t.say)("story.lists.added", name=entry.name, list=listed)
        if holder:
            placing.put_by_hand(t, entry, holder)


class RemoveFromList(Action):
    usage = Usage(
        "list remove", "liste retirer", "Strike an entry, or close a thread", "Rayer une entrée, ou clore un fil",
        aside=True,
    )  # fmt: skip
    kind: Annotated[ListKind, _KIND]
    name: Annotated[Name, Arg("Its name", "Son nom", "nom", rest=True)]

    def run(self, t: StoryTurn) -> None:
        entry = making.find(t.state.world, self.name, t.lang, t.audience, KINDS[self.kind], in_play=True)
        placing.off_the_sheet(t, entry)
        known.forget(t, self.kind, entry.name)
        (t.secret if entry.audience == GM else t.say)(
            "story.lists.removed", name=entry.name, list=Phrase(f"story.lists.{self.kind}")
        )
