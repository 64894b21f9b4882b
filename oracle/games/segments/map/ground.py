"""Characters on the map: their space, their reach, and where they can go."""

from collections.abc import Callable, Iterator
from itertools import islice
from math import ceil

from oracle.core.errors import Refusal
from oracle.core.text import Phrase
from oracle.games.segments.figures import Cover
from oracle.games.segments.health.status import conscious
from oracle.games.segments.map.grid import KINDS, ROUNDING, WALKED, gap, grid_of, label, square_of, trace
from oracle.games.segments.map.paths import best_path
from oracle.games.segments.movement.speed import distances
from oracle.games.segments.state import Character, SegmentsState, Side, Square

STOOD_ON = WALKED + "~^"


def note_movement(state: SegmentsState) -> None:
    """Record that someone has moved, so that the map is drawn again before a person next acts."""
    if state.fight:
        state.fight.moved = True


def require_not_grappling(state: SegmentsState, who: Character) -> None:
    if other := state.grappling(who):
        raise Refusal("segments.grapple.cannot_move", name=who.name, other=other.name)


class Ground:
    """The campaign's map, and who stands on it."""

    def __init__(self, state: SegmentsState) -> None:
        if state.board is None:
            raise Refusal("segments.maps.no_map")
        self.state, self.board, self.scale = state, state.board, state.board.scale
        self.grid = grid_of(tuple(state.board.rows), state.rules.difficult_ground)
        self._sides = {
            size: max(1, ceil(each.space / self.scale - ROUNDING)) for size, each in state.rules.sizes.items()
        }

    def square(self, typed: str) -> Square:
        return square_of(typed, self.board)

    def at(self, who: Character) -> Square:
        if who.square is None:
            raise Refusal("segments.maps.not_placed", name=who.name)
        return who.square

    def side(self, who: Character) -> int:
        """How many squares wide the character is."""
        return self._sides[who.size]

    def reach(self, who: Character) -> int:
        """The character's reach in squares. However large the scale, any reach covers the next square."""
        metres = self.state.rules.sizes[who.size].reach
        return max(1, int(metres / self.scale + ROUNDING)) if metres else 0

    def gap(self, a: Character, b: Character, start: Square | None = None) -> int:
        return gap(start or self.at(a), self.side(a), self.at(b), self.side(b))

    def cover(self, a: Character, b: Character, start: Square | None = None) -> Cover:
        return self.grid.cover(start or self.at(a), self.side(a), self.at(b), self.side(b))

    def reaches(self, a: Character, b: Character, start: Square | None = None) -> bool:
        return self.gap(a, b, start) <= self.reach(a) and self.cover(a, b, start) != "total"

    def occupied(self, who: Character, *, foes_only: bool = False) -> dict[Square, Character]:
        """The squares where the character would overlap someone. The fallen and the tiny can share a square."""
        found: dict[Square, Character] = {}
        fighters = self.state.fight.fighters if self.state.fight else ()
        sides = {each.name: each.side for each in fighters if not each.gone}
        side, mine = self.side(who), sides.get(who.name, who.side)
        for other in self.state.characters if who.size != "tiny" else ():
            foe = sides.get(other.name, other.side) != mine
            if (
                other.square
                and other is not who
                and other.size != "tiny"
                and (foe or not foes_only)
                and conscious(other)
            ):
                (x, y), span = other.square, range(1 - side, self.side(other))
                for dx in span:
                    for dy in span:
                        if foe or (x + dx, y + dy) not in found:
                            found[x + dx, y + dy] = other
        return found

    def blocked(self, who: Character) -> set[Square]:
        """The squares that the character cannot cross. Allies let each other through, and foes do not."""
        return set(self.occupied(who, foes_only=True))

    def require_room(self, who: Character, square: Square, ground: str = WALKED) -> None:
        if symbols := self.grid.under(square, self.side(who)).strip(ground):
            kind = Phrase(f"segments.maps.{KINDS[symbols[0]]}")
            if symbols[0] in STOOD_ON:
                raise Refusal("segments.maps.needs_a_roll", square=label(square), kind=kind)
            key = "segments.maps.no_room" if self.side(who) > 1 else "segments.maps.obstructed"
            raise Refusal(key, name=who.name, square=label(square), kind=kind, side=self.side(who))
        if other := self.occupied(who).get(square):
            raise Refusal("segments.maps.occupied", square=label(square), name=other.name)

    def spread(self, who: Character, came: dict[Square, Square]) -> Iterator[tuple[Square, int]]:
        """Yield the squares where the character could stop, nearest first, with the cost of getting there."""
        taken = self.occupied(who)
        for square, cost in self.grid.spread(self.at(who), self.side(who), self.blocked(who), came):
            if square not in taken or not cost:
                yield square, cost

    def nearest(
        self, who: Character, wanted: Callable[[Square], bool], tries: int | None = None
    ) -> list[Square] | None:
        came: dict[Square, Square] = {}
        return next(
            (trace(came, square) for square, _ in islice(self.spread(who, came), tries) if wanted(square)), None
        )

    def toward_any(self, who: Character, others: list[Character]) -> list[Square] | None:
        """The cheapest path to a square from which one of the others is within reach. It is empty if one already is."""
        start, side, reach, taken = self.at(who), self.side(who), self.reach(who), self.occupied(who)
        within_reach: dict[Square, list[Character]] = {}
        for other in others:
            (x, y), span = self.at(other), range(1 - side - reach, self.side(other) + reach)
            for square in ((x + dx, y + dy) for dx in span for dy in span):
                if square == start or square not in taken:
                    within_reach.setdefault(square, []).append(other)

        def can_strike(square: Square) -> bool:
            stands = square == start or self.grid.cost(square, side) is not None
            return stands and any(self.cover(who, other, square) != "total" for other in within_reach[square])

        return best_path(self.grid, start, side, self.blocked(who), within_reach, can_strike)

    def toward(self, who: Character, other: Character) -> list[Square]:
        if (path := self.toward_any(who, [other])) is None:
            raise Refusal("segments.movement.no_way", name=who.name, square=label(self.at(other)))
        return path

    def route(
        self, who: Character, stops: list[Square], ground: str = WALKED, start: Square | None = None
    ) -> list[Square]:
        """The cheapest path through each stop in turn, from `start` or else from where the character stands."""
        start, blocked = start or self.at(who), self.blocked(who)
        path: list[Square] = []
        self.require_room(who, stops[-1], ground)
        for stop in stops:
            if (leg := best_path(self.grid, start, self.side(who), blocked, [stop], ground=ground)) is None:
                raise Refusal("segments.movement.no_way", name=who.name, square=label(stop))
            path, start = path + leg, stop
        if not path:
            raise Refusal("segments.movement.already_there", name=who.name, square=label(start))
        return path

    def metres(self, who: Character, path: list[Square]) -> float:
        """The metres that the path counts for, once its difficult squares are doubled."""
        side = self.side(who)
        return sum(self.grid.cost(square, side, STOOD_ON) or 1 for square in path) * self.scale

    def within(self, who: Character, path: list[Square], segments: int) -> list[Square]:
        """The part of the path that these segments cover, ending on a square where the character can stop."""
        most, taken, end = max(distances(self.state.rules, who)[:segments], default=0), self.occupied(who), 0
        spent = 0.0
        for count, square in enumerate(path, 1):
            spent += self.metres(who, [square])
            if spent > most + ROUNDING:
                break
            if square not in taken:
                end = count
        return path[:end]

    def way_out(self, who: Character) -> list[Square] | None:
        """The cheapest path to a free square on the edge of the map, if there is one."""
        start, side, taken = self.at(who), self.side(who), self.occupied(who)
        exits = [square for square in self.grid.edge(side) if square == start or square not in taken]
        return best_path(self.grid, start, side, self.blocked(who), exits)

    def deploy(self, who: Character, side: Side) -> None:
        """Place the character on the first free starting square of their side, or else as near to one as possible."""
        grid, taken = self.grid, self.occupied(who)
        across = range(grid.width) if side == "pc" else range(grid.width - 1, -1, -1)
        down = sorted(range(grid.height), key=lambda y: abs(y - grid.height // 2))

        def candidates() -> Iterator[Square]:
            marks = self.board.starts.get(side, [])
            yield from marks
            if marks:
                yield from (square for square, _ in grid.spread(marks[0], 1, (), {}))
            yield from ((x, y) for x in across for y in down)

        who.square = next(
            (each for each in candidates() if each not in taken and grid.cost(each, self.side(who))), None
        )
        if who.square is None:
            raise Refusal("segments.maps.full", name=who.name)
