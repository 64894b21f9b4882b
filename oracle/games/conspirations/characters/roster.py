"""The commands that add, correct and remove characters, without the limits of guided creation."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field, ValidationError

from oracle import bundled
from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Name, Text, first_fault
from oracle.core.text import Lang, Phrase
from oracle.engine.command import Action, Arg, Flag, Usage
from oracle.games.conspirations.characters import hidden, sheets, traits
from oracle.games.conspirations.combat import rounds
from oracle.games.conspirations.figures import Dice
from oracle.games.conspirations.health import wounds
from oracle.games.conspirations.state import MAX_LIST, Few, Flaw, GameTurn, Person, Points, Side, Trait

Ratings = Annotated[dict[Name, Dice], Field(max_length=MAX_LIST // 2)]
Gauge = Literal["health", "psyche", "max_health", "max_psyche", "experience"]
Said = Literal["concept", "motivation", "matters", "background", "finances", "secret", "initiative"]
FIELD_NAMES = {
    "santé": "health",
    "vie": "health",
    "psy": "psyche",
    "santé-max": "max_health",
    "max-health": "max_health",
    "psy-max": "max_psyche",
    "max-psyche": "max_psyche",
    "expérience": "experience",
    "valeurs": "matters",
    "passé": "background",
}


class _Add(Action):
    side: ClassVar[Side]
    name: Annotated[Name, Arg("Their name", "Son nom", "nom", rest=True)]
    trait: Annotated[
        Ratings, Flag("NAME=DICE; the first is the main one", "NOM=DÉS ; le premier est le principal")
    ] = {}
    physical: Annotated[
        Few[Name], Flag("A trait that sets health", "Un trait qui fixe les points de vie", "physique")
    ] = []
    fighting: Annotated[Few[Name], Flag("A trait made for fighting", "Un trait fait pour le combat", "combat")] = []
    power: Annotated[Ratings, Flag("A strange power: NAME=DICE", "Un pouvoir étrange : NOM=DÉS", "pouvoir")] = {}
    flaw: Annotated[Few[Name], Flag("A flaw", "Un défaut", "défaut")] = []
    concept: Annotated[Text | None, Flag("Who or what they are", "Son identité ou sa nature")] = None
    motivation: Annotated[Text | None, Flag("Why they are here", "Sa raison d'être là")] = None
    secret: Annotated[Text | None, Flag("Their dark secret", "Son sombre secret")] = None
    health: Annotated[
        Points | None,
        Flag(
            "Their health, instead of the calculated value", "Ses points de vie, au lieu de la valeur calculée", "vie"
        ),
    ] = None
    initiative: Annotated[Name | None, Flag("The trait rolled for initiative", "Le trait lancé pour l'initiative")] = (
        None
    )

    def run(self, t: GameTurn) -> None:
        person = Person(
            name=self.name,
            side=self.side,
            concept=self.concept,
            motivation=self.motivation,
            secret=self.secret,
            initiative=self.initiative,
            max_health=self.health or 1,
            traits=[Trait(name=name, dice=dice) for name, dice in self.trait.items()]
            + [Trait(name=name, dice=dice, kind="power") for name, dice in self.power.items()],
            flaws=[Flaw(name=name) for name in self.flaw],
        )
        for trait in person.traits[:1]:
            trait.role = "main"
        for name in self.physical:
            traits.on_sheet(person, name).physical = True
        for name in self.fighting:
            traits.on_sheet(person, name).fighting = True
        sheets.add_to_campaign(t, person, {"max_health"} if self.health else None)


class AddPc(_Add):
    usage = Usage(
        "pc add",
        "pj ajouter",
        "Add a PC, without the limits of creation",
        "Ajouter un PJ, sans les limites de la création",
    )
    side = "pc"


class AddNpc(_Add):
    usage = Usage("npc add", "pnj ajouter", "Add an NPC", "Ajouter un PNJ")
    side = "npc"


def ready_sheets(lang: Lang) -> list[Person]:
    return [Person.model_validate(sheet) for sheet in bundled.load(f"conspirations/ready_{lang}")["characters"]]


class Ready(Action):
    usage = Usage(
        "pc ready", "pj prêt", "List the ready characters, or take one", "Lister les prétirés, ou en prendre un"
    )
    name: Annotated[Name | None, Arg("Which one", "Lequel", "nom", rest=True)] = None

    def run(self, t: GameTurn) -> None:
        ready = ready_sheets(t.lang)
        if self.name:
            sheets.add_to_campaign(t, names.find(self.name, ready))
            return
        for person in ready:
            t.show("story.views.row", label=person.name, text=person.concept)
        t.show("conspirations.people.take_one", name=ready[0].name.split()[0])
        t.fields["ready"] = [{"name": person.name, "concept": person.concept} for person in ready]


class _Remove(Action):
    side: ClassVar[Side]
    name: Annotated[Name, Arg("Who", "Qui", "nom", "anyone", rest=True)]

    def run(self, t: GameTurn) -> None:
        state = t.state
        person = names.find(self.name, state.pcs if self.side == "pc" else state.npcs)
        if state.fight and person.name in [each.name for each in state.fight.fighters]:
            rounds.require_no_fight(state)
        state.people.remove(person)
        t.say("conspirations.people.removed", name=person.name)


class RemovePc(_Remove):
    usage = Usage("pc remove", "pj retirer", "Take a PC out of the campaign", "Retirer un PJ de la campagne")
    side = "pc"


class RemoveNpc(_Remove):
    usage = Usage("npc remove", "pnj retirer", "Take an NPC out of the campaign", "Retirer un PNJ de la campagne")
    side = "npc"


class Set(Action):
    usage = Usage(
        "set", "fixer", "Correct a sheet, with no side effect", "Corriger une fiche, sans autre effet", aside=True
    )
    name: Annotated[Name, Arg("The character", "Le personnage", "nom", "anyone")]
    field: Annotated[Gauge | Said, Arg("The field to change", "Le champ à modifier", "champ", values=FIELD_NAMES)]
    value: Annotated[Text, Arg("Its new value", "Sa nouvelle valeur", "valeur", rest=True)]

    def run(self, t: GameTurn) -> None:
        person, label = t.state.person(self.name), Phrase(f"conspirations.cards.{self.field}")
        before = getattr(person, self.field)
        typed = traits.on_sheet(person, self.value).name if self.field == "initiative" else self.value
        try:
            value = getattr(Person.model_validate({"name": person.name, self.field: typed}), self.field)
        except ValidationError as error:
            raise Refusal("engine.bad_argument", label=label, fault=first_fault(error)[1]) from None
        setattr(person, self.field, value)
        if self.field.startswith("max_"):
            person.health, person.psyche = min(person.health, person.max_health), min(person.psyche, person.max_psyche)
        if person.side == "npc":  # an NPC is as tough as the GM says
            person.max_health = max(person.max_health, person.health)
        sheets.require_within(person)
        wounds.close_wounds(person)
        if self.field == "health" and (fighter := t.state.fighter(person)):
            fighter.lost, fighter.before = max(0, fighter.lost + before - value), None
        t.fields.update(name=person.name, health=person.health, psyche=person.psyche)
        if self.field == "secret":
            t.secret("conspirations.people.secret_set", name=person.name)
        elif isinstance(value, int):
            t.say("conspirations.people.corrected", name=person.name, field=label, before=before, after=value)
        else:
            say = t.secret if hidden.hides(person, self.field) else t.say
            say("conspirations.people.noted", name=person.name, field=label, text=value)
