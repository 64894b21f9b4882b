"""The commands that edit a sheet after creation: traits, flaws, contacts and the questionnaire."""

from typing import Annotated, Any

from pydantic import model_validator

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Name, Text
from oracle.engine.command import Action, Arg, Flag, Usage
from oracle.games.conspirations.characters import cards, hidden, sheets, traits
from oracle.games.conspirations.figures import Dice, Kind
from oracle.games.conspirations.state import Answer, Flaw, GameTurn, Trait

Owner = Annotated[Name, Arg("Whose sheet", "Sur quelle fiche", "personnage", "anyone")]
Sign = Annotated[Text | None, Flag("The sign by which others notice it", "Le signe auquel on le remarque", "signe")]
KIND_NAMES = {"technique": "technical", "étroit": "narrow", "étroit-technique": "narrow_technical", "pouvoir": "power"}


class TraitOptions(Action):
    """The options that describe a trait. When it is already on the sheet, those left out change nothing."""

    kind: Annotated[Kind | None, Flag("Its kind", "Sa nature", "nature", values=KIND_NAMES)] = None
    physical: Annotated[
        bool | None,
        Flag(
            "It is physical, so it can set health", "Il est physique, et peut donc fixer les points de vie", "physique"
        ),
    ] = None
    fighting: Annotated[bool | None, Flag("It is made for fighting", "Il est fait pour le combat", "combat")] = None
    sign: Sign = None

    def shape(self, trait: Trait) -> Trait:
        for field in ("kind", "physical", "fighting", "sign"):
            if (value := getattr(self, field)) is not None:
                setattr(trait, field, value)
        return trait

    def new_trait(self, t: GameTurn, name: str) -> Trait:
        """A side trait, at the good grade."""
        return self.shape(Trait(name=name, dice=t.state.rules.trait_dice[self.kind or "standard"].good))


class _WriteTrait(TraitOptions):
    owner: Owner
    name: Annotated[Name, Arg("The trait", "Le trait", "trait", "skill")]
    rating: Annotated[Dice | None, Arg("Its number of dice", "Son nombre de dés", "dés")] = None

    @model_validator(mode="before")
    @classmethod
    def _split_dice(cls, given: Any) -> Any:
        """Accept `Boxing=3`, which is how `pc add` spells a trait."""
        if isinstance(given, dict) and isinstance(given.get("name"), str) and given.get("rating") is None:
            name, _, dice = given["name"].rpartition("=")
            if name and dice.isdecimal():
                return {**given, "name": name, "rating": dice}
        return given

    def run(self, t: GameTurn) -> None:
        person = t.state.person(self.owner)
        trait = next((each for each in person.traits if names.fold(each.name) == names.fold(self.name)), None)
        with sheets.changing_traits(t, person):
            if trait is None:
                sheets.append(person, person.traits, trait := self.new_trait(t, self.name))
            self.shape(trait).dice = self.rating or trait.dice
            say = t.secret if hidden.hides(person, trait) else t.say
            say("conspirations.upkeep.gains", name=person.name, thing=cards.trait_label(trait, t.lang))


class AddTrait(_WriteTrait):
    usage = Usage(
        "trait add",
        "trait ajouter",
        "Add a trait, at no cost in experience",
        "Ajouter un trait, sans dépenser d'expérience",
    )

    def run(self, t: GameTurn) -> None:
        person = t.state.person(self.owner)
        if names.fold(self.name) in (names.fold(each.name) for each in person.traits):
            raise Refusal("conspirations.upkeep.trait_held", name=person.name, trait=self.name)
        super().run(t)


class SetTrait(_WriteTrait):
    usage = Usage(
        "trait set",
        "trait fixer",
        "Correct a trait, or add it, at no cost in experience",
        "Corriger un trait, ou l'ajouter, sans dépenser d'expérience",
    )


class RemoveTrait(Action):
    usage = Usage("trait remove", "trait retirer", "Remove a trait", "Retirer un trait")
    owner: Owner
    name: Annotated[Name, Arg("The trait", "Le trait", "trait", "skill", rest=True)]

    def run(self, t: GameTurn) -> None:
        person = t.state.person(self.owner)
        trait = traits.on_sheet(person, self.name)
        with sheets.changing_traits(t, person):
            person.traits.remove(trait)
            if trait.role == "contribution":
                person.contribution = None
            say = t.secret if hidden.hides(person, trait) else t.say
            say("conspirations.upkeep.loses", name=person.name, thing=trait.name)


class AddFlaw(Action):
    usage = Usage("flaw add", "défaut ajouter", "Add a flaw", "Ajouter un défaut")
    owner: Owner
    name: Annotated[Name, Arg("The flaw", "Le défaut", "défaut", rest=True)]
    sign: Sign = None

    def run(self, t: GameTurn) -> None:
        person = t.state.person(self.owner)
        names.require_free(self.name, person.flaws)
        sheets.append(person, person.flaws, Flaw(name=self.name, sign=self.sign))
        t.say("conspirations.upkeep.gains_flaw", name=person.name, flaw=self.name)


class RemoveFlaw(Action):
    usage = Usage("flaw remove", "défaut retirer", "Remove a flaw", "Retirer un défaut")
    owner: Owner
    name: Annotated[Name, Arg("The flaw", "Le défaut", "défaut", rest=True)]

    def run(self, t: GameTurn) -> None:
        person = t.state.person(self.owner)
        person.flaws.remove(flaw := names.find(self.name, person.flaws))
        t.say("conspirations.upkeep.loses", name=person.name, thing=flaw.name)


class AddContact(Action):
    usage = Usage("contact add", "contact ajouter", "Add a friend or a contact", "Ajouter un ami ou un contact")
    owner: Owner
    text: Annotated[Text, Arg("Who they are", "Qui c'est", "texte", rest=True)]

    def run(self, t: GameTurn) -> None:
        person = t.state.person(self.owner)
        sheets.append(person, person.contacts, self.text)
        t.say("conspirations.upkeep.gains", name=person.name, thing=self.text)


class RemoveContact(Action):
    usage = Usage("contact remove", "contact retirer", "Remove a friend or a contact", "Retirer un ami ou un contact")
    owner: Owner
    text: Annotated[
        Name, Arg("A few words from their description", "Quelques mots de sa description", "texte", rest=True)
    ]

    def run(self, t: GameTurn) -> None:
        person = t.state.person(self.owner)
        by_words = {each.replace(",", " "): each for each in person.contacts}
        contact = by_words[names.resolve(self.text.replace(",", " "), by_words)]
        person.contacts.remove(contact)
        t.say("conspirations.upkeep.loses", name=person.name, thing=contact)


class Questionnaire(Action):
    usage = Usage("questionnaire", "questionnaire", "Answer a question in character", "Répondre pour son personnage")
    owner: Owner
    question: Annotated[Name, Arg("The question, in quotes", "La question, entre guillemets")]
    answer: Annotated[Text, Arg("The answer", "La réponse", "réponse", rest=True)]

    def run(self, t: GameTurn) -> None:
        person = t.state.person(self.owner)
        asked = names.fold(self.question)
        person.questionnaire = [each for each in person.questionnaire if names.fold(each.question) != asked]
        sheets.append(person, person.questionnaire, Answer(question=self.question, answer=self.answer))
        t.say("conspirations.upkeep.gains", name=person.name, thing=f"{self.question} {self.answer}")
