"""PC against PC: both roll, and the one with more successes wins."""

from typing import Annotated

from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.engine.command import Arg, Flag, Usage
from oracle.games.pool.arguments import STAT_WORDS, Actor, Several, StatArg
from oracle.games.pool.characters.roster import able
from oracle.games.pool.checks import pools, rolls, throws
from oracle.games.pool.checks.options import Options
from oracle.games.pool.checks.pools import Plan
from oracle.games.pool.figures import Small
from oracle.games.pool.state import Pc, PoolTurn, Stat
from oracle.story.complications import Complicate


class Oppose(Options):
    usage = Usage("oppose", "opposer", "Roll against another PC", "Faire un jet contre un autre PJ", acts="pc")
    pc: Actor
    stat: StatArg
    rival: Annotated[Name, Arg("The other PC", "L'autre PJ", "rival", "pc")]
    rival_stat: Annotated[
        Stat | None,
        Arg(
            "The rival's characteristic, if it is another",
            "La caractéristique du rival, si elle diffère",
            "carac-rival",
            values=STAT_WORDS,
        ),
    ] = None
    rival_speciality: Annotated[
        Name | None, Flag("The rival's speciality", "La spécialité du rival", "spécialité-rival")
    ] = None
    rival_bonus: Annotated[Small, Flag("The rival's bonus dice", "Les dés de bonus du rival", "bonus-rival")] = 0
    rival_penalty: Annotated[Small, Flag("The rival's penalty dice", "Les dés de malus du rival", "malus-rival")] = 0
    rival_use: Annotated[
        Several, Flag("An item that the rival uses", "Un objet dont se sert le rival", "utiliser-rival", "item")
    ] = []
    rival_with: Annotated[
        Several, Flag("An ally who helps the rival", "Un allié qui aide le rival", "avec-rival", "anyone")
    ] = []
    rival_wound: Annotated[bool, Flag("A wound hampers the rival", "Une blessure gêne le rival", "blessure-rival")] = (
        False
    )
    rival_eclat: Annotated[
        bool, Flag("The rival declares the Coup d'éclat", "Le rival déclare son Coup d'éclat", "éclat-rival")
    ] = False

    def run(self, t: PoolTurn) -> None:
        pc, rival = able(t.state, self.pc), able(t.state, self.rival)
        mine = self.plan(t, pc, self.stat)
        contest(t, mine, rival_plan(t, mine, rival, self.rival_stat or self.stat, self._rival_options()))

    def _rival_options(self) -> Options:
        return Options(
            speciality=self.rival_speciality,
            bonus=self.rival_bonus,
            penalty=self.rival_penalty,
            use=self.rival_use,
            with_=self.rival_with,
            wound=self.rival_wound,
            eclat=self.rival_eclat,
        )


def rival_plan(t: PoolTurn, mine: Plan, rival: Pc, stat: Stat, options: Options) -> Plan:
    """The rival's side of an opposition. It does not take their turn."""
    if rival is mine.pc:
        raise Refusal("pool.tactics.own_rival", pc=rival.name)
    theirs = options.plan(t, rival, stat, turn=False)
    for name in (rival.name, *theirs.helpers):
        if name in (mine.pc.name, *mine.helpers):
            raise Refusal("pool.tactics.both_sides", name=name)
    return theirs


def contest(t: PoolTurn, first: Plan, second: Plan) -> Pc | None:
    """Roll both pools and return the winner. A tie has no winner, and brings a complication."""
    scores = []
    for plan in (first, second):
        size, written = pools.compose(t.state, plan)
        t.say("pool.tactics.contends", pc=plan.pc.name, sum=throws.worded(t, written), pool=size)
        faces, dice, hits = throws.throw_dice(t, size)
        t.say("pool.tactics.scores", faces=faces, dice=dice, successes=hits)
        throws.note_roll(t, plan)
        t.then(*rolls.prices(plan))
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
