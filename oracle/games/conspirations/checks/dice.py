"""Rolling a trait's dice with bonus and penalty dice, reading the result, and calculating the odds."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache, reduce
from operator import add

from oracle.core.errors import Refusal
from oracle.core.text import Phrase
from oracle.engine.events import Face
from oracle.games.conspirations.figures import MAX_DICE, Figures
from oracle.games.conspirations.state import GameTurn, Person
from oracle.notation import odds
from oracle.notation.odds import Distribution

SIDES = 6
_MOST_TOGETHER, _MOST_EXPLODING = 120, 40  # dice in one sum, so that its exact odds stay quick


@dataclass
class Handful:
    """The dice for one roll. `dice` of them are kept. Each modifier is a reason and a number: + bonus, - penalty."""

    label: str | Phrase
    dice: int
    modifiers: list[tuple[str, int]] = field(default_factory=list)
    roller: Person | None = None  # None for the dice of a difficulty or a range, which cannot be a catastrophe

    def add(self, reason: str, dice: int) -> None:
        if dice:
            self.modifiers.append((reason, dice))

    @property
    def net(self) -> int:
        """Bonus and penalty dice cancel one for one."""
        return max(-2 * MAX_DICE, min(2 * MAX_DICE, sum(dice for _, dice in self.modifiers)))

    def totals(self, rules: Figures) -> Distribution:
        return _totals(self.dice, self.net, rules.open_roll)

    def phrase(self) -> Phrase:
        edges = [
            Phrase("conspirations.throws.edge", reason=Phrase(f"conspirations.throws.{reason}"), dice=dice)
            for reason, dice in self.modifiers
        ]
        if edges:
            return Phrase("conspirations.throws.hand_with", label=self.label, dice=self.dice, edges=edges)
        return Phrase("conspirations.throws.hand", label=self.label, dice=self.dice)


@dataclass
class Throw:
    faces: list[Face]

    @property
    def kept(self) -> list[int]:
        return [face.value for face in self.faces if face.mark != "dropped"]

    @property
    def total(self) -> int:
        return sum(self.kept)

    @property
    def shown(self) -> str:
        return " ".join(f"({face.value})" if face.mark == "dropped" else str(face.value) for face in self.faces)

    def catastrophe(self, rules: Figures) -> bool:
        return rules.catastrophe and set(self.kept) == {1}

    def perfect(self, rules: Figures) -> bool:
        return rules.perfect_six and SIDES in self.kept


def throw(t: GameTurn, hand: Handful, purpose: str) -> Throw:
    """Drop the worst die for each bonus, or the best for each penalty. Only then may kept sixes explode."""
    values = t.dice.roll(hand.dice + abs(hand.net), SIDES, purpose)
    dropped = sorted(range(len(values)), key=values.__getitem__, reverse=hand.net < 0)[: abs(hand.net)]
    thrown = Throw([Face(value, SIDES, "dropped" if at in dropped else None) for at, value in enumerate(values)])
    owed = thrown.kept.count(SIDES) if t.state.rules.open_roll else 0
    while owed:
        thrown.faces.append(Face(t.dice.again(), SIDES, "hit"))
        owed -= thrown.faces[-1].value != SIDES
    return thrown


def chance(rules: Figures, hand: Handful, bar: Handful | int) -> Fraction:
    """The chance of beating a total or another roll. A catastrophe beats nothing."""
    against = bar if isinstance(bar, int) else (bar.dice, bar.net, rules.catastrophe and bar.roller is not None)
    return _chance((hand.dice, hand.net), against, rules.open_roll, rules.catastrophe)


def chance_of(totals: Distribution, bar: Distribution, fails_at: int = 0) -> Fraction:
    """The chance that `totals` beats both `bar` and `fails_at`. A die still exploding counts as beating them."""
    return odds.beats(failing_at(totals, fails_at), bar) + totals.tail


def failing_at(totals: Distribution, lowest: int) -> Distribution:
    """The same totals, with those of `lowest` or less counted as 0."""
    return totals.map(lambda total: total if total > lowest else 0)


def margin_of(rules: Figures, thrown: Throw, to_beat: int, *, opponent_fails: bool = False) -> int:
    """By how much a roll succeeds, or 0. A tie fails, and a catastrophe on either side loses whatever its total."""
    if thrown.catastrophe(rules):
        return 0
    return max(int(opponent_fails), thrown.total - to_beat)


def together(rules: Figures, hands: list[Handful]) -> Distribution:
    """The sum of several rolls."""
    if sum(hand.dice for hand in hands) > (_MOST_EXPLODING if rules.open_roll else _MOST_TOGETHER):
        raise Refusal("conspirations.fights.too_many_dice")
    return reduce(lambda first, second: odds.combined(first, second, add), (hand.totals(rules) for hand in hands))


def throw_for(t: GameTurn, person: Person, hand: Handful) -> Throw:
    """Roll and show one character's dice, as part of a roll made by several."""
    thrown = throw(t, hand, f"share {person.name}")
    said = {"name": person.name, "hand": hand.phrase(), "dice": thrown.shown, "total": thrown.total}
    t.say("conspirations.checks.share", faces=thrown.faces, **said)
    return thrown


def percent(likely: Fraction) -> Phrase:
    """A chance as a percentage. It is never rounded to 0 or 100."""
    if 0 < likely < Fraction(1, 100):
        return Phrase("conspirations.throws.unlikely")
    if Fraction(99, 100) < likely < 1:
        return Phrase("conspirations.throws.likely")
    return Phrase("conspirations.throws.percent", n=int(likely * 100 + Fraction(1, 2)))


def odds_field(likely: Fraction) -> dict[str, float]:
    return {"success": float(likely), "failure": float(1 - likely)}


@lru_cache(maxsize=256)
def _totals(dice: int, net: int, explode: bool) -> Distribution:
    if not net:
        return odds.repeated(odds.kept(1, SIDES, 1, explode=explode), dice)
    return odds.kept(dice + abs(net), SIDES, dice, lowest=net < 0, explode=explode)


def _opposition(dice: int, net: int, catastrophe: bool, explode: bool) -> Distribution:
    totals = _totals(dice, net, explode)
    return failing_at(totals, dice) if catastrophe else totals


@lru_cache(maxsize=1024)
def _chance(hand: tuple[int, int], bar: tuple[int, int, bool] | int, explode: bool, catastrophe: bool) -> Fraction:
    theirs = odds.constant(bar) if isinstance(bar, int) else _opposition(*bar, explode)
    return chance_of(_totals(*hand, explode), theirs, hand[0] if catastrophe else 0)
