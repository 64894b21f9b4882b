"""Traits are the players' own words: finding one, and guessing what it is good for."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import get_args

from oracle.core import names, text
from oracle.core.errors import Refusal
from oracle.core.tracks import Approach
from oracle.games.conspirations.state import ConspirationsState, Person, Trait
from oracle.story import skill_uses

BODILY: tuple[Approach, ...] = ("force", "agility", "endurance")
_TYPO = 0.8  # how alike two spellings must be for one to pass for a slip


def uses(name: str) -> frozenset[str]:
    return skill_uses.listed_in(name, "conspirations/words")


def approaches(trait: Trait) -> list[Approach]:
    read: list[Approach] = [each for each in get_args(Approach) if each in uses(trait.name)]
    return trait.approaches or read or (["force", "endurance"] if trait.physical else [])


def made_for_fighting(trait: Trait) -> bool:
    return trait.fighting or (trait.kind != "power" and bool(uses(trait.name) & {"melee", "shooting"}))


def best(traits: Iterable[Trait]) -> Trait | None:
    """The trait with most dice. Powers cost psyche, so they are used only when the player names them."""
    return max((each for each in traits if each.kind != "power"), key=lambda each: each.dice, default=None)


def fitting(person: Person, approach: Approach, doing: skill_uses.Doing) -> list[Trait]:
    """The traits that suit an approach, best first. Driving is left out on foot; a fighting trait never is."""
    suited = [each for each in person.traits if each.kind != "power" and approach in approaches(each)]
    useful = [each for each in suited if made_for_fighting(each) or skill_uses.helps(each.name, doing)]
    return sorted(useful, key=lambda each: -each.dice)


def suited(
    state: ConspirationsState, person: Person, approach: Approach, doing: skill_uses.Doing | None = None
) -> Trait:
    """The best trait for an approach, or the untrained dice if there are more of those."""
    return or_untrained(state, best(fitting(person, approach, doing or skill_uses.doing(state))))


def or_untrained(state: ConspirationsState, trait: Trait | None) -> Trait:
    bare = untrained(state)
    return trait if trait and trait.dice >= bare.dice else bare


def for_attack(person: Person, *, ranged: bool, barred: Iterable[str] = ()) -> Trait | None:
    free = [each for each in person.traits if made_for_fighting(each) or each.name not in barred]
    if ranged:
        return best(each for each in free if "shooting" in uses(each.name) or _all_round(each))
    return best(each for each in free if _at_close_quarters(each))


def for_defence(person: Person, against: str, barred: Iterable[str] = ()) -> Trait | None:
    """The best trait to defend with. A defender who has the attacker's trait may always use it."""
    free = [each for each in person.traits if made_for_fighting(each) or each.name not in barred]
    alike = [each for each in free if names.fold(each.name) == names.fold(against)]
    return best([*alike, *(each for each in free if _at_close_quarters(each) or "dodging" in uses(each.name))])


def for_dodging(person: Person) -> Trait | None:
    return best(each for each in person.traits if "dodging" in uses(each.name) or "agility" in each.approaches)


def _all_round(trait: Trait) -> bool:
    """Whether a trait fights with any weapon: a hero's occupation, or a fighting trait that names no style."""
    return trait.fighting and (bool(trait.approaches) or not uses(trait.name) & {"melee", "shooting"})


def _at_close_quarters(trait: Trait) -> bool:
    read = uses(trait.name)
    return "melee" in read or _all_round(trait) or (trait.physical and "shooting" not in read)


def untrained(state: ConspirationsState, name: str | None = None) -> Trait:
    dice = state.rules.trait_dice["standard"].untrained
    lang = state.setup.lang
    label = text.word("conspirations.checks.untrained_in", lang, trait=name) if name else None
    return Trait.model_construct(name=label or text.word("conspirations.checks.untrained", lang), dice=max(1, dice))


def on_sheet(person: Person, name: str) -> Trait:
    if not names.match(name, [each.name for each in person.traits]):
        held = [each.name for each in person.traits] or ["—"]
        raise Refusal("conspirations.checks.no_such_trait", name=person.name, trait=name, traits=held)
    return names.find(name, person.traits)


def named(state: ConspirationsState, person: Person, name: str) -> Trait:
    """Find a trait by name. One not on the sheet is rolled untrained, unless it looks misspelt or needs training."""
    held = {names.fold(each.name): each.name for each in person.traits}
    if names.match(name, held.values()):
        return names.find(name, person.traits)
    if names.fold(name) in ("untrained", "novice", "-"):
        return untrained(state)
    if close := get_close_matches(names.fold(name), held, n=1, cutoff=_TYPO):
        raise Refusal("conspirations.checks.misspelt_trait", name=person.name, trait=name, close=held[close[0]])
    if names.fold(name) in (names.fold(flaw.name) for flaw in person.flaws):
        raise Refusal("conspirations.checks.flaw_is_no_trait", flaw=name)
    kinds = (each.kind for one in state.people for each in one.traits if names.fold(each.name) == names.fold(name))
    dice = state.rules.trait_dice[next(kinds, "standard")].untrained
    if not dice:
        raise Refusal("conspirations.checks.needs_training", name=person.name, trait=name)
    read = [each for each in get_args(Approach) if each in uses(name)]
    return untrained(state, name).model_copy(update={"dice": dice, "approaches": read})
