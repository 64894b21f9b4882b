"""Armour class (6.6): its sources, and those that a touch attack or being flat-footed takes away."""

from oracle.core.text import Phrase
from oracle.games.segments.characters.profile import modifier, modifier_of, worn
from oracle.games.segments.checks.sums import Terms, total, written_out
from oracle.games.segments.effects.stacking import effects
from oracle.games.segments.figures import Cover, Rules
from oracle.games.segments.state import Character

_STOPS_THE_BLOW = {"armour", "shield", "natural"}
_NEEDS_REACTING = {"dodge", "parade"}
_AC_EFFECTS = {"ac", "armour", "shield", "natural", "deflection", "dodge"}


def armour_class(
    rules: Rules, who: Character, *, touch: bool = False, flat_footed: bool = False, cover: Cover = "none"
) -> Terms:
    """The terms added to the base of 10. If the sheet states a total, what the sources leave over counts as armour."""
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
    protection = [] if touch else [worn(who), worn(who, shield=True)]
    return kept + effects(who, _AC_EFFECTS - dropped, sheltered, protection)


def ac_total(rules: Rules, who: Character, *, touch: bool = False, flat_footed: bool = False) -> int:
    return rules.base_ac + total(armour_class(rules, who, touch=touch, flat_footed=flat_footed))


def ac_written_out(rules: Rules, defence: Terms) -> Phrase | int:
    """The armour class with its arithmetic, such as `15 (10 + armour 3 + parry 2)`."""
    ac = rules.base_ac + total(defence)
    return Phrase("segments.terms.detailed", total=ac, sum=written_out(defence, rules.base_ac)) if defence else ac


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
