"""What each kind of complication costs a PC in this game."""

from oracle.core import names
from oracle.games.contract import Cost
from oracle.games.pool.health import harm, stress
from oracle.games.pool.health.afflictions import worsen_all
from oracle.games.pool.items import resources
from oracle.games.pool.state import Item, Pc, PoolState, PoolTurn


def gear_at_risk(pc: Pc) -> list[Item]:
    """The gear that a complication can damage. Items whose Resource was just rolled are spared."""
    worn = [item for item in pc.items if item.die and not item.focus and item.kind in ("gear", "supply", "vehicle")]
    return [item for item in worn if item.name not in pc.staked]


def costs(state: PoolState, name: str) -> list[Cost]:
    """The kinds of complication that can befall this PC. Harm and Stress need a house rule."""
    found: list[Cost] = ["time", "attention", "position", "bond"]
    if gear_at_risk(names.find(name, state.pcs)):
        found.append("gear")
    return [*found, "harm", "stress"] if state.rules.harsh_complications else found


def pay(t: PoolTurn, name: str, cost: Cost) -> None:
    state, pc = t.state, names.find(name, t.state.pcs)
    if cost == "harm":
        harm.lose_health(t, pc, state.rules.complication_damage)
    elif cost == "time":
        worsen_all(t)
    elif cost == "stress":
        t.then(stress.Shaken(pc=pc.name))
    elif cost == "gear" and gear_at_risk(pc):
        resources.shift(t, t.dice.pick(gear_at_risk(pc), "gear"), -1)
    elif cost == "position" and state.rules.setback_dice:
        pc.off_balance, pc.cover = True, 0
        t.say("pool.upkeep.off_balance", pc=pc.name, dice=state.rules.setback_dice)
    elif cost == "attention" and not (state.noticed or state.conflict):
        state.noticed = True
        t.say("pool.upkeep.noticed")
    elif cost == "bond" and (
        favours := [item for item in pc.items if item.kind == "favour" and item.name not in pc.staked]
    ):
        resources.shift(t, t.dice.pick(favours, "bond"), -1)
