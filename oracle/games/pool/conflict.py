"""Opening and closing a conflict, and the attack."""

from typing import Annotated, Literal

from pydantic import Field

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.core.text import Phrase
from oracle.engine.command import Action, Arg, Faces, Flag, Usage
from oracle.engine.state import Step
from oracle.games.pool import breaches, pools, rolls, rounds, vitals
from oracle.games.pool.fields import Actor, Foe, StatFlag
from oracle.games.pool.figures import WeaponClass
from oracle.games.pool.options import Options, able, adversary, reflex
from oracle.games.pool.state import Npc, Pc, PoolTurn, Stat
from oracle.story.attempts import Consequence, Outcome
from oracle.story.challenges import trials
from oracle.story.complications import Complicate

Ram = Literal["car", "truck", "train"]
RAM_WORDS = {"voiture": "car", "camion": "truck"}
COLLISIONS: dict[Ram, WeaponClass] = {"car": "heavy", "truck": "very_heavy", "train": "devastating"}


class StartConflict(Action):
    usage = Usage("conflict start", "conflit lancer", "Open a conflict, or add foes", "Ouvrir un conflit, ou l'élargir")
    npcs: Annotated[list[Name], Field(min_length=1, max_length=100), Arg("The foes", "Les adversaires", "pnj", "npc")]
    ambush: Annotated[bool, Flag("The PCs strike first", "Les PJ frappent les premiers", "embuscade")] = False
    ambushed: Annotated[bool, Flag("The foes do", "Ce sont les adversaires", "surpris")] = False
    dice: Faces = []

    def run(self, t: PoolTurn) -> None:
        state = t.state
        if (self.ambush or self.ambushed) and (state.conflict or (self.ambush and self.ambushed)):
            raise Refusal("pool.conflict.late_ambush")
        whole = " ".join(self.npcs)  # a name of several words, typed without quotes
        typed = [whole] if len(names.match(whole, (npc.name for npc in state.npcs))) == 1 else self.npcs
        foes = list({npc.name: npc for npc in (_enemy(t, name) for name in typed)}.values())
        rounds.begin(t, foes, ambush=self.ambush, told=not self.ambushed)
        if self.ambushed:
            t.say("pool.conflict.ambushed")
            t.tell("pool.conflict.springing", foes=[npc.name for npc in foes])
            standing = [pc for pc in state.pcs if pc.health]
            t.then(*(Surprise(pc=pc.name, npc=foes[at % len(foes)].name) for at, pc in enumerate(standing)))


def _enemy(t: PoolTurn, name: str) -> Npc:
    npc = adversary(t.state, name)
    if npc.called_by:
        raise Refusal("pool.conflict.own_ally", npc=npc.name)
    npc.rank = "npc" if npc.rank == "ally" else npc.rank
    return npc


class Surprise(Step):
    step = "pool.surprise"
    pc: str
    npc: str

    def run(self, t: PoolTurn) -> None:
        pc, npc = names.find(self.pc, t.state.pcs), t.state.npc(self.npc)
        if npc is None or t.state.conflict is None:
            return
        plan = pools.Plan(pc, "PER")
        pools.oppose(plan, npc)
        if gift := next((item for item in pc.items if item.kind == "foresight" and not item.empty), None):
            plan.items.append(gift)
            plan.bonuses.append((gift.name, max(0, t.state.rules.vision_dice - gift.bonus)))
        reflex(t, plan, Surprised(npc=npc.name))


class Surprised(Consequence):
    step = "pool.surprised"
    npc: str

    def run(self, t: PoolTurn) -> None:
        if self.outcome == "failure":
            breaches.strike(t, names.find(self.npc, t.state.npcs), rolls.actor(t, self))
            return
        t.say("pool.conflict.dodges", pc=self.pc)
        t.tell("pool.conflict.dodging", pc=self.pc)
        if self.outcome == "partial":
            t.then(Complicate(pc=self.pc, situation="fight", foe=self.npc))


class EndConflict(Action):
    usage = Usage("conflict end", "conflit finir", "End the conflict", "Mettre fin au conflit", answers=True)

    def run(self, t: PoolTurn) -> None:
        state = t.state
        if state.conflict is None:
            t.show("pool.conflict.none")
            return
        if state.pending and state.pending.kind in ("breach", "complication"):
            state.pending = None
        rounds.finish(t, won=not state.foes())


class Attack(Options):
    usage = Usage("attack", "attaque", "Attack an NPC", "Attaquer un PNJ", acts="pc")
    pc: Actor
    npc: Foe
    stat: StatFlag = None
    ram: Annotated[Ram | None, Flag("Ram with a vehicle", "Percuter en véhicule", "percuter", values=RAM_WORDS)] = None

    def run(self, t: PoolTurn) -> None:
        state = t.state
        pc, npc = able(state, self.pc), _enemy(t, self.npc)
        rounds.engage(t, pc, npc)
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
            through=npc.giant and plan.trait is not None and plan.trait.threat <= npc.threat,
        )
        rolls.roll(t, plan, blow)


def fighting_stat(pc: Pc, used: list[str]) -> Stat:
    """The one that the weapon is written for, or else the better of the two."""
    arms = [item for item in pc.items if item.damage is not None and any(names.match(u, [item.name]) for u in used)]
    written = next((item.stat for item in arms if item.stat), None)
    return written or ("FOR" if pc.stats["FOR"] > pc.stats["DEX"] else "DEX")


class Blow(Consequence):
    step = "pool.blow"
    npc: str
    weapon: int
    threat: int
    successes: int = 0
    area: bool = False
    eclat: bool = False
    through: bool = False  # a giant's flaw, which its Protection does not cover

    def run(self, t: PoolTurn) -> None:
        npc = names.find(self.npc, t.state.npcs)
        others = [foe for foe in t.state.foes() if foe is not npc] if self.area else []
        if self.eclat:
            t.fields["damage"] = max(npc.health, t.state.rules.weapons["devastating"])
            t.say("pool.conflict.devastates", npc=npc.name)
            vitals.wound_npc(t, npc, npc.health)
        else:
            t.fields["damage"] = self._land(t, npc, self.outcome, self.threat, told=True)
        for other in others:
            self._land(t, other, pools.outcome(self.successes, other.threat, eclat=self.eclat), other.threat)
        rounds.end_if_won(t)
        if t.state.conflict:
            rolls.aftermath(t, self, npc.name)
        trial = t.state.story.trial
        if trial and trial.kind == "chase" and trial.status == "running":
            trials.report(t)

    def _land(self, t: PoolTurn, npc: Npc, outcome: Outcome, threat: int, *, told: bool = False) -> int:
        """Weapon + successes above the Threat − Protection. A partial has none above."""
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
        t.say("pool.conflict.deals", npc=npc.name, sum=rolls.worded(t, terms), damage=damage)
        one_by_one = npc.rank == "minion" and damage and not self.area
        vitals.wound_npc(t, npc, 1 + extra if one_by_one else damage)
        return damage
