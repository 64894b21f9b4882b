"""The d20, its exact odds, and damage dice."""

from fractions import Fraction
from functools import lru_cache

from oracle.core.text import Phrase
from oracle.engine.events import Face
from oracle.games.segments.checks.sums import Terms, total, written_out
from oracle.games.segments.figures import dice_of
from oracle.games.segments.state import Character, SegmentsTurn

_OUT_OF_REACH = 400  # no die is followed further: the chance left is under one in a million


def exploding(t: SegmentsTurn, explodes: int, *, physical: bool = True) -> list[int]:
    faces = t.dice.roll(1, 20, "attack", physical=physical)
    while faces[-1] >= explodes:
        faces.append(t.dice.again())
    return faces


@lru_cache(maxsize=64)
def _at_least(explodes: int, most: int) -> list[Fraction]:
    """The chance that an exploding d20 reaches each total from 0 to `most`."""
    chances = [Fraction(1)]
    for needed in range(1, most + 1):
        stopped = max(0, explodes - needed)
        chances.append((stopped + sum(chances[max(0, needed - face)] for face in range(explodes, 21))) / Fraction(20))
    return chances


def hit_chance(needed: int, explodes: int) -> Fraction:
    """The chance that the dice reach `needed`. A first 1 misses whatever is needed."""
    if needed > _OUT_OF_REACH:
        return Fraction(0)
    return _at_least(explodes, 80 if needed <= 80 else _OUT_OF_REACH)[max(2, needed)]


def check_chance(needed: int) -> float:
    return min(20, max(0, 21 - needed)) / 20


def percent(chance: Fraction | float) -> float:
    return round(float(chance) * 100, 2)


def roll_against(
    t: SegmentsTurn, who: Character, what: object, terms: Terms, difficulty: int, purpose: str = "check"
) -> int:
    """Roll a d20 against a difficulty, show the arithmetic, and return the total. Equalling the difficulty succeeds."""
    odds = percent(check_chance(difficulty - total(terms)))
    t.say(
        "segments.checks.attempts", name=who.name, what=what, sum=written_out(terms), difficulty=difficulty, odds=odds
    )
    [face] = t.dice.roll(1, 20, purpose)
    result = face + total(terms)
    outcome = Phrase("segments.checks.success" if result >= difficulty else "segments.checks.failure")
    faces = [Face(face, 20, "hit" if result >= difficulty else None)]
    t.say("segments.checks.thrown", faces=faces, face=face, bonus=total(terms), total=result, outcome=outcome)
    return result


def roll_total(t: SegmentsTurn, who: Character, what: object, terms: Terms) -> int:
    """Roll a d20 that has no difficulty, for a jump or one side of an opposed roll, and return the total."""
    [face] = t.dice.roll(1, 20, "check")
    result = face + total(terms)
    shown = written_out(terms, f"[{face}]")
    t.say("segments.checks.throws", faces=[Face(face, 20)], name=who.name, what=what, sum=shown, total=result)
    return result


def damage(
    t: SegmentsTurn, dice: str, terms: Terms | None = None, times: int = 1, *, physical: bool = True, lots: int = 1
) -> int:
    """Roll damage, which is at least 1 before a critical multiplies it by `times`. The dice are rolled `lots` times."""
    kinds, extra = dice_of(dice)
    faces = [
        Face(face, sides)
        for count, sides in kinds
        for face in t.dice.roll(count * lots, sides, "damage", physical=physical)
    ]
    amount = max(1, sum(face.value for face in faces) + extra * lots + total(terms or [])) * times
    if not t.context.quiet:
        shown = " + ".join(f"[{face.value}]" for face in faces)
        if extra or not faces:
            shown += f" {'−' if extra < 0 else '+'} {abs(extra * lots)}"
        summed = len(faces) + bool(extra) + sum(bool(value) for _, value in terms or []) > 1
        t.say(
            "segments.blows." + ("damage" if times == 1 else "damage_sum_times" if summed else "damage_times"),
            faces=faces,
            dice=dice if lots == 1 else f"{lots} × {dice}",
            sum=written_out(terms or [], shown.lstrip(" +")),
            times=times,
            amount=amount,
        )
    return amount
