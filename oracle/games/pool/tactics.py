"""Acting in a conflict otherwise than by blows, and PC against PC."""

from typing import Annotated

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.engine.command import Action, Arg, Flag, Usage
from oracle.games.pool import cast, pools, rolls, rounds
from oracle.games.pool.fields import STAT_WORDS, Actor, Ally, Foe, StatArg, StatFlag
from oracle.games.pool.figures import Small
from oracle.games.pool.options import Options, able, adversary, clear_headed
from oracle.games.pool.pools import Plan
from oracle.games.pool.state import Conflict, Npc, Pc, PoolState, PoolTurn, Stat
from oracle.story.attempts import Consequence
from oracle.story.complications import Complicate


def under_way(state: PoolState) -> Conflict:
    if state.conflict is None:
        raise Refusal("pool.tactics.no_conflict")
    return state.conflict


def hinder(t: PoolTurn, npc: Npc) -> None:
    npc.hindered = under_way(t.state).round + t.state.rules.manoeuvre_rounds
    t.say("pool.tactics.hindered", npc=npc.name, round=npc.hindered, dice=t.state.rules.opening_dice)


class Manoeuvre(Options):
    usage = Usage(
        "manoeuvre",
        "manœuvre",
        "Trip, disarm or trick a foe, who then cannot strike",
        "Renverser, désarmer ou tromper un adversaire, qui ne frappe plus",
        acts="pc",
    )
    pc: Actor
    npc: Foe
    text: Annotated[Name | None, Arg("What it is", "En quoi elle consiste", "texte", rest=True)] = None
    stat: StatFlag = None

    def run(self, t: PoolTurn) -> None:
        pc, npc = able(t.state, self.pc), adversary(t.state, self.npc)
        if npc.rank == "ally":
            raise Refusal("pool.conflict.own_ally", npc=npc.name)
        rounds.engage(t, pc, npc)
        plan = self.plan(t, pc, self.stat or "DEX", npc)
        if self.text:
            t.say("pool.tactics.declares", pc=pc.name, text=self.text)
        rolls.roll(t, plan, Manoeuvred(npc=npc.name, illusion=any(item.kind == "veil" for item in plan.items)))


class Manoeuvred(Consequence):
    step = "pool.manoeuvred"
    npc: str
    illusion: bool = False

    def run(self, t: PoolTurn) -> None:
        if self.outcome == "failure":
            t.tell("pool.tactics.fumbling", pc=self.pc, npc=self.npc)
        else:
            hinder(t, names.find(self.npc, t.state.npcs))
            t.tell("pool.tactics.deceiving" if self.illusion else "pool.tactics.outdoing", pc=self.pc, npc=self.npc)
        rolls.aftermath(t, self, self.npc)


class Study(Options):
    usage = Usage("study", "étudier", "Look for an NPC's flaw", "Chercher la faille d'un PNJ", acts="pc")
    pc: Actor
    npc: Foe
    stat: StatFlag = None

    def run(self, t: PoolTurn) -> None:
        npc = adversary(t.state, self.npc)
        rolls.roll(t, self.plan(t, able(t.state, self.pc), self.stat or "PER", npc), Studied(npc=npc.name))


class Studied(Consequence):
    step = "pool.studied"
    npc: str

    def run(self, t: PoolTurn) -> None:
        npc = names.find(self.npc, t.state.npcs)
        trait = next((each for each in npc.traits if each.hidden), None)
        if self.outcome == "failure":
            t.tell("pool.tactics.baffled", pc=self.pc, npc=npc.name)
        elif trait:
            cast.reveal(t, npc, trait)
            t.tell("pool.tactics.seeing", pc=self.pc, npc=npc.name, trait=trait.name)
        else:
            t.say("pool.tactics.nothing_more", npc=npc.name)
        rolls.aftermath(t, self, npc.name)


class Protect(Action):
    usage = Usage(
        "protect",
        "protéger",
        "Stand ready to take an ally's next blow",
        "Se tenir prêt à prendre le prochain coup d'un allié",
        acts="pc",
    )
    pc: Actor
    ally: Ally

    def run(self, t: PoolTurn) -> None:
        conflict, pc, ally = under_way(t.state), clear_headed(t.state, self.pc), names.find(self.ally, t.state.pcs)
        if ally is pc:
            raise Refusal("pool.checks.helps_self", pc=pc.name)
        conflict.guards[ally.name] = pc.name
        t.say("pool.tactics.stands_by", pc=pc.name, ally=ally.name)


class Wait(Action):
    usage = Usage(
        "wait", "souffler", "Let a turn pass, out of harm's way", "Laisser passer son tour, à l'écart", acts="pc"
    )
    pc: Actor

    def run(self, t: PoolTurn) -> None:
        under_way(t.state)
        pc = able(t.state, self.pc)
        rounds.act(t, pc)
        t.say("pool.tactics.waits", pc=pc.name)


class Hold(Action):
    usage = Usage("hold", "retient", "An allied NPC keeps a foe busy", "Un PNJ allié occupe un adversaire")
    ally: Annotated[Name, Arg("The allied NPC", "Le PNJ allié", "allié", "npc")]
    npc: Foe

    def run(self, t: PoolTurn) -> None:
        state = t.state
        under_way(state)
        ally, npc = adversary(state, self.ally), names.find(self.npc, state.foes())
        if ally.rank != "ally":
            raise Refusal("pool.tactics.no_ally", npc=ally.name)
        if npc.rank == "boss":
            raise Refusal("pool.tactics.boss_not_held", npc=npc.name)
        for foe in state.npcs:
            foe.held_by = None if foe.held_by == ally.name else foe.held_by
        npc.held_by = ally.name
        t.say("pool.tactics.held", ally=ally.name, npc=npc.name)
        t.tell("pool.tactics.holding", ally=ally.name, npc=npc.name)


class Oppose(Options):
    usage = Usage("oppose", "opposer", "PC against PC", "PJ contre PJ", acts="pc")
    pc: Actor
    stat: StatArg
    rival: Annotated[Name, Arg("The other PC", "L'autre PJ", "rival", "pc")]
    rival_stat: Annotated[
        Stat | None, Arg("Theirs, if it differs", "La sienne, si elle diffère", "carac-rival", values=STAT_WORDS)
    ] = None
    rival_speciality: Annotated[Name | None, Flag("Their speciality", "Sa spécialité", "spécialité-rival")] = None
    rival_bonus: Annotated[Small, Flag("Their bonus dice", "Ses dés de bonus", "bonus-rival")] = 0

    def run(self, t: PoolTurn) -> None:
        pc, rival = able(t.state, self.pc), able(t.state, self.rival)
        theirs = Options(speciality=self.rival_speciality, bonus=self.rival_bonus)
        mine = self.plan(t, pc, self.stat)
        contest(t, mine, theirs.plan(t, rival, self.rival_stat or self.stat, turn=False))


def contest(t: PoolTurn, first: Plan, second: Plan) -> Pc | None:
    """Each rolls, and the most successes wins. A tie makes things worse."""
    if first.pc is second.pc:
        raise Refusal("pool.tactics.own_rival", pc=first.pc.name)
    scores = []
    for plan in (first, second):
        size, written = pools.compose(t.state, plan)
        t.say("pool.tactics.contends", pc=plan.pc.name, sum=rolls.worded(t, written), pool=size)
        faces, dice, hits = rolls.cast(t, size)
        t.say("pool.tactics.scores", faces=faces, dice=dice, successes=hits)
        rolls.spend(t, plan)
        scores.append(hits)
    winner, loser = (first.pc, second.pc) if scores[0] > scores[1] else (second.pc, first.pc)
    tied = scores[0] == scores[1]
    t.fields.update(successes=scores[0], rival_successes=scores[1], winner=None if tied else winner.name)
    if tied:
        t.say("pool.tactics.tie")
        t.then(Complicate(pc=first.pc.name))
        return None
    t.say("pool.tactics.prevails", pc=winner.name)
    t.tell("pool.tactics.prevailing", pc=winner.name, rival=loser.name)
    return winner
