"""Creating player characters and NPCs."""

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
    Flag(
        "The size, which sets the space filled and the reach",
        "La taille, qui fixe l'espace occupé et l'allonge",
        "taille",
        values=spellings.SIZE,
    ),
]
ActiveDefence = Annotated[
    Damage | None,
    Flag(
        "Damage dealt to whoever hits this character bare-handed: 1d4",
        "Les dégâts subis par qui touche ce personnage à mains nues : 1d4",
        "défense-active",
    ),
]
Fearless = Annotated[
    bool,
    Flag(
        "Never flees when the engine plays this character",
        "Ne fuit jamais quand le moteur joue ce personnage",
        "sans-peur",
    ),
]


class Add(Action):
    side: ClassVar[Side]
    name: Annotated[Name, Arg("The name", "Le nom", "nom", rest=True)]
    like: Annotated[
        Name | None, Flag("Start from this sheet of `roster`", "Partir de cette fiche du `catalogue`", "comme", "ready")
    ] = None
    level: Annotated[
        Positive | None,
        Flag(
            "Higher levels have more segments in a round; 1 by default",
            "Un niveau élevé donne plus de segments par tour ; 1 par défaut",
            "niveau",
        ),
    ] = None
    attack_bonus: Annotated[
        Modifier | None,
        Flag(
            "Added to attacks, which cost less from 6 and from 11; 0 by default",
            "Ajouté aux attaques, moins chères à partir de 6 puis de 11 ; 0 par défaut",
            "bonus-attaque",
        ),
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
        Flag(
            "A speciality and its characteristic: Locks=AGI",
            "Une spécialité et sa caractéristique : Serrures=AGI",
            "spécialité",
        ),
    ] = {}
    size: BodySize = None
    speed: Annotated[
        Factor | None,
        Flag("The speed in metres, whatever the armour", "La vitesse en mètres, quelle que soit l'armure", "vitesse"),
    ] = None
    active_defence: ActiveDefence = None
    fearless: Fearless = False
    secret: Annotated[
        Text | None,
        Flag(
            "A secret that only the GM and this character's player see",
            "Un secret que seuls voient le meneur et le joueur de ce personnage",
        ),
    ] = None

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
        groups: dict[str, Any] = {
            "stats": self.stat,
            "saves": self.save,
            "defences": self.defence,
            "specialities": self.speciality,
        }
        sheet |= {key: sheet.get(key, {}) | more for key, more in groups.items()}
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
        Flag("Make a band of this many identical NPCs", "Créer une bande de ce nombre de PNJ identiques", "nombre"),
    ] = None
