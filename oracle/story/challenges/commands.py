"""Chases, journeys and infiltrations for a game that has none of its own, rolled with that game's checks."""

from typing import Annotated, ClassVar

from pydantic import Field

from oracle.core import names
from oracle.core.model import Name
from oracle.engine.command import Action, Arg, Flag, Usage
from oracle.engine.state import Step
from oracle.games.contract import StoryTurn, game
from oracle.story.attempts import Consequence, Rolling, Situation, Stakes
from oracle.story.challenges import trials
from oracle.story.challenges.trials import USUAL_LENGTH, StepNames
from oracle.story.complications import Complicate
from oracle.story.state import TrialKind

Length = Annotated[int, Field(ge=1, le=6), Flag("How many steps to draw", "Le nombre d'étapes à tirer", "longueur")]
Perils = Annotated[StepNames, Flag("A hidden step of the danger", "Une étape cachée du danger", "étape")]


class StartChase(Action):
    usage = Usage("chase start", "poursuite lancer", "Flee from pursuers", "Fuir des poursuivants")
    against: Annotated[Name | None, Flag("Who gives chase", "Qui vous poursuit", "contre", "npc")] = None
    on_foot: Annotated[bool, Flag("On foot, not riding", "À pied, sans monture ni véhicule", "à-pied")] = False
    obstacle: Annotated[StepNames, Flag("An obstacle of your own", "Un obstacle de votre cru")] = []
    step: Perils = []
    length: Length = USUAL_LENGTH

    def run(self, t: StoryTurn) -> None:
        known = names.match(self.against or "", game(t).names(t.state, "npc"))
        against = known[0] if len(known) == 1 else self.against or ""
        trials.open_trial(
            t, "chase", against, path=self.obstacle, peril=self.step, length=self.length, on_foot=self.on_foot
        )


class StartJourney(Action):
    usage = Usage("journey start", "voyage commencer", "Set out on a journey", "Partir en voyage")
    to: Annotated[Name | None, Arg("Where to", "La destination", "destination", rest=True)] = None
    stage: Annotated[StepNames, Flag("A stage of your own", "Une étape de votre cru", "étape")] = []
    length: Length = USUAL_LENGTH

    def run(self, t: StoryTurn) -> None:
        trials.open_trial(t, "journey", self.to or "", path=self.stage, length=self.length)


class StartInfiltration(Action):
    usage = Usage("infiltration start", "infiltration commencer", "Try to get in unseen", "Entrer sans être vu")
    place: Annotated[Name | None, Arg("Where", "Où", "lieu", rest=True)] = None
    guard: Annotated[StepNames, Flag("A guard or barrier of your own", "Un garde ou une barrière", "garde")] = []
    step: Perils = []
    length: Length = USUAL_LENGTH

    def run(self, t: StoryTurn) -> None:
        trials.open_trial(t, "infiltration", self.place or "", path=self.guard, peril=self.step, length=self.length)


class _Run(Rolling):
    kind: ClassVar[TrialKind]
    situation: ClassVar[Situation]
    pc: Annotated[Name, Arg("Who leads", "Qui mène", "pj", "pc")]
    using: Annotated[
        Name | None, Arg("Another characteristic or trait", "Une autre caractéristique, ou un trait", "avec", "skill")
    ] = None

    def run(self, t: StoryTurn) -> None:
        trial = trials.running(t.state, self.kind)
        against = trial.against if trial.against in game(t).names(t.state, "npc") else None
        self.attempt(t, Stakes(self.pc, trial.approach, 1, Ran(), self.situation, against, self.using))
        trials.report(t)


class RunChase(_Run):
    kind, situation = "chase", "chase"
    usage = Usage("chase run", "poursuite fuir", "Take the next obstacle", "Passer l'obstacle suivant", acts="pc")


class RunJourney(_Run):
    kind, situation = "journey", "journey"
    usage = Usage("journey run", "voyage avancer", "Travel the next stage", "Faire l'étape suivante", acts="pc")


class RunInfiltration(_Run):
    kind, situation = "infiltration", "infiltration"
    usage = Usage(
        "infiltration run", "infiltration avancer", "Get past the next guard", "Passer le garde suivant", acts="pc"
    )


class Ran(Consequence):
    """A failure never stops a journey, but costs; elsewhere it lets the danger gain a step."""

    step = "story.ran"

    def run(self, t: StoryTurn) -> None:
        if (trial := trials.under_way(t.state)) is None or trial.kind == "negotiation":
            return
        if self.outcome == "failure":
            t.tell(f"story.outcomes.{self.approach or trial.approach}_failure", pc=self.pc)
        stopped = self.outcome == "failure" and trial.kind != "journey"
        if self.outcome != "success" and not stopped and trial.kind != "chase":
            t.then(Complicate(pc=self.pc, approach=self.approach, situation=trial.kind), PassOn())
            return
        if not stopped:
            trials.clear_step(t, trial)
        if self.outcome != "success" and trial.status == "running":
            trials.lose_ground(t, trial)


class PassOn(Step):
    step = "story.pass_on"

    def run(self, t: StoryTurn) -> None:
        if trial := trials.under_way(t.state):
            trials.clear_step(t, trial)


class _End(Action):
    kind: ClassVar[TrialKind]

    def run(self, t: StoryTurn) -> None:
        trials.drop(t, trials.running(t.state, self.kind))


class EndChase(_End):
    kind = "chase"
    usage = Usage("chase end", "poursuite finir", "Stop running", "Cesser de fuir")


class EndJourney(_End):
    kind = "journey"
    usage = Usage("journey end", "voyage finir", "Give up the journey", "Renoncer au voyage")


class EndInfiltration(_End):
    kind = "infiltration"
    usage = Usage("infiltration end", "infiltration finir", "Give up getting in unseen", "Renoncer à l'infiltration")
