"""Giving a character weapons, armour and tools, and taking them away."""

from typing import Annotated

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.engine.command import Action, Arg, Flag, Usage
from oracle.games.segments import spellings
from oracle.games.segments.characters.cards import item_text
from oracle.games.segments.figures import (
    Count,
    Critical,
    Damage,
    Explodes,
    Grip,
    Metres,
    Modifier,
    Shield,
    Weight,
)
from oracle.games.segments.items.copies import name_apart
from oracle.games.segments.items.stock import stock_item, stock_keys
from oracle.games.segments.state import MOST_LISTED, Character, Item, Nature, SegmentsTurn, Stat

Owner = Annotated[Name, Arg("Who carries it", "Qui le porte", "porteur", "anyone")]


def give(who: Character, item: Item) -> None:
    """Add the item to what the character carries. A first weapon is taken in hand."""
    name_apart(item, who.items)
    if len(who.items) >= MOST_LISTED:
        raise Refusal("segments.people.too_many", name=who.name, limit=MOST_LISTED)
    if item.damage and not any(each.damage for each in who.items):
        who.hand = item.name
    who.items.append(item)


class AddItem(Action):
    usage = Usage(
        "item add", "objet ajouter", "Give a weapon, armour or a tool", "Donner une arme, une armure ou un outil"
    )
    owner: Owner
    name: Annotated[
        Name,
        Arg(
            "The item; one listed by `roster` comes with its figures",
            "L'objet ; s'il est au `catalogue`, il en reprend les chiffres",
            "nom",
            rest=True,
        ),
    ]
    like: Annotated[
        Name | None,
        Flag(
            "Copy the figures of this item from `roster`", "Reprendre les chiffres de cet objet du `catalogue`", "comme"
        ),
    ] = None
    damage: Annotated[
        Damage | None, Flag("A weapon's dice: 1d8, 2d6+1", "Les dés d'une arme : 1d8, 2d6+1", "dégâts")
    ] = None
    critical: Annotated[
        Critical | None,
        Flag(
            "Its damage multiplier on a critical hit; 2 by default",
            "Son multiplicateur de dégâts sur un critique ; 2 par défaut",
            "critique",
        ),
    ] = None
    explodes: Annotated[
        Explodes | None,
        Flag(
            "The lowest face that explodes; 20 by default", "La plus petite face qui explose ; 20 par défaut", "explose"
        ),
    ] = None
    range: Annotated[
        Metres | None, Flag("Its reference distance, in metres", "Sa distance de référence, en mètres", "portée")
    ] = None
    grip: Annotated[
        Grip | None,
        Flag(
            "How the weapon is held; in one hand by default",
            "La prise de l'arme ; à une main par défaut",
            "prise",
            values=spellings.GRIP,
        ),
    ] = None
    non_lethal: Annotated[
        bool, Flag("The weapon deals non-lethal damage", "L'arme inflige des dégâts non létaux", "non-létal")
    ] = False
    armour: Annotated[
        Count | None, Flag("An armour's or shield's AC bonus", "Le bonus de CA d'une armure ou d'un bouclier", "armure")
    ] = None
    cap: Annotated[
        Count | None, Flag("The highest Agility bonus that the armour allows", "Le bonus d'Agilité maximal", "plafond")
    ] = None
    weight: Annotated[
        Weight | None, Flag("An armour's weight", "Le poids d'une armure", "poids", values=spellings.WEIGHT)
    ] = None
    shield: Annotated[
        Shield | None, Flag("A shield's kind", "Le type d'un bouclier", "bouclier", values=spellings.SHIELD)
    ] = None
    bonus: Annotated[
        Modifier | None,
        Flag(
            "Added to a weapon's attacks and damage, or to checks made with a tool",
            "Ajouté au toucher et aux dégâts d'une arme, ou aux jets faits avec un outil",
        ),
    ] = None
    helps: Annotated[
        Stat | None,
        Flag(
            "The characteristic that a tool helps with",
            "La caractéristique à laquelle un outil est utile",
            "aide",
            values=spellings.STAT,
        ),
    ] = None

    nature: Annotated[
        Nature | None,
        Flag(
            "The nature of its bonus, which then stacks as an effect does",
            "La nature de son bonus, qui se cumule alors comme un effet",
            values=spellings.NATURE,
        ),
    ] = None

    def run(self, t: SegmentsTurn) -> None:
        rules, who = t.state.rules, t.state.find(self.owner)
        given = self.model_dump(exclude={"owner", "like"}, exclude_defaults=True)
        own_figures = self.damage or self.armour is not None or self.shield
        like = self.like or (self.name if not own_figures and names.fold(self.name) in stock_keys(rules) else None)
        item = Item(**(stock_item(rules, like, t.lang).model_dump() if like else {}) | given)
        if item.shield and item.armour is None:
            item.armour = rules.shields[item.shield]
        if not item.damage and given.keys() & {"critical", "explodes", "range", "grip", "non_lethal"}:
            raise Refusal("segments.people.needs_damage")
        if item.armour is None and given.keys() & {"cap", "weight"}:
            raise Refusal("segments.people.needs_armour")
        if item.nature and not item.bonus:
            raise Refusal("segments.people.needs_bonus")
        give(who, item)
        t.say("segments.people.gets", name=who.name, item=item_text(item))
        if item.armour and who.ac is not None:
            t.show("segments.people.stated_ac", name=who.name, ac=who.ac)


class DropItem(Action):
    usage = Usage("item drop", "objet lâcher", "Take an item away", "Retirer un objet")
    owner: Owner
    name: Annotated[Name, Arg("The item", "L'objet", "nom", "item", rest=True)]

    def run(self, t: SegmentsTurn) -> None:
        who = t.state.find(self.owner)
        item = names.find(self.name, who.items)
        who.items.remove(item)
        if who.hand == item.name:
            who.hand = None
        t.say("segments.people.loses", name=who.name, item=item.name)
