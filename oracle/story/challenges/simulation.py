"""A fight or a trial played out in memory by the real rules, each side taking the first move on offer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from math import sqrt
from typing import Any, Literal

from oracle.core.audience import GM
from oracle.core.errors import Refusal
from oracle.core.tracks import Mark
from oracle.engine.command import Action
from oracle.engine.run import play
from oracle.engine.turn import Context
from oracle.games.contract import Game, fights
from oracle.story.challenges import trials
from oracle.story.next_moves import next_commands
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
    """`opening` is the command that starts the fight or the chase. Without one, it is already under way."""

    def __init__(self, game: Game[Any], state: StoryState, audience: str, opening: Action | None = None) -> None:
        self.game, self.fights, self.opening = game, fights(game), opening
        self._start = state = state.copy_for_rehearsal()
        if audience != GM:
            _veil_peril(state)
            self.fights.veil(state)
        state.story.verdict = None
        if not any(self.fights.health(state).values()):
            raise Refusal("story.simulation.nobody")
        if opening:
            play(game, state := self._copy("rehearsal"), opening, Context(GM, quiet=True))
        trial, verdict = trials.under_way(state), state.story.verdict
        if trial and (trial.kind == "chase" or not game.fighting(state)):
            self.kind: str = trial.kind
        elif opening or game.fighting(state):
            self.kind = verdict.kind if verdict else "fight"
        else:
            raise Refusal("story.simulation.nothing_under_way")

    def run(self, seed: str) -> Run:
        rules, state = self.fights, self._copy(seed)
        health, first_round = rules.health(state), rules.fight_round(state) or 1
        run = Run(damage={name: 0 for name, left in health.items() if left})

        def watch() -> None:
            """Count the damage at each line that the rules say: some games heal in the very move that ends a fight."""
            for name, left in rules.health(state).items():
                if name in run.damage and left < health[name]:
                    run.damage[name] += health[name] - left
                    run.down |= set() if left else {name}
                health[name] = left
            if self.kind == "fight" and (now := rules.fight_round(state)):
                run.length = now - first_round + 1

        context = Context(GM, quiet=True, watch=watch)
        for move in islice(self._moves(state), MAX_MOVES):
            name = move.usage.name
            run.length += name == f"{self.kind} run"
            try:
                play(self.game, state, move, context)
            except Refusal:  # the game offers no legal way on
                break
            watch()
            if (verdict := state.story.verdict) and verdict.kind == self.kind:
                # A game's last resort is to suggest giving up, which is neither a win nor a defeat.
                given_up = (name == "next" or name.endswith(" end")) and len(run.down) < len(run.damage)
                run.ending = "won" if verdict.won else "undecided" if given_up else "lost"
                break
        return run

    def _copy(self, seed: str) -> StoryState:
        state = self._start.copy_for_rehearsal()
        state.setup.seed = f"simulation/{seed}"
        return state

    def _moves(self, state: StoryState) -> Iterator[Action]:
        if self.opening:
            yield self.opening
        while True:
            state.withdraw(*state.offers)  # a simulation ignores options that block nothing
            if not (state.pending or trials.under_way(state) or self.game.fighting(state)):
                return
            move = next_commands(self.game, state, GM)[0]
            assert isinstance(move, Action)
            yield move


def _veil_peril(state: StoryState) -> None:
    """Hide the danger's coming steps. A player knows only those reached, and that there are usually three."""
    if (trial := trials.under_way(state)) and trial.peril.steps:
        unknown = max(1, trials.USUAL_LENGTH - trial.peril.done)
        trial.peril.steps[trial.peril.done :] = [Mark(name="?") for _ in range(unknown)]


def interval(wins: int, runs: int) -> tuple[float, float]:
    """Wilson's confidence interval for the share of wins. It stays accurate near 0 and 1."""
    middle = (wins + _Z**2 / 2) / (runs + _Z**2)
    margin = _Z * sqrt(wins * (runs - wins) / runs + _Z**2 / 4) / (runs + _Z**2)
    return max(0.0, middle - margin), min(1.0, middle + margin)


def spread(values: Sequence[int]) -> dict[str, float]:
    """The mean, and the bounds within which eight runs in ten fall."""
    ranked = sorted(values)
    tenth = len(ranked) // 10
    return {"mean": round(sum(ranked) / len(ranked), 2), "low": ranked[tenth], "high": ranked[-1 - tenth]}
