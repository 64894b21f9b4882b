"""What `show` displays of each character and of the conflict, to the GM or to the players."""

from typing import Any

from oracle.core.audience import GM
from oracle.core.text import Lang, Phrase, word
from oracle.games.display import Card, Gauge, Panel
from oracle.games.pool.characters.traits import described
from oracle.games.pool.checks import pools
from oracle.games.pool.health import harm
from oracle.games.pool.state import Affliction, Calamity, Item, Manifestation, Npc, Pc, PoolState

Rows = list[tuple[str, str]]


def die_json(die: int | None) -> str | None:
    return None if die is None else f"d{die}" if die else "empty"


def item_summary(item: Item, lang: Lang) -> str:
    notes = {
        item.kind: item.kind != "gear",
        "bonus_for" if item.stat else "bonus": item.bonus,
        "damage": item.damage is not None,
        "area": item.area,
        "protection": item.protection,
        "resource" if item.die else "spent": item.die is not None and not item.focus,
        "focus": item.focus,
        "mounted": item.mounted,
        "once": item.once,
        "crafted": item.crafted,
        "faulty": item.faulty,
        "forced": item.forced,
        "price": item.price,
        "forbids": item.forbids,
        "corrupts": item.corrupts,
        "active_on" if item.on else "active": item.active,
        "text": item.text,
    }
    helps = "/".join(pools.label(stat).word(lang) for stat in item.helps)
    slots = vars(item) | {"stat": helps, "price": Phrase(f"pool.vitals.{item.price}")}
    slots["forbids"] = [Phrase(f"pool.cards.to_{purpose}") for purpose in item.forbids]
    said = [word(f"pool.cards.item_{key}", lang, **slots) for key, holds in notes.items() if holds]
    return f"{item.name} ({', '.join(said)})" if said else item.name


def pc_card(state: PoolState, pc: Pc, audience: str) -> Card:
    rules, lang = state.rules, state.setup.lang
    tier = harm.TIERS[harm.tier(rules, pc.health)]
    stats = " · ".join(f"{pools.label(stat).word(lang)} {score}" for stat, score in pc.stats.items())
    rows = _rows(
        lang,
        concept=pc.concept,
        stats=stats,
        specialities=", ".join(each.name for each in pc.specialities),
        items=" · ".join(item_summary(item, lang) for item in pc.items),
        wounds=", ".join(
            word("pool.cards.lasting", lang, name=each.name) if each.lasting else each.name for each in pc.wounds
        ),
        afflictions=" · ".join(_affliction(each, audience) for each in pc.afflictions),
        vision=pc.vision,
        state=", ".join(each.word(lang) for each in _pc_conditions(state, pc, tier)),
    )
    fields = {
        "health": pc.health,
        "stress": pc.stress,
        "tier": tier,
        "inspiration": pc.inspiration,
        "stats": dict(pc.stats),
        "specialities": [each.name for each in pc.specialities],
        "items": [_item_json(item) for item in pc.items],
        "wounds": [{"name": each.name, "lasting": each.lasting} for each in pc.wounds],
        "afflictions": [{"name": each.name, "steps": _steps(each, audience)} for each in pc.afflictions],
    }
    gauges = [
        Gauge(word("pool.people.health", lang), pc.health, rules.health),
        Gauge(word("pool.people.stress", lang), pc.stress, rules.stress_max),
    ]
    return Card(pc.name, "pc", gauges, rows, fields)


def npc_card(state: PoolState, npc: Npc, audience: str) -> Card:
    lang = state.setup.lang
    if npc.calamity and npc.rank == "calamity":
        return _calamity_card(state, npc, npc.calamity, audience)
    traits = [each for each in npc.traits if audience == GM or not each.hidden]
    figures = {"threat": npc.threat, "damage": npc.damage, "protection": npc.protection}
    rows = _rows(
        lang,
        concept=npc.text,
        profile=word("pool.cards.figures", lang, rank=Phrase(f"pool.people.{npc.rank}"), **figures),
        traits=" · ".join(
            word("pool.cards.hidden" if each.hidden else "core.verbatim", lang, text=described(each)) for each in traits
        ),
        items=" · ".join(item_summary(item, lang) for item in npc.items),
        state=", ".join(each.word(lang) for each in _npc_conditions(npc)),
    )
    fields = {
        "health": npc.health,
        "rank": npc.rank,
        **figures,
        "phase": npc.phase,
        "phases": npc.phases,
        "traits": [each.model_dump() for each in traits],
        "items": [_item_json(item) for item in npc.items],
    }
    label = word("pool.cards.standing" if npc.rank == "minion" else "pool.people.health", lang)
    return Card(npc.name, "npc", [Gauge(label, npc.health, npc.most)], rows, fields)


def conflict_panel(state: PoolState) -> Panel:
    conflict, lang = state.conflict, state.setup.lang
    if conflict is None:
        return Panel("conflict", "")
    foes = [npc.name for npc in state.foes()]
    waiting = [pc.name for pc in state.pcs if pc.health and pc.name not in conflict.acted]
    lines = [word("pool.cards.foes", lang, names=foes)] if foes else []
    lines += [word("pool.cards.waiting", lang, names=waiting)] if waiting and conflict.acted else []
    data = {"round": conflict.round, "foes": foes, "acted": list(conflict.acted)}
    return Panel("conflict", word("pool.cards.conflict", lang, round=conflict.round), lines, data=data)


def manifestation(sign: Manifestation) -> Phrase:
    return Phrase(
        "pool.cards.manifestation_shock" if sign.shock else "pool.cards.manifestation",
        name=f"{sign.name} ({sign.trigger})" if sign.trigger else sign.name,
        stat=pools.label(sign.stat),
        difficulty=Phrase(f"pool.checks.difficulty_{sign.difficulty}"),
        damage=sign.damage,
        shock=Phrase(f"pool.vitals.{sign.shock}"),
    )


def _calamity_card(state: PoolState, npc: Npc, calamity: Calamity, audience: str) -> Card:
    lang = state.setup.lang
    losses, goals = calamity.losses.steps if audience == GM else calamity.losses.reached, calamity.objectives
    rows = _rows(
        lang,
        profile=word("pool.cards.calamity", lang, scale=Phrase(f"pool.cards.{calamity.scale}")),
        wants=calamity.wants,
        losses="  ".join(f"{'●' if at < calamity.losses.done else '○'} {each.name}" for at, each in enumerate(losses)),
        manifestations=" · ".join(manifestation(each).word(lang) for each in calamity.manifestations),
        objectives="  ".join(f"{'●' if at < goals.done else '○'} {each.name}" for at, each in enumerate(goals.steps)),
        guards=" · ".join(
            word("pool.cards.guarded_by", lang, goal=goal.name, names=standing)
            for goal in goals.steps[goals.done :]
            if (standing := [guard.name for guard in state.guards_of(calamity, goal.name) if guard.standing])
        ),
    )
    status = "repelled" if goals.complete else "prevailed" if calamity.over else "raging"
    fields = {
        "health": None,
        "rank": npc.rank,
        "status": status,
        "losses": [each.name for each in losses],
        "objectives": [{"text": each.name, "done": at < goals.done} for at, each in enumerate(goals.steps)],
    }
    return Card(npc.name, "npc", [], rows, fields)


def _rows(lang: Lang, **texts: str) -> Rows:
    return [(word(f"pool.cards.{key}", lang), text) for key, text in texts.items() if text]


def _item_json(item: Item) -> dict[str, Any]:
    figures = item.model_dump(include={"kind", "bonus", "damage", "protection", "active"})
    return {"name": item.name, "die": die_json(item.die), "max": die_json(item.most), **figures}


def _steps(affliction: Affliction, audience: str) -> list[str]:
    course = affliction.course
    return [step.name for step in (course.steps if audience == GM else course.reached)]


def _affliction(affliction: Affliction, audience: str) -> str:
    marks = (
        f"{'●' if at < affliction.course.done else '○'} {name}" for at, name in enumerate(_steps(affliction, audience))
    )
    return "  ".join([affliction.name, *marks])


def _pc_conditions(state: PoolState, pc: Pc, tier: str) -> list[Phrase]:
    rules = state.rules
    held = {
        "inspiration": pc.inspiration,
        "rupture" if state.broken(pc) else "eclat": state.peaked(pc),
        "on_edge": rules.stress_edge <= pc.stress < rules.stress_max,
        "cover": pc.cover,
        "off_balance": pc.off_balance,
        "swayed": pc.sway,
    }
    slots = {"count": pc.inspiration, "cover": pc.cover, "by": pc.sway and pc.sway.by}
    hurt = [Phrase(f"pool.vitals.{tier}")] if tier != "fit" else []
    return hurt + [Phrase(f"pool.cards.{key}", **slots) for key, holds in held.items() if holds]


def _npc_conditions(npc: Npc) -> list[Phrase]:
    held = {
        "down": not npc.standing,
        "phase": npc.phases > 1 and npc.standing,
        "giant": npc.giant,
        "cover": npc.cover,
        "hindered": npc.hindered is not None,
        "held": npc.held_by,
        "swayed": npc.sway,
    }
    slots = {"phase": npc.phase, "phases": npc.phases, "cover": npc.cover, "ally": npc.held_by}
    return [Phrase(f"pool.cards.{key}", by=npc.sway and npc.sway.by, **slots) for key, holds in held.items() if holds]
