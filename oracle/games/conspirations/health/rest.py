"""The hours that pass: rest heals, hard work tires, and psyche comes back."""

from typing import Annotated

from pydantic import Field

from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.engine.command import Action, Arg, Usage
from oracle.games.conspirations.combat import rounds
from oracle.games.conspirations.health import psyche, wounds
from oracle.games.conspirations.state import Few, GameTurn, Person
from oracle.story.mystery.culprit_plan import time_passes


class _Hours(Action):
    hours: Annotated[int, Field(ge=1, le=10_000), Arg("How many hours", "Combien d'heures", "heures")]
    who: Annotated[Few[Name], Arg("Who; by default every PC", "Qui ; par défaut tous les PJ", "qui", "anyone")] = []

    def people(self, t: GameTurn, key: str) -> list[Person]:
        rounds.require_no_fight(t.state)
        people = list({(each := t.state.person(name)).name: each for name in self.who}.values()) or t.state.pcs
        if not people:
            raise Refusal("conspirations.people.no_pc")
        t.say(key, hours=self.hours, names=[each.name for each in people])
        return people


class Rest(_Hours):
    usage = Usage(
        "rest", "repos", "Rest for some hours, to regain health", "Se reposer quelques heures, pour regagner de la vie"
    )

    def run(self, t: GameTurn) -> None:
        for person in self.people(t, "conspirations.health.rests"):
            wounds.regain(t, person, self.hours * t.state.rules.healing_per_hour)
            psyche.refill(t, person, self.hours)
        t.tell("conspirations.prose.rest")
        time_passes(t)


class Work(_Hours):
    usage = Usage(
        "work",
        "travail",
        "Work hard for some hours; fatigue costs health",
        "Travailler dur quelques heures ; la fatigue coûte de la vie",
    )

    def run(self, t: GameTurn) -> None:
        people = self.people(t, "conspirations.health.works")
        if not any(person.health > 0 for person in people):
            raise Refusal("conspirations.health.cannot_act", name=people[0].name)
        for person in people:
            if person.health > 0:  # whoever drops stops working
                wounds.lose(t, person, min(person.health, self.hours * t.state.rules.fatigue_per_hour))
            psyche.refill(t, person, self.hours)
        t.tell("conspirations.prose.work")
        time_passes(t)


class Wait(_Hours):
    usage = Usage(
        "wait",
        "attendre",
        "Let some hours pass; only psyche comes back",
        "Laisser passer quelques heures ; seul le psy revient",
    )

    def run(self, t: GameTurn) -> None:
        for person in self.people(t, "conspirations.health.waits"):
            psyche.refill(t, person, self.hours)
        time_passes(t)
