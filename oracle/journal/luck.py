"""Compares the dice that were rolled with what fair dice would give."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from math import comb, erf, sqrt

from oracle.core.audience import sees
from oracle.journal.records import Record

_EXACT_UP_TO = 200  # dice; beyond, the normal curve is within a tenth of a point


@dataclass(frozen=True)
class Tally:
    sides: int
    entered: bool
    faces: Counter[int]

    @property
    def count(self) -> int:
        return self.faces.total()

    @property
    def total(self) -> int:
        return sum(face * times for face, times in self.faces.items())

    @property
    def expected(self) -> float:
        return (self.sides + 1) / 2

    @property
    def rank(self) -> float:
        """The chance that as many fair dice total less, a tie counting for half."""
        if self.count <= _EXACT_UP_TO:
            ways = self._ways(self.total - 1) + self._ways(self.total)
            return float(ways / (2 * self.sides**self.count))
        spread = sqrt(self.count * (self.sides**2 - 1) / 12)
        return (1 + erf((self.total - self.count * self.expected) / spread / sqrt(2))) / 2

    def _ways(self, most: int) -> int:
        """The number of throws that total `most` or less, by inclusion and exclusion."""
        dice, sides = self.count, self.sides
        return sum((-1) ** k * comb(dice, k) * comb(most - k * sides, dice) for k in range((most - dice) // sides + 1))


def tallies(records: Iterable[Record], audience: str) -> list[Tally]:
    """A turn with a secret roll is left out whole, since a tally would reveal that roll's faces."""
    counted: dict[tuple[int, bool], Counter[int]] = defaultdict(Counter)
    for record in records:
        hidden = [event for event in record.events if not sees(audience, event.audience)]
        if record.seen_by(audience) and not any(event.tag == "roll" or event.faces for event in hidden):
            for _, sides, faces, entered in record.dice:
                if faces and sides > 1:
                    counted[sides, entered].update(faces)
    return [Tally(*kind, counted[kind]) for kind in sorted(counted)]
