"""A PC's attack, and the damage that it deals."""

from typing import Annotated

from oracle.core import names
from oracle.core.text import Phrase
from oracle.engine.command import Flag, Usage
from oracle.games.pool.arguments import COLLISIONS, RAM_WORDS, Actor, Foe, Ram, StatFlag
from oracle.games.pool.characters.roster import able
from oracle.games.pool.checks import misses, pools, rolls, throws
from oracle.games.pool.checks.options import Options
from oracle.games.pool.combat import conflicts
from oracle.games.pool.combat.commands import enemy
from oracle.games.pool.health import harm
from oracle.games.pool.state import Npc, Pc, PoolTurn, Stat
from oracle.story.attempts import Consequence, Outcome
from oracle.story.challenges import trials


class Attack(Options):
    usage = Usage("attack", "attaque", "Attack an NPC", "Attaquer un PNJ", acts="pc")
    pc: Actor
    npc: Foe
    stat: StatFlag = None
    ram: Annotated[Ram | None, Flag("Ram with a vehicle", "Percuter en véhicule", "percuter", values=RAM_WORDS)] = None

    def run(self, t: PoolTurn) -> None:
        state = t.state
        pc, npc = able(state, self.pc), enemy(t, self.npc)
        conflicts.engage(t, pc, npc)
        plan = self.plan(t, pc, self.stat or fighting_stat(pc, self.use), npc, "attack")
        arms = [item for item in plan.items if item.damage is not None]
        weapon = max(arms, key=lambda item: item.damage or 0, default=None)
        damage = weapon.damage or 0 if weapon else state.rules.weapons["unarmed"]
        if self.ram:
            damage = state.rules.weapons[COLLISIONS[self.ram]]
        blow = Blow(
            npc=npc.name,
            weapon=damage,
            threat=plan.difficulty,
            area=bool(weapon and weapon.area and not self.ram),
            eclat=self.eclat,
            through=npc.giant and plan.trait is not None and npc.is_flaw(plan.trait),
        )
        rolls.roll(t, plan, blow)


def fighting_stat(pc: Pc, used: list[str]) -> Stat:
    """The characteristic that the weapon helps, or else the better of FOR and DEX."""
    arms = [item for item in pc.items if item.damage is not None and any(names.match(u, [item.name]) for u in used)]
    written = next((item.stat for item in arms if item.stat), None)
    return written or ("FOR" if pc.stats["FOR"] > pc.stats["DEX"] else "DEX")


class Blow(Consequence):
    """Deals the damage of an attack once its roll is settled."""

    step = "pool.blow"
    npc: str
    weapon: int
    threat: int
    successes: int = 0
    area: bool = False
    eclat: bool = False
    through: bool = False  # the attack uses a giant's flaw, and so ignores its Protection

    def run(self, t: PoolTurn) -> None:
        npc = names.find(self.npc, t.state.npcs)
        others = [foe for foe in t.state.foes() if foe is not npc] if self.area else []
        if self.eclat:
            t.fields["damage"] = max(npc.health, t.state.rules.weapons["devastating"])
            t.say("pool.conflict.devastates", npc=npc.name)
            harm.wound_npc(t, npc, npc.health)
        else:
            t.fields["damage"] = self._land(t, npc, self.outcome, self.threat, told=True)
        for other in others:
            self._land(t, other, pools.outcome(self.successes, other.threat, eclat=self.eclat), other.threat)
        conflicts.end_if_won(t)
        if t.state.conflict:
            misses.follow_up(t, self, npc.name)
        trial = t.state.story.trial
        if trial and trial.kind == "chase" and trial.status == "running":
            trials.report(t)

    def _land(self, t: PoolTurn, npc: Npc, outcome: Outcome, threat: int, *, told: bool = False) -> int:
        """Damage is the weapon, plus the successes above the Threat, minus Protection."""
        extra, armour = max(0, self.successes - threat), 0 if self.through and told else npc.armour
        damage = 0 if outcome == "failure" else max(0, self.weapon + extra - armour)
        if told:
            how = "missing" if outcome == "failure" else "hitting" if damage else "bouncing"
            t.tell(f"pool.conflict.{how}", pc=self.pc, npc=npc.name)
        if outcome == "failure":
            return 0
        terms = [Phrase("pool.conflict.weapon", damage=self.weapon)]
        terms += [Phrase("pool.conflict.extra", count=extra)] if extra else []
        terms += [Phrase("pool.conflict.armour", protection=armour)] if armour else []
        t.say("pool.conflict.deals", npc=npc.name, sum=throws.worded(t, terms), damage=damage)
        one_by_one = npc.rank == "minion" and damage and not self.area
        harm.wound_npc(t, npc, 1 + extra if one_by_one else damage)
        return damage
