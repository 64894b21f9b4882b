"""Who acts next, and paying for actions with segments, quick actions and reactions."""

from itertools import groupby
from typing import Any

from oracle.core.errors import Refusal
from oracle.core.text import Phrase
from oracle.engine.events import Face
from oracle.games.segments.characters import profile
from oracle.games.segments.checks import sums
from oracle.games.segments.combat.window import window
from oracle.games.segments.health.status import able, conscious, status_of
from oracle.games.segments.state import Character, Fight, Fighter, SegmentsState, SegmentsTurn

ANY_COST = 99


def current_fight(state: SegmentsState) -> Fight:
    if state.fight is None:
        raise Refusal("segments.conflict.no_conflict")
    return state.fight


def fighter_of(state: SegmentsState, who: Character) -> Fighter:
    current_fight(state)
    if (fighter := state.fighter(who)) is None:
        raise Refusal("segments.conflict.not_in_conflict", name=who.name)
    return fighter


def can_act(state: SegmentsState, who: Character) -> bool:
    return able(who) or bool((fighter := state.fighter(who)) and fighter.falling is not None)


def require_able(state: SegmentsState, who: Character) -> None:
    if not can_act(state, who):
        status = status_of(state.rules, who) if not conscious(who) else "helpless"
        raise Refusal("segments.time.unable", name=who.name, status=Phrase(f"segments.conditions.{status}"))


def rank(fighter: Fighter) -> tuple[int, list[int]]:
    return -fighter.initiative, [-face for face in fighter.tie]


def active(state: SegmentsState) -> Fighter | None:
    """Who acts next: an ambusher with a free action, or else the fighter on the lowest segment, by initiative."""
    waiting = [each for each in current_fight(state).fighters if not each.gone and (each.free or each.at <= each.last)]
    waiting.sort(key=lambda each: (not each.free, 0 if each.free else each.at, rank(each)))
    return next((each for each in waiting if can_act(state, state.find(each.name))), None)


def segments_available(fighter: Fighter) -> int:
    """The most that the fighter's next action may cost. An ambusher's free action may cost anything."""
    return ANY_COST if fighter.free else fighter.left


def require_turn(state: SegmentsState, who: Character, cost: int = 0) -> Fighter | None:
    """Refuse unless it is the character's turn and the cost fits. Outside a fight, any cost fits and this is None."""
    require_able(state, who)
    if state.fight is None:
        return None
    fighter, now = fighter_of(state, who), active(state)
    if now is None:
        raise Refusal("segments.time.round_over")
    if cost > segments_available(fighter):
        key = "segments.time.overflow" if now is fighter else "segments.time.overflow_waiting"
        raise Refusal(key, name=who.name, cost=cost, left=fighter.left, other=now.name)
    if now is not fighter:
        raise Refusal("segments.time.not_your_turn", name=who.name, other=now.name, at=now.at)
    return fighter


def pay(t: SegmentsTurn, who: Character, cost: int) -> Phrase | str:
    """Spend segments on an action, which allows a new quick action. Returns the label of the action's line."""
    fighter = require_turn(t.state, who, cost)
    report(t, cost=cost)
    if fighter is None:
        return ""
    current_fight(t.state).moment = None if fighter.free else (fighter.at, fighter.initiative)
    fighter.quick, fighter.surprised = True, False
    if fighter.free:
        fighter.free = False
        return Phrase("segments.time.when_free")
    start = fighter.at
    # The staggered and the disabled get one action a round.
    fighter.at = start + cost if who.health_left > 0 else fighter.last + 1
    return Phrase("segments.time.when_span" if cost > 1 else "segments.time.when", first=start, last=start + cost - 1)


def require_quick(state: SegmentsState, who: Character) -> None:
    if (fighter := state.fighter(who)) and not fighter.quick:
        raise Refusal("segments.time.quick_spent", name=who.name)


def take_quick(state: SegmentsState, who: Character) -> None:
    if fighter := require_turn(state, who):
        require_quick(state, who)
        fighter.quick = False


def require_reaction(state: SegmentsState, who: Character) -> Fighter:
    fighter = fighter_of(state, who)
    require_able(state, who)
    if flat_footed(state, who):
        raise Refusal("segments.time.cannot_react", name=who.name)
    if not fighter.reactions:
        raise Refusal("segments.time.no_reaction", name=who.name, most=profile.reactions(state.rules, who))
    return fighter


def take_reaction(t: SegmentsTurn, who: Character, kind: str = "reacting") -> Phrase:
    fighter = require_reaction(t.state, who)
    fighter.reactions -= 1
    return Phrase(f"segments.time.when_{kind}", before=fighter.reactions + 1, after=fighter.reactions)


def flat_footed(state: SegmentsState, who: Character) -> bool:
    fighter = state.fighter(who)
    return bool(fighter and fighter.surprised) or who.has("flat-footed") or not can_act(state, who)


def open_window(state: SegmentsState, fighter: Fighter) -> None:
    """Give the fighter their segments, reactions and initiative for a new round."""
    who = state.find(fighter.name)
    fighter.first, fighter.last = window(state.rules, who)
    fighter.at, fighter.quick, fighter.free, fighter.falling = fighter.first, True, False, None
    fighter.reactions = profile.reactions(state.rules, who)
    initiative = sums.total(profile.initiative(state.rules, who))
    if initiative != fighter.initiative:
        fighter.initiative, fighter.tie = initiative, []


def break_ties(t: SegmentsTurn, *, physical: bool) -> None:
    """Sort the fighters by initiative. Those who tie roll a d20 until they differ, unless ties act simultaneously."""
    fight = current_fight(t.state)
    while not fight.simultaneous and (tied := _tied(fight)):
        faces = t.dice.roll(len(tied), 20, "initiative", physical=physical)
        for fighter, face in zip(tied, faces, strict=True):
            fighter.tie.append(face)
        rolls = [f"{fighter.name} [{face}]" for fighter, face in zip(tied, faces, strict=True)]
        t.say("segments.conflict.tie", faces=[Face(face, 20) for face in faces], rolls=rolls)
    fight.fighters.sort(key=rank)


def _tied(fight: Fight) -> list[Fighter]:
    """The next fighters who must roll: some who tie, or a newcomer whose initiative others have already rolled for."""
    present = sorted((each for each in fight.fighters if not each.gone), key=rank)
    for _, group in groupby(present, rank):
        equals = list(group)
        late = not equals[0].tie and any(each.tie and each.initiative == equals[0].initiative for each in present)
        if len(equals) > 1 or late:
            return equals
    return []


def report(t: SegmentsTurn, **fields: Any) -> None:
    """Add fields to the result, unless the engine is playing: the JSON describes only the action that was asked for."""
    if not (t.state.fight and t.state.fight.automatic):
        t.fields.update(fields)
