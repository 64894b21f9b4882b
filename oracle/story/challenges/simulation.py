"""A fight or a trial played out in memory by the real rules, each side taking the first move on offer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from math import sqrt
from typing import Any, Literal

from oracle.core.audience import GM
from oracle.core.errors import Refusal
from oracle.core.tracks import Mark
from oracle.engine.command import Action
from oracle.engine.run import play
from oracle.engine.turn import Context
from oracle.games.contract import Game
from oracle.story.challenges import trials
from oracle.story.hints import next_moves
from oracle.story.state import StoryState

MAX_MOVES = 3000  # in one run: far more than a hundred rounds of a large fight
_Z = 1.96  # for an interval of 95%


@dataclass
class Run:
    ending: Literal["won", "lost", "undecided"] = "undecided"
    length: int = 0  # rounds of a fight, rolls of a trial
    damage: dict[str, int] = field(default_factory=dict)  # by PC, before any healing
    down: set[str] = field(default_factory=set)


class Simulation:
    """`opening` is the line that starts the fight or the chase; without one, it is already under way."""

    def __init__(self, game: Game[Any], state: StoryState, audience: str, opening: str | None = None) -> None:
        """`state` is a copy, which this spoils."""
        if audience != GM:
            _veil_peril(state)
            game.veil(state)
        state.story.verdict = None
        self.game, self.opening = game, opening
        self._document = state.model_dump(mode="json")
        self._parse = lru_cache(maxsize=4096)(game.grammar.parse)
        if not any(game.health(state).values()):
            raise Refusal("story.simulation.nobody")
        if opening:
            self._play(state := self._copy("rehearsal"), opening, Context(GM, quiet=True))
        trial, verdict = trials.under_way(state), state.story.verdict
        if trial and (trial.kind == "chase" or game.fight_round(state) is None):
            self.kind: str = trial.kind
        elif opening or game.fight_round(state) is not None:
            self.kind = verdict.kind if verdict else "fight"
        else:
            raise Refusal("story.simulation.nothing_under_way")

    def run(self, seed: str) -> Run:
        game, state = self.game, self._copy(seed)
        health, first_round = game.health(state), game.fight_round(state) or 1
        run = Run(damage={name: 0 for name, left in health.items() if left})

        def watch() -> None:
            """At each line that the rules say, since some games heal in the very move that ends a fight."""
            for name, left in game.health(state).items():
                if name in run.damage and left < health[name]:
                    run.damage[name] += health[name] - left
                    run.down |= set() if left else {name}
                health[name] = left
            if self.kind == "fight" and (now := game.fight_round(state)):
                run.length = now - first_round + 1

        context = Context(GM, quiet=True, watch=watch)
        for line in islice(self._lines(state), MAX_MOVES):
            run.length += line.startswith(f"{self.kind} run ")
            try:
                self._play(state, line, context)
            except Refusal:  # the game offers no legal way on
                break
            watch()
            if (verdict := state.story.verdict) and verdict.kind == self.kind:
                # The last resort of a game's moves is to call the whole thing off.
                called_off = (line == "next" or line.split()[1:] == ["end"]) and len(run.down) < len(run.damage)
                run.ending = "won" if verdict.won else "undecided" if called_off else "lost"
                break
        return run

    def _copy(self, seed: str) -> StoryState:
        state: StoryState = self.game.load(self._document)
        state.setup.seed = f"simulation/{seed}"
        return state

    def _lines(self, state: StoryState) -> Iterator[str]:
        if self.opening:
            yield self.opening
        while True:
            state.withdraw(*state.offers)  # a simulation ignores options that block nothing
            if not (state.pending or trials.under_way(state) or self.game.fight_round(state) is not None):
                return
            yield next_moves(self.game, state, GM)[0]

    def _play(self, state: StoryState, line: str, context: Context) -> None:
        command = self._parse(line)
        assert isinstance(command, Action)
        play(self.game, state, command, context)


def _veil_peril(state: StoryState) -> None:
    """A player knows the steps reached, and that a track usually has three."""
    if (trial := trials.under_way(state)) and trial.peril.steps:
        unknown = max(1, trials.USUAL_LENGTH - trial.peril.done)
        trial.peril.steps[trial.peril.done :] = [Mark(name="?") for _ in range(unknown)]


def interval(wins: int, runs: int) -> tuple[float, float]:
    """Wilson's, which stays honest near 0 and 1."""
    middle = (wins + _Z**2 / 2) / (runs + _Z**2)
    margin = _Z * sqrt(wins * (runs - wins) / runs + _Z**2 / 4) / (runs + _Z**2)
    return max(0.0, middle - margin), min(1.0, middle + margin)


def spread(values: Sequence[int]) -> dict[str, float]:
    """The mean, and the bounds within which eight runs in ten fall."""
    ranked = sorted(values)
    tenth = len(ranked) // 10
    return {"mean": round(sum(ranked) / len(ranked), 2), "low": ranked[tenth], "high": ranked[-1 - tenth]}
