"""What a PC or an ally can do in a conflict besides attacking."""

from typing import Annotated

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.engine.command import Action, Arg, Usage
from oracle.games.pool.arguments import Actor, Ally, Foe, StatFlag
from oracle.games.pool.characters import traits
from oracle.games.pool.characters.roster import able, adversary, clear_headed
from oracle.games.pool.checks import misses, rolls
from oracle.games.pool.checks.options import Options
from oracle.games.pool.combat import conflicts, rounds
from oracle.games.pool.state import Conflict, Npc, PoolState, PoolTurn
from oracle.story.attempts import Consequence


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
        conflicts.engage(t, pc, npc)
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
        misses.follow_up(t, self, self.npc)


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
            traits.reveal(t, npc, trait)
            t.tell("pool.tactics.seeing", pc=self.pc, npc=npc.name, trait=trait.name)
        else:
            t.say("pool.tactics.nothing_more", npc=npc.name)
        misses.follow_up(t, self, npc.name)


class Protect(Action):
    usage = Usage(
        "protect",
        "protéger",
        "Get ready to take a blow aimed at an ally",
        "Se préparer à prendre un coup destiné à un allié",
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
    usage = Usage("wait", "souffler", "Pass a PC's turn in a conflict", "Passer le tour d'un PJ en conflit", acts="pc")
    pc: Actor

    def run(self, t: PoolTurn) -> None:
        under_way(t.state)
        pc = able(t.state, self.pc)
        rounds.take_turn(t, pc)
        t.say("pool.tactics.waits", pc=pc.name)


class Hold(Action):
    usage = Usage(
        "hold", "retient", "Have an allied NPC hold off a foe", "Faire retenir un adversaire par un PNJ allié"
    )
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
        npc.held_by = ally.name
        t.say("pool.tactics.held", ally=ally.name, npc=npc.name)
        t.tell("pool.tactics.holding", ally=ally.name, npc=npc.name)
