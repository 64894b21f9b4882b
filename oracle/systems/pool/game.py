"""The pool game, as the engine and the story see it."""

from oracle.core.lines import line
from oracle.core.names import find
from oracle.core.text import word
from oracle.core.tracks import Approach
from oracle.engine.command import Names
from oracle.story.features import SHARED
from oracle.story.game import Card, Cost, Game, Gauge
from oracle.systems.pool.checks import STATS, RollOptions
from oracle.systems.pool.state import PoolState, PoolTurn


class Pool(Game[PoolState]):
    name = "pool"
    variants = ("blockbuster", "raw")
    state_model = PoolState
    roll_options = RollOptions
    features = {
        "oracle.systems.pool.checks": "check jet reroll relance",
        "oracle.systems.pool.people": "pc pj",
        **SHARED,
    }

    def cards(self, state: PoolState, audience: str) -> list[Card]:
        label = word("pool.people.health", state.setup.lang)
        return [
            Card(
                pc.name,
                "pc",
                [Gauge(label, pc.health, state.rules.health)],
                fields={"health": pc.health, "stress": pc.stress},
            )
            for pc in state.pcs
        ]

    def names(self, state: PoolState, kind: Names) -> list[str]:
        return [pc.name for pc in state.pcs] if kind in ("pc", "anyone") else []

    def check_line(
        self, state: PoolState, pc: str, approach: Approach, difficulty: int, skill: str | None = None
    ) -> str:
        return line("check", pc, STATS[approach], difficulty=difficulty)

    def costs(self, state: PoolState, pc: str) -> list[Cost]:
        return ["stress", "time", "attention", "bond"]

    def pay(self, t: PoolTurn, pc: str, cost: Cost) -> None:
        if cost == "stress":
            find(pc, t.state.pcs).stress += 1


GAME = Pool()
