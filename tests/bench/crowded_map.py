"""Solo fights on an open map of 100 × 100 squares, where the engine must find a path for each of 20 foes."""

from statistics import median

from oracle import Campaign, Session
from oracle.games.segments.map.grid import grid_of
from tests.bench.play import seconds
from tests.bench.processes import D20, process


def fight(folder, name, heroes):
    """The CPU seconds of `conflict start` or, with a lone hero, of the move after which all the foes play."""
    with Campaign.create(folder / f"{name}.oracle", system="segments", seed="bench") as campaign:
        session = Session(campaign)
        for number in range(heroes):
            session.play(f"pc add Hero{number} --like knight")
        session.play("npc add Goblin --like goblin --count 20")
        grid_of.cache_clear()  # each fight meets the map for the first time
        start = seconds(lambda: session.play(f'conflict start --map "{(folder / "open.txt").as_posix()}"'))
        if heroes > 1:
            return start
        move = seconds(lambda: session.play("move Hero0 U51"))
        assert campaign.state().fight.fighters[0].at > 4, "the foes did not play"
        return move


def rows(folder, samples=5):
    (folder / "open.txt").write_text("\n".join(["." * 100] * 100), encoding="utf-8")
    for work, heroes, most in (("`conflict start` with 40 fighters", 20, 2.0), ("A move with 21 fighters", 1, 0.8)):
        # The first run pays for the imports, and is dropped.
        runs = [(fight(folder, f"crowd-{heroes}-{n}", heroes), process(D20)[0]) for n in range(samples + 1)][1:]
        yield f"{work} on a 100 × 100 map, against the d20 process", "ms", *map(median, zip(*runs, strict=True)), most
