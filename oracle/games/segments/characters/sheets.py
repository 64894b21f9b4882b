"""Building characters from sheets: a user's file, a ready-made sheet, or a universe's hero or adversary."""

from typing import Any

from oracle import bundled
from oracle.content import packs
from oracle.content.cast import Adversary, Hero
from oracle.core import names
from oracle.core.audience import character, sees
from oracle.core.errors import Refusal
from oracle.core.text import LANGS, Lang, word
from oracle.games.segments import spellings
from oracle.games.segments.characters import profile
from oracle.games.segments.combat.aim import FIST, is_fist
from oracle.games.segments.combat.armour_class import ac_total
from oracle.games.segments.combat.window import window
from oracle.games.segments.items.copies import name_apart
from oracle.games.segments.items.stock import stock_item
from oracle.games.segments.state import (
    MOST_CHARACTERS,
    MOST_HEALTH,
    STATS,
    Character,
    SegmentsState,
    SegmentsTurn,
    Sheet,
)


def build(t: SegmentsTurn, given: dict[str, Any]) -> Character:
    """Make a character from a sheet. The sheet may leave out Health, and may give stock items by name alone."""
    given = spellings.with_standard_spellings(given)
    rules, items = t.state.rules, given.get("items", [])
    if isinstance(items, list):
        items = [
            stock_item(rules, each, t.lang) if isinstance(each, str) else spellings.with_standard_spellings(each)
            for each in items[:1000]
        ]
    sheet = Sheet.model_validate({"max_health": 1, "health": 1, **given, "items": items})
    who = Character(**dict(sheet))
    if "max_health" not in given:
        hardiness = profile.modifier_of(who.stats.get("END", 10))
        usual = rules.first_health + (who.level - 1) * rules.level_health + who.level * hardiness
        who.max_health = min(MOST_HEALTH, max(1, who.health if "health" in given else usual))
    who.health = min(who.health, who.max_health) if "health" in given else who.max_health
    who.count = who.count if who.side == "npc" else 1
    who.feats = list(dict.fromkeys(who.feats))
    profile.check_feats(rules, who)
    for at, item in enumerate(who.items):
        name_apart(item, who.items[:at])
    arms = [item.name for item in who.items if item.damage]
    if who.hand is None:
        who.hand = next(iter(arms), None)
    else:
        who.hand = None if is_fist(who.hand, arms) else names.resolve(who.hand, arms)
    return who


def add_character(t: SegmentsTurn, who: Character) -> None:
    state = t.state
    names.require_free(who.name, state.characters)
    if len(state.characters) >= MOST_CHARACTERS:
        raise Refusal("segments.people.crowded", limit=MOST_CHARACTERS)
    state.characters.append(who)
    first, last = window(state.rules, who)
    t.say(
        "segments.people.joins",
        name=who.name,
        level=who.level,
        health=who.health,
        ac=ac_total(state.rules, who),
        first=first,
        last=last,
        cost=profile.attack_cost(state.rules, who),
    )
    if who.count > 1:
        t.say("segments.people.band", name=who.name, count=who.count)
    t.fields.update(name=who.name, window=[first, last], attack_cost=profile.attack_cost(state.rules, who))


def export(who: Character, audience: str) -> dict[str, Any]:
    hidden = {"square", "held_by", "band"} | (set() if sees(audience, character(who.name)) else {"secret"})
    sheet = who.model_dump(mode="json", exclude=hidden, exclude_defaults=True)
    return {"name": who.name, "side": who.side, "level": who.level, "hand": FIST, **sheet}


def ready() -> dict[str, dict[str, Any]]:
    return {**bundled.load("segments/heroes"), **bundled.load("segments/foes")}


def ready_sheet(wanted: str, lang: Lang) -> dict[str, Any]:
    """Find a ready-made sheet by its key, or by its name in either language."""
    sheets = ready()
    keys = {name: key for key, each in sheets.items() for name in (key, *(each["name"][one] for one in LANGS))}
    found = names.match(wanted, keys)
    key = keys[found[0] if found else names.resolve(wanted, (each["name"][lang] for each in sheets.values()))]
    sheet: dict[str, Any] = _in_language(sheets[key], lang)
    return sheet


def _in_language(value: Any, lang: Lang) -> Any:
    if isinstance(value, dict):
        return value[lang] if lang in value else {key: _in_language(each, lang) for key, each in value.items()}
    return [_in_language(each, lang) for each in value] if isinstance(value, list) else value


def hero_sheet(state: SegmentsState, hero: Hero) -> dict[str, Any]:
    """The sheet of a universe's hero. The weapon's bonus is set so that every hero attacks equally well."""
    model = bundled.load("segments/universes")["hero"]
    stats = {STATS[approach]: score for approach, score in zip(hero.approaches, model["scores"], strict=False)}
    ranged = hero.weapon.ranged
    knack = profile.modifier_of(stats.get("AGI" if ranged else "FOR", 10))
    weapon = _weapon(state, hero.weapon.name, model["ranged" if ranged else "melee"]) | {"bonus": model["aim"] - knack}
    if ranged:  # Force adds to no shot, so the weapon makes up for it
        weapon["damage"] += f"{knack:+}" * bool(knack)
    tool = {"name": hero.tool.name, "bonus": model["tool"], "helps": STATS[hero.tool.approach]}
    return {
        **model["sheet"],
        "name": hero.name,
        "stats": stats | model["sheet"]["stats"],
        "specialities": {each.name: STATS[each.approach] for each in hero.specialities},
        "items": [weapon] + [tool] * (names.fold(tool["name"]) != names.fold(weapon["name"])),
        "concept": word(
            "segments.people.concept",
            state.setup.lang,
            concept=hero.concept,
            flaw=hero.flaw,
            motivation=hero.motivation,
        ),
        "secret": hero.secret or None,
    }


def adversary_sheet(state: SegmentsState, adversary: Adversary) -> dict[str, Any]:
    model = bundled.load("segments/universes")[adversary.rank]
    kinds = ["ranged"] * adversary.ranged + ["melee"]
    return {
        **model["sheet"],
        "name": adversary.name,
        "side": "npc",
        "items": [_weapon(state, word(f"segments.gear.{kind}", state.setup.lang), model[kind]) for kind in kinds],
        "concept": adversary.trait or None,
        "secret": adversary.flaw or None,
    }


def _weapon(state: SegmentsState, name: str, figures: dict[str, Any]) -> dict[str, Any]:
    return {"name": name, **figures, "non_lethal": not packs.load(state.setup.universe).hints("segments").lethal}
