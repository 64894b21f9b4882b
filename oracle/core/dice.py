"""The dice of a turn. Faces are computed from the campaign's seed, or typed in by players who roll real dice."""

from collections.abc import Sequence
from hashlib import blake2b
from struct import Struct
from typing import NamedTuple, TypeVar

from oracle.core.errors import Refusal

T = TypeVar("T")

_eight_words = Struct(">8Q").unpack  # one digest serves eight dice, 64 bits each


def hashed(*key: object) -> int:
    """A 128-bit number computed from the arguments. It is so large that taking a remainder adds no measurable bias."""
    return int.from_bytes(blake2b(repr(key).encode(), digest_size=16).digest())


class Rolled(NamedTuple):
    purpose: str
    sides: int
    faces: list[int]
    entered: bool


class Dice:
    """The dice of one turn. A face is a hash of (seed, roll number, purpose, sides, index).

    So a turn undone and played again with one more die keeps its other faces.
    """

    def __init__(self, seed: str, number: int = 0, entered: Sequence[int] = ()) -> None:
        self._key = f"{seed!r}|{number}"
        self._entered = list(entered)
        self._taken = 0
        self._indices: dict[tuple[str, int], int] = {}
        self.rolled: list[Rolled] = []

    @property
    def used(self) -> bool:
        return bool(self._indices or self.rolled)

    def roll(self, count: int, sides: int, purpose: str, *, physical: bool = True) -> list[int]:
        """Make one roll. It uses the faces that the player typed in, if any are left, unless `physical` is false."""
        entered = physical and self._taken < len(self._entered)
        faces = self._take(count, sides) if entered else self._seeded(count, sides, purpose)
        self.rolled.append(Rolled(purpose, sides, list(faces), entered))
        return faces

    def fudge(self, count: int, purpose: str) -> list[int]:
        """Fudge dice, entered and returned as -1, 0 or 1. The log holds them as the faces of a d3."""
        given = self._entered[self._taken : self._taken + count]
        for face in given:
            if abs(face) > 1:
                raise Refusal("notation.impossible_face", face=face)
        self._entered[self._taken : self._taken + count] = [face + 2 for face in given]
        return [face - 2 for face in self.roll(count, 3, purpose)]

    def again(self) -> int:
        """Add one die to the last roll, as when a die explodes. If that roll was typed in, this face must be too."""
        last = self.rolled[-1]
        [face] = self._take(1, last.sides) if last.entered else self._seeded(1, last.sides, last.purpose)
        last.faces.append(face)
        return face

    def pick(self, options: Sequence[T], purpose: str) -> T:
        """A hidden random choice made by the engine. It never uses a typed-in face, and is not logged."""
        return options[self._seeded(1, len(options), purpose)[0] - 1]

    def shuffled(self, options: Sequence[T], purpose: str) -> list[T]:
        ranks = self._seeded(len(options), 2**64, purpose)
        return [options[index] for index in sorted(range(len(options)), key=ranks.__getitem__)]

    def finish(self) -> None:
        """Refuse the command if the player typed in more faces than the rolls used."""
        if left := len(self._entered) - self._taken:
            raise Refusal("core.too_many_dice", given=len(self._entered), needed=self._taken, left=left)

    def _seeded(self, count: int, sides: int, purpose: str) -> list[int]:
        first = self._indices.get((purpose, sides), 0)
        self._indices[purpose, sides] = first + count
        key = f"{self._key}|{purpose!r}|{sides}|".encode()
        block, skip = divmod(first, 8)
        words = _eight_words(blake2b(b"%b%d" % (key, block)).digest())
        if count == 1:  # the commonest roll gets a faster path
            return [words[skip] % sides + 1]
        while len(words) < skip + count:
            block += 1
            words += _eight_words(blake2b(b"%b%d" % (key, block)).digest())
        return [word % sides + 1 for word in words[skip : skip + count]]

    def _take(self, count: int, sides: int) -> list[int]:
        faces = self._entered[self._taken : self._taken + count]
        if len(faces) < count:
            raise Refusal("core.too_few_dice", given=len(self._entered), needed=self._taken + count)
        for face in faces:
            if not 1 <= face <= sides:
                raise Refusal("core.impossible_face", face=face, sides=sides)
        self._taken += count
        return faces
