"""How far each pace goes, and so how many segments a move costs (6.3)."""

from oracle.core.errors import Refusal
from oracle.games.segments.characters import profile
from oracle.games.segments.figures import Rules
from oracle.games.segments.map.grid import ROUNDING
from oracle.games.segments.movement.endurance import barred, can_sprint, require_pace
from oracle.games.segments.state import Character, Pace

PACES: tuple[Pace, ...] = ("walk", "hustle", "run", "sprint")


def distances(rules: Rules, who: Character) -> list[float]:
    """The metres that 1, 2, 3 and 4 segments cover. A pace that the character may not use covers none."""
    speed = profile.speed(rules, who)
    return [
        0 if barred(who, pace) or (pace == "sprint" and not can_sprint(rules, who)) else factor * speed
        for pace, factor in zip(PACES, rules.momentum, strict=True)
    ]


def too_tired_to_move(who: Character) -> bool:
    return all(barred(who, pace) for pace in PACES)


def segments_for(rules: Rules, who: Character, metres: float) -> int:
    """The cost of the slowest pace that covers the distance, among those that the character may use."""
    covered, speed = distances(rules, who), profile.speed(rules, who)
    for segments, most in enumerate(covered, 1):
        if metres <= most + ROUNDING:
            return segments
    paces = (pace for pace, factor in zip(PACES, rules.momentum, strict=True) if metres <= factor * speed + ROUNDING)
    needed = next(paces, None)
    if needed and (needed in ("walk", "hustle") or not who.has("fatigued")):
        require_pace(rules, who, needed)
    key = "segments.movement.too_tired" if who.has("fatigued") else "segments.movement.too_far"
    raise Refusal(key, name=who.name, metres=metres, most=max(covered))
