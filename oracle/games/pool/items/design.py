"""Describing a new item, and putting it on a sheet."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Model, Name
from oracle.engine.command import Flag
from oracle.games.pool.arguments import PURPOSE_WORDS, SHOCK_WORDS, STAT_WORDS, Amount
from oracle.games.pool.characters import roster
from oracle.games.pool.characters.cards import item_summary
from oracle.games.pool.state import Item, Kind, Npc, Pc, PoolTurn, Purpose, Shock, Stat

Die = Literal["d4", "d6", "d8", "d10", "d12"]
_KIND_WORDS = {
    "objet": "gear",
    "provision": "supply",
    "véhicule": "vehicle",
    "compagnon": "companion",
    "invocation": "summon",
    "forme": "form",
    "effet": "effect",
    "voile": "veil",
    "précognition": "foresight",
    "faveur": "favour",
}
_ONE_DIE: tuple[Kind, ...] = ("vehicle", "companion", "veil", "favour")  # the rule text gives these +1d6


def _listed(given: object) -> object:
    """A program or a sheet may give one characteristic without a list."""
    return [] if given is None else [given] if isinstance(given, str) else given


class Design(Model):
    """The options that describe an item. `item add`, `craft` and the sheets share them."""

    kind: Annotated[Kind, Flag("What it is", "Sa nature", "genre", values=_KIND_WORDS)] = "gear"
    damage: Annotated[Amount | None, Flag("Damage, as a weapon", "Dégâts, en tant qu'arme", "dégâts")] = None
    protection: Annotated[Amount | None, Flag("Protection", "Protection")] = None
    area: Annotated[bool, Flag("It strikes every foe", "Il frappe tous les adversaires", "zone")] = False
    once: Annotated[bool, Flag("It can be used only once", "Il ne sert qu'une fois", "unique")] = False
    helps: Annotated[
        list[Stat],
        Field(max_length=6),
        BeforeValidator(_listed, json_schema_input_type=list[Stat] | Stat | None),
        Flag("A characteristic that it helps", "Une caractéristique qu'il aide", "pour", values=STAT_WORDS),
    ] = []
    text: Annotated[Name | None, Flag("What it allows, or its drawback", "Son usage ou son revers", "texte")] = None

    def item(self, name: str, bonus: int | None) -> Item:
        helps = list(dict.fromkeys(self.helps))
        return Item(
            name=name,
            kind=self.kind,
            text=self.text or "",
            bonus=int(self.kind in _ONE_DIE) if bonus is None else bonus,
            stat=helps[0] if helps else None,
            also_helps=helps[1:],
            damage=self.damage,
            protection=int(self.kind == "veil") if self.protection is None else self.protection,
            area=self.area,
            once=self.once,
        )


class FullDesign(Design):
    """Adds the options that `craft` does not offer."""

    bonus: Annotated[Annotated[int, Field(ge=0, le=100)] | None, Flag("Bonus dice", "Dés de bonus")] = None
    die: Annotated[
        Die | Literal["empty"] | None, Flag("Its Resource die", "Son dé de Ressource", "dé", values={"vide": "empty"})
    ] = None
    max: Annotated[Die | None, Flag("The Resource's maximum", "Le maximum de la Ressource")] = None
    forced: Annotated[
        bool,
        Flag(
            "A shape that comes with the Coup d'éclat or the Rupture",
            "Une forme qui survient avec le Coup d'éclat ou la Rupture",
            "subie",
        ),
    ] = False
    forbids: Annotated[
        list[Purpose] | None,
        Field(max_length=6),
        Flag("What it rules out while it lasts", "Ce qu'il interdit tant qu'il dure", "interdit", values=PURPOSE_WORDS),
    ] = None
    price: Annotated[
        Shock | None,
        Flag("The Stress that using it causes", "Le Stress que cause son usage", "prix", values=SHOCK_WORDS),
    ] = None
    corrupts: Annotated[
        Name | None,
        Flag(
            "The corruption Resource to roll at each use",
            "La Ressource de corruption à lancer à chaque usage",
            "corrompt",
        ),
    ] = None
    focus: Annotated[
        Name | None, Flag("The item whose Resource it uses", "L'objet dont il utilise la Ressource", names="item")
    ] = None
    mounted: Annotated[
        Name | None,
        Flag(
            "The vehicle that carries it, for any of the crew to use",
            "Le véhicule qui le porte : tout l'équipage peut s'en servir",
            "monté",
            "item",
        ),
    ] = None

    def written(self, name: str, owner: Pc | Npc) -> Item:
        item = self.item(name, self.bonus)
        item.die = sides(self.die or self.max)
        item.most = sides(self.max) or item.die
        if (item.die or 0) > (item.most or 0) or item.most == 0:
            raise Refusal("pool.items.bad_maximum", item=name)
        if item.die is None and item.kind in ("supply", "corruption", "favour"):
            raise Refusal("pool.items.needs_die", item=name)
        item.kind = "form" if self.forced else item.kind
        item.forced, item.price = self.forced, self.price
        mute: list[Purpose] = ["persuade"] if item.kind == "form" else []  # a beast does not speak
        item.forbids = mute if self.forbids is None else self.forbids
        if self.corrupts:
            item.corrupts = names.find(self.corrupts, [each for each in owner.items if each.kind == "corruption"]).name
        if self.focus:
            _share_resource(item, owner, self.focus)
        if self.mounted:
            vehicles = [each for each in owner.items if each.kind == "vehicle" and not (each.once or each.crafted)]
            if not vehicles or item.kind != "gear":
                raise Refusal("pool.items.bad_mount", item=name, owner=owner.name)
            item.mounted = names.find(self.mounted, vehicles).name
        return item


def _share_resource(item: Item, owner: Pc | Npc, focus_name: str) -> None:
    if item.die is not None or item.once or item.kind == "vehicle":
        raise Refusal("pool.items.own_resource", item=item.name)
    focus = names.find(focus_name, owner.items)
    if focus.die is None or focus.once or focus.crafted or focus.kind in ("corruption", "favour", "supply"):
        raise Refusal("pool.items.bad_focus", item=focus.name)
    item.focus, item.die, item.most = focus.focus or focus.name, focus.die, focus.most


def sides(die: str | None) -> int | None:
    return None if die is None else 0 if die == "empty" else int(die[1:])


def give(t: PoolTurn, owner: Pc | Npc, item: Item) -> None:
    names.require_free(item.name, owner.items)
    roster.require_room(owner.items)
    owner.items.append(item)
    t.say("pool.items.gained", owner=owner.name, item=item_summary(item, t.lang))
