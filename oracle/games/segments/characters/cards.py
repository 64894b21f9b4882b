"""A character's card: the sheet as the players see it."""

from typing import Any, get_args

from oracle.core.audience import character, sees
from oracle.core.text import Phrase, word
from oracle.games.display import Card, Gauge
from oracle.games.segments.characters import profile
from oracle.games.segments.characters.labels import conditions
from oracle.games.segments.checks.sums import term, total
from oracle.games.segments.combat.armour_class import ac_total, ac_written_out, armour_class
from oracle.games.segments.combat.window import window
from oracle.games.segments.health.status import status_of
from oracle.games.segments.map.grid import label
from oracle.games.segments.movement.speed import distances
from oracle.games.segments.state import Character, Effect, Item, Save, SegmentsState, Stat


def item_text(item: Item) -> Phrase:
    parts: list[object] = []
    if item.damage:
        parts += [f"{item.damage} ×{item.critical}" + (f" {item.explodes}–20" if item.explodes < 20 else "")]
        parts += [Phrase("segments.terms.metres", metres=item.range) if item.range else term(f"grip_{item.grip}")]
        parts += [term("non_lethal")] * item.non_lethal
    if item.armour is not None:
        parts += [_signed("ac", item.armour), *([] if item.shield else [term(f"weight_{item.weight}")])]
        parts += [] if item.cap is None else [Phrase("segments.terms.cap", cap=item.cap)]
    if item.bonus:
        parts += [_signed(item.helps or "bonus", item.bonus), *([term(item.nature)] if item.nature else [])]
    return (
        Phrase("segments.terms.detailed", total=item.name, sum=parts)
        if parts
        else Phrase("core.verbatim", text=item.name)
    )


def effect_text(effect: Effect) -> Phrase:
    parts = [term(effect.nature), *(_signed(key, value) for key, value in effect.modifiers.items())]
    return timed(Phrase("segments.terms.detailed", total=effect.name, sum=parts), effect.rounds)


def timed(what: Phrase, rounds: int | None) -> Phrase:
    return Phrase("segments.effects.timed", what=what, rounds=rounds) if rounds else what


def _signed(key: str, value: int) -> Phrase:
    return Phrase("segments.terms.signed", label=term(key), value=value)


def card(state: SegmentsState, who: Character, audience: str) -> Card:
    lang, fields = state.setup.lang, _fields(state, who)
    rows = _rows(state, who, fields)
    if who.secret and sees(audience, character(who.name)):
        rows["secret"] = fields["secret"] = who.secret
    gauges = [Gauge(word("segments.terms.health", lang), who.health, who.max_health)]
    if who.non_lethal:
        gauges.append(Gauge(word("segments.cards.non_lethal", lang), who.non_lethal, max(0, who.health)))
    worded = [
        (word(f"segments.cards.{key}", lang), word("core.verbatim", lang, text=said))
        for key, said in rows.items()
        if said
    ]
    return Card(who.name, who.side, gauges, worded, fields)


def _fields(state: SegmentsState, who: Character) -> dict[str, Any]:
    rules = state.rules
    return {
        "level": who.level,
        "attack_bonus": who.attack_bonus,
        "health": who.health,
        "max_health": who.max_health,
        "non_lethal": who.non_lethal,
        "status": status_of(rules, who),
        "window": list(window(rules, who)),
        "attack_cost": profile.attack_cost(rules, who),
        "initiative": total(profile.initiative(rules, who)),
        "reactions": profile.reactions(rules, who),
        "ac": ac_total(rules, who),
        "touch_ac": ac_total(rules, who, touch=True),
        "flat_footed_ac": ac_total(rules, who, flat_footed=True),
        "stats": {stat: profile.score(rules, who, stat) for stat in get_args(Stat)},
        "saves": {save: total(profile.save_terms(rules, who, save)) for save in get_args(Save)},
        "speed": profile.speed(rules, who),
        "size": who.size,
        "space": rules.sizes[who.size].space,
        "reach": rules.sizes[who.size].reach,
        "square": who.square and label(who.square),
        "feats": list(who.feats),
        "conditions": conditions(state, who),
        "effects": [each.model_dump() for each in who.effects],
        "items": [each.model_dump(exclude_defaults=True) for each in who.items],
        "hand": who.hand,
        "count": who.count,
    }


def _rows(state: SegmentsState, who: Character, fields: dict[str, Any]) -> dict[str, object]:
    rules, lasting = state.rules, {str(each.kind): each.rounds for each in who.conditions}
    ac = ac_written_out(rules, armour_class(rules, who))
    paces = " / ".join(word("core.verbatim", state.setup.lang, text=each or "—") for each in distances(rules, who))
    return {
        "concept": who.concept,
        "band": who.count > 1 and Phrase("segments.cards.band_text", count=who.count),
        "stats": " · ".join(f"{stat} {score}" for stat, score in fields["stats"].items()),
        "time": Phrase("segments.cards.time_text", first=fields["window"][0], last=fields["window"][1], **fields),
        "defence": Phrase("segments.cards.defence_text", **fields | {"ac": ac}),
        "saves": [_signed(save, value) for save, value in fields["saves"].items()],
        "body": Phrase("segments.cards.body_text", **fields | {"size": term(who.size), "paces": paces}),
        "items": [
            Phrase("segments.cards.in_hand", item=item_text(each)) if each.name == who.hand else item_text(each)
            for each in who.items
        ],
        "active_defence": who.active_defence,
        "feats": [term(feat) for feat in who.feats],
        "specialities": [f"{name} ({stat})" for name, stat in who.specialities.items()],
        "effects": [effect_text(each) for each in who.effects],
        "conditions": [timed(Phrase(f"segments.conditions.{key}"), lasting.get(key)) for key in fields["conditions"]],
    }
