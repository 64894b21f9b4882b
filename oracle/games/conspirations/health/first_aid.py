"""First aid and medicine: each may be tried once on a wound, and heals the margin of its roll."""

from typing import Annotated, Literal

from pydantic import Field

from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.core.text import Phrase
from oracle.engine.command import Arg, Flag, Usage
from oracle.games.conspirations.characters import traits
from oracle.games.conspirations.checks import catastrophe
from oracle.games.conspirations.checks.check import ToBeat, contest
from oracle.games.conspirations.checks.modifiers import Modifiers
from oracle.games.conspirations.combat import rounds
from oracle.games.conspirations.figures import MAX_POINTS
from oracle.games.conspirations.health import wounds
from oracle.games.conspirations.state import GameTurn, Person, Trait, Wound

Care = Literal["first_aid", "medicine"]


def _botch(t: GameTurn, healer: Person, patient: Person, wound: Wound) -> None:
    """After a catastrophe the wound gets worse, on top of what any catastrophe does to whoever rolled it."""
    if points := min(t.state.rules.complication_cost, MAX_POINTS - wound.points):
        t.say("conspirations.health.botched", name=patient.name)
        wound.points += points
        if fighter := t.state.fighter(patient):
            fighter.lost += points
        wounds.lose(t, patient, points)
    catastrophe.suffer(t, healer)


class Treat(Modifiers):
    usage = Usage(
        "treat",
        "soigner",
        "Treat one wound with first aid or medicine",
        "Soigner une blessure par les premiers soins ou la médecine",
        acts="healer",
    )
    healer: Annotated[Name, Arg("Who treats", "Qui soigne", "soignant", "anyone")]
    patient: Annotated[Name, Arg("Who is treated", "Qui est soigné", None, "anyone")]
    trait: Annotated[Name | None, Flag("The healer's trait", "Le trait du soignant", None, "skill")] = None
    medicine: Annotated[bool, Flag("Medicine, not first aid", "Médecine, et non premiers soins", "médecine")] = False
    wound: Annotated[
        int | None,
        Field(ge=1),
        Flag(
            "The wound's number in `show`; by default the lightest",
            "Le numéro de la blessure dans `voir` ; par défaut la plus légère",
            "blessure",
        ),
    ] = None

    def run(self, t: GameTurn) -> None:
        healer, patient = t.state.person(self.healer), t.state.person(self.patient)
        care: Care = "medicine" if self.medicine else "first_aid"
        if self.medicine:
            rounds.require_no_fight(t.state)
        trait, wound = self._skill(healer), self._wound(patient)
        rounds.use_action(t, healer, self.actions)
        said = {"care": Phrase(f"conspirations.health.{care}"), "name": patient.name, "points": wound.points}
        bar = ToBeat(wound.points, Phrase("conspirations.health.wound_of", **said))
        healed = min(wound.points, contest(t, healer, self.hand(t, healer, trait), bar))
        wound.treated = care
        wound.points -= healed
        wounds.regain(t, patient, healed)
        if t.fields["catastrophe"]:
            _botch(t, healer, patient, wound)
        t.fields.update(healed=healed, health=patient.health)
        t.brief.actor, t.brief.outcome = healer.name, t.fields["outcome"]
        how = "treated" if healed else "botched" if t.fields["catastrophe"] else "untreated"
        t.tell(f"conspirations.prose.{how}", name=patient.name)
        if t.state.fight:
            t.then(rounds.Proceed())

    def _skill(self, healer: Person) -> Trait:
        if self.trait:
            trait: Trait | None = traits.on_sheet(healer, self.trait)
        else:
            wanted = {"medicine"} if self.medicine else {"medicine", "first_aid"}
            trait = traits.best(each for each in healer.traits if wanted & traits.uses(each.name))
        if trait is None:
            raise Refusal("conspirations.health.no_skill", name=healer.name)
        if self.medicine and traits.uses(trait.name) & {"medicine", "first_aid"} == {"first_aid"}:
            raise Refusal("conspirations.health.not_medicine", trait=trait.name)
        return trait

    def _wound(self, patient: Person) -> Wound:
        asked = patient.wounds if self.wound is None else patient.wounds[self.wound - 1 : self.wound]
        if not asked:
            raise Refusal("conspirations.health.no_wound", name=patient.name, count=len(patient.wounds))
        waiting = [each for each in asked if each.treated is None or (self.medicine and each.treated == "first_aid")]
        if not waiting:
            raise Refusal("conspirations.health.already_treated", name=patient.name)
        return min(waiting, key=lambda each: each.points)
