"""What the house figures come to in play: `python -m tests.bench.house` prints the tables of docs/simulator.md."""

from statistics import fmean

from oracle.core.lines import line
from oracle.engine.turn import Context, Turn
from oracle.story.challenges.simulation import Simulation
from tests.support import Sandbox
from tests.universes import UNIVERSES, world

GAMES = (("pool", "blockbuster"), ("pool", "raw"), ("conspirations", None), ("segments", None))
RANKS = ("minion", "group", "npc", "boss")
RUNS = 1000
HOUSE_RULES = ("", "critical_on_total on", "critical_margin 15", "parade_divisor 3", "reactions 2")


def summary(runs):
    won, undecided = (fmean(run.ending == ending for run in runs) for ending in ("won", "undecided"))
    stuck = f", {undecided:.0%} undecided" if undecided >= 0.005 else ""
    return f"{won:.0%} in {fmean(run.length for run in runs):.1f}{stuck}"


def ready_hero(system, variant, rank, *, edges=0, chase=False):
    """Each universe's hero, unhurt and alone, against its first adversary of that rank."""
    runs = []
    for universe in UNIVERSES:
        box, cast = Sandbox(system, "gm", variant=variant, universe=universe, mode="gm"), world(universe, "en")
        foe = next(each for each in cast.adversaries if each.rank == rank)
        t = Turn(box.game, box.state, Context())
        box.game.add_hero(t, cast.hero)
        box.game.add_adversary(t, foe)
        for edge in range(edges):
            box.game.grant_edge(t, foe.name, f"edge {edge}")
        opening = line("chase start", against=foe.name) if chase else line("conflict start", foe.name)
        simulation = Simulation(box.game, box.state, "gm", opening)
        runs += [simulation.run(f"{universe}/{n}") for n in range(-(-RUNS // len(UNIVERSES)))]
    return summary(runs)


def duel(hero, rule):
    box = Sandbox("segments", "gm", mode="gm")
    box(*[f"house {rule}"] * bool(rule), f"pc add A --like {hero}", "npc add B --like captain")
    simulation = Simulation(box.game, box.state, "gm", "conflict start B")
    return summary([simulation.run(str(n)) for n in range(RUNS)])


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    row("Game", *RANKS, "boss, with one edge", "chased by the npc")
    for game in GAMES:
        cells = [ready_hero(*game, rank) for rank in RANKS]
        row(
            " ".join(filter(None, game)),
            *cells,
            ready_hero(*game, "boss", edges=1),
            ready_hero(*game, "npc", chase=True),
        )
    row("House rule", "knight", "duellist")
    for rule in HOUSE_RULES:
        row(f"`{rule}`" if rule else "none", duel("knight", rule), duel("duellist", rule))
