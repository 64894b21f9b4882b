"""The words that may be typed for each choice, French first, and the arguments that many commands share."""

from typing import Annotated, Any

from oracle.core import names
from oracle.core.model import Name
from oracle.engine.command import Arg


def _spellings(**choices: str) -> dict[str, str]:
    return {word: choice.replace("_", "-") for choice, words in choices.items() for word in words.split()}


STAT = _spellings(
    FOR="Force STR strength",
    AGI="Agilité agility DEX",
    END="Endurance CON",
    RAP="Rapidité quickness rapidity",
    APP="Appréhension awareness PER",
    INT="Intelligence",
    CHA="Charisme charisma",
)
SAVE = _spellings(fortitude="vigueur", reflex="réflexes réflexe", will="volonté")
FEAT = _spellings(
    quick_fighter="combattant-rapide",
    combat_endurance="endurance-du-combat",
    combat_mastery="maîtrise-du-combat",
    unarmed_combat="mains-nues unarmed",
)
FEAT |= {word.replace("-", " "): feat for word, feat in [*FEAT.items(), *((feat, feat) for feat in FEAT.values())]}
SIZE = _spellings(
    tiny="très-petit",
    small="petit",
    medium="moyen",
    large="grand",
    huge="très-grand",
    gargantuan="gigantesque",
    colossal="colossal",
)
GRIP = _spellings(light="légère", one_hand="une-main one", two_hands="deux-mains two")
WEIGHT = _spellings(light="légère", medium="intermédiaire", heavy="lourde")
SHIELD = _spellings(light="léger", heavy="lourd", tower="pavois")
COVER = _spellings(none="aucune", cover="simple partial", improved="améliorée", total="totale")
NATURE = _spellings(
    magic="magique magical",
    supernatural="surnaturel",
    extraordinary="extraordinaire",
    divine="divin",
    gm="meneur mj",
    cover="couverture circonstanciel",
)
SOURCE = _spellings(natural="naturelle", deflection="déviation", dodge="esquive")
MODIFIED = {
    **_spellings(attack="attaque", damage="dégâts", ac="ca", armour="armure armor", shield="bouclier"),
    **_spellings(saves="sauvegardes", checks="jets", speed="vitesse", window="fenêtre", early="avance"),
    **SOURCE,
    **SAVE,
    **STAT,
}
CONDITION = _spellings(
    disarmed="désarmé",
    bound="entravé",
    helpless="sans-défense",
    unconscious="inconscient",
    flat_footed="dépourvu",
    fatigued="fatigué",
)
PACE = _spellings(walk="marche", hustle="trot", run="course")
SIDE = _spellings(pc="pj pcs", npc="pnj npcs foes")

_VALUES = {"side": SIDE, "size": SIZE, "feats": FEAT, "grip": GRIP, "weight": WEIGHT, "shield": SHIELD, "helps": STAT}
_VALUES |= {"specialities": STAT, "nature": NATURE}
_KEYS = {"stats": STAT, "saves": SAVE, "defences": SOURCE}


def with_standard_spellings(sheet: Any) -> Any:
    """A sheet or an item with its choices spelt as they are stored, since a file may spell them as a command does."""
    if not isinstance(sheet, dict):
        return sheet
    found = dict(sheet)
    for key, value in sheet.items():
        if key in _KEYS and isinstance(value, dict):
            found[key] = {_choice(name, _KEYS[key]): each for name, each in value.items()}
        elif key in _VALUES and isinstance(value, dict):
            found[key] = {name: _choice(each, _VALUES[key]) for name, each in value.items()}
        elif key in _VALUES and isinstance(value, list):
            found[key] = [_choice(each, _VALUES[key]) for each in value]
        elif key in _VALUES:
            found[key] = _choice(value, _VALUES[key])
    return found


def _choice(typed: Any, words: dict[str, str]) -> Any:
    if not isinstance(typed, str):
        return typed
    known = {names.fold(word): choice for spelling, choice in words.items() for word in (spelling, choice)}
    return known.get(names.fold(typed), typed)


Who = Annotated[Name, Arg("Who acts", "Qui agit", "nom", "anyone")]
Whom = Annotated[Name, Arg("The character", "Le personnage", "nom", "anyone")]
Target = Annotated[Name, Arg("The target", "La cible", "cible", "anyone")]
