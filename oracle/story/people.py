"""Talking to someone, and keeping a name that the prose made up."""

from typing import Annotated

from oracle.core import names
from oracle.core.audience import TABLE
from oracle.core.dice import hashed
from oracle.core.errors import Refusal
from oracle.core.model import Name, Text
from oracle.engine.command import Action, Arg, Flag, Usage
from oracle.games.contract import StoryTurn, game
from oracle.story import known
from oracle.story.generators.draws import allowed, deal, named

TEMPERS = ("open", "wary", "brusque", "nervous")
_LONGEST_NAME = 8  # words


class Talk(Action):
    """Words alone: it rolls nothing, and gives away nothing that the table has not earned."""

    usage = Usage("talk", "parler", "Say something to an NPC", "Dire quelque chose à un PNJ", aside=True)
    npc: Annotated[Name, Arg("Who you speak to", "À qui vous parlez", "pnj", "npc")]
    text: Annotated[Text, Arg("What you say", "Ce que vous dites", "texte", rest=True)]

    def run(self, t: StoryTurn) -> None:
        if not (people := _people(t)):
            raise Refusal("story.people.nobody_to_talk_to")
        npc, said = self._addressed(people)
        temper = TEMPERS[hashed(t.state.setup.seed, "temper", names.fold(npc)) % len(TEMPERS)]
        t.say("story.people.said", npc=npc, text=said)
        t.brief.speaker, t.brief.intent = npc, said
        t.tell(f"story.people.{temper}", npc=npc)
        if "?" in said:
            t.tell(f"story.people.{temper}_asked", lead=_lead(t, npc))
        else:
            t.tell(f"story.people.{temper}_told")
        t.fields.update(npc=npc, temper=temper)

    def _addressed(self, people: list[str]) -> tuple[str, str]:
        """A name typed in full needs no quotes: `talk Marco Vidal Hello`."""
        words = [self.npc, *self.text.split(" ")]
        by_spelling = {names.fold(each): each for each in people}
        for count in range(min(len(words) - 1, _LONGEST_NAME), 1, -1):
            if npc := by_spelling.get(names.fold(" ".join(words[:count]))):
                return npc, " ".join(words[count:])
        return names.resolve(self.npc, people), self.text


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


def _people(t: StoryTurn) -> list[str]:
    story = t.state.story
    sheets = [card.name for card in game(t).cards(t.state, TABLE) if card.side == "npc"]
    suspects = [each.name for each in story.case.suspects] if story.case else []
    return [*sheets, *(each.name for each in story.people), *suspects]


def _lead(t: StoryTurn, npc: str) -> str:
    """In a case, a lead that is already on the board, so that small talk lays no false trail."""
    case = t.state.story.open_case
    accesses = case.ahead.accesses if case and case.ahead else []
    leads = [each.lead for each in accesses if each.lead and each.kind != "divination" and npc not in each.lead]
    return deal(t, "talk_leads", leads).rstrip(".") if allowed(t, leads) else named(t, "{place}")
