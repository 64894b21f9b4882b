"""The state that a character's Health and conditions put them in: fit, staggered, dying, dead and so on."""

from typing import Literal

from oracle.games.segments.figures import Rules
from oracle.games.segments.state import Character

Status = Literal["fit", "staggered", "disabled", "unconscious", "dying", "dead"]
ON_ITS_FEET: tuple[Status, ...] = ("fit", "staggered", "disabled")


def status_of(rules: Rules, who: Character) -> Status:
    if who.health < 0:
        return "dead" if who.health <= rules.dead_at else "dying"
    if who.non_lethal > who.health or who.has("unconscious"):
        return "unconscious"
    if who.health == 0:
        return "disabled"
    return "staggered" if who.non_lethal == who.health else "fit"


def conscious(who: Character) -> bool:
    return who.health_left >= 0 and not who.has("unconscious")


def able(who: Character) -> bool:
    """Whether the character can act: conscious, and neither bound nor helpless."""
    return conscious(who) and not (who.has("bound") or who.has("helpless"))


def defenceless(rules: Rules, who: Character) -> bool:
    return not able(who) or (who.has("disarmed") and not rules.disarmed_can_defend)
