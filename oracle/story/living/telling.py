"""How the world speaks: prose for the narration, and one plain line for each change."""

from collections.abc import Mapping, Sequence
from typing import Any

from oracle.core import text
from oracle.core.audience import TABLE
from oracle.core.grammar import capitalised
from oracle.games.contract import StoryTurn
from oracle.story.living import present
from oracle.world.entities import COLDEST, WARMEST, Entity, Fact

_PLAIN_FROM_THE_PROSE = ("moved", "put_away", "drawn", "open")


def tell(t: StoryTurn, said: str) -> None:
    """Add to the narration. A model is asked to tell the same, and to add no fact. Nothing is told twice in a turn."""
    if said and all(each.prose != capitalised(said) for each in t.brief.beats):
        t.tell("world.told.text", text=capitalised(said))


def line(t: StoryTurn, key: str, /, **args: object) -> str:
    """One of the variants of an entry of rules/text/world/. An entity among the arguments stands for its name."""
    return variant(t, key, text.entry(f"world.{key}")[t.lang], args)


def variant(t: StoryTurn, key: str, variants: str | Sequence[str], args: Mapping[str, object]) -> str:
    variants = [variants] if isinstance(variants, str) else variants
    at = t.state.decks.variant(t.state.setup.seed, key, len(variants)) if variants[1:] else 0
    return text.fill(variants[at], t.lang, _worded(t, args)) if variants else ""


def say(t: StoryTurn, key: str, /, **args: object) -> None:
    tell(t, line(t, key, **args))


def quoted(t: StoryTurn, said: str) -> str:
    return text.word("world.told.quoted", t.lang, text=said)


def change(t: StoryTurn, key: str, /, **args: object) -> None:
    """A line of the turn's `changes`. It is for the GM alone if it names something hidden."""
    hidden = any(isinstance(each, Entity) and each.audience != TABLE for each in args.values())
    worded: dict[str, Any] = _worded(t, args)
    if hidden:
        t.secret(f"world.changes.{key}", **worded)
    else:
        t.say(f"world.changes.{key}", **worded)


def learn(t: StoryTurn, subject: Entity, fact: Fact, *, announce: bool = False) -> None:
    if fact not in subject.facts:
        subject.facts.append(fact)
        t.state.world.touch(subject)
        if announce:
            change(t, "known", text=fact.text, subject=subject)


def set_status(t: StoryTurn, one: Entity, status: str | None, *, by_hand: bool = False) -> None:
    if one.status != status:
        one.status = status
        if status and (by_hand or status not in _PLAIN_FROM_THE_PROSE):  # a correction has no prose
            change(t, "status", it=one, status=status_word(t, one))


def status_word(t: StoryTurn, one: Entity) -> str:
    """The GM may have given it a status of their own, which is shown as it was typed."""
    known = text.entry("world.told.statuses")[t.lang]
    return (
        text.fill(known[one.status], t.lang, {"it": present.noun(t, one)}) if one.status in known else one.status or ""
    )


def shift_attitude(t: StoryTurn, person: Entity, by: int) -> None:
    if person.attitude is None:
        return
    before, person.attitude = attitude_word(t, person), max(COLDEST, min(WARMEST, person.attitude + by))
    if (after := attitude_word(t, person)) != before:
        change(t, "attitude", who=person, before=before, after=after)


def attitude_word(t: StoryTurn, person: Entity) -> str:
    words = text.entry("world.told.attitudes")[t.lang]
    return text.fill(words[(person.attitude or 0) - COLDEST], t.lang, {"it": present.noun(t, person)})


def mood(person: Entity) -> str:
    """Which of a reply's three wordings this person uses."""
    attitude = person.attitude or 0
    return (
        "warm"
        if attitude > 0
        else "cold"
        if attitude < 0 and person.status not in ("cowed", "fooled", "beaten")
        else "plain"
    )


def react(t: StoryTurn, person: Entity, event: str, /, **args: object) -> str:
    """What someone does and says when this happens to them. It is told, and given back for `talk`."""
    tags = present.tags(t, person)
    if tags & {"down", "dead", "hero"} or person.kind != "person":
        return ""
    event = f"animal_{'fond' if (person.attitude or 0) > 0 else 'wary'}" if "animal" in tags else event
    entry = text.entry(f"world.reactions.{event}")
    wording = mood(person) if mood(person) in entry else "plain"
    said = capitalised(variant(t, f"{event}.{wording}", entry[wording][t.lang], {"who": person, **args}))
    tell(t, said)
    return said


def _worded(t: StoryTurn, args: Mapping[str, object]) -> dict[str, object]:
    def worded(value: object) -> object:
        if isinstance(value, list):
            return [worded(each) for each in value]
        return present.noun(t, value) if isinstance(value, Entity) else value

    return {name: worded(value) for name, value in args.items()}
