"""The figures worked out from a sheet: modifiers, saves, the cost of an attack, initiative and speed."""

from oracle.core.errors import Refusal
from oracle.games.segments.checks.sums import Terms, total
from oracle.games.segments.effects.stacking import effects
from oracle.games.segments.figures import Cover, Rules
from oracle.games.segments.state import Character, Item, Save, Sheet, Stat

SAVES: dict[Save, Stat] = {"fortitude": "END", "reflex": "AGI", "will": "APP"}


def score(rules: Rules, who: Character, stat: Stat) -> int:
    tired = rules.fatigue if stat in ("FOR", "AGI") and who.has("fatigued") else 0
    return max(0, who.stats.get(stat, 10) + total(effects(who, (stat,))) - tired)


def modifier(rules: Rules, who: Character, stat: Stat) -> int:
    return modifier_of(score(rules, who, stat))


def modifier_of(score: int) -> int:
    return (score - 10) // 2


def check_terms(rules: Rules, who: Character, stat: Stat, tool: Item | None = None) -> Terms:
    return [(stat, modifier(rules, who, stat)), *effects(who, ("checks",), items=[tool])]


def save_terms(rules: Rules, who: Character, save: Save, cover: Cover = "none") -> Terms:
    sheltered = rules.cover_reflex[cover] if save == "reflex" and (cover == "cover" or cover == "improved") else 0
    stat = SAVES[save]
    return [
        (save, who.saves.get(save, 0)),
        (stat, modifier(rules, who, stat)),
        *effects(who, ("saves", save), sheltered),
    ]


def check_feats(rules: Rules, who: Sheet) -> None:
    """Refuse both window feats without combat-mastery, and combat-mastery below its level."""
    if "combat-mastery" in who.feats:
        if who.level < rules.link_level:
            raise Refusal("segments.people.link_level", name=who.name, level=who.level, needed=rules.link_level)
    elif "quick-fighter" in who.feats and "combat-endurance" in who.feats:
        raise Refusal("segments.people.link_needed", needed=rules.link_level)


def tier(rules: Rules, who: Character) -> int:
    """How many of the attack bonus thresholds (6 and 11) the character has reached."""
    return sum(who.attack_bonus >= bonus for bonus in rules.attack_tiers)


def attack_cost(rules: Rules, who: Character) -> int:
    return max(1, rules.attack_cost - tier(rules, who))


def reactions(rules: Rules, who: Character) -> int:
    return max(1, rules.reactions + modifier(rules, who, "RAP"))


def worn(who: Character, *, shield: bool = False) -> Item | None:
    """The armour, or the shield, that is worn: the one that was added last."""
    for item in reversed(who.items):
        if item.armour is not None and bool(item.shield) == shield:
            return item
    return None


def weapons(who: Character) -> list[Item]:
    """The weapons that the character can use, starting with the one in hand."""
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
