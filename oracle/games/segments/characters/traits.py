"""Changing a character's specialities and traits after creation."""

from typing import Annotated, Literal

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.core.text import Phrase
from oracle.engine.command import Action, Arg, Usage
from oracle.games.segments import spellings
from oracle.games.segments.characters.creation import ActiveDefence, BodySize, Fearless
from oracle.games.segments.checks import sums
from oracle.games.segments.combat.fight_action import FightAction
from oracle.games.segments.map.ground import STOOD_ON, Ground, note_movement
from oracle.games.segments.spellings import Whom
from oracle.games.segments.state import MOST_LISTED, Character, SegmentsTurn, Stat


class AddSpeciality(Action):
    usage = Usage("speciality add", "spécialité ajouter", "Give a speciality", "Donner une spécialité")
    name: Whom
    speciality: Annotated[Name, Arg("Its name: Locks", "Son nom : Serrures", "spécialité")]
    stat: Annotated[
        Stat, Arg("The characteristic it goes with", "La caractéristique associée", "carac", values=spellings.STAT)
    ]

    def run(self, t: SegmentsTurn) -> None:
        """A speciality that the character already has takes the new characteristic."""
        who = t.state.find(self.name)
        known = next((each for each in who.specialities if names.fold(each) == names.fold(self.speciality)), None)
        if known is None and len(who.specialities) >= MOST_LISTED:
            raise Refusal("segments.people.too_many", name=who.name, limit=MOST_LISTED)
        who.specialities[known or self.speciality] = self.stat
        _report_specialities(t, who)


class RemoveSpeciality(Action):
    usage = Usage("speciality remove", "spécialité retirer", "Take a speciality away", "Retirer une spécialité")
    name: Whom
    speciality: Annotated[Name, Arg("The speciality", "La spécialité", "spécialité", "skill", rest=True)]

    def run(self, t: SegmentsTurn) -> None:
        who = t.state.find(self.name)
        del who.specialities[names.resolve(self.speciality, who.specialities)]
        _report_specialities(t, who)


def _report_specialities(t: SegmentsTurn, who: Character) -> None:
    listed = [f"{name} ({stat})" for name, stat in who.specialities.items()]
    t.say("segments.people.specialities", name=who.name, specialities=listed or "—")
    t.fields.update(name=who.name, specialities=dict(who.specialities))


class SetTrait(FightAction):
    usage = Usage(
        "trait set",
        "trait fixer",
        "Change a size, give an active defence, or make someone fearless",
        "Changer une taille, donner une défense active ou rendre sans peur",
    )
    name: Whom
    size: BodySize = None
    active_defence: ActiveDefence = None
    fearless: Fearless = False

    def perform(self, t: SegmentsTurn) -> None:
        who = t.state.find(self.name)
        if not (self.size or self.active_defence or self.fearless):
            raise Refusal("segments.people.no_trait_given")
        who.size = self.size or who.size
        who.active_defence = self.active_defence or who.active_defence
        who.fearless = self.fearless or who.fearless
        if self.size and who.square:
            Ground(t.state).require_room(who, who.square, STOOD_ON)
            note_movement(t.state)
        _report_traits(t, who)


class RemoveTrait(Action):
    usage = Usage(
        "trait remove",
        "trait retirer",
        "Take away an active defence, or fearlessness",
        "Retirer une défense active, ou le trait sans-peur",
    )
    name: Whom
    trait: Annotated[
        Literal["active-defence", "fearless"],
        Arg("The trait", "Le trait", "trait", values={"défense-active": "active-defence", "sans-peur": "fearless"}),
    ]

    def run(self, t: SegmentsTurn) -> None:
        who = t.state.find(self.name)
        if self.trait == "fearless":
            who.fearless = False
        else:
            who.active_defence = None
        _report_traits(t, who)


def _report_traits(t: SegmentsTurn, who: Character) -> None:
    traits = [sums.term(who.size), *[sums.term("fearless")] * who.fearless]
    if who.active_defence:
        traits.append(Phrase("segments.terms.active_defence", damage=who.active_defence))
    t.say("segments.people.traits", name=who.name, traits=traits)
    t.fields.update(name=who.name, size=who.size, active_defence=who.active_defence, fearless=who.fearless)
