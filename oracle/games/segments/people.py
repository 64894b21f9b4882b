"""Characters: adding them, correcting them, and their feats."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, ValidationError

from oracle.core.errors import Refusal
from oracle.core.model import Name, Text, first_fault
from oracle.core.text import Phrase, word
from oracle.engine.command import Action, Arg, Flag, Query, Usage
from oracle.games.segments import profile, sheets, spellings
from oracle.games.segments.cards import item_text
from oracle.games.segments.figures import Damage, Factor, Modifier, Positive, Size
from oracle.games.segments.items import stock, stock_item
from oracle.games.segments.spellings import Whom
from oracle.games.segments.state import (
    MOST_HEALTH,
    AcSource,
    Character,
    Feat,
    Health,
    Members,
    Save,
    SegmentsTurn,
    Side,
    Stat,
)
from oracle.games.segments.wounds import let_go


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
    size: Annotated[
        Size | None,
        Flag("It gives space and reach", "Elle donne l'espace et l'allonge", "taille", values=spellings.SIZE),
    ] = None
    speed: Annotated[
        Factor | None, Flag("In metres, whatever the armour", "En mètres, quelle que soit l'armure", "vitesse")
    ] = None
    active_defence: Annotated[
        Damage | None,
        Flag("Damage to a bare hand that hits: 1d4", "Dégâts à la main nue qui touche : 1d4", "défense-active"),
    ] = None
    fearless: Annotated[
        bool, Flag("The tactics fight it to the last", "La tactique le fait combattre jusqu'au bout", "sans-peur")
    ] = False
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
        sheets.admit(t, sheets.build(t, sheet))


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


class Remove(Action):
    usage = Usage("remove", "retirer", "Take a character out of the campaign", "Retirer un personnage de la campagne")
    name: Annotated[Name, Arg("The character", "Le personnage", "nom", "anyone", rest=True)]

    def run(self, t: SegmentsTurn) -> None:
        state, who = t.state, t.state.find(self.name)
        if state.fight and any(each.name == who.name for each in state.fight.fighters):
            raise Refusal("segments.conflict.not_in_a_fight")
        let_go(state, who)
        state.characters.remove(who)
        t.say("segments.people.removed", name=who.name)


Figure = Literal["health", "max-health", "non-lethal", "level", "attack-bonus", "ac", "speed", Stat, Save, AcSource]
_FIELDS = {"santé": "health", "santé-max": "max-health", "non-létal": "non-lethal", "niveau": "level"}
_FIELDS |= {"bonus-attaque": "attack-bonus", "ca": "ac", "vitesse": "speed"}
_FIELDS |= {key.replace("-", "_"): key for key in ("max-health", "non-lethal", "attack-bonus")}
_TABLES = {"stats": spellings.STAT, "saves": spellings.SAVE, "defences": spellings.SOURCE}


class Set(Action):
    usage = Usage("set", "fixer", "Correct a figure, with no side effect", "Corriger un chiffre, sans autre effet")
    name: Whom
    field: Annotated[
        Figure,
        Arg("The figure", "Le chiffre", "champ", values=_FIELDS | spellings.STAT | spellings.SAVE | spellings.SOURCE),
    ]
    value: Annotated[
        float, Field(ge=-MOST_HEALTH, le=MOST_HEALTH), Arg("Its new value", "Sa nouvelle valeur", "valeur")
    ]

    def run(self, t: SegmentsTurn) -> None:
        who = t.state.find(self.name)
        sheet, key = who.model_dump(), self.field.replace("-", "_")
        table = next((name for name, words in _TABLES.items() if key in words.values()), None)
        holder = sheet[table] if table else sheet
        before = holder.get(key, 10 if table == "stats" else 0)
        holder[key] = value = int(self.value) if self.value.is_integer() else self.value
        try:
            new = Character.model_validate(sheet)
        except ValidationError as error:
            raise Refusal("engine.bad_argument", label=self.field, fault=first_fault(error)[1]) from None
        profile.check_feats(t.state.rules, new)
        new.max_health = max(new.max_health, new.health) if key == "health" else new.max_health
        new.health = min(new.health, new.max_health)
        t.state.characters[t.state.characters.index(who)] = new
        if not profile.able(new):
            let_go(t.state, new)
        t.say(
            "segments.people.set",
            name=who.name,
            field=profile.term(key),
            before="—" if before is None else before,
            after=value,
        )
        t.fields.update(name=who.name, field=self.field, value=value)


FeatName = Annotated[Feat, Arg("The feat", "Le don", "don", values=spellings.FEAT, rest=True)]


class AddFeat(Action):
    usage = Usage("feat add", "don ajouter", "Give a feat", "Accorder un don")
    name: Whom
    feat: FeatName

    def run(self, t: SegmentsTurn) -> None:
        who = t.state.find(self.name)
        _set_feats(t, who, list(dict.fromkeys([*who.feats, self.feat])))


class RemoveFeat(Action):
    usage = Usage("feat remove", "don retirer", "Take a feat away", "Retirer un don")
    name: Whom
    feat: FeatName

    def run(self, t: SegmentsTurn) -> None:
        who = t.state.find(self.name)
        _set_feats(t, who, [each for each in who.feats if each != self.feat])


def _set_feats(t: SegmentsTurn, who: Character, feats: list[Feat]) -> None:
    who.feats = feats
    profile.check_feats(t.state.rules, who)
    first, last = profile.window(t.state.rules, who)
    t.say(
        "segments.people.feats",
        name=who.name,
        feats=[profile.term(each) for each in feats] or "—",
        first=first,
        last=last,
    )
    t.fields.update(feats=feats, window=[first, last])


class Roster(Query):
    usage = Usage(
        "roster",
        "catalogue",
        "List the ready heroes, foes, maps and gear",
        "Lister les héros, adversaires, cartes et objets tout prêts",
    )

    def run(self, t: SegmentsTurn) -> None:
        from oracle.games.segments.maps import shipped

        for side, key in (("pc", "heroes"), ("npc", "foes")):
            found = {name: each for name, each in sheets.ready().items() if each.get("side", "pc") == side}
            t.fields[key] = list(found)
            t.show(f"segments.people.roster_{key}")
            for each in found.values():
                said = Phrase("segments.people.roster_sheet", level=each["level"], concept=each["concept"][t.lang])
                t.show("story.views.row", label=each["name"][t.lang], text=said)
        t.fields.update(maps=shipped(), items=list(stock(t.state.rules)))
        t.show("segments.people.roster_maps", maps=[word(f"segments.sites.{key}", t.lang) for key in shipped()])
        t.show("segments.people.roster_items")
        for key in t.fields["items"]:
            t.show("story.views.line", text=item_text(stock_item(t.state.rules, key, t.lang)))
