"""The `reroll` command: throw the same pool again, and add the successes."""

from typing import Annotated

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.engine.command import Action, Faces, Flag, Usage
from oracle.games.pool.checks import rolls, throws
from oracle.games.pool.health.stress import move_stress
from oracle.games.pool.state import PoolTurn


class Reroll(Action):
    usage = Usage(
        "reroll", "relance", "Roll again and add the successes", "Relancer et additionner les succès", answers=True
    )
    inspiration: Annotated[bool, Flag("Spend an Inspiration, not Stress", "Dépenser une Inspiration")] = False
    dice: Faces = []

    def run(self, t: PoolTurn) -> None:
        state, pending = t.state, t.state.pending
        if pending is None or pending.kind != "reroll" or pending.lapse is None:
            if state.conflict:
                raise Refusal("pool.checks.reroll_in_conflict")
            key = "pool.checks.no_reroll_eclat" if state.rules.eclat else "pool.checks.no_reroll"
            raise Refusal(key, top=state.rules.stress_max)
        roll, state.pending = throws.Roll.model_validate(pending.lapse.args), None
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
