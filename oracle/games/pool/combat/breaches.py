"""Breaches: NPCs never roll, and act when a PC's roll against them is a partial or a failure."""

from oracle.core import names
from oracle.engine.state import Step
from oracle.games.pool.checks import pools
from oracle.games.pool.checks.rolls import reflex
from oracle.games.pool.combat import conflicts, rounds
from oracle.games.pool.health import harm
from oracle.games.pool.state import Npc, Pc, PoolState, PoolTurn, Sway
from oracle.story.attempts import Consequence
from oracle.story.challenges import trials
from oracle.story.complications import Complicate

MOST_STRIKERS = 3  # offered to the GM at one breach


def damage_of(npc: Npc) -> int:
    return max((item.damage for item in npc.items if item.damage is not None), default=npc.damage)


class Breach(Step):
    """Lists what the foes could do. A GM chooses; in solo play the first option is taken."""

    step = "pool.breach"
    pc: str
    foe: str
    fleeing: bool = False

    def run(self, t: PoolTurn) -> None:
        conflict = t.state.conflict
        if conflict is None:
            return
        if conflict.safe:
            t.say("pool.conflict.no_breach")
            return
        t.say("pool.conflict.breach")
        options = self._blows(t)
        if conflict.chase:
            options.insert(0 if self.fleeing else len(options), (t.word("pool.conflict.gains_ground"), GainGround()))
        adversity = Complicate(pc=self.pc, situation="chase" if conflict.chase else "fight", foe=self.foe)
        options.append((t.word("pool.conflict.adversity_acts"), adversity))
        if len(options) == 1:
            t.then(adversity)
        else:
            t.decide("breach", t.word("pool.conflict.which_breach", pc=self.pc), options)

    def _blows(self, t: PoolTurn) -> list[tuple[str, Step]]:
        free = [npc for npc in t.state.foes() if npc.hindered is None and npc.held_by is None]
        free.sort(key=lambda npc: npc.name != self.foe)
        options: list[tuple[str, Step]] = []
        for npc in free[:MOST_STRIKERS]:
            label = t.word("pool.conflict.strikes", npc=npc.name, pc=self.pc, damage=damage_of(npc))
            options.append((label, Strike(npc=npc.name, pc=self.pc)))
        if not free:
            return options
        for other in _could_guard(t.state, self.pc)[:MOST_STRIKERS]:
            label = t.word("pool.conflict.strikes_guard", npc=free[0].name, pc=self.pc, guard=other.name)
            options.append((label, Strike(npc=free[0].name, pc=self.pc, guard=other.name)))
        if (charmer := next((npc for npc in free if npc.charms), None)) and not _swayed(t.state, self.pc):
            first = t.solo and t.dice.pick([True, False], "breach")
            label = t.word("pool.conflict.charms", npc=charmer.name, pc=self.pc)
            options.insert(0 if first else len(options), (label, TryCharm(npc=charmer.name, pc=self.pc)))
        return options


def _swayed(state: PoolState, name: str) -> bool:
    return names.find(name, state.pcs).sway is not None


def _could_guard(state: PoolState, ward: str) -> list[Pc]:
    acted = state.conflict.acted if state.conflict else []
    return [pc for pc in state.pcs if pc.name != ward and pc.name not in acted and state.fit(pc)]


class Strike(Step):
    """An NPC hits a PC, or the ally who steps in. A giant also hits every PC who is acting against an NPC."""

    step = "pool.strike"
    npc: str
    pc: str
    guard: str | None = None

    def run(self, t: PoolTurn) -> None:
        state, npc, conflict = t.state, t.state.npc(self.npc), t.state.conflict
        if npc is None or conflict is None:
            return
        target, sworn = names.find(self.pc, state.pcs), self.guard or conflict.guards.get(self.pc)
        if guard := next((pc for pc in _could_guard(state, self.pc) if pc.name == sworn), None):
            rounds.take_turn(t, guard)
            t.say("pool.conflict.takes_blow", guard=guard.name, pc=self.pc)
            t.tell("pool.conflict.guarding", guard=guard.name, pc=self.pc)
            target = guard
        swept = [name for name in conflict.exposed if name not in (self.pc, target.name)] if npc.giant else []
        for pc in [target, *(names.find(name, state.pcs) for name in swept)]:
            strike(t, npc, pc)


def strike(t: PoolTurn, npc: Npc, pc: Pc) -> None:
    if pc.health:
        hurts = damage_of(npc) > harm.armour(t.state, pc)[0]
        t.tell("pool.conflict.striking" if hurts else "pool.conflict.glancing", npc=npc.name, pc=pc.name)
        harm.suffer(t, pc, npc.name, damage_of(npc))


class GainGround(Step):
    step = "pool.gain_ground"

    def run(self, t: PoolTurn) -> None:
        trial = trials.under_way(t.state)
        if trial and trial.kind == "chase":
            trials.lose_ground(t, trial)
            if trial.status != "running":
                conflicts.finish(t, won=False)
                t.show("pool.trials.caught", npc=trial.against)


class TryCharm(Step):
    """An NPC tries to charm a PC instead of striking."""

    step = "pool.beguile"
    npc: str
    pc: str

    def run(self, t: PoolTurn) -> None:
        if npc := t.state.npc(self.npc):
            t.say("pool.conflict.beguiles", npc=npc.name, pc=self.pc)
            plan = pools.Plan(names.find(self.pc, t.state.pcs), "CON", purpose="resist")
            pools.oppose(plan, npc)
            reflex(t, plan, Resisted(npc=npc.name))


class Resisted(Consequence):
    """Applies the result of a PC's roll to resist a charm or a possession."""

    step = "pool.beguiled"
    npc: str
    possession: bool = False

    def run(self, t: PoolTurn) -> None:
        pc, conflict = names.find(self.pc, t.state.pcs), t.state.conflict
        if self.outcome != "failure":
            t.say("pool.wills.holds_firm", pc=pc.name, npc=self.npc)
            t.tell("pool.wills.holding", pc=pc.name, npc=self.npc)
            if self.outcome == "partial":
                t.then(Complicate(pc=pc.name, foe=self.npc))
            return
        until = conflict.round + t.state.rules.manoeuvre_rounds if conflict and not self.possession else None
        pc.sway = Sway(by=self.npc, possessed=self.possession, until=until)
        how = "possessed" if self.possession else "charmed_round" if conflict else "charmed_scene"
        t.say(f"pool.wills.{how}", name=pc.name, by=self.npc)
        t.tell("pool.wills.possessing" if self.possession else "pool.wills.yielding", pc=pc.name, npc=self.npc)
