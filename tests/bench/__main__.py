"""Every speed target in one run, in CPU time: `python -m tests.bench`. It exits with 1 if one is missed."""

import argparse
from concurrent.futures import ProcessPoolExecutor

from tests.bench import crowded_map, dice, play, size, world
from tests.bench.report import run_alone


def rows(folder, turns, samples):
    # The two long campaigns are most of the run, so they are played at once. Targets of time are measured afterwards.
    with ProcessPoolExecutor(1) as other:
        sizes = other.submit(size.rows, folder, turns)
        long, tenth = (play.campaign(folder / f"{length}.oracle", "pool", length) for length in (turns, turns // 10))
        read_whole = list(play.whole_readings(long, tenth))
    yield from play.rows(folder, long, turns, samples)
    yield from world.rows(folder, samples)
    yield play.prompt_growth(long, tenth)
    yield from read_whole
    yield from crowded_map.rows(folder)
    yield from dice.rows()
    yield from sizes.result()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=20_000, help="the length of the long campaigns")
    parser.add_argument("--samples", type=int, default=9, help="runs of each process")
    options = parser.parse_args()
    run_alone(lambda folder: rows(folder, options.turns, options.samples))
