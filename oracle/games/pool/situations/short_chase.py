"""A short chase, settled by a single roll."""

from oracle.core.errors import Refusal
from oracle.engine.command import Usage
from oracle.games.pool.arguments import Actor, Foe, StatFlag
from oracle.games.pool.characters.roster import able, adversary
from oracle.games.pool.checks import misses, rolls
from oracle.games.pool.checks.options import Options
from oracle.games.pool.combat import conflicts
from oracle.games.pool.state import PoolTurn
from oracle.story.attempts import Consequence
from oracle.story.challenges import trials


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
            conflicts.finish(t, won=False, fled=True)
        misses.follow_up(t, self, self.npc, "chase")
