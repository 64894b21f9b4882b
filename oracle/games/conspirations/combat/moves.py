"""The moves suggested to the fighter whose turn it is."""

from oracle.engine.command import Action
from oracle.games.conspirations.combat import blows
from oracle.games.conspirations.combat.attack import Attack
from oracle.games.conspirations.combat.conflict import Defend, End, Flee, Gestalt, Next, TakeCover
from oracle.games.conspirations.combat.rounds import running, targets, up
from oracle.games.conspirations.items import weapons
from oracle.games.conspirations.state import ConspirationsState, Person

STALEMATE = 30  # rounds after which the first hint is to break off


def suggested(state: ConspirationsState) -> list[Action]:
    due = up(state)
    if running(state).round > STALEMATE:
        return [End.of()]
    if not due:
        return [Next.of(), End.of()]
    person = due[0]
    fighter, weapon = state.fighter(person), weapons.best_weapon(state, person)
    assert fighter
    trait = blows.attack_trait(state, person, weapon)
    named, use = trait.name if trait in person.traits else None, weapon.name if weapon else None
    marks = sorted(targets(state, person), key=lambda each: each.health)
    found: list[Action] = [
        Attack.of(attacker=person.name, target=mark.name, trait=named, use=use) for mark in marks[:3]
    ]
    if found and person.experience > person.experience_used:
        found.append(found[0].model_copy(update={"experience": 1}))
    if found and state.rules.special_attack:
        found.append(found[0].model_copy(update={"special": True}))
    if person.fit and not fighter.acted:
        found.append(Defend.of(name=person.name))
    if person.fit and fighter.cover < state.rules.cover_dice and any(_shoots(state, mark) for mark in marks):
        found.append(TakeCover.of(name=person.name))
    if person.fit and marks:
        found.append(Flee.of(name=person.name))
    gestalt = [Gestalt.of()] if state.rules.gestalt and person.fit and marks and marks[0].fit else []
    return [*found, *gestalt, Next.of(), *([End.of()] if state.setup.mode == "gm" else [])]


def _shoots(state: ConspirationsState, person: Person) -> bool:
    return weapons.is_ranged(weapons.best_weapon(state, person))
