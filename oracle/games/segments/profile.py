"""The numbers that follow from a sheet. A sum is a list of named terms, so that it can be shown."""

from collections.abc import Collection, Iterable
from typing import Literal

from oracle.core.errors import Refusal
from oracle.core.text import Phrase
from oracle.games.segments.figures import Cover, Rules
from oracle.games.segments.state import Character, Item, Save, Sheet, Stat

Terms = list[tuple[str, int]]
Status = Literal["fit", "staggered", "disabled", "unconscious", "dying", "dead"]

ON_ITS_FEET: tuple[Status, ...] = ("fit", "staggered", "disabled")
SAVES: dict[Save, Stat] = {"fortitude": "END", "reflex": "AGI", "will": "APP"}
_STOPS_THE_BLOW = {"armour", "shield", "natural"}
_NEEDS_REACTING = {"dodge", "parade"}
_AC_EFFECTS = {"ac", "armour", "shield", "natural", "deflection", "dodge"}


def total(terms: Terms) -> int:
    return sum(value for _, value in terms)


def term(key: str) -> Phrase:
    return Phrase("segments.terms." + key.replace("-", "_"))


def listed(terms: Terms) -> list[Phrase] | str:
    """`armour −2, weapon −1`, without the terms that are nil."""
    return [Phrase("segments.terms.signed", label=term(key), value=value) for key, value in terms if value] or "—"


def spelt(terms: Terms, start: object = "d20") -> Phrase:
    """`d20 + attack bonus 6 − range 2`, without the terms that are nil."""
    phrase = Phrase("core.verbatim", text=start)
    for key, value in terms:
        if value:
            sign = "+" if value > 0 else "−"
            phrase = Phrase("segments.terms.sum", before=phrase, sign=sign, label=term(key), value=abs(value))
    return phrase


def stack(modifiers: Iterable[tuple[str, int]]) -> Terms:
    """In each nature, the best bonus and the worst penalty. Natures then add up."""
    natures: dict[str, list[int]] = {}
    for nature, value in modifiers:
        natures.setdefault(nature, [0]).append(value)
    return [(nature, kept) for nature, values in natures.items() for kept in (max(values), min(values)) if kept]


def effects(who: Character, on: Collection[str], cover: int = 0) -> Terms:
    if not (who.effects or cover):
        return []
    found = [(each.nature, value) for each in who.effects for key, value in each.modifiers.items() if key in on]
    return stack([*found, ("cover", cover)])


def score(rules: Rules, who: Character, stat: Stat) -> int:
    tired = rules.fatigue if stat in ("FOR", "AGI") and who.has("fatigued") else 0
    return max(0, who.stats.get(stat, 10) + total(effects(who, (stat,))) - tired)


def modifier(rules: Rules, who: Character, stat: Stat) -> int:
    return modifier_of(score(rules, who, stat))


def modifier_of(score: int) -> int:
    return (score - 10) // 2


def check_terms(rules: Rules, who: Character, stat: Stat) -> Terms:
    return [(stat, modifier(rules, who, stat)), *effects(who, ("checks",))]


def save_terms(rules: Rules, who: Character, save: Save, cover: Cover = "none") -> Terms:
    sheltered = rules.cover_reflex[cover] if save == "reflex" and (cover == "cover" or cover == "improved") else 0
    stat = SAVES[save]
    return [
        (save, who.saves.get(save, 0)),
        (stat, modifier(rules, who, stat)),
        *effects(who, ("saves", save), sheltered),
    ]


def window(rules: Rules, who: Character) -> tuple[int, int]:
    last = rules.window - 1 + sum(who.level >= level for level in rules.window_levels)
    return -("quick-fighter" in who.feats), last + ("combat-endurance" in who.feats)


def check_feats(rules: Rules, who: Sheet) -> None:
    """Both feats that widen the window take the third, which takes a level."""
    if "combat-mastery" in who.feats:
        if who.level < rules.link_level:
            raise Refusal("segments.people.link_level", name=who.name, level=who.level, needed=rules.link_level)
    elif "quick-fighter" in who.feats and "combat-endurance" in who.feats:
        raise Refusal("segments.people.link_needed", needed=rules.link_level)


def tier(rules: Rules, who: Character) -> int:
    return sum(who.attack_bonus >= bonus for bonus in rules.attack_tiers)


def attack_cost(rules: Rules, who: Character) -> int:
    return max(1, rules.attack_cost - tier(rules, who))


def reactions(rules: Rules, who: Character) -> int:
    return max(1, rules.reactions + modifier(rules, who, "RAP"))


def worn(who: Character, *, shield: bool = False) -> Item | None:
    """The armour, or the shield, put on last."""
    for item in reversed(who.items):
        if item.armour is not None and bool(item.shield) == shield:
            return item
    return None


def weapons(who: Character) -> list[Item]:
    """Those that it can use, the one in hand first."""
    if who.has("disarmed"):
        return []
    return sorted((item for item in who.items if item.damage), key=lambda item: item.name != who.hand)


def held(who: Character) -> Item | None:
    return next((weapon for weapon in weapons(who) if weapon.name == who.hand), None)


def initiative(rules: Rules, who: Character) -> Terms:
    armour, shield, weapon = worn(who), worn(who, shield=True), held(who)
    return [
        ("RAP", modifier(rules, who, "RAP")),
        ("armour" if armour else "no_armour", rules.initiative_armour[armour.weight if armour else "none"]),
        ("weapon" if weapon else "unarmed", rules.initiative_weapon[weapon.grip if weapon else "none"]),
        ("shield", rules.initiative_shield[shield.shield] if shield and shield.shield else 0),
        *effects(who, ("initiative",)),
    ]


def speed(rules: Rules, who: Character) -> float:
    armour = worn(who)
    usual = rules.armoured_speed if armour and armour.weight != "light" else rules.speed
    return max(0.0, (who.speed or usual) + total(effects(who, ("speed",))))


def armour_class(
    rules: Rules, who: Character, *, touch: bool = False, flat_footed: bool = False, cover: Cover = "none"
) -> Terms:
    """What is added to the base. A stated total keeps its sources, and counts any surplus as armour."""
    sources = _sources(rules, who, modifier(rules, who, "AGI"))
    if who.ac is not None:
        rest = who.ac - rules.base_ac - sum(_sources(rules, who, modifier_of(who.stats.get("AGI", 10))).values())
        armour = max(0, sources["armour"] + rest)
        sources["armour"], sources["stated"] = armour, sources["armour"] + rest - armour
    dropped = (_STOPS_THE_BLOW if touch else set()) | (_NEEDS_REACTING if flat_footed else set())
    if flat_footed:
        sources["AGI"] = min(0, sources["AGI"])
    sheltered = rules.cover_ac[cover] if cover == "cover" or cover == "improved" else 0
    kept = [(key, value) for key, value in sources.items() if value and key not in dropped]
    return kept + effects(who, _AC_EFFECTS - dropped, sheltered)


def ac_total(rules: Rules, who: Character, *, touch: bool = False, flat_footed: bool = False) -> int:
    return rules.base_ac + total(armour_class(rules, who, touch=touch, flat_footed=flat_footed))


def ac_spelt(rules: Rules, defence: Terms) -> Phrase | int:
    """`15 (10 + armour 3 + parry 2)`."""
    ac = rules.base_ac + total(defence)
    return Phrase("segments.terms.detailed", total=ac, sum=spelt(defence, rules.base_ac)) if defence else ac


def _sources(rules: Rules, who: Character, agility: int) -> dict[str, int]:
    armour, shield = worn(who), worn(who, shield=True)
    return {
        "armour": (armour and armour.armour) or 0,
        "shield": (shield and shield.armour) or 0,
        "natural": who.defences.get("natural", 0),
        "AGI": min(agility, armour.cap) if armour and armour.cap is not None else agility,
        "size": rules.sizes[who.size].modifier,
        "deflection": who.defences.get("deflection", 0),
        "dodge": who.defences.get("dodge", 0),
        "parade": max(0, who.attack_bonus) // rules.parade_divisor,
    }


def status(rules: Rules, who: Character) -> Status:
    if who.health < 0:
        return "dead" if who.health <= rules.dead_at else "dying"
    if who.non_lethal > who.health or who.has("unconscious"):
        return "unconscious"
    if who.health == 0:
        return "disabled"
    return "staggered" if who.non_lethal == who.health else "fit"


def conscious(who: Character) -> bool:
    return who.vigour >= 0 and not who.has("unconscious")


def able(who: Character) -> bool:
    return conscious(who) and not (who.has("bound") or who.has("helpless"))


def defenceless(rules: Rules, who: Character) -> bool:
    return not able(who) or (who.has("disarmed") and not rules.disarmed_can_defend)
