"""The sheets of the heroes and adversaries that a universe provides."""

from oracle.content.cast import Adversary, Hero
from oracle.core import names
from oracle.games.pool.characters.npcs import make_npc
from oracle.games.pool.characters.roster import enter
from oracle.games.pool.state import STATS, Item, Pc, PoolTurn, Speciality, Trait


def add_hero(t: PoolTurn, hero: Hero) -> None:
    rules, tool, weapon = t.state.rules, hero.tool, hero.weapon
    order = dict.fromkeys([*hero.approaches, *STATS])
    scores = dict(zip(order, rules.ready_stats, strict=True))
    pc = Pc(
        name=hero.name,
        concept=hero.concept,
        stats={stat: min(rules.stat_max, scores[approach]) for approach, stat in STATS.items()},
        specialities=[Speciality(name=each.name, stat=STATS[each.approach]) for each in hero.specialities],
        health=rules.health,
        items=[
            Item(name=tool.name, bonus=1, stat=STATS[tool.approach], die=8, most=8),
            Item(name=weapon.name, bonus=1, damage=rules.weapons["medium"]),
        ],
    )
    enter(t, pc)


def add_adversary(t: PoolTurn, adversary: Adversary) -> None:
    """An adversary who returns is healed, and keeps the traits that the PCs have discovered."""
    rules, rank = t.state.rules, adversary.rank
    npc = next((each for each in t.state.npcs if names.fold(each.name) == names.fold(adversary.name)), None)
    if npc is None:
        npc = make_npc(rules, adversary.name, rank, rules.ready_threats[rank])
        enter(t, npc)
    npc.health, npc.phase, npc.sway, npc.text = npc.most, 1, None, npc.text or adversary.text
    if npc.rank != rank and npc.natural is None:
        fresh = make_npc(rules, npc.name, rank, rules.ready_threats[rank])
        npc.rank, npc.threat, npc.phases, npc.calamity = rank, fresh.threat, fresh.phases, None
        npc.health = npc.most = fresh.most
    if adversary.flaw and not any(trait.name == adversary.flaw for trait in npc.traits):
        npc.traits.append(Trait(name=adversary.flaw, when=STATS[adversary.weak_to], hidden=True))
