"""The moves suggested to the fighter whose turn it is."""

from oracle.core.lines import line
from oracle.games.conspirations.combat import blows
from oracle.games.conspirations.combat.rounds import running, targets, up
from oracle.games.conspirations.items import weapons
from oracle.games.conspirations.state import ConspirationsState, Person

STALEMATE = 30  # rounds after which the first hint is to break off


def suggested(state: ConspirationsState) -> list[str]:
    due = up(state)
    if running(state).round > STALEMATE:
        return ["conflict end"]
    if not due:
        return ["conflict next", "conflict end"]
    person = due[0]
    fighter, weapon = state.fighter(person), weapons.best_weapon(state, person)
    assert fighter
    trait = blows.attack_trait(state, person, weapon)
    flags = {"trait": trait.name if trait in person.traits else None, "use": weapon and weapon.name}
    marks = sorted(targets(state, person), key=lambda each: each.health)
    lines = [line("attack", person.name, mark.name, **flags) for mark in marks[:3]]
    if lines and person.experience > person.experience_used:
        lines.append(lines[0] + " --experience 1")
    if lines and state.rules.special_attack:
        lines.append(lines[0] + " --special")
    if person.fit and not fighter.acted:
        lines.append(line("defend", person.name))
    if person.fit and fighter.cover < state.rules.cover_dice and any(_shoots(state, mark) for mark in marks):
        lines.append(line("cover", person.name))
    if person.fit and marks:
        lines.append(line("flee", person.name))
    gestalt = ["conflict gestalt"] if state.rules.gestalt and person.fit and marks and marks[0].fit else []
    return [*lines, *gestalt, "conflict next", *(["conflict end"] if state.setup.mode == "gm" else [])]


def _shoots(state: ConspirationsState, person: Person) -> bool:
    return weapons.is_ranged(weapons.best_weapon(state, person))
