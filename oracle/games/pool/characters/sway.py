"""Freeing a character who is charmed or possessed."""

from oracle.games.pool.state import Npc, Pc, PoolTurn


def release(t: PoolTurn, who: Pc | Npc) -> None:
    if who.sway:
        t.say("pool.vitals.released", name=who.name, by=who.sway.by)
        who.sway = None
