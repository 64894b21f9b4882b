"""Briefings: the people, places, things and knowledge of one adventure, for a player who asks and looks about.

docs/authors/briefings.md describes their files.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Literal, TypeVar

from pydantic import BeforeValidator, TypeAdapter

from oracle.content import pack_files
from oracle.content.validation import validated
from oracle.core.grammar import Gender
from oracle.core.model import Model
from oracle.core.text import Lang

Asking = Literal["who", "what", "where", "when", "why", "how", "whether"]
Part = Literal["contact", "errand", "ambush", "road", "lull", "gate"]
Where = Literal["opening", "case", "lair", "away"] | Part


def _cut_at(separator: str | None) -> BeforeValidator:
    """A list may be written as one text."""
    return BeforeValidator(
        lambda said: [each.strip() for each in said.split(separator) if each.strip()] if isinstance(said, str) else said
    )


Words = Annotated[list[str], _cut_at(",")]


class Named(Model):
    name: str
    words: Words = []  # what else a player might call it
    text: str  # what a close look shows
    gender: Gender | None = None
    plural: bool = False


class Place(Named):
    at: str


class Person(Named):
    side: Literal["patron", "foes", "villain", "other"] = "other"
    where: Where = "opening"
    wants: str = ""  # in their own voice
    about: str = ""  # what the patron says of them


class Thing(Named):
    where: Where = "opening"
    holder: str = ""  # a person's name, or `hero`
    reads: str = ""  # what it says, or what opening it shows
    about: str = ""


Shown = TypeVar("Shown", Person, Thing)


class Suspect(Model):
    name: str
    text: str
    alibi: str
    victim: str  # what they say of the victim, or of the deed
    opinion: str  # what the others say of them


class Lore(Model):
    """One thing that can be learnt by asking."""

    by: Literal["patron", "foes", "villain", "suspects", "contact", "other", "gm"]
    asks: Annotated[list[Asking], _cut_at(None)]
    words: Words
    about: Words = []
    said: str = ""  # nobody says what only the GM tells
    fact: str
    answer: Literal["yes", "no"] | None = None
    speaker: str = ""  # the name of the one person who knows it, in a directed adventure
    key: str = ""  # what keeps it apart from other scenes' lore, in a directed adventure


class Contact(Person):
    role: str
    secret: str  # it follows their name in a sentence


class Foes(Model):
    """How the henchmen look in one scene, and what they say that they want there."""

    text: str
    wants: str


class Scene(Model):
    """One of the scenes between the hook and the showdown. Nothing in it is known until it opens."""

    goal: str
    opens: str
    place: Place | None = None
    contact: Contact | None = None
    foes: Foes | None = None
    people: list[Person] = []
    things: list[Thing] = []
    lore: list[Lore] = []


class Briefing(Model):
    opening: Place
    case: Place
    people: list[Person]
    things: list[Thing]
    suspects: list[Suspect] = []
    lore: list[Lore]
    scenes: dict[Part, Scene] = {}

    def after(self, opened: Sequence[Part], now: Part | None) -> "Briefing":
        """With the contents of the scenes opened so far. Lore keeps its number, by which facts refer to it."""
        people, things, lore = [*self.people], [*self.things], [*self.lore]
        for part in opened:
            if scene := self.scenes.get(part):
                if scene.foes:
                    changed = scene.foes.model_dump()
                    people = [each.model_copy(update=changed) if each.side == "foes" else each for each in people]
                met = filter(None, [scene.contact, *scene.people])
                people += [_in(part, each) for each in met]
                things += [_in(part, each) for each in scene.things]
                # What was true of one scene answers nothing in the next, but a contact can be asked again.
                lore += [
                    each if part == now or each.by == "contact" else each.model_copy(update={"words": [], "by": "gm"})
                    for each in scene.lore
                ]
        return self.model_copy(update={"people": people, "things": things, "lore": lore})


def _in(part: Part, entry: Shown) -> Shown:
    return entry if entry.where == "away" else entry.model_copy(update={"where": part})


def find(universe: str, lang: Lang, mystery: str) -> Briefing | None:
    """An adventure is known by the id of its mystery."""
    folder = pack_files.find(universe)
    return _read(folder, lang, mystery) if folder else None


@lru_cache(maxsize=16)
def _read(folder: pack_files.Folder, lang: Lang, mystery: str) -> Briefing | None:
    file = f"{lang}/briefings/{mystery}.toml"
    if f"{mystery}.toml" not in folder.listing(f"{lang}/briefings"):  # the id may come from a save, so it is no path
        return None
    if folder.bundled:
        return Briefing.model_validate(folder.read(file))
    return validated(TypeAdapter(Briefing), folder.read(file), folder.path_of(file))
