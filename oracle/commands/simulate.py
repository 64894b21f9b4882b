"""`simulate`, which plays a fight or a chase many times in memory and reports the odds."""

from __future__ import annotations

import os
import sys
from time import monotonic
from typing import Annotated, Any

from pydantic import Field

from oracle.api.result import Result
from oracle.api.session import Session, SessionCommand
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.core.text import Phrase
from oracle.engine.command import Action, Flag, Usage
from oracle.games import intents
from oracle.games.contract import Game
from oracle.story.challenges import trials
from oracle.story.challenges.commands import StartChase
from oracle.story.challenges.simulation import Run, Simulation, interval, spread
from oracle.story.state import StoryState

SECONDS, REMOTE_SECONDS = 120, 20  # after this long, it answers with the runs made so far
_BAR = 30


class Simulate(SessionCommand):
    usage = Usage(
        "simulate",
        "simuler",
        "See how a fight or a chase would go",
        "Voir comment tournerait un combat ou une poursuite",
        reads=True,
        gm_only=True,
    )
    against: Annotated[
        list[Name],
        Field(max_length=100),
        Flag("A foe, if nothing is under way", "Un adversaire, si rien n'est en cours", "contre", "npc"),
    ] = []
    chase: Annotated[bool, Flag("A chase, not a fight", "Une poursuite, et non un combat", "poursuite")] = False
    on_foot: Annotated[bool, Flag("A chase on foot", "Une poursuite à pied", "à-pied")] = False
    runs: Annotated[int, Field(ge=1, le=100_000), Flag("How many times", "Combien de fois", "essais", short="n")] = 1000
    seed: Annotated[
        Name | None, Flag("To get the same figures again", "Pour retrouver les mêmes chiffres", "graine")
    ] = None

    def use(self, session: Session) -> Result:
        campaign = session.campaign
        state = campaign.state()
        if self.against and (campaign.system.fighting(state) or trials.under_way(state)):
            raise Refusal("story.simulation.already_under_way")
        opening = self._opening(campaign.system, state) if self.against else None
        simulation = Simulation(campaign.system, state, session.audience, opening)
        if (self.chase or self.on_foot) and simulation.kind != "chase":
            raise Refusal("story.simulation.one_pursuer")
        runs = self._play(
            simulation, REMOTE_SECONDS if session.player.remote else SECONDS, bar=not session.player.remote
        )
        result = _report(session.reply(), simulation.kind, runs)
        return result.show("story.simulation.cut_short", asked=self.runs) if len(runs) < self.runs else result

    def _opening(self, game: Game[Any], state: StoryState) -> Action | None:
        if not (self.chase or self.on_foot):
            return game.command_for(state, intents.StartFight(tuple(self.against)))
        if len(self.against) > 1:
            raise Refusal("story.simulation.one_pursuer")
        return StartChase.of(against=self.against[0], on_foot=self.on_foot)

    def _play(self, simulation: Simulation, seconds: float, *, bar: bool) -> list[Run]:
        seed, deadline = self.seed or os.urandom(16).hex(), monotonic() + seconds
        bar, drawn = bar and sys.stderr.isatty(), -1
        runs: list[Run] = []
        try:
            while len(runs) < self.runs and (not runs or monotonic() < deadline):
                if bar and drawn < (drawn := 100 * len(runs) // self.runs):
                    filled = "█" * (drawn * _BAR // 100)
                    print(f"\r{filled:░<{_BAR}} {len(runs)}/{self.runs}", end="", file=sys.stderr, flush=True)
                runs.append(simulation.run(f"{seed}/{len(runs)}"))
        finally:
            if bar:
                print("\r" + " " * (_BAR + 15), end="\r", file=sys.stderr, flush=True)
        return runs


def _report(result: Result, kind: str, runs: list[Run]) -> Result:
    count, endings = len(runs), [run.ending for run in runs]
    wins, undecided = endings.count("won"), endings.count("undecided")
    low, high = interval(wins, count)
    length = spread([run.length for run in runs])
    pcs: list[dict[str, Any]] = [
        {
            "name": name,
            "damage": spread([run.damage[name] for run in runs]),
            "down": sum(name in run.down for run in runs) / count,
        }
        for name in runs[0].damage
    ]
    result.fields.update(kind=kind, runs=count, win=wins / count, interval=[round(low, 4), round(high, 4)])
    result.fields.update(undecided=undecided / count, length=length, pcs=pcs)
    result.show("story.simulation.played", count=count, kind=Phrase(f"story.simulation.{kind}"))
    odds = {"win": _percent(wins / count), "low": _percent(low), "high": _percent(high)}
    result.show(f"story.simulation.{'escapes' if kind == 'chase' else 'wins'}", **odds)
    if undecided:
        result.show("story.simulation.undecided", share=_percent(undecided / count))
    result.show(f"story.simulation.{'rounds' if kind == 'fight' else 'rolls'}", **_rounded(length))
    for pc in pcs:
        key = "story.simulation.damage" if pc["damage"]["mean"] else "story.simulation.unharmed"
        result.show(key, name=pc["name"], down=_percent(pc["down"]), **_rounded(pc["damage"]))
    return result


def _percent(share: float) -> float:
    return round(100 * share, 1)


def _rounded(figures: dict[str, float]) -> dict[str, float]:
    return {key: round(value, 1) for key, value in figures.items()}
