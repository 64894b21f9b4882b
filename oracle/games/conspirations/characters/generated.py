"""Making character sheets for the heroes and adversaries that a universe generates."""

import re

from oracle.content import packs
from oracle.content.cast import Adversary, Hero
from oracle.core import grammar, names
from oracle.core.model import MAX_NAME
from oracle.games.conspirations.characters import sheets
from oracle.games.conspirations.figures import WeaponKind
from oracle.games.conspirations.state import MAX_PEOPLE, ConspirationsState, Flaw, GameTurn, Item, Person, Trait
from oracle.story import era

_MOST_EDGES = 2
_BREADTH = 3  # how many approaches the main trait covers: the hero's best, then those that no side trait has


def has_firearms(state: ConspirationsState) -> bool:
    return packs.load(state.setup.universe).hints("conspirations").firearms and era.has_firearms(state)


def _weapon_kind(state: ConspirationsState, ranged: bool) -> WeaponKind:
    if not ranged:
        return "sword"
    return "light_handgun" if has_firearms(state) else "crossbow"


def add_hero(t: GameTurn, hero: Hero) -> None:
    """The hero's occupation becomes their main trait. It counts as a fighting trait, so every hero can fight."""
    grades = t.state.rules.trait_dice["standard"]
    sides = [Trait(name=each.name, dice=grades.good, approaches=[each.approach]) for each in hero.specialities]
    calling = grammar.capitalised(re.split(r"[,;:(]| (?:who|whose|that|qui|que|dont) ", hero.concept)[0].strip())
    if names.fold(calling) in (names.fold(each.name) for each in sides):
        calling = grammar.capitalised(hero.concept)
    first, *others = hero.approaches
    others = [each for each in others if not any(each in side.approaches for side in sides)]
    main = Trait(
        name=calling[:MAX_NAME],
        dice=grades.superior,
        role="main",
        physical=True,
        fighting=True,
        approaches=[first, *others][:_BREADTH],
    )
    weapon = Item(name=hero.weapon.name, weapon=_weapon_kind(t.state, hero.weapon.ranged))
    if weapon.weapon == "crossbow":
        weapon.factor = t.state.rules.factors["sword"]
    person = Person(
        name=hero.name,
        concept=grammar.capitalised(hero.concept),
        motivation=hero.motivation,
        secret=hero.secret,
        traits=[main, *sides],
        flaws=[Flaw(name=hero.flaw)],
        items=list({names.fold(item.name): item for item in (Item(name=hero.tool.name), weapon)}.values()),
    )
    sheets.add_to_campaign(t, person)


def add_adversary(t: GameTurn, adversary: Adversary) -> None:
    state, build = t.state, t.state.rules.adversaries[adversary.rank]
    known = next((each for each in state.npcs if names.fold(each.name) == names.fold(adversary.name)), None)
    if known:
        known.health, known.psyche, known.wounds = known.max_health, known.max_psyche, []
        return
    if len(state.people) >= MAX_PEOPLE and state.npcs and not state.fight:
        state.people.remove(state.npcs[0])  # make room by dropping the oldest NPC
    arms = t.word("conspirations.people.ranged_weapon" if adversary.ranged else "conspirations.people.close_weapon")
    person = Person(
        name=adversary.name,
        side="npc",
        max_health=build.health,
        traits=[Trait(name=adversary.trait, dice=build.dice, role="main", fighting=True)],
        items=[Item(name=arms or "weapon", weapon=_weapon_kind(state, adversary.ranged), factor=build.factor)],
    )
    sheets.add_to_campaign(t, person, {"max_health"})


def grant_edge(t: GameTurn, foe: str, lever: str) -> None:
    """Give a foe a flaw that the PCs know how to exploit. It puts a penalty die on all of that foe's rolls."""
    for npc in t.state.npcs:
        if names.fold(npc.name) == names.fold(foe):
            name = lever[:MAX_NAME]
            others = [each for each in npc.flaws if names.fold(each.name) != names.fold(name)]
            kept = [each for each in others if each.exposed][1 - _MOST_EDGES :]
            npc.flaws = [each for each in others if not each.exposed] + kept
            sheets.append(npc, npc.flaws, Flaw(name=name, exposed=True))
            t.say("conspirations.people.edge", name=npc.name, lever=lever)
            return
    t.say("conspirations.people.lever", name=foe, lever=lever)
