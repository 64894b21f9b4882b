"""What chases, journeys, infiltrations and negotiations cost in this game. Their commands are in story/challenges."""

from dataclasses import replace

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.text import word
from oracle.engine.command import Attempt
from oracle.engine.state import Step
from oracle.games.contract import Cost, Opening
from oracle.games.pool.characters import roster
from oracle.games.pool.characters.roster import able, adversary
from oracle.games.pool.checks import misses, rolls
from oracle.games.pool.checks.options import StepOptions
from oracle.games.pool.combat import conflicts
from oracle.games.pool.combat.breaches import Breach
from oracle.games.pool.health import afflictions, stress
from oracle.games.pool.items import activation, resources
from oracle.games.pool.situations.complications import gear_at_risk
from oracle.games.pool.state import Npc, PoolState, PoolTurn, Purpose
from oracle.story.attempts import Consequence
from oracle.story.challenges import trials
from oracle.story.complications import Befall
from oracle.story.generators.draws import Wish, draw
from oracle.story.state import Trial, TrialKind

PURPOSES: dict[TrialKind, Purpose] = {"chase": "flee", "infiltration": "sneak", "negotiation": "persuade"}


class PoolTrials:
    """A chase is also a conflict, so the pursuer needs a sheet, as does the other party of a negotiation."""

    def opponent(self, state: PoolState, name: str, kind: TrialKind) -> str:
        npc = adversary(state, name)
        if kind == "chase" and npc.rank == "ally":
            raise Refusal("pool.conflict.own_ally", npc=npc.name)
        return npc.name

    def start(self, t: PoolTurn, opening: Opening) -> None:
        kind = opening.kind
        if kind in ("chase", "negotiation"):
            npc = roster.sheet_for(t, opening.against or word(f"story.{kind}.unnamed", t.lang))
            npc.health = npc.health or npc.most
            opening = replace(opening, against=npc.name)
        elif t.state.conflict:
            raise Refusal("pool.conflict.under_way")
        t.state.guards = opening.guards
        if opening.on_foot or kind == "infiltration":  # the PCs leave their vehicles
            for pc in t.state.pcs:
                for vehicle in (item for item in pc.items if item.kind == "vehicle"):
                    activation.stop(t, pc, vehicle)
        trials.open_trial(t, opening)
        if kind == "chase":
            conflicts.begin(t, [npc], chase=True)

    def take_step(self, t: PoolTurn, trial: Trial, command: Attempt) -> None:
        assert isinstance(command, StepOptions)
        kind = trial.kind
        if kind == "chase" and trial.on_foot and trial.path.done and command.stat != "CON":
            raise Refusal("pool.trials.needs_con")
        if kind == "journey" and t.state.conflict:
            raise Refusal("pool.conflict.under_way")
        plan = command.aimed(
            t, able(t.state, command.pc), command.stat, PURPOSES.get(kind), npc=opponent(t.state, trial)
        )
        trials.report(t)
        rolls.roll(t, plan, Advance(kind=kind, foe=plan.against.name if plan.against else None))
        if kind == "journey":
            for item in (item for pc in t.state.pcs for item in pc.items if item.kind == "supply"):
                if not any(item is used for used in plan.items):
                    resources.wear(t, item)

    def give_up(self, t: PoolTurn, trial: Trial) -> None:
        if trial.kind == "chase" and t.state.conflict:
            conflicts.finish(t, won=not t.state.foes())
        else:
            trials.drop(t, trial)


def opponent(state: PoolState, trial: Trial) -> Npc | None:
    npc = state.npc(state.guards or trial.against)
    if trial.kind == "chase" and not (npc and npc.standing):
        return next(iter(state.foes()), None)
    return npc if npc and npc.standing and npc.rank != "calamity" and trial.kind != "journey" else None


class Advance(Consequence):
    """A success or a partial clears a step. Each kind of trial has its own cost for falling short."""

    step = "pool.advance"
    kind: TrialKind
    foe: str | None = None

    def run(self, t: PoolTurn) -> None:
        trial = trials.running(t.state, self.kind)
        if self.outcome != "failure" or self.kind == "journey":
            trials.clear_step(t, trial)
        else:
            trials.stall(t, trial, f"pool.trials.{self.kind}_stalls", self.pc)
        costs = {"chase": self._chase, "journey": self._journey, "infiltration": self._sneak, "negotiation": self._talk}
        later, t.queued = t.queued, []  # the cost is told before what lies ahead
        costs[self.kind](t, trial)
        t.then(*later)
        trials.report(t)

    def _chase(self, t: PoolTurn, trial: Trial) -> None:
        if trial.status != "running":
            conflicts.finish(t, won=True)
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
            conflicts.begin(t, [guards])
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
