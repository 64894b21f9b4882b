"""The usual figures of an NPC of each rank."""

from oracle.core.errors import Refusal
from oracle.games.pool.figures import Rules
from oracle.games.pool.state import Npc, Rank


def make_npc(rules: Rules, name: str, rank: Rank = "npc", threat: int = 1, health: int | None = None) -> Npc:
    track = health or (rules.minions if rank == "minion" else rules.npc_health + rules.health_per_threat * threat)
    phases = rules.boss_phases if rank == "boss" else 1
    return Npc(name=name, rank=rank, threat=threat, health=track, most=track, phases=phases, damage=rules.npc_damage)


def set_figures(
    rules: Rules, npc: Npc, phases: int | None, damage: int | None, protection: int | None, *, giant: bool
) -> None:
    """Replace an NPC's usual figures with those that were given. Only a boss has phases."""
    if phases and phases > 1 and npc.rank not in ("npc", "boss"):
        raise Refusal("pool.people.phases_for_boss")
    npc.phases = phases or npc.phases
    npc.rank = "boss" if npc.phases > 1 else npc.rank
    npc.damage = npc.damage if damage is None else damage
    npc.giant, npc.protection = giant, rules.giant_protection * giant if protection is None else protection
