"""Divination: a vision that gives a bonus to one later action."""

from typing import Annotated

from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.core.text import word
from oracle.engine.command import Arg, Flag, Usage
from oracle.games.pool.arguments import Actor, Difficulty, StatFlag
from oracle.games.pool.characters.roster import able
from oracle.games.pool.checks import misses, rolls
from oracle.games.pool.checks.options import Options
from oracle.games.pool.health import stress
from oracle.games.pool.state import PoolTurn
from oracle.story.attempts import Consequence


class Divine(Options):
    usage = Usage(
        "divine",
        "présager",
        "Seek a vision, to prepare one action",
        "Chercher une vision, pour préparer une action",
        acts="pc",
    )
    pc: Actor
    action: Annotated[Name | None, Arg("The action that it prepares", "L'action qu'elle prépare", rest=True)] = None
    stat: StatFlag = None
    difficulty: Difficulty = None
    beyond: Annotated[
        bool,
        Flag(
            "A partial causes a Horror instead of a Shock",
            "Une partielle cause une Horreur au lieu d'un Choc",
            "ailleurs",
        ),
    ] = False

    def run(self, t: PoolTurn) -> None:
        if t.state.conflict:
            raise Refusal("pool.conflict.under_way")
        difficulty = self.difficulty or t.state.rules.vision_difficulty
        plan = self.plan(t, able(t.state, self.pc), self.stat or "PER", difficulty=difficulty)
        rolls.roll(t, plan, Divined(action=self.action or "", beyond=self.beyond))


class Divined(Consequence):
    step = "pool.divined"
    action: str = ""
    beyond: bool = False

    def run(self, t: PoolTurn) -> None:
        pc = rolls.actor(t, self)
        if self.outcome == "failure":
            t.tell("pool.powers.clouding", pc=pc.name)
            misses.follow_up(t, self)
            return
        pc.vision = self.action or word("pool.powers.what_comes", t.lang)
        t.say("pool.powers.foresees", pc=pc.name, action=pc.vision, dice=t.state.rules.vision_dice)
        t.tell("pool.powers.seeing", pc=pc.name, action=pc.vision)
        if self.outcome == "partial":
            t.then(stress.Shaken(pc=pc.name, level="horror" if self.beyond else "shock"))
