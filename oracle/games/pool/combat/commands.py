"""The `conflict start` and `conflict end` commands, and the rolls of ambushed PCs."""

from typing import Annotated

from pydantic import Field

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.engine.command import Action, Arg, Faces, Flag, Usage
from oracle.engine.state import Step
from oracle.games.pool.characters.roster import adversary
from oracle.games.pool.checks import pools, rolls
from oracle.games.pool.checks.rolls import reflex
from oracle.games.pool.combat import breaches, conflicts
from oracle.games.pool.state import Npc, PoolTurn
from oracle.story.attempts import Consequence
from oracle.story.complications import Complicate


class StartConflict(Action):
    usage = Usage(
        "conflict start",
        "conflit lancer",
        "Start a conflict, or add foes to it",
        "Lancer un conflit, ou y ajouter des adversaires",
    )
    npcs: Annotated[list[Name], Field(min_length=1, max_length=100), Arg("The foes", "Les adversaires", "pnj", "npc")]
    ambush: Annotated[bool, Flag("The PCs strike first", "Les PJ frappent les premiers", "embuscade")] = False
    ambushed: Annotated[bool, Flag("The foes strike first", "Les adversaires frappent les premiers", "surpris")] = False
    dice: Faces = []

    def run(self, t: PoolTurn) -> None:
        state = t.state
        if (self.ambush or self.ambushed) and (state.conflict or (self.ambush and self.ambushed)):
            raise Refusal("pool.conflict.late_ambush")
        whole = " ".join(self.npcs)  # a name of several words, typed without quotes
        typed = [whole] if len(names.match(whole, (npc.name for npc in state.npcs))) == 1 else self.npcs
        foes = list({npc.name: npc for npc in (enemy(t, name) for name in typed)}.values())
        conflicts.begin(t, foes, ambush=self.ambush, told=not self.ambushed)
        if self.ambushed:
            t.say("pool.conflict.ambushed")
            t.tell("pool.conflict.springing", foes=[npc.name for npc in foes])
            standing = [pc for pc in state.pcs if pc.health]
            t.then(*(Surprise(pc=pc.name, npc=foes[at % len(foes)].name) for at, pc in enumerate(standing)))


def enemy(t: PoolTurn, name: str) -> Npc:
    npc = adversary(t.state, name)
    if npc.called_by:
        raise Refusal("pool.conflict.own_ally", npc=npc.name)
    npc.rank = "npc" if npc.rank == "ally" else npc.rank
    return npc


class Surprise(Step):
    """An ambushed PC rolls PER to avoid the first blow."""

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
        conflicts.finish(t, won=not state.foes())
