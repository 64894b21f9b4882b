"""Finding the best path to one of several squares, without searching the whole map."""

from collections.abc import Callable, Collection, Iterable
from heapq import heapify, heappop, heappush

from oracle.games.segments.map.grid import WALKED, Grid
from oracle.games.segments.state import Square

# Where a step may come from, in the order in which `Grid.spread` prefers them: diagonals first.
_ORIGINS = ((-1, -1), (-1, 1), (1, -1), (1, 1), (-1, 0), (0, -1), (0, 1), (1, 0))


def best_path(
    grid: Grid,
    start: Square,
    side: int,
    blocked: Collection[Square],
    goals: Iterable[Square],
    accepts: Callable[[Square], bool] = lambda square: True,
    ground: str = WALKED,
) -> list[Square] | None:
    """The squares entered on the way to the best goal that `accepts` allows, or None if there is no way.

    The path is the very one that `Grid.spread` finds: the cheapest, then the one with the fewest diagonals. This is
    an A* search from the goals back to the start, so on open ground it looks at little more than the path itself.
    """

    def rank(square: Square, cost: int, diagonals: int) -> tuple[int, int]:
        """The least cost and diagonals of a whole path through this square."""
        across, down = abs(square[0] - start[0]), abs(square[1] - start[1])
        return (cost + across, diagonals + down) if across > down else (cost + down, diagonals + across)

    # `steps` indexes _ORIGINS, from the goal backwards. Comparing it settles ties as `Grid.spread` does.
    heap = [(rank(goal, 0, 0), goal, b"", goal, 0, 0) for goal in goals]
    heapify(heap)
    done: set[Square] = set()
    # Someone who is shut in runs out of squares long before a search from outside would.
    around_start, shut_in = grid.spread(start, side, blocked, {}, ground), True
    wanted = {entry[1] for entry in heap}
    while heap:
        _, goal, steps, square, cost, diagonals = heappop(heap)
        if square in done or not (steps or accepts(goal)):
            continue
        if square == start:
            return _retrace(goal, steps)
        done.add(square)
        if square in blocked or (entering := grid.cost(square, side, ground)) is None:
            continue
        if shut_in and len(done) % 4 == 0:
            if (reached := next(around_start, None)) is None:
                return None
            shut_in = reached[0] not in wanted or not accepts(reached[0])
        for number, (dx, dy) in enumerate(_ORIGINS):
            origin = (square[0] + dx, square[1] + dy)
            if origin not in done and grid.clears_walls(origin, square, side):
                spent = (cost + entering, diagonals + (number < 4))
                heappush(heap, (rank(origin, *spent), goal, steps + bytes([number]), origin, *spent))
    return None


def _retrace(goal: Square, steps: bytes) -> list[Square]:
    path = [goal]
    for number in steps:
        path.append((path[-1][0] + _ORIGINS[number][0], path[-1][1] + _ORIGINS[number][1]))
    return path[-2::-1]
