"""The check, and its reroll."""

from typing import Annotated

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.engine.command import Action, Faces, Flag, Usage
from oracle.games.pool import rolls
from oracle.games.pool.fields import Actor, StatArg
from oracle.games.pool.options import Opposed, able
from oracle.games.pool.state import PoolTurn
from oracle.story.attempts import Consequence


class Check(Opposed):
    usage = Usage("check", "jet", "Attempt something risky", "Tenter une action risquée", acts="pc")
    pc: Actor
    stat: StatArg

    def run(self, t: PoolTurn) -> None:
        plan = self.aimed(
            t, able(t.state, self.pc), self.stat, "persuade" if self.stat == "CHA" and self.against else None
        )
        rolls.roll(t, plan, Checked(foe=plan.against.name if plan.against else None))


class Checked(Consequence):
    step = "pool.checked"
    foe: str | None = None

    def run(self, t: PoolTurn) -> None:
        talk = self.approach == "charm" and self.foe is not None
        if talk:
            t.tell(f"pool.talk.request_{self.outcome}", pc=self.pc, npc=self.foe)
        else:
            t.tell(f"story.outcomes.{self.approach}_{self.outcome}", pc=self.pc)
        rolls.aftermath(t, self, self.foe, "talk" if talk else None)


class Reroll(Action):
    usage = Usage(
        "reroll", "relance", "Roll the same pool again, and add", "Relancer la même réserve, et ajouter", answers=True
    )
    inspiration: Annotated[bool, Flag("Spend an Inspiration, not Stress", "Dépenser une Inspiration")] = False
    dice: Faces = []

    def run(self, t: PoolTurn) -> None:
        from oracle.games.pool.vitals import move_stress

        state, pending = t.state, t.state.pending
        if pending is None or pending.kind != "reroll" or pending.lapse is None:
            if state.conflict:
                raise Refusal("pool.checks.reroll_in_conflict")
            key = "pool.checks.no_reroll_eclat" if state.rules.eclat else "pool.checks.no_reroll"
            raise Refusal(key, top=state.rules.stress_max)
        roll, state.pending = rolls.Roll.model_validate(pending.lapse.args), None
        pc = names.find(roll.pc, state.pcs)
        if self.inspiration and not pc.inspiration:
            raise Refusal("pool.checks.no_inspiration", pc=pc.name)
        if not (self.inspiration or rolls.stress_allows_reroll(state, pc)):
            raise Refusal("pool.checks.stress_bars_reroll", pc=pc.name, stress=pc.stress)
        roll.throw(t, "pool.checks.rethrown")
        t.then(roll)
        if self.inspiration:
            pc.inspiration -= 1
            t.say("pool.checks.inspired", pc=pc.name, before=pc.inspiration + 1, after=pc.inspiration)
        else:
            move_stress(t, pc, state.rules.reroll_stress)
