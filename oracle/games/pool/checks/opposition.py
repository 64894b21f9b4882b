"""PC against PC: both roll, and the one with more successes wins."""

from typing import Annotated

from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.engine.command import Arg, Flag, Usage
from oracle.games.pool.arguments import STAT_WORDS, Actor, StatArg
from oracle.games.pool.characters.roster import able
from oracle.games.pool.checks import pools, rolls, throws
from oracle.games.pool.checks.options import Options
from oracle.games.pool.checks.pools import Plan
from oracle.games.pool.figures import Small
from oracle.games.pool.state import Pc, PoolTurn, Stat
from oracle.story.complications import Complicate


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
        t.say("pool.tactics.contends", pc=plan.pc.name, sum=throws.worded(t, written), pool=size)
        faces, dice, hits = throws.throw_dice(t, size)
        t.say("pool.tactics.scores", faces=faces, dice=dice, successes=hits)
        throws.note_roll(t, plan)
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
