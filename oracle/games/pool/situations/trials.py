"""Chases, journeys, infiltrations and negotiations: the story's two tracks, and what each roll does to them."""

from typing import Annotated, ClassVar

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.core.text import word
from oracle.engine.command import Action, Arg, Flag, Usage
from oracle.engine.state import Step
from oracle.games.contract import Cost
from oracle.games.pool.arguments import Actor, Foe, StatArg, StatFlag
from oracle.games.pool.characters import roster
from oracle.games.pool.characters.roster import able, adversary
from oracle.games.pool.checks import misses, rolls
from oracle.games.pool.checks.options import Opposed, Options
from oracle.games.pool.combat import rounds
from oracle.games.pool.combat.breaches import Breach
from oracle.games.pool.health import afflictions, stress
from oracle.games.pool.items import activation, resources
from oracle.games.pool.situations.complications import gear_at_risk
from oracle.games.pool.state import Npc, PoolState, PoolTurn, Purpose
from oracle.story.attempts import Consequence
from oracle.story.challenges import trials
from oracle.story.challenges.trials import StepNames
from oracle.story.complications import Befall
from oracle.story.generators.draws import Wish, draw
from oracle.story.state import Trial, TrialKind

_Against = Annotated[Name, Flag("The NPC", "Le PNJ", "contre", "npc")]
_Steps = Annotated[StepNames, Flag("A step that the GM counts in private", "Une étape cachée", "étape")]
_Where = Annotated[Name | None, Arg("Where", "Où", "lieu", rest=True)]


def begin(
    t: PoolTurn,
    kind: TrialKind,
    against: str,
    path: list[str] | None = None,
    peril: list[str] | None = None,
    *,
    on_foot: bool = False,
) -> None:
    if t.state.conflict and kind in ("journey", "infiltration"):
        raise Refusal("pool.conflict.under_way")
    t.state.guards = None
    if on_foot or kind == "infiltration":  # its cabin no longer shelters anyone
        for pc in t.state.pcs:
            for vehicle in (item for item in pc.items if item.kind == "vehicle"):
                activation.stop(t, pc, vehicle)
    trials.open_trial(t, kind, against, path=path or (), peril=peril or (), on_foot=on_foot)
    if kind == "chase":
        rounds.begin(t, [roster.sheet_for(t, against)], chase=True)


def opponent(state: PoolState, trial: Trial) -> Npc | None:
    npc = state.npc(state.guards or trial.against)
    if trial.kind == "chase" and not (npc and npc.standing):
        return next(iter(state.foes()), None)
    return npc if npc and npc.standing and npc.rank != "calamity" and trial.kind != "journey" else None


class _Run(Opposed):
    kind: ClassVar[TrialKind]
    purpose: ClassVar[Purpose | None] = None
    pc: Actor
    stat: StatArg

    def run(self, t: PoolTurn) -> None:
        trial = trials.running(t.state, self.kind)
        if self.kind == "chase" and trial.on_foot and trial.path.done and self.stat != "CON":
            raise Refusal("pool.trials.needs_con")
        if self.kind == "journey" and t.state.conflict:
            raise Refusal("pool.conflict.under_way")
        plan = self.aimed(t, able(t.state, self.pc), self.stat, self.purpose, npc=opponent(t.state, trial))
        trials.report(t)
        rolls.roll(t, plan, Advance(kind=self.kind, foe=plan.against.name if plan.against else None))
        if self.kind == "journey":
            for item in (item for pc in t.state.pcs for item in pc.items if item.kind == "supply"):
                if not any(item is used for used in plan.items):
                    resources.wear(t, item)


class _End(Action):
    kind: ClassVar[TrialKind]

    def run(self, t: PoolTurn) -> None:
        trial = trials.running(t.state, self.kind)
        if self.kind == "chase" and t.state.conflict:
            rounds.finish(t, won=not t.state.foes())
        else:
            trials.drop(t, trial)


class Advance(Consequence):
    """A success or a partial passes a step. What a miss costs is each trial's own."""

    step = "pool.advance"
    kind: TrialKind
    foe: str | None = None

    def run(self, t: PoolTurn) -> None:
        trial = trials.running(t.state, self.kind)
        if self.outcome != "failure" or self.kind == "journey":
            trials.clear_step(t, trial)
        else:
            t.tell(f"pool.trials.{self.kind}_stalls", pc=self.pc, step=trial.path.ahead.name, npc=trial.against)
        costs = {"chase": self._chase, "journey": self._journey, "infiltration": self._sneak, "negotiation": self._talk}
        later, t.queued = t.queued, []  # the cost is told before what lies ahead
        costs[self.kind](t, trial)
        t.then(*later)
        trials.report(t)

    def _chase(self, t: PoolTurn, trial: Trial) -> None:
        if trial.status != "running":
            rounds.finish(t, won=True)
        elif self.outcome != "success":
            t.then(Breach(pc=self.pc, foe=self.foe or trial.against, fleeing=True))

    def _journey(self, t: PoolTurn, trial: Trial) -> None:
        if self.outcome == "failure":
            t.then(Toll(pc=self.pc))
        else:
            misses.follow_up(t, self, situation="journey")
        afflictions.worsen_all(t)
        if spent := [item.name for pc in t.state.pcs for item in pc.items if item.kind == "supply" and item.empty]:
            t.say("pool.trials.hunger", items=spent)
            t.then(*(stress.Shaken(pc=pc.name) for pc in t.state.pcs))

    def _sneak(self, t: PoolTurn, trial: Trial) -> None:
        if self.outcome != "failure":
            misses.follow_up(t, self, self.foe, "infiltration")
            return
        trials.lose_ground(t, trial)
        if trial.status == "lost":
            guards = t.state.npc(self.foe) or roster.sheet_for(t, word("pool.trials.guards", t.lang), "group")
            guards.health = guards.health or guards.most
            verdict = t.state.story.verdict
            rounds.begin(t, [guards])
            t.state.story.verdict = verdict

    def _talk(self, t: PoolTurn, trial: Trial) -> None:
        if self.outcome == "failure" and not t.state.conflict:
            trials.lose_ground(t, trial)
        else:
            misses.follow_up(t, self, self.foe, "talk")


class Toll(Step):
    """A failed stage costs time, a Resource or a wound, and the journey goes on."""

    step = "pool.toll"
    pc: str

    def run(self, t: PoolTurn) -> None:
        pc = names.find(self.pc, t.state.pcs)
        costs: list[Cost] = ["time", "harm", "gear"] if gear_at_risk(pc) else ["time", "harm"]
        options: list[tuple[str, Step]] = []
        for cost in t.dice.shuffled(costs, "toll")[: 1 if t.solo else None]:
            drawn = draw(t, "complications", Wish({"kind": [cost]}, situation="journey"))
            text = drawn[0].text if drawn else ""
            label = t.word("pool.trials.toll", kind=t.word(f"story.complications.{cost}"), text=text)
            options.append((label, Befall(pc=pc.name, cost=cost, text=text, chosen=not t.solo)))
        t.decide("complication", t.word("pool.trials.which_toll", pc=pc.name), options)


class StartChase(Action):
    usage = Usage("chase start", "poursuite lancer", "Open a long chase", "Lancer une longue poursuite")
    against: _Against
    on_foot: Annotated[bool, Flag("CON after the first obstacle", "CON après le premier obstacle", "à-pied")] = False
    obstacle: Annotated[StepNames, Flag("An obstacle to clear", "Un obstacle à franchir")] = []
    step: _Steps = []

    def run(self, t: PoolTurn) -> None:
        npc = adversary(t.state, self.against)
        if npc.rank == "ally":
            raise Refusal("pool.conflict.own_ally", npc=npc.name)
        begin(t, "chase", npc.name, self.obstacle, self.step, on_foot=self.on_foot)


class RunChase(_Run):
    usage = Usage("chase run", "poursuite jouer", "Take the next obstacle", "Tenter le prochain obstacle", acts="pc")
    kind = "chase"
    purpose = "flee"


class EndChase(_End):
    usage = Usage("chase end", "poursuite finir", "Give up the chase", "Abandonner la poursuite")
    kind = "chase"


class Flee(Options):
    usage = Usage("flee", "semer", "A short chase: one roll", "Une poursuite courte : un seul jet", acts="pc")
    pc: Actor
    npc: Foe
    stat: StatFlag = None

    def run(self, t: PoolTurn) -> None:
        if (trial := trials.under_way(t.state)) and trial.kind == "chase":
            raise Refusal("pool.trials.long_chase")
        npc = adversary(t.state, self.npc)
        rolls.roll(t, self.plan(t, able(t.state, self.pc), self.stat or "DEX", npc, "flee"), Fled(npc=npc.name))


class Fled(Consequence):
    step = "pool.fled"
    npc: str

    def run(self, t: PoolTurn) -> None:
        away = self.outcome != "failure"
        t.say("pool.trials.shakes_off" if away else "pool.trials.still_followed", pc=self.pc, npc=self.npc)
        t.tell("story.chase.winning" if away else "pool.trials.cornering", foe=self.npc)
        if away:
            rounds.finish(t, won=False, fled=True)
        misses.follow_up(t, self, self.npc, "chase")


class StartJourney(Action):
    usage = Usage("journey start", "voyage lancer", "Set out on a journey", "Partir en voyage")
    place: _Where = None
    stage: Annotated[StepNames, Flag("A stage of the way", "Une étape du trajet", "étape")] = []

    def run(self, t: PoolTurn) -> None:
        begin(t, "journey", self.place or "", self.stage)


class RunJourney(_Run):
    usage = Usage("journey run", "voyage jouer", "Travel the next stage", "Parcourir la prochaine étape", acts="pc")
    kind = "journey"


class EndJourney(_End):
    usage = Usage("journey end", "voyage finir", "Give up the journey", "Abandonner le voyage")
    kind = "journey"


class StartInfiltration(Action):
    usage = Usage("infiltration start", "infiltration lancer", "Sneak into a place", "S'introduire dans un lieu")
    place: _Where = None
    against: Annotated[Name | None, Flag("The guards", "Les gardes", "contre", "npc")] = None
    obstacle: Annotated[StepNames, Flag("A guard or a barrier to pass", "Un garde ou une barrière à passer")] = []
    step: _Steps = []

    def run(self, t: PoolTurn) -> None:
        guards = adversary(t.state, self.against).name if self.against else None
        begin(t, "infiltration", self.place or guards or "", self.obstacle, self.step)
        t.state.guards = guards


class RunInfiltration(_Run):
    usage = Usage(
        "infiltration run", "infiltration jouer", "Pass the next guard", "Passer le prochain garde", acts="pc"
    )
    kind = "infiltration"
    purpose = "sneak"


class EndInfiltration(_End):
    usage = Usage("infiltration end", "infiltration finir", "Slip away", "Se retirer")
    kind = "infiltration"


class StartNegotiation(Action):
    usage = Usage("negotiation start", "négociation lancer", "Open long talks", "Ouvrir une longue négociation")
    against: _Against
    concession: Annotated[StepNames, Flag("A concession to win", "Une concession à arracher")] = []
    step: _Steps = []

    def run(self, t: PoolTurn) -> None:
        begin(t, "negotiation", adversary(t.state, self.against).name, self.concession, self.step)


class RunNegotiation(_Run):
    usage = Usage(
        "negotiation run", "négociation jouer", "Press for a concession", "Arracher une concession", acts="pc"
    )
    kind = "negotiation"
    purpose = "persuade"


class EndNegotiation(_End):
    usage = Usage("negotiation end", "négociation finir", "Walk out", "Quitter la table")
    kind = "negotiation"
