"""Charm, possession and interrogation: controlling someone's will, or resisting."""

from typing import Annotated

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.engine.command import Action, Arg, Flag, Usage
from oracle.games.pool.arguments import Actor, Foe, Several, StatFlag
from oracle.games.pool.characters import roster, sway
from oracle.games.pool.characters.roster import able, adversary
from oracle.games.pool.checks import misses, opposition, rolls
from oracle.games.pool.checks.options import Options
from oracle.games.pool.checks.pools import Plan
from oracle.games.pool.combat import breaches, conflicts, tactics
from oracle.games.pool.figures import Small
from oracle.games.pool.health import harm
from oracle.games.pool.state import Npc, Pc, PoolTurn, Sway
from oracle.story.attempts import Consequence


class Charm(Options):
    usage = Usage("charm", "charmer", "Control someone with a power", "Soumettre quelqu'un par un pouvoir", acts="pc")
    pc: Actor
    target: Annotated[Name, Arg("An NPC, or another PC", "Un PNJ, ou un autre PJ", "cible", "anyone")]
    stat: StatFlag = None
    turn: Annotated[
        Name | None,
        Flag(
            "Another foe, whom the target is made to strike",
            "Un autre adversaire, que la cible doit frapper",
            "retourner",
            "npc",
        ),
    ] = None
    # A PC who is the target resists with a roll of their own.
    target_speciality: Annotated[
        Name | None, Flag("The target's speciality", "La spécialité de la cible", "spécialité-cible")
    ] = None
    target_bonus: Annotated[Small, Flag("The target's bonus dice", "Les dés de bonus de la cible", "bonus-cible")] = 0
    target_penalty: Annotated[
        Small, Flag("The target's penalty dice", "Les dés de malus de la cible", "malus-cible")
    ] = 0
    target_use: Annotated[
        Several, Flag("An item that the target uses", "Un objet dont se sert la cible", "utiliser-cible", "item")
    ] = []
    target_with: Annotated[
        Several, Flag("An ally who helps the target", "Un allié qui aide la cible", "avec-cible", "anyone")
    ] = []
    target_wound: Annotated[
        bool, Flag("A wound hampers the target", "Une blessure gêne la cible", "blessure-cible")
    ] = False
    target_eclat: Annotated[
        bool, Flag("The target declares the Coup d'éclat", "La cible déclare son Coup d'éclat", "éclat-cible")
    ] = False

    def run(self, t: PoolTurn) -> None:
        pc, target = able(t.state, self.pc), roster.anyone(t.state, self.target)
        if not self.use:
            raise Refusal("pool.wills.needs_power")
        if isinstance(target, Pc):
            self._dominate(t, pc, able(t.state, target.name))
            return
        if self._target_options() != Options():
            raise Refusal("pool.wills.npc_never_rolls", npc=target.name)
        plan = self.plan(t, pc, self.stat or "CHA", adversary(t.state, target.name), "charm")
        if target.rank == "boss" and not self._plays_on_a_flaw(plan, target):
            raise Refusal("pool.wills.boss_unmoved", npc=target.name)
        rolls.roll(t, plan, Charmed(npc=target.name, other=self._other(t, target)))

    def _target_options(self) -> Options:
        return Options(
            speciality=self.target_speciality,
            bonus=self.target_bonus,
            penalty=self.target_penalty,
            use=self.target_use,
            with_=self.target_with,
            wound=self.target_wound,
            eclat=self.target_eclat,
        )

    def _plays_on_a_flaw(self, plan: Plan, boss: Npc) -> bool:
        """The flaw must be named with `--flaw`, or be a known one that was written for charm."""
        if self.flaw:
            return plan.trait is not None and boss.is_flaw(plan.trait)
        return any(trait.when == "charm" and not trait.hidden and boss.is_flaw(trait) for trait in boss.traits)

    def _other(self, t: PoolTurn, npc: Npc) -> str | None:
        others = [foe for foe in t.state.foes() if foe is not npc or npc.rank in ("group", "minion")]
        if self.turn and not others:
            raise Refusal("pool.wills.turn_in_conflict")
        return names.find(self.turn, others).name if self.turn else None

    def _dominate(self, t: PoolTurn, pc: Pc, rival: Pc) -> None:
        mine = self.plan(t, pc, self.stat or "CHA", purpose="charm")
        theirs = opposition.rival_plan(t, mine, rival, "CON", self._target_options())
        if opposition.contest(t, mine, theirs) is pc and not (rival.sway and rival.sway.possessed):
            rival.sway = Sway(by=pc.name)
            t.say("pool.wills.charmed_scene", name=rival.name, by=pc.name)


class Charmed(Consequence):
    step = "pool.charmed"
    npc: str
    other: str | None = None

    def run(self, t: PoolTurn) -> None:
        npc = names.find(self.npc, t.state.npcs)
        t.tell("pool.wills.slipping" if self.outcome == "failure" else "pool.wills.bending", pc=self.pc, npc=npc.name)
        if self.outcome != "failure" and t.state.conflict:
            tactics.hinder(t, npc)
            if other := t.state.npc(self.other):
                _turn_blow(t, npc, other)
        elif self.outcome != "failure":
            npc.sway = Sway(by=self.pc)
            t.say("pool.wills.obeys", npc=npc.name, pc=self.pc)
        misses.follow_up(t, self, npc.name, "talk")


def _turn_blow(t: PoolTurn, npc: Npc, other: Npc) -> None:
    """The charmed NPC strikes another foe. A group may strike itself, but cannot defeat itself that way."""
    damage = max(0, breaches.damage_of(npc) - other.armour)
    damage = min(damage, 1) if other.rank == "minion" else damage
    t.say("pool.wills.turned_on", npc=npc.name, other=other.name)
    harm.wound_npc(t, other, min(damage, other.health - 1) if other is npc else damage)
    conflicts.end_if_won(t)


class Resist(Options):
    usage = Usage(
        "resist",
        "résister",
        "Resist questioning, temptation or a charm",
        "Résister à un interrogatoire, une tentation ou un charme",
        acts="pc",
    )
    pc: Actor
    npc: Foe
    charm: Annotated[bool, Flag("The NPC is trying to charm the PC", "Le PNJ tente de charmer le PJ", "charme")] = False
    possession: Annotated[bool, Flag("The NPC is trying to possess the PC", "Le PNJ tente de posséder le PJ")] = False

    def run(self, t: PoolTurn) -> None:
        npc = adversary(t.state, self.npc)
        plan = self.plan(t, able(t.state, self.pc), "CON", npc, "resist", turn=False)
        if self.charm or self.possession:
            rolls.roll(t, plan, breaches.Resisted(npc=npc.name, possession=self.possession))
        else:
            rolls.roll(t, plan, Questioned(npc=npc.name))


class Questioned(Consequence):
    step = "pool.questioned"
    npc: str

    def run(self, t: PoolTurn) -> None:
        if self.outcome == "failure":
            t.say("pool.wills.gives_way", pc=self.pc, npc=self.npc)
            t.tell("pool.wills.confessing", pc=self.pc, npc=self.npc)
        else:
            t.then(breaches.Resisted(pc=self.pc, outcome=self.outcome, npc=self.npc))


class Release(Action):
    usage = Usage(
        "release",
        "libérer",
        "Free a character who is charmed or possessed",
        "Libérer un personnage charmé ou possédé",
    )
    name: Annotated[Name, Arg("A PC or an NPC", "Un PJ ou un PNJ", "nom", "anyone", rest=True)]

    def run(self, t: PoolTurn) -> None:
        who = roster.anyone(t.state, self.name)
        if who.sway is None:
            raise Refusal("pool.wills.not_swayed", name=who.name)
        sway.release(t, who)
