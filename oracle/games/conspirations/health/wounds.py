"""Losing and regaining health, and keeping the list of a character's wounds."""

from typing import get_args

from oracle.core.text import Phrase
from oracle.games.conspirations.figures import MAX_POINTS, Part
from oracle.games.conspirations.state import MAX_LIST, GameTurn, Person, Wound


def part_name(part: Part) -> Phrase:
    return Phrase(f"conspirations.health.{part}")


def hurt_parts(person: Person) -> set[Part]:
    """The body parts that have an unhealed serious wound, or were lost to a critical one."""
    parts = [wound.part for wound in person.wounds] + [flaw.part for flaw in person.flaws]
    return {part for part in parts if part}


def wound(t: GameTurn, person: Person, points: int, part: Part | None = None) -> None:
    """Inflict one wound. It is serious if a body part is given, or if it reaches the `serious_wound` figure."""
    if points <= 0:
        return
    points = min(points, MAX_POINTS)
    if part is None and points >= t.state.rules.serious_wound:
        part = t.dice.pick(get_args(Part), "part")
    if len(person.wounds) >= MAX_LIST:  # drop the lightest from the list: only rest will heal it
        person.wounds.remove(min(person.wounds, key=lambda each: (bool(each.part), each.points)))
    person.wounds.append(Wound(points=points, part=part))
    if fighter := t.state.fighter(person):
        fighter.lost += points
    lose(t, person, points)
    if part:
        t.say("conspirations.health.serious", name=person.name, part=part_name(part))


def lose(t: GameTurn, person: Person, points: int) -> None:
    before, most = person.health, person.max_health
    person.health = after = max(-MAX_POINTS, before - points)
    t.say("conspirations.health.changed", name=person.name, before=before, after=after)
    if after <= -most < before:
        t.say("conspirations.health.dying", name=person.name)
    elif after <= 0 < before:
        t.say("conspirations.health.out", name=person.name)
    elif 2 * after <= most < 2 * before:
        t.say("conspirations.health.weakened", name=person.name)


def regain(t: GameTurn, person: Person, points: int) -> int:
    before = person.health
    person.health = min(person.max_health, before + points)
    if person.health != before:
        t.say("conspirations.health.changed", name=person.name, before=before, after=person.health)
    if before <= 0 < person.health:
        t.say("conspirations.health.comes_round", name=person.name)
    close_wounds(person)
    return person.health - before


def close_wounds(person: Person) -> None:
    """Shrink the wounds to match the health missing. Fatigue heals first, then light wounds from the oldest."""
    excess = sum(each.points for each in person.wounds) - (person.max_health - person.health)
    for each in sorted(person.wounds, key=lambda each: bool(each.part)):
        healed = max(0, min(each.points, excess))
        each.points -= healed
        excess -= healed
    person.wounds = [each for each in person.wounds if each.points]
