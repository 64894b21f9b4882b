"""How far each pace goes, and so how many segments a move costs (6.3)."""

from oracle.core.errors import Refusal
from oracle.games.segments.characters import profile
from oracle.games.segments.figures import Rules
from oracle.games.segments.map.grid import ROUNDING
from oracle.games.segments.state import Character, Pace

PACES: tuple[Pace, ...] = ("walk", "hustle", "run", "sprint")


def distances(rules: Rules, who: Character) -> list[float]:
    """The metres that 1, 2, 3 and 4 segments cover. The fatigued do not run."""
    speed = profile.speed(rules, who)
    return [factor * speed for factor in rules.momentum[: 2 if who.has("fatigued") else None]]


def segments_for(rules: Rules, who: Character, metres: float) -> int:
    covered = distances(rules, who)
    for segments, most in enumerate(covered, 1):
        if metres <= most + ROUNDING:
            return segments
    key = "segments.movement.too_tired" if who.has("fatigued") else "segments.movement.too_far"
    raise Refusal(key, name=who.name, metres=metres, most=max(covered))
