"""The commands that give a character an item, or take one away."""

from typing import Annotated, get_args

from oracle.core import names, text
from oracle.core.model import Name
from oracle.engine.command import Action, Arg, Flag, Usage
from oracle.games.conspirations.characters import cards, sheets
from oracle.games.conspirations.characters.editing import Owner
from oracle.games.conspirations.figures import ArmourKind, Positive, WeaponKind
from oracle.games.conspirations.items import gear
from oracle.games.conspirations.state import GameTurn, Item


def _french(kinds: tuple[str, ...]) -> dict[str, str]:
    return {text.word(f"conspirations.gear.{kind}", "fr").replace(" ", "-"): kind for kind in kinds}


class AddItem(Action):
    usage = Usage(
        "item add", "objet ajouter", "Add a possession, weapon or armour", "Ajouter objet, arme ou protection"
    )
    owner: Owner
    name: Annotated[
        Name,
        Arg(
            "Its name; common weapons and armour are recognised",
            "Son nom ; les armes et protections courantes sont reconnues",
            "nom",
            rest=True,
        ),
    ]
    weapon: Annotated[
        WeaponKind | None, Flag("Its kind of weapon", "Son type d'arme", "arme", values=_french(get_args(WeaponKind)))
    ] = None
    factor: Annotated[Positive | None, Flag("Its damage factor", "Son facteur de dégâts", "facteur")] = None
    armour: Annotated[
        ArmourKind | None,
        Flag("Its kind of armour", "Son type de protection", "protection", values=_french(get_args(ArmourKind))),
    ] = None

    def run(self, t: GameTurn) -> None:
        person = t.state.person(self.owner)
        names.require_free(self.name, person.items)
        item = Item(name=self.name, weapon=self.weapon, armour=self.armour)
        item = item if self.weapon or self.armour else gear.read(self.name)
        item.factor = self.factor
        sheets.append(person, person.items, item)
        t.say("conspirations.upkeep.gains", name=person.name, thing=cards.item_label(t.state, item))


class RemoveItem(Action):
    usage = Usage("item remove", "objet retirer", "Remove a possession", "Retirer un objet")
    owner: Owner
    name: Annotated[Name, Arg("Which", "Lequel", "nom", "item", rest=True)]

    def run(self, t: GameTurn) -> None:
        person = t.state.person(self.owner)
        person.items.remove(item := names.find(self.name, person.items))
        t.say("conspirations.upkeep.loses", name=person.name, thing=item.name)
