"""Characters: adding them, correcting them, and their feats."""

from typing import Annotated, Any, ClassVar

from pydantic import Field

from oracle.core.model import Name, Text
from oracle.engine.command import Action, Arg, Flag, Usage
from oracle.games.segments import spellings
from oracle.games.segments.characters import sheets
from oracle.games.segments.figures import Damage, Factor, Modifier, Positive, Size
from oracle.games.segments.state import (
    AcSource,
    Feat,
    Health,
    Members,
    Save,
    SegmentsTurn,
    Side,
    Stat,
)

BodySize = Annotated[
    Size | None,
    Flag("It gives space and reach", "Elle donne l'espace et l'allonge", "taille", values=spellings.SIZE),
]
ActiveDefence = Annotated[
    Damage | None,
    Flag("Damage to a bare hand that hits: 1d4", "Dégâts à la main nue qui touche : 1d4", "défense-active"),
]
Fearless = Annotated[
    bool, Flag("The tactics fight it to the last", "La tactique le fait combattre jusqu'au bout", "sans-peur")
]


class Add(Action):
    side: ClassVar[Side]
    name: Annotated[Name, Arg("The name", "Le nom", "nom", rest=True)]
    like: Annotated[
        Name | None, Flag("Start from this sheet of `roster`", "Partir de cette fiche du `catalogue`", "comme", "ready")
    ] = None
    level: Annotated[
        Positive | None, Flag("It widens the window; 1 by default", "Il élargit la fenêtre ; 1 par défaut", "niveau")
    ] = None
    attack_bonus: Annotated[
        Modifier | None,
        Flag("It makes attacks cheaper; 0 by default", "Il abaisse le coût d'attaque ; 0 par défaut", "bonus-attaque"),
    ] = None
    health: Annotated[Health | None, Flag("Full Health", "La Santé maximale", "santé")] = None
    ac: Annotated[
        int | None, Field(ge=-100, le=1000), Flag("The total armour class", "La classe d'armure totale", "ca")
    ] = None
    stat: Annotated[
        dict[Stat, Positive],
        Flag("A characteristic: RAP=14", "Une caractéristique : RAP=14", "carac", values=spellings.STAT),
    ] = {}
    save: Annotated[
        dict[Save, Modifier],
        Flag(
            "A save's base bonus: reflex=2",
            "Le bonus de base d'une sauvegarde : réflexes=2",
            "sauvegarde",
            values=spellings.SAVE,
        ),
    ] = {}
    defence: Annotated[
        dict[AcSource, Modifier],
        Flag("A source of AC: natural=2", "Une source de CA : naturelle=2", "défense", values=spellings.SOURCE),
    ] = {}
    feat: Annotated[list[Feat], Field(max_length=10), Flag("A feat", "Un don", "don", values=spellings.FEAT)] = []
    item: Annotated[
        list[Name],
        Field(max_length=20),
        Flag("A weapon or armour of `roster`", "Une arme ou une armure du `catalogue`", "objet"),
    ] = []
    speciality: Annotated[
        dict[Name, Stat],
        Field(max_length=20),
        Flag("With its characteristic: Locks=AGI", "Avec sa caractéristique : Serrures=AGI", "spécialité"),
    ] = {}
    size: BodySize = None
    speed: Annotated[
        Factor | None, Flag("In metres, whatever the armour", "En mètres, quelle que soit l'armure", "vitesse")
    ] = None
    active_defence: ActiveDefence = None
    fearless: Fearless = False
    secret: Annotated[Text | None, Flag("For the GM and its player alone", "Pour le meneur et son joueur seuls")] = None

    def run(self, t: SegmentsTurn) -> None:
        sheet = sheets.ready_sheet(self.like, t.lang) if self.like else {}
        plain = {
            "name",
            "level",
            "attack_bonus",
            "ac",
            "size",
            "speed",
            "active_defence",
            "fearless",
            "secret",
            "count",
        }
        sheet |= self.model_dump(include=plain, exclude_defaults=True) | {"side": self.side}
        sheet |= {"max_health": self.health} if self.health else {}
        tables: dict[str, Any] = {
            "stats": self.stat,
            "saves": self.save,
            "defences": self.defence,
            "specialities": self.speciality,
        }
        sheet |= {key: sheet.get(key, {}) | more for key, more in tables.items()}
        sheet |= {"feats": sheet.get("feats", []) + self.feat, "items": sheet.get("items", []) + self.item}
        sheets.add_character(t, sheets.build(t, sheet))


class AddPc(Add):
    usage = Usage("pc add", "pj ajouter", "Add a player character", "Ajouter un personnage joueur")
    side = "pc"


class AddNpc(Add):
    usage = Usage("npc add", "pnj ajouter", "Add a non-player character", "Ajouter un personnage non joueur")
    side = "npc"
    count: Annotated[
        Members | None,
        Flag(
            "A band: so many combatants with this sheet", "Une bande : autant de combattants, sur cette fiche", "nombre"
        ),
    ] = None
