"""A person, a place, a faction or an adventure, drawn for whoever asks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from oracle.content.entries import Faction, PlanStep
from oracle.content.model import Sparse
from oracle.core.audience import GM
from oracle.core.text import Phrase
from oracle.engine.command import Arg, Flag, Usage
from oracle.engine.state import Step
from oracle.games.contract import StoryTurn
from oracle.story.adventure.commands import Begin
from oracle.story.adventure.plots import make_person, make_plot
from oracle.story.generators.draws import Wish, draw
from oracle.story.generators.offers import Generator, in_campaign, offer
from oracle.story.known import remember
from oracle.story.state import Known, ListKind
from oracle.story.surprises import add_faction
from oracle.world.entities import Entity


@dataclass
class _Invention:
    name: str
    text: str
    then: Step  # what choosing it does
    public: Mapping[str, object] = field(default_factory=dict)  # more fields for the JSON result
    hidden: Mapping[str, object] = field(default_factory=dict)
    asides: Sequence[str] = ()  # lines that only the GM reads

    def fields(self, *, secrets: bool) -> dict[str, object]:
        hidden = self.hidden if secrets else {}
        return {"name": self.name, "text": self.text, **self.public, **hidden, "source": "tables"}


class Invent(Generator):
    usage = Usage(
        "invent", "inventer", "Draw a person, place, faction or adventure",
        "Tirer un PNJ, un lieu, une faction ou une aventure", anywhere=True,
    )  # fmt: skip
    kind: Annotated[
        Literal["npc", "place", "faction", "adventure"],
        Arg(
            "What to draw",
            "Ce qu'il faut tirer",
            "quoi",
            values={"pnj": "npc", "lieu": "place", "aventure": "adventure"},
        ),
    ]
    number: Annotated[int, Field(ge=1, le=10), Flag("How many", "Combien", "nombre", short="n")] = 1

    def generate(self, t: StoryTurn) -> None:
        maker = {"npc": _people, "place": _places, "faction": _factions, "adventure": _adventures}[self.kind]
        made = list({each.name: each for each in maker(t, self.number)}.values())
        labels = [t.word("story.lists.entry", name=each.name, text=each.text) for each in made]
        options = [(label, each.then) for label, each in zip(labels, made, strict=True)]
        offer(t, self.kind, options, [each.asides for each in made if t.audience == GM])
        # A turn's fields are stored, and others may read them: only a draw with no campaign lists its secrets.
        t.fields["options"] = [each.fields(secrets=not in_campaign(t)) for each in made]
        if len(made) < self.number:
            t.show("story.generators.fewer", count=len(made), asked=self.number)


class Listing(Sparse):
    """What `Enlist` stores of a person, a place or a faction."""

    name: str
    role: str = ""
    want: str = ""
    flaw: str = ""
    text: str = ""
    secret: str = ""
    plan: list[PlanStep] = []


class Enlist(Step):
    """Add the chosen person, place or faction to the campaign's lists."""

    step = "story.enlist"
    kind: ListKind
    entry: Listing

    def run(self, t: StoryTurn) -> None:
        entry = self.entry
        known: Known | Entity
        if self.kind == "factions":
            known = add_faction(t, Faction(name=entry.name, want=entry.want, plan=entry.plan), by_hand=True)
        else:
            known = remember(t, self.kind, entry.name, entry.text, entry.secret, by_hand=True)
        t.say("story.inventions.enlisted", list=Phrase(f"story.lists.{self.kind}"), name=known.name, text=known.text)
        if known.secret:
            t.secret("story.inventions.secret", name=known.name, text=known.secret)


def _people(t: StoryTurn, count: int) -> list[_Invention]:
    made = []
    for _ in range(count):
        person = make_person(t)
        traits = {"role": person.role, "want": person.want, "flaw": person.flaw}
        about = t.word("story.inventions.person", **traits)
        entry = Listing.model_validate({"name": person.name, **traits, "secret": person.secret, "text": about})
        aside = t.word("story.inventions.hides", text=person.secret)
        then = Enlist(kind="people", entry=entry)
        made.append(_Invention(person.name, about, then, traits, {"secret": person.secret}, [aside]))
    return made


def _places(t: StoryTurn, count: int) -> list[_Invention]:
    return [
        _Invention(place.name, place.text, Enlist(kind="places", entry=Listing(name=place.name, text=place.text)))
        for place in draw(t, "places", Wish(browsing=True), count)
    ]


def _factions(t: StoryTurn, count: int) -> list[_Invention]:
    made = []
    for faction in draw(t, "factions", Wish(browsing=True), count):
        steps = [step.name for step in faction.plan]
        then = Enlist(kind="factions", entry=Listing(name=faction.name, want=faction.want, plan=faction.plan))
        aside = t.word("story.cases.plan", steps=steps)
        made.append(_Invention(faction.name, faction.want, then, {}, {"plan": steps}, [aside]))
    return made


def _adventures(t: StoryTurn, count: int) -> list[_Invention]:
    made = []
    for _ in range(count):
        plot = make_plot(t)
        hidden = {"villain": plot.villain.name, "henchmen": plot.henchmen.name, "lair": plot.lair.name}
        hidden |= {"lead": plot.lead, "revelation": plot.revelation, "showdown": plot.showdown}
        asides = [t.word(f"story.inventions.{part}", **hidden) for part in ("plot", "lead", "revelation", "showdown")]
        made.append(_Invention(plot.title, plot.hook, Begin(plot=plot), {"goal": plot.goal}, hidden, asides))
    return made
