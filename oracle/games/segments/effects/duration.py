"""Effects and conditions wear off as rounds pass."""

from oracle.core.text import Phrase
from oracle.games.segments.state import Character, Condition, Effect, SegmentsTurn


def wear_off(t: SegmentsTurn, who: Character, rounds: int) -> None:
    """Count these rounds against the character's effects and conditions, and end those that run out."""
    if not (who.effects or who.conditions):
        return
    over: list[object] = [each.name for each in who.effects if _runs_out(each, rounds)]
    over += [Phrase(f"segments.conditions.{each.kind}") for each in who.conditions if _runs_out(each, rounds)]
    who.effects = [each for each in who.effects if each.rounds != 0]
    who.conditions = [each for each in who.conditions if each.rounds != 0]
    for what in over:
        t.say("segments.effects.ends", name=who.name, what=what)


def _runs_out(timed: Effect | Condition, rounds: int) -> bool:
    if timed.rounds is not None:
        timed.rounds = max(0, timed.rounds - rounds)
    return timed.rounds == 0
