"""A map as plain text, and its geometry. A diagonal counts as one square."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from heapq import heappop, heappush

from oracle.core.errors import Refusal
from oracle.games.segments.figures import Cover
from oracle.games.segments.state import Board, Side, Square

KINDS = {".": "floor", "#": "wall", "=": "cover", "%": "improved_cover", ":": "difficult", "~": "water", "^": "climb"}
STARTS: dict[str, Side] = {"@": "pc", "!": "npc"}
WALKED = ".:"
WIDEST = 100
ROUNDING = 1e-9  # distances are floats, so comparisons allow for this error
SCALES = (0.5, 30)
SQUARE = re.compile(r"([A-Z]?)([A-Z])([0-9]{1,4})")

_SCALE = re.compile(r"(?:scale|[ée]chelle)\b[\s:=]*(.*?)\s?m?", re.IGNORECASE)
_COVERS: tuple[Cover, ...] = ("none", "cover", "improved", "total")
_SHELTER = {"=": 1, "%": 2, "#": 3}
_AROUND = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))


def column(x: int) -> str:
    return (column(x // 26 - 1) if x >= 26 else "") + chr(ord("A") + x % 26)


def label(square: Square) -> str:
    return f"{column(square[0])}{square[1] + 1}"


def square_of(typed: str, board: Board) -> Square:
    last = label((len(board.rows[0]) - 1, len(board.rows) - 1))
    found = SQUARE.fullmatch(typed.upper())
    if found is None:
        raise Refusal("segments.maps.not_a_square", typed=typed[:20], last=last)
    x = (ord(found[1]) - ord("@") if found[1] else 0) * 26 + ord(found[2]) - ord("A")
    y = int(found[3]) - 1
    if not (x < len(board.rows[0]) and 0 <= y < len(board.rows)):
        raise Refusal("segments.maps.off_map", square=typed.upper(), last=last)
    return x, y


def read_map(source: str, name: str, scale: float) -> Board:
    """Rows of symbols, after an optional `scale 3`. Blank lines, and those that start with `;`, are skipped."""
    board = Board(name=name, scale=scale, rows=[])
    for number, line in enumerate(map(str.rstrip, source.split("\n")), 1):
        if not line or line.startswith(";"):
            continue
        if len(line) > WIDEST or len(board.rows) == WIDEST:
            raise Refusal("segments.maps.too_big", map=name, line=number, limit=WIDEST)
        if header := _SCALE.fullmatch(line):
            board.scale = _scale(header[1], name, number)
        else:
            board.rows.append(_row(board, line, number))
    if not board.rows:
        raise Refusal("segments.maps.empty", map=name)
    return board


def _scale(typed: str, name: str, number: int) -> float:
    scale = float(typed.replace(",", ".")) if re.fullmatch(r"[0-9]+(?:[.,][0-9]+)?", typed) else 0
    if not SCALES[0] <= scale <= SCALES[1]:
        raise Refusal("segments.maps.bad_scale", map=name, line=number, least=SCALES[0], most=SCALES[1])
    return scale


def _row(board: Board, line: str, number: int) -> str:
    y = len(board.rows)
    for x, symbol in enumerate(line):
        if symbol in STARTS:
            board.starts.setdefault(STARTS[symbol], []).append((x, y))
        elif symbol not in KINDS:
            shown = symbol if symbol.isprintable() and symbol != " " else f"U+{ord(symbol):04X}"
            place = {"map": board.name, "line": number, "column": x + 1, "square": label((x, y))}
            raise Refusal("segments.maps.unknown_symbol", symbol=shown, known=" ".join([*KINDS, *STARTS]), **place)
    if y and len(line) != len(board.rows[0]):
        widths = {"found": len(line), "wanted": len(board.rows[0])}
        raise Refusal("segments.maps.ragged", map=board.name, line=number, row=y + 1, **widths)
    return line.replace("@", ".").replace("!", ".")


def gap(a: Square, a_side: int, b: Square, b_side: int) -> int:
    """The distance in squares between two creatures of those widths: 1 when they touch, 0 when they overlap."""
    return max(
        0, b[0] - a[0] - a_side + 1, a[0] - b[0] - b_side + 1, b[1] - a[1] - a_side + 1, a[1] - b[1] - b_side + 1
    )


class Grid:
    """A map's terrain.

    In its methods, `side` is a creature's width in squares, and `ground` the symbols it may enter.
    """

    def __init__(self, rows: tuple[str, ...], difficult: int) -> None:
        self.rows, self.width, self.height = rows, len(rows[0]), len(rows)
        self._difficult = difficult
        self._shelter = lru_cache(maxsize=20_000)(self._line_of_sight)
        self._links: dict[tuple[Square, int, str], list[tuple[Square, int, bool]]] = {}

    def under(self, square: Square, side: int) -> str:
        """The symbols under a creature whose top left is on that square. Anything off the map counts as a wall."""
        x, y = square
        if x < 0 or y < 0 or x + side > self.width or y + side > self.height:
            return "#"
        if side == 1:
            return self.rows[y][x]
        return "".join(row[x : x + side] for row in self.rows[y : y + side])

    def cost(self, square: Square, side: int, ground: str = WALKED) -> int | None:
        """The squares of movement that it costs to enter that square, or None if it cannot be entered."""
        symbols = self.under(square, side)
        if symbols.strip(ground):
            return None
        return self._difficult if ":" in symbols else 1

    def links(self, square: Square, side: int, ground: str = WALKED) -> list[tuple[Square, int, bool]]:
        """Each neighbour that can be entered, its cost, and whether the step is a diagonal."""
        key = (square, side, ground)
        if key not in self._links:
            x, y = square
            self._links[key] = [
                ((x + dx, y + dy), cost, bool(dx and dy))
                for dx, dy in _AROUND
                if (cost := self.cost((x + dx, y + dy), side, ground))
                and self.clears_walls(square, (x + dx, y + dy), side)
            ]
        return self._links[key]

    def clears_walls(self, a: Square, b: Square, side: int) -> bool:
        """Whether a step between two neighbouring squares avoids cutting the corner of a wall."""
        return "#" not in self.under((b[0], a[1]), side) and "#" not in self.under((a[0], b[1]), side)

    def spread(
        self, start: Square, side: int, blocked: Collection[Square], came: dict[Square, Square], ground: str = WALKED
    ) -> Iterator[tuple[Square, int]]:
        """Yield each reachable square and its cost, cheapest then straightest first. `came` records the way there."""
        best, heap = {start: (0, 0)}, [(0, 0, start)]
        while heap:
            cost, bends, square = heappop(heap)
            if best[square] != (cost, bends):
                continue
            yield square, cost
            for other, more, diagonal in self.links(square, side, ground):
                found = (cost + more, bends + diagonal)
                if other not in blocked and (other not in best or found < best[other]):
                    best[other], came[other] = found, square
                    heappush(heap, (*found, other))

    def edge(self, side: int) -> list[Square]:
        """The squares on which a creature of that width touches the edge of the map."""
        right, bottom = self.width - side, self.height - side
        return [(x, y) for x in range(right + 1) for y in (0, bottom)] + [
            (x, y) for x in (0, right) for y in range(1, bottom)
        ]

    def cover(self, a: Square, a_side: int, b: Square, b_side: int) -> Cover:
        """The cover that `b` has from `a`, between their nearest squares.

        A large creature partly in sight has cover.
        """
        near = _nearest(a, a_side, b)
        shelter = self._shelter(near, _nearest(b, b_side, near))
        if shelter == 3 and a_side + b_side > 2:
            lines = (self._shelter(start, end) for start in _corners(a, a_side) for end in _corners(b, b_side))
            shelter = max(1, min(lines))
        return _COVERS[shelter]

    def _line_of_sight(self, a: Square, b: Square) -> int:
        """An index into _COVERS. A wall across the line hides, a grazed one covers, and so does a nearby obstacle."""
        if "#" in (self.under(a, 1), self.under(b, 1)):  # a house rule may have made someone outgrow their place
            return 3
        (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
        between = "".join(row[left : right + 1] for row in self.rows[top : bottom + 1])
        if not any(symbol in between for symbol in _SHELTER):
            return 0
        steps, worst, before = gap(a, 1, b, 1), 0, a
        for step in range(1, steps + 1):
            xs, ys = (_crossed(a[axis], b[axis], step, steps) for axis in (0, 1))
            found = [_SHELTER.get(self.rows[y][x], 0) for x in xs for y in ys]
            here = (xs[0], ys[0])
            if min(found) == 3 or self.rows[before[1]][here[0]] == self.rows[here[1]][before[0]] == "#":
                return 3
            if 2 * step >= steps:
                worst = max(worst, *(1 if each == 3 else each for each in found))
            before = here if found[0] < 3 else (xs[-1], ys[-1])
        return worst


def _crossed(start: int, end: int, step: int, steps: int) -> tuple[int, ...]:
    """The row or column that a line is in after that step, or the two that it runs between."""
    at, rest = divmod(2 * (start * steps + (end - start) * step) + steps, 2 * steps)
    return (at,) if rest else (at - 1, at)


def _nearest(corner: Square, side: int, to: Square) -> Square:
    return min(max(to[0], corner[0]), corner[0] + side - 1), min(max(to[1], corner[1]), corner[1] + side - 1)


def _corners(corner: Square, side: int) -> list[Square]:
    return [(corner[0] + dx, corner[1] + dy) for dx in (0, side - 1) for dy in (0, side - 1)]


def trace(came: dict[Square, Square], end: Square) -> list[Square]:
    """The squares entered on the way to `end`."""
    path = []
    while end in came:
        path.append(end)
        end = came[end]
    return path[::-1]


@lru_cache(maxsize=8)
def grid_of(rows: tuple[str, ...], difficult: int) -> Grid:
    return Grid(rows, difficult)
