"""Taking damage, and what follows from it."""

from oracle.core.text import Phrase
from oracle.games.segments.combat.highlights import highlight
from oracle.games.segments.health.status import ON_ITS_FEET, Status, conscious, status_of
from oracle.games.segments.state import MOST_HEALTH, Character, SegmentsState, SegmentsTurn


def wound(t: SegmentsTurn, who: Character, amount: int, *, non_lethal: bool = False, said: str = "health") -> None:
    before, health_left = status_of(t.state.rules, who), who.health_left
    if non_lethal:
        was, who.non_lethal = who.non_lethal, min(2 * MOST_HEALTH, who.non_lethal + amount)
        t.say("segments.care.bruised", name=who.name, before=was, after=who.non_lethal, health=who.health)
    else:
        was, who.health, who.stable = who.health, max(-MOST_HEALTH, who.health - amount), False
        t.say(f"segments.care.{said}", name=who.name, before=was, after=who.health)
    if t.state.fight and before in ON_ITS_FEET:
        t.state.fight.lull = 0
    if conscious(who) and 2 * health_left > who.max_health >= 2 * who.health_left:
        highlight(t, "falters", who)
    report_status(t, who, before)


def report_status(t: SegmentsTurn, who: Character, before: Status) -> None:
    """Announce the character's status if it has changed. Falling ends any grapple."""
    now = status_of(t.state.rules, who)
    if now == before:
        return
    t.say("segments.care.status", name=who.name, status=Phrase(f"segments.conditions.{now}"))
    if not conscious(who) and before in ON_ITS_FEET:
        end_grapple(t.state, who)
        highlight(t, "falls", who)


def allow_last_action(state: SegmentsState, who: Character) -> None:
    """When ties act simultaneously, a fighter struck down by an equal still takes that segment's action."""
    fight, fighter = state.fight, state.fighter(who)
    if fight and fighter and fight.simultaneous and fighter.left and fight.moment == (fighter.at, fighter.initiative):
        fighter.falling = fighter.at


def end_grapple(state: SegmentsState, who: Character) -> None:
    for each in state.characters:
        if each is who or each.held_by == who.name:
            each.held_by = None
