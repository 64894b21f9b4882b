"""The commands that start, play and end a trial, in every game. What they cost is up to the game's `Trials`."""

from typing import Annotated, ClassVar

from pydantic import Field

from oracle.core.model import Name
from oracle.engine.command import Action, Arg, Attempt, Flag, Usage
from oracle.games.contract import Opening, StoryTurn
from oracle.story.attempts import Rolling
from oracle.story.challenges import prices, trials
from oracle.story.challenges.rules import PlainStep, rules_of
from oracle.story.challenges.trials import USUAL_LENGTH, StepNames
from oracle.story.state import TrialKind

Length = Annotated[int, Field(ge=1, le=6), Flag("How many steps to draw", "Le nombre d'étapes à tirer", "longueur")]
Perils = Annotated[StepNames, Flag("A hidden step of the danger", "Une étape cachée du danger", "étape")]


def _opponent(t: StoryTurn, name: str | None, kind: TrialKind) -> str:
    return rules_of(t).opponent(t.state, name, kind) if name else ""


class StartChase(Action):
    usage = Usage(
        "chase start", "poursuite lancer", "Flee from pursuers", "Fuir des poursuivants", also=("poursuite commencer",)
    )
    against: Annotated[Name | None, Flag("Who gives chase", "Qui vous poursuit", "contre", "npc")] = None
    on_foot: Annotated[bool, Flag("On foot, not riding", "À pied, sans monture ni véhicule", "à-pied")] = False
    obstacle: Annotated[StepNames, Flag("An obstacle of your own", "Un obstacle de votre cru")] = []
    step: Perils = []
    length: Length = USUAL_LENGTH

    def run(self, t: StoryTurn) -> None:
        against = _opponent(t, self.against, "chase")
        rules_of(t).start(t, Opening("chase", against, self.obstacle, self.step, self.length, self.on_foot))


class StartJourney(Action):
    usage = Usage(
        "journey start", "voyage lancer", "Set out on a journey", "Partir en voyage", also=("voyage commencer",)
    )
    to: Annotated[Name | None, Arg("Where to", "La destination", "destination", rest=True)] = None
    place: Annotated[Name | None, Flag("Another way to give the destination", "La destination, en option", "lieu")] = (
        None
    )
    stage: Annotated[StepNames, Flag("A stage of your own", "Une étape de votre cru", "étape")] = []
    length: Length = USUAL_LENGTH

    def run(self, t: StoryTurn) -> None:
        rules_of(t).start(t, Opening("journey", self.to or self.place or "", self.stage, length=self.length))


class StartInfiltration(Action):
    usage = Usage(
        "infiltration start", "infiltration lancer", "Try to get in unseen", "Entrer sans être vu",
        also=("infiltration commencer",),
    )  # fmt: skip
    place: Annotated[Name | None, Arg("Where", "Où", "lieu", rest=True)] = None
    against: Annotated[Name | None, Flag("Who keeps watch", "Qui monte la garde", "contre", "npc")] = None
    obstacle: Annotated[StepNames, Flag("A barrier to pass", "Une barrière à passer")] = []
    guard: Annotated[StepNames, Flag("A guard to pass, after the barriers", "Un garde à passer ensuite", "garde")] = []
    step: Perils = []
    length: Length = USUAL_LENGTH

    def run(self, t: StoryTurn) -> None:
        guards, path = _opponent(t, self.against, "infiltration"), self.obstacle + self.guard
        opening = Opening("infiltration", self.place or guards, path, self.step, self.length, guards=guards or None)
        rules_of(t).start(t, opening)


class StartNegotiation(Action):
    usage = Usage(
        "negotiation start", "négociation lancer", "Open long talks", "Ouvrir une longue négociation",
        also=("négociation commencer",),
    )  # fmt: skip
    against: Annotated[Name | None, Flag("The other party", "L'autre partie", "contre", "npc")] = None
    concession: Annotated[StepNames, Flag("A concession to win", "Une concession à arracher")] = []
    step: Perils = []

    def run(self, t: StoryTurn) -> None:
        against = _opponent(t, self.against, "negotiation")
        rules_of(t).start(t, Opening("negotiation", against, self.concession, self.step))


class _Run(Attempt):
    kind: ClassVar[TrialKind]

    @classmethod
    def options_in(cls, roll_options: type[Attempt]) -> tuple[type[Attempt], ...]:
        own = roll_options.trial_step if issubclass(roll_options, Rolling) else None
        return (own,) if own else (PlainStep, roll_options)

    def run(self, t: StoryTurn) -> None:
        rules_of(t).take_step(t, trials.running(t.state, self.kind), self)


class RunChase(_Run):
    kind = "chase"
    usage = Usage(
        "chase run", "poursuite jouer", "Take the next obstacle", "Tenter le prochain obstacle",
        acts="pc", also=("poursuite fuir", "poursuite avancer"),
    )  # fmt: skip


class RunJourney(_Run):
    kind = "journey"
    usage = Usage(
        "journey run", "voyage jouer", "Travel the next stage", "Parcourir la prochaine étape",
        acts="pc", also=("voyage avancer",),
    )  # fmt: skip


class RunInfiltration(_Run):
    kind = "infiltration"
    usage = Usage(
        "infiltration run", "infiltration jouer", "Get past the next guard", "Passer le prochain garde",
        acts="pc", also=("infiltration avancer",),
    )  # fmt: skip


class RunNegotiation(_Run):
    kind = "negotiation"
    usage = Usage(
        "negotiation run", "négociation jouer", "Press for a concession", "Arracher une concession",
        acts="pc", also=("négociation avancer",),
    )  # fmt: skip


RUNS: dict[TrialKind, type[Attempt]] = {
    each.kind: each for each in (RunChase, RunJourney, RunInfiltration, RunNegotiation)
}


class PayChase(Action):
    usage = Usage(
        "chase pay", "poursuite payer", "Pass with no roll, at a price", "Passer sans jet, en y mettant le prix",
        acts="pc",
    )  # fmt: skip
    pc: Annotated[Name, Arg("Who pays", "Qui paie", "pj", "pc")]
    item: Annotated[
        Name | None,
        Arg("What is left behind; else an injury", "Ce qu'on abandonne ; sinon, une blessure", "objet", rest=True),
    ] = None

    def run(self, t: StoryTurn) -> None:
        prices.pay(t, trials.running(t.state, "chase"), self.pc, self.item)


class _End(Action):
    kind: ClassVar[TrialKind]

    def run(self, t: StoryTurn) -> None:
        rules_of(t).give_up(t, trials.running(t.state, self.kind))


class EndChase(_End):
    kind = "chase"
    usage = Usage("chase end", "poursuite finir", "Stop running", "Cesser de fuir")


class EndJourney(_End):
    kind = "journey"
    usage = Usage("journey end", "voyage finir", "Give up the journey", "Renoncer au voyage")


class EndInfiltration(_End):
    kind = "infiltration"
    usage = Usage("infiltration end", "infiltration finir", "Give up getting in unseen", "Renoncer à l'infiltration")


class EndNegotiation(_End):
    kind = "negotiation"
    usage = Usage("negotiation end", "négociation finir", "Walk out", "Quitter la table")


ENDS: dict[TrialKind, type[Action]] = {
    each.kind: each for each in (EndChase, EndJourney, EndInfiltration, EndNegotiation)
}
