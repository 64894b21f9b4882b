"""The window (6.1): the segments in which a character may act in each round."""

from oracle.games.segments.checks import sums
from oracle.games.segments.effects import stacking
from oracle.games.segments.figures import Rules
from oracle.games.segments.state import Character, SegmentsState

EARLIEST = -1


def window(rules: Rules, who: Character) -> tuple[int, int]:
    """The first and last segments, from the level, the feats and the effects.

    Effects never take a window beyond segments −1 and 8, and only the feats give all ten. One segment always remains.
    """
    first = -("quick-fighter" in who.feats)
    last = rules.window - 1 + sum(who.level >= level for level in rules.window_levels)
    last += "combat-endurance" in who.feats
    if not who.effects:
        return first, last
    latest = rules.window + len(rules.window_levels)
    start = min(last, max(EARLIEST, first - sums.total(stacking.effects(who, ("early",)))))
    end = max(start, min(latest, last + sums.total(stacking.effects(who, ("window",)))))
    if (start, end) == (EARLIEST, latest) != (first, last):
        return (first, end) if last == latest else (start, end - 1)
    return start, end


def resize(state: SegmentsState, who: Character, before: tuple[int, int]) -> None:
    """Apply a change of window to the round under way, unless the character has finished that round."""
    fighter, (first, last) = state.fighter(who), window(state.rules, who)
    if not (state.fight and fighter and fighter.left) or (first, last) == before:
        return
    if fighter.at == fighter.first:
        fighter.at = fighter.first = fighter.first + first - before[0]
    fighter.last = max(last, fighter.at - 1)
    state.fight.redraw = True
