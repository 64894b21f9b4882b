"""Importing and exporting characters, adversaries and calamities as TOML sheets."""

from typing import Annotated, Any, Literal, get_args

from pydantic import Field

from oracle.core import names
from oracle.core.audience import GM
from oracle.core.errors import Refusal
from oracle.core.model import Model, Name, Text
from oracle.core.tracks import Mark, Track
from oracle.games.pool.arguments import Amount, Level, Several
from oracle.games.pool.characters import npcs, roster
from oracle.games.pool.characters.cards import die_json
from oracle.games.pool.figures import Positive, Small
from oracle.games.pool.health import afflictions, harm
from oracle.games.pool.items.design import Design, FullDesign
from oracle.games.pool.situations import calamities
from oracle.games.pool.state import (
    Affliction,
    Calamity,
    Item,
    Manifestation,
    Npc,
    Pc,
    PoolState,
    PoolTurn,
    Purpose,
    Rank,
    Scale,
    Shock,
    Speciality,
    Stat,
    Trait,
    Wound,
)
from oracle.story.challenges.trials import StepNames

_Few = Field(max_length=roster.MOST)


class _Rank(Model):
    model_config = Model.model_config | {"extra": "ignore"}
    rank: Literal["pc"] | Rank = "pc"


class ItemSheet(FullDesign):
    name: Name
    crafted: bool = False
    faulty: bool = False
    faction: Name | None = None


class WoundSheet(Model):
    name: Name
    lasting: bool = False
    hampers: Stat | None = None


class AfflictionSheet(Model):
    name: Name
    difficulty: Level = 1
    passed: StepNames = []
    steps: StepNames = []  # those still to come


class PcSheet(Model):
    rank: Literal["pc"] = "pc"
    name: Name
    concept: Name | None = None
    health: Small | None = None
    stress: Small = 0
    inspiration: Small = 0
    specialities: Annotated[list[Name], _Few] = []
    stats: dict[Stat | Literal["STR"], Positive] = {}
    rolled_with: dict[Name, Stat] = {}  # a speciality's usual characteristic, for the hints
    items: Annotated[list[ItemSheet], _Few] = []
    wounds: Annotated[list[WoundSheet], _Few] = []
    afflictions: Annotated[list[AfflictionSheet], _Few] = []


class TraitSheet(Model):
    name: Name
    threat: Level = 1
    when: Stat | Purpose | Literal["always"] | None = None
    hidden: bool = False


class NpcSheet(Model):
    rank: Literal["minion", "group", "npc", "boss", "ally"]
    name: Name
    text: Text | None = None
    threat: Level = 1
    health: Annotated[int, Field(ge=1, le=1000)] | None = None
    phases: Annotated[int, Field(ge=1, le=10)] | None = None
    damage: Amount | None = None
    protection: Amount | None = None
    giant: bool = False
    charms: bool = False
    traits: Annotated[list[TraitSheet], _Few] = []
    items: Annotated[list[ItemSheet], _Few] = []


class ManifestationSheet(Model):
    name: Name
    trigger: Name | None = None
    stat: Stat = "DEX"
    difficulty: Level = 1
    damage: Amount | None = None
    shock: Shock | None = None


class CalamitySheet(Model):
    rank: Literal["calamity"]
    name: Name
    scale: Scale = "local"
    battle: bool = False
    wants: Name | None = None
    takes: StepNames = []
    objectives: StepNames = []
    guard: Name | None = None
    guards: Annotated[dict[Name, Several], _Few] = {}  # by objective
    manifestations: Annotated[list[ManifestationSheet], _Few] = []


def bring_in(t: PoolTurn, sheet: dict[str, Any]) -> None:
    rank = _Rank.model_validate({"rank": "npc" if "threat" in sheet else "pc", **sheet}).rank
    if rank == "pc":
        roster.enter(t, _pc(t, PcSheet.model_validate(sheet)))
    elif rank == "calamity":
        written = CalamitySheet.model_validate(sheet)
        calamities.bring_in_calamity(t, written.name, _calamity(t.state, written))
    else:
        roster.enter(t, _npc(t.state, NpcSheet.model_validate({**sheet, "rank": rank})))


def _pc(t: PoolTurn, sheet: PcSheet) -> Pc:
    rules = t.state.rules
    health = rules.health if sheet.health is None else sheet.health
    for field, value, most in (("health", health, rules.health), ("stress", sheet.stress, rules.stress_max)):
        if value > most:
            raise Refusal("pool.people.out_of_range", field=field, least=0, most=most)
    given = {"FOR" if stat == "STR" else stat: score for stat, score in sheet.stats.items()}
    tier = max(1, harm.tier(rules, health))
    pc = Pc(
        name=sheet.name,
        concept=sheet.concept or "",
        stats=dict.fromkeys(get_args(Stat), rules.stat_default) | given,
        specialities=[Speciality(name=name, stat=sheet.rolled_with.get(name)) for name in sheet.specialities],
        health=health,
        stress=sheet.stress,
        inspiration=sheet.inspiration,
        wounds=[Wound(name=w.name, tier=tier, named=True, lasting=w.lasting, stat=w.hampers) for w in sheet.wounds],
    )
    for each in sheet.afflictions:
        names.require_free(each.name, pc.afflictions)
        course = afflictions.course(t, each.steps, each.passed)
        pc.afflictions.append(Affliction(name=each.name, difficulty=each.difficulty, course=course))
    _equip(pc, sheet.items)
    return pc


def _npc(state: PoolState, sheet: NpcSheet) -> Npc:
    npc = npcs.make_npc(state.rules, sheet.name, sheet.rank, sheet.threat, sheet.health)
    npcs.set_figures(state.rules, npc, sheet.phases, sheet.damage, sheet.protection, giant=sheet.giant)
    npc.text, npc.charms = sheet.text or "", sheet.charms
    npc.traits = [Trait(**each.model_dump()) for each in sheet.traits]
    _equip(npc, sheet.items)
    return npc


def _calamity(state: PoolState, sheet: CalamitySheet) -> Calamity:
    usual: dict[str, Any] = {"trigger": "", "damage": state.rules.calamity_damage[sheet.scale]}
    return Calamity(
        scale=sheet.scale,
        battle=sheet.battle,
        wants=sheet.wants or "",
        losses=Track(steps=[Mark(name=each) for each in sheet.takes]),
        objectives=Track(steps=[Mark(name=each) for each in sheet.objectives]),
        guard=sheet.guard,
        guards={names.resolve(goal, sheet.objectives): guards for goal, guards in sheet.guards.items()},
        manifestations=[Manifestation(**usual | each.model_dump(exclude_none=True)) for each in sheet.manifestations],
    )


def _equip(owner: Pc | Npc, sheets: list[ItemSheet]) -> None:
    """An item that names a corruption, a vehicle or a focus is added after it."""
    for sheet in sorted(sheets, key=lambda each: (each.kind != "corruption", bool(each.focus), bool(each.mounted))):
        names.require_free(sheet.name, owner.items)
        item = sheet.written(sheet.name, owner)
        item.crafted, item.faulty, item.faction = sheet.crafted, sheet.faulty, sheet.faction
        owner.items.append(item)


def export(state: PoolState, name: str, audience: str) -> dict[str, Any]:
    """A PC is exported as they are now. An adversary is exported unhurt, ready for another story."""
    who = roster.anyone(state, name)
    if isinstance(who, Pc):
        return _filled(
            **who.model_dump(include={"name", "concept", "stress", "inspiration", "stats"}),
            specialities=[each.name for each in who.specialities],
            rolled_with={each.name: each.stat for each in who.specialities if each.stat},
            items=[_item(item) for item in who.items],
            wounds=[_filled(name=each.name, lasting=each.lasting, hampers=each.stat) for each in who.wounds],
            afflictions=[_affliction(each, audience) for each in who.afflictions],
        ) | ({"health": who.health} if who.health < state.rules.health else {})
    if who.rank == "calamity" and (calamity := who.calamity):
        return _filled(
            name=who.name,
            rank=who.rank,
            **calamity.model_dump(include={"scale", "battle", "wants", "guard", "guards"}),
            takes=[step.name for step in (calamity.losses.steps if audience == GM else calamity.losses.reached)],
            objectives=[step.name for step in calamity.objectives.steps],
            manifestations=[_filled(**each.model_dump()) | {"damage": each.damage} for each in calamity.manifestations],
        )
    return _filled(
        **who.model_dump(include={"name", "text", "rank", "threat", "giant", "charms"}),
        health=who.most,
        phases=who.phases if who.rank == "boss" else None,
        traits=[_filled(**each.model_dump()) for each in who.traits if audience == GM or not each.hidden],
        items=[_item(item) for item in who.items],
    ) | {"damage": who.damage, "protection": who.protection}


def _affliction(affliction: Affliction, audience: str) -> dict[str, Any]:
    """Only the GM's export has the steps still to come. An import without them draws new ones."""
    steps, done = [step.name for step in affliction.course.steps], affliction.course.done
    ahead = steps[done:] if audience == GM else []
    return _filled(name=affliction.name, difficulty=affliction.difficulty, passed=steps[:done], steps=ahead)


def _item(item: Item) -> dict[str, Any]:
    unwritten = {"stat", "also_helps", "die", "most", "active", "on"}
    plain = item.model_dump(exclude=unwritten, exclude_defaults=True, exclude_none=True)
    usual = Design(kind=item.kind).item(item.name, None)  # a zero is written where the kind would give more
    stated = {figure: getattr(item, figure) for figure in ("bonus", "protection") if getattr(usual, figure)}
    mute = {"forbids": item.forbids} if item.kind == "form" else {}
    die = {} if item.focus else _filled(die=die_json(item.die), max=die_json(item.most))
    return plain | stated | mute | _filled(helps=item.helps if item.also_helps else item.stat) | die


def _filled(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}
