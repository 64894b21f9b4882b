"""Wounds, shocks, treatment, and the hours that pass."""

from typing import Annotated, Literal

from pydantic import Field

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.core.text import Phrase
from oracle.engine.command import Action, Arg, Flag, Usage
from oracle.games.conspirations import health, rounds, sheets, traits
from oracle.games.conspirations.checks import Bar, contest
from oracle.games.conspirations.figures import MAX_POINTS, Part
from oracle.games.conspirations.modifiers import PART_NAMES, Modifiers
from oracle.games.conspirations.state import Few, Flaw, GameTurn, Person, Trait, Wound
from oracle.story.mystery.culprit_plan import time_passes

Who = Annotated[Name, Arg("Who", "Qui", "nom", "anyone")]
Loss = Annotated[int, Field(ge=0, le=MAX_POINTS), Arg("Points lost", "Points perdus")]
Care = Literal["first_aid", "medicine"]


class Hurt(Action):
    usage = Usage("hurt", "blesser", "Inflict one wound", "Infliger une blessure")
    name: Who
    points: Loss
    part: Annotated[
        Part | None,
        Flag("Make it serious, on this part", "La rendre grave, sur cette partie", "partie", values=PART_NAMES),
    ] = None
    critical: Annotated[
        Name | None, Flag("The part is lost: name the new flaw", "La partie est perdue : nommez le défaut", "critique")
    ] = None

    def run(self, t: GameTurn) -> None:
        person = t.state.person(self.name)
        if self.critical and self.part is None:
            raise Refusal("conspirations.health.critical_needs_part")
        health.wound(t, person, self.points, self.part)
        if self.critical and self.part:
            names.require_free(self.critical, person.flaws)
            sheets.append(person, person.flaws, Flaw(name=self.critical, part=self.part))
            t.say(
                "conspirations.health.critical", name=person.name, part=health.part_name(self.part), flaw=self.critical
            )
        t.fields.update(name=person.name, health=person.health)
        if t.state.fight:
            t.then(rounds.Proceed())


class Shock(Action):
    usage = Usage("shock", "choc", "Shake a mind: it loses psyche", "Ébranler un esprit : il perd des points de psy")
    name: Who
    points: Loss

    def run(self, t: GameTurn) -> None:
        person = t.state.person(self.name)
        health.drain(t, person, self.points)
        if person.side == "pc" and self.points:
            t.tell("conspirations.prose.shock" if person.psyche else "conspirations.prose.breakdown", name=person.name)
        t.fields.update(name=person.name, psyche=person.psyche)
        if t.state.fight:
            t.then(rounds.Proceed())


class Treat(Modifiers):
    usage = Usage(
        "treat", "soigner", "First aid or medicine, on one wound", "Premiers soins ou médecine", acts="healer"
    )
    healer: Annotated[Name, Arg("Who treats", "Qui soigne", "soignant", "anyone")]
    patient: Annotated[Name, Arg("Who is treated", "Qui est soigné", None, "anyone")]
    trait: Annotated[Name | None, Flag("The healer's trait", "Le trait du soignant", None, "skill")] = None
    medicine: Annotated[bool, Flag("Medicine, not first aid", "Médecine, et non premiers soins", "médecine")] = False
    wound: Annotated[
        int | None, Field(ge=1), Flag("Its number in `show`; else the lightest", "Son numéro dans `voir`", "blessure")
    ] = None

    def run(self, t: GameTurn) -> None:
        healer, patient = t.state.person(self.healer), t.state.person(self.patient)
        care: Care = "medicine" if self.medicine else "first_aid"
        if self.medicine:
            rounds.require_peace(t.state)
        trait, wound = self._skill(healer), self._wound(patient)
        rounds.use_action(t, healer, self.actions)
        said = {"care": Phrase(f"conspirations.health.{care}"), "name": patient.name, "points": wound.points}
        bar = Bar(wound.points, Phrase("conspirations.health.wound_of", **said))
        healed = min(wound.points, contest(t, healer, self.hand(t, healer, trait), bar))
        wound.treated = care
        wound.points -= healed
        health.regain(t, patient, healed)
        t.fields.update(healed=healed, health=patient.health)
        t.brief.actor, t.brief.outcome = healer.name, t.fields["outcome"]
        t.tell("conspirations.prose.treated" if healed else "conspirations.prose.untreated", name=patient.name)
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
        wounds = patient.wounds if self.wound is None else patient.wounds[self.wound - 1 : self.wound]
        if not wounds:
            raise Refusal("conspirations.health.no_wound", name=patient.name, count=len(patient.wounds))
        waiting = [each for each in wounds if each.treated is None or (self.medicine and each.treated == "first_aid")]
        if not waiting:
            raise Refusal("conspirations.health.already_treated", name=patient.name)
        return min(waiting, key=lambda each: each.points)


class _Hours(Action):
    hours: Annotated[int, Field(ge=1, le=10_000), Arg("How many hours", "Combien d'heures", "heures")]
    who: Annotated[Few[Name], Arg("Who; by default every PC", "Qui ; par défaut tous les PJ", "qui", "anyone")] = []

    def people(self, t: GameTurn, key: str) -> list[Person]:
        rounds.require_peace(t.state)
        people = list({(each := t.state.person(name)).name: each for name in self.who}.values()) or t.state.pcs
        if not people:
            raise Refusal("conspirations.people.no_pc")
        t.say(key, hours=self.hours, names=[each.name for each in people])
        return people


class Rest(_Hours):
    usage = Usage("rest", "repos", "Rest by the hour", "Se reposer, heure par heure")

    def run(self, t: GameTurn) -> None:
        for person in self.people(t, "conspirations.health.rests"):
            health.rest(t, person, self.hours)
        t.tell("conspirations.prose.rest")
        time_passes(t)


class Work(_Hours):
    usage = Usage("work", "travail", "Hours of hard work: fatigue", "Des heures de travail intensif : la fatigue")

    def run(self, t: GameTurn) -> None:
        people = self.people(t, "conspirations.health.works")
        if not any(person.health > 0 for person in people):
            raise Refusal("conspirations.health.cannot_act", name=people[0].name)
        for person in people:
            if person.health > 0:  # whoever drops stops working
                health.lose(t, person, min(person.health, self.hours * t.state.rules.fatigue_per_hour))
            health.refill(t, person, self.hours)
        t.tell("conspirations.prose.work")
        time_passes(t)


class Wait(_Hours):
    usage = Usage(
        "wait", "attendre", "Ordinary hours: only psyche returns", "Des heures ordinaires : seul le psy revient"
    )

    def run(self, t: GameTurn) -> None:
        for person in self.people(t, "conspirations.health.waits"):
            health.refill(t, person, self.hours)
        time_passes(t)
