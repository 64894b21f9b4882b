"""The `check` command: a risky action that has no rule of its own."""

from oracle.engine.command import Usage
from oracle.games.pool.arguments import Actor, StatArg
from oracle.games.pool.characters.roster import able
from oracle.games.pool.checks import misses, rolls
from oracle.games.pool.checks.options import Opposed
from oracle.games.pool.state import PoolTurn
from oracle.story.attempts import Consequence, ForADeed


class Check(ForADeed, Opposed):
    usage = Usage("check", "jet", "Attempt something risky", "Tenter une action risquée", acts="pc")
    pc: Actor
    stat: StatArg

    def run(self, t: PoolTurn) -> None:
        pc = able(t.state, self.pc)
        deed = self.at_stake(t, pc.name)
        plan = self.aimed(t, pc, self.stat, "persuade" if self.stat == "CHA" and self.against else None)
        rolls.roll(t, plan, deed or Checked(foe=plan.against.name if plan.against else None))


class Checked(Consequence):
    step = "pool.checked"
    foe: str | None = None

    def run(self, t: PoolTurn) -> None:
        talk = self.approach == "charm" and self.foe is not None
        if talk:
            t.tell(f"pool.talk.request_{self.outcome}", pc=self.pc, npc=self.foe)
        else:
            t.tell(f"story.outcomes.{self.approach}_{self.outcome}", pc=self.pc)
        misses.follow_up(t, self, self.foe, "talk" if talk else None)
