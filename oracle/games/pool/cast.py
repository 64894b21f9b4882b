"""Who is in the story: making characters, finding them, and letting them go."""

from collections.abc import Sized

from oracle.content.universe import Adversary, Hero
from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.text import Phrase
from oracle.games.pool import resources
from oracle.games.pool.figures import Rules
from oracle.games.pool.state import STATS, Item, Npc, Pc, PoolState, PoolTurn, Rank, Speciality, Trait

MOST = 1000  # characters in a campaign, or entries in a list of one sheet


def room(things: Sized) -> None:
    if len(things) >= MOST:
        raise Refusal("pool.people.too_many", most=MOST)


def anyone(state: PoolState, name: str) -> Pc | Npc:
    everyone: list[Pc | Npc] = [*state.pcs, *state.npcs]
    return names.find(name, everyone)


def make_npc(rules: Rules, name: str, rank: Rank = "npc", threat: int = 1, health: int | None = None) -> Npc:
    track = health or (rules.minions if rank == "minion" else rules.npc_health + rules.health_per_threat * threat)
    phases = rules.boss_phases if rank == "boss" else 1
    return Npc(name=name, rank=rank, threat=threat, health=track, most=track, phases=phases, damage=rules.npc_damage)


def tune(
    rules: Rules, npc: Npc, phases: int | None, damage: int | None, protection: int | None, *, giant: bool
) -> None:
    """Put the figures that were given in place of the usual ones. Only a boss has phases."""
    if phases and phases > 1 and npc.rank not in ("npc", "boss"):
        raise Refusal("pool.people.phases_for_boss")
    npc.phases = phases or npc.phases
    npc.rank = "boss" if npc.phases > 1 else npc.rank
    npc.damage = npc.damage if damage is None else damage
    npc.giant, npc.protection = giant, rules.giant_protection * giant if protection is None else protection


def enter(t: PoolTurn, who: Pc | Npc) -> None:
    state = t.state
    everyone: list[Pc | Npc] = [*state.pcs, *state.npcs]
    names.require_free(who.name, everyone)
    room(everyone)
    if isinstance(who, Pc):
        if (highest := max(who.stats.values())) > state.rules.stat_max:
            raise Refusal("pool.people.stat_too_high", value=highest, most=state.rules.stat_max)
        state.pcs.append(who)
        t.say("pool.people.joins", name=who.name)
    else:
        state.npcs.append(who)
        if who.rank != "calamity":
            t.say("pool.people.appears", name=who.name, rank=Phrase(f"pool.people.{who.rank}"), threat=who.threat)
    t.fields["name"] = who.name


def remove(t: PoolTurn, name: str) -> None:
    """Nothing may go on naming them."""
    state, who = t.state, anyone(t.state, name)
    for pc in state.pcs:
        for item in list(pc.items):
            if pc is who or item.on == name or item.name == name:
                resources.stop(t, pc, item)
    state.pcs = [pc for pc in state.pcs if pc is not who]
    state.npcs = [npc for npc in state.npcs if npc is not who]
    everyone: list[Pc | Npc] = [*state.pcs, *state.npcs]
    for other in everyone:
        other.sway = None if other.sway and other.sway.by == name else other.sway
    for npc in state.npcs:
        npc.held_by = None if npc.held_by == name else npc.held_by
    if conflict := state.conflict:
        for listed in (conflict.foes, conflict.acted, conflict.exposed):
            listed[:] = [each for each in listed if each != name]
        conflict.guards = {ward: guard for ward, guard in conflict.guards.items() if name not in (ward, guard)}


def add_hero(t: PoolTurn, hero: Hero) -> None:
    rules, tool, weapon = t.state.rules, hero["tool"], hero["weapon"]
    order = dict.fromkeys([*hero["approaches"], *STATS])
    scores = dict(zip(order, rules.ready_stats, strict=True))
    pc = Pc(
        name=hero["name"],
        concept=hero["concept"],
        stats={stat: min(rules.stat_max, scores[approach]) for approach, stat in STATS.items()},
        specialities=[Speciality(name=each["name"], stat=STATS[each["approach"]]) for each in hero["specialities"]],
        health=rules.health,
        items=[
            Item(name=tool["name"], bonus=1, stat=STATS[tool["approach"]], die=8, most=8),
            Item(name=weapon["name"], bonus=1, damage=rules.weapons["medium"]),
        ],
    )
    enter(t, pc)


def add_adversary(t: PoolTurn, adversary: Adversary) -> None:
    """One who comes back keeps what the PCs have learnt of them."""
    rules, rank = t.state.rules, adversary["rank"]
    npc = next((each for each in t.state.npcs if names.fold(each.name) == names.fold(adversary["name"])), None)
    if npc is None:
        npc = make_npc(rules, adversary["name"], rank, rules.ready_threats[rank])
        enter(t, npc)
    npc.health, npc.phase, npc.sway, npc.text = npc.most, 1, None, npc.text or adversary["text"]
    if npc.rank != rank and npc.natural is None:
        fresh = make_npc(rules, npc.name, rank, rules.ready_threats[rank])
        npc.rank, npc.threat, npc.phases, npc.calamity = rank, fresh.threat, fresh.phases, None
        npc.health = npc.most = fresh.most
    if adversary["flaw"] and not any(trait.name == adversary["flaw"] for trait in npc.traits):
        npc.traits.append(Trait(name=adversary["flaw"], when=STATS[adversary["weak_to"]], hidden=True))


def sheet_for(t: PoolTurn, name: str, rank: Rank = "npc") -> Npc:
    """The story may name someone who has no sheet yet."""
    rules = t.state.rules
    npc = next((each for each in t.state.npcs if names.fold(each.name) == names.fold(name)), None)
    if npc is None:
        npc = make_npc(rules, name, rank, rules.ready_threats["group" if rank == "group" else "npc"])
        enter(t, npc)
        del t.fields["name"]
    return npc


def grant_edge(t: PoolTurn, foe: str, lever: str) -> None:
    """The lever is a flaw that serves any approach; and what else was hidden comes out."""
    npc = sheet_for(t, foe)
    for trait in npc.traits:
        if trait.hidden:
            reveal(t, npc, trait)
    if not any(trait.name == lever for trait in npc.traits):
        npc.traits.append(Trait(name=lever, threat=max(1, npc.threat - 1), when="always"))
        t.say("pool.people.lever", npc=npc.name, threat=npc.traits[-1].threat, lever=lever)


def reveal(t: PoolTurn, npc: Npc, trait: Trait) -> None:
    trait.hidden = False
    t.say("pool.people.trait_known", npc=npc.name, trait=described(trait))


def described(trait: Trait) -> Phrase:
    if trait.when in STATS.values():
        when = Phrase("pool.people.when_stat", stat=Phrase(f"pool.checks.{trait.when}"))
    else:
        when = Phrase(f"pool.people.when_{trait.when or 'named'}")
    return Phrase("pool.people.trait", name=trait.name, threat=trait.threat, when=when)
