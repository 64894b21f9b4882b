"""A person, a place, a faction or an adventure, drawn for whoever asks."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import Field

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
from oracle.story.state import ListKind
from oracle.story.surprises import add_faction


@dataclass
class _Made:
    public: dict[str, Any]  # its `name` and `text`, at least
    hidden: dict[str, Any]
    asides: list[str]  # what the GM alone reads
    then: Step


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
        made = list({each.public["name"]: each for each in maker(t, self.number)}.values())
        labels = [t.word("story.lists.entry", name=each.public["name"], text=each.public["text"]) for each in made]
        options = [(label, each.then) for label, each in zip(labels, made, strict=True)]
        offer(t, self.kind, options, [each.asides for each in made if t.audience == GM])
        # A turn's fields are stored, and others may read them: only a draw with no campaign lists its secrets.
        t.fields["options"] = [{**m.public, **({} if in_campaign(t) else m.hidden), "source": "tables"} for m in made]
        if len(made) < self.number:
            t.show("story.generators.fewer", count=len(made), asked=self.number)


class Enlist(Step):
    step = "story.enlist"
    kind: ListKind
    entry: dict[str, Any]

    def run(self, t: StoryTurn) -> None:
        entry = self.entry
        if self.kind == "factions":
            known = add_faction(t, entry, by_hand=True)
        else:
            known = remember(t, self.kind, entry["name"], entry["text"], entry.get("secret", ""), by_hand=True)
        t.say("story.inventions.enlisted", list=Phrase(f"story.lists.{self.kind}"), name=known.name, text=known.text)
        if known.secret:
            t.secret("story.inventions.secret", name=known.name, text=known.secret)


def _people(t: StoryTurn, count: int) -> list[_Made]:
    made = []
    for _ in range(count):
        person = make_person(t)
        hidden = {"secret": person.pop("secret")}
        person["text"] = t.word("story.inventions.person", **person)
        aside = t.word("story.inventions.hides", text=hidden["secret"])
        made.append(_Made(person, hidden, [aside], Enlist(kind="people", entry=person | hidden)))
    return made


def _places(t: StoryTurn, count: int) -> list[_Made]:
    places = [{"name": each["name"], "text": each["text"]} for each in draw(t, "places", Wish(browsing=True), count)]
    return [_Made(place, {}, [], Enlist(kind="places", entry=place)) for place in places]


def _factions(t: StoryTurn, count: int) -> list[_Made]:
    made = []
    for each in draw(t, "factions", Wish(browsing=True), count):
        steps = [step["name"] for step in each["plan"]]
        then = Enlist(kind="factions", entry={key: each[key] for key in ("name", "want", "plan")})
        aside = t.word("story.cases.plan", steps=steps)
        made.append(_Made({"name": each["name"], "text": each["want"]}, {"plan": steps}, [aside], then))
    return made


def _adventures(t: StoryTurn, count: int) -> list[_Made]:
    made = []
    for _ in range(count):
        plot = make_plot(t)
        hidden = {key: plot[key]["name"] for key in ("villain", "henchmen", "lair")}
        hidden |= {key: plot[key] for key in ("lead", "revelation", "showdown")}
        public = {"name": plot["title"], "text": plot["hook"], "goal": plot["goal"]}
        asides = [t.word(f"story.inventions.{part}", **hidden) for part in ("plot", "lead", "revelation", "showdown")]
        made.append(_Made(public, hidden, asides, Begin(plot=plot)))
    return made
