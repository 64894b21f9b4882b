"""The quick path search against its plain twin, which spreads over the whole map."""

import random

import pytest

from oracle.games.segments.map.grid import Grid, trace
from oracle.games.segments.map.paths import best_path


@pytest.mark.parametrize("clutter", [0, 0.1, 0.25, 0.5])
def test_the_search_finds_the_very_path_that_spreading_finds(clutter):
    found = 0
    for seed in range(150):
        rng = random.Random(seed)
        rows = tuple(
            "".join(rng.choice("##::=~") if rng.random() < clutter else "." for _ in range(14)) for _ in range(9)
        )
        squares = [(x, y) for x in range(14) for y in range(9)]
        grid, side, start = Grid(rows, 2), rng.choice([1, 1, 2]), rng.choice(squares)
        blocked, goals = set(rng.sample(squares, 6)), rng.sample(squares, rng.choice([1, 3, 12]))
        refused, came = set(rng.sample(squares, 20)), {}
        reached = (square for square, _ in grid.spread(start, side, blocked, came))
        wanted = next((trace(came, square) for square in reached if square in set(goals) - refused), None)
        assert best_path(grid, start, side, blocked, goals, lambda square, no=refused: square not in no) == wanted
        found += bool(wanted)
    assert found > 40


class Counting(Grid):
    looks = 0

    def cost(self, *arguments):
        self.looks += 1
        return super().cost(*arguments)


def test_crossing_open_ground_looks_at_little_more_than_the_path():
    grid = Counting(("." * 100,) * 100, 2)
    assert len(best_path(grid, (0, 10), 1, (), [(99, 60)])) == 99
    assert grid.looks < 500


def test_someone_walled_in_does_not_search_the_rest_of_the_map():
    grid = Counting(("..#" + "." * 97, "###" + "." * 97, *("." * 100,) * 98), 2)
    assert best_path(grid, (0, 0), 1, (), [(99, 60)]) is None
    assert grid.looks < 100
