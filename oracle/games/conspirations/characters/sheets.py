"""Character sheets: health and psyche derived from traits, adding a character, and TOML import and export."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from oracle.core import audience as audiences
from oracle.core import names
from oracle.core.errors import Refusal
from oracle.games.conspirations.characters import hidden, traits
from oracle.games.conspirations.figures import MAX_POINTS, Figures
from oracle.games.conspirations.health import wounds
from oracle.games.conspirations.state import MAX_LIST, MAX_PEOPLE, GameTurn, Person, T


def full_health(rules: Figures, person: Person) -> int:
    physical = [trait.dice for trait in person.traits if trait.physical]
    return rules.health_per_die * max(physical) if physical else rules.default_health


def full_psyche(rules: Figures, person: Person) -> int:
    return rules.base_psyche + rules.psyche_per_power * sum(trait.kind == "power" for trait in person.traits)


def append(person: Person, things: list[T], thing: T) -> None:
    if len(things) >= MAX_LIST:
        raise Refusal("conspirations.people.sheet_full", name=person.name, most=MAX_LIST)
    things.append(thing)


def add_to_campaign(t: GameTurn, person: Person, given: set[str] | None = None) -> None:
    """Add a character. Health, psyche and experience are calculated, except for the fields named in `given`."""
    state, given = t.state, given or set()
    names.require_free(person.name, [*state.people, *([state.draft.person] if state.draft else [])])
    if len(state.people) >= MAX_PEOPLE:
        raise Refusal("conspirations.people.too_many", most=MAX_PEOPLE)
    lists: list[Sequence[names.Named]] = [person.traits, person.flaws, person.items]
    for things in lists:
        for at, thing in enumerate(things):
            names.require_free(thing.name, things[:at])
    if person.initiative:
        person.initiative = traits.on_sheet(person, person.initiative).name
    if "max_health" not in given:
        person.max_health = full_health(state.rules, person)
    if "max_psyche" not in given:
        person.max_psyche = full_psyche(state.rules, person)
    if "experience" not in given and person.side == "pc":
        person.experience = state.rules.starting_experience
    person.health = person.health if "health" in given else person.max_health
    person.psyche = person.psyche if "psyche" in given else person.max_psyche
    require_within(person)
    wounds.close_wounds(person)
    state.people.append(person)
    t.say(
        "conspirations.people.added",
        name=person.name,
        traits=[f"{trait.name} {trait.dice}" for trait in person.traits if not hidden.hides(person, trait)] or ["—"],
        health=person.health,
        psyche=person.psyche,
    )
    t.fields.update(name=person.name, health=person.health, psyche=person.psyche)


def require_within(person: Person) -> None:
    for field, value, most in (
        ("health", person.health, person.max_health),
        ("psyche", person.psyche, person.max_psyche),
    ):
        if value > most:
            raise Refusal("conspirations.people.above_maximum", name=person.name, field=field, most=most)


@contextmanager
def changing_traits(t: GameTurn, person: Person) -> Iterator[None]:
    """Wrap a change of traits. Afterwards, maximum health and psyche rise or fall to match it."""
    rules = t.state.rules
    before = full_health(rules, person), full_psyche(rules, person)
    yield
    if person.initiative not in [trait.name for trait in person.traits]:
        person.initiative = None
    if change := full_health(rules, person) - before[0]:
        old, person.max_health = person.max_health, max(1, min(MAX_POINTS, person.max_health + change))
        person.health = min(person.max_health, person.health + max(0, change))
        wounds.close_wounds(person)
        t.say("conspirations.people.max_health_changed", name=person.name, before=old, after=person.max_health)
    if change := full_psyche(rules, person) - before[1]:
        old, person.max_psyche = person.max_psyche, max(1, min(MAX_POINTS, person.max_psyche + change))
        person.psyche = min(person.max_psyche, person.psyche + max(0, change))
        t.say("conspirations.people.max_psyche_changed", name=person.name, before=old, after=person.max_psyche)


def knows_secret(person: Person, audience: str) -> bool:
    return audience == audiences.GM or (person.side == "pc" and audience == audiences.character(person.name))


def export(person: Person, audience: str) -> dict[str, Any]:
    person = hidden.as_seen_by(person, audience)
    left_out = set() if knows_secret(person, audience) else {"secret"}
    always = ("name", "side", "max_health", "health", "max_psyche", "psyche", "experience")
    sheet = person.model_dump(mode="json", exclude_defaults=True, exclude=left_out)
    return {field: getattr(person, field) for field in always} | sheet


def load(t: GameTurn, sheet: dict[str, Any]) -> None:
    add_to_campaign(t, Person.model_validate(sheet), set(sheet))
