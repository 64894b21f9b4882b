"""Items: writing them on a sheet, using them outside a roll, refilling and passing them on."""

from typing import Annotated, Literal

from pydantic import Field

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Model, Name
from oracle.engine.command import Action, Faces, Flag, Usage
from oracle.games.pool import cast, pools, resources
from oracle.games.pool.cards import item_summary
from oracle.games.pool.fields import (
    PURPOSE_WORDS,
    SHOCK_WORDS,
    STAT_WORDS,
    Actor,
    Amount,
    Anyone,
    NewName,
    Thing,
)
from oracle.games.pool.options import able, take_turn
from oracle.games.pool.state import SWITCHED, Item, Kind, Npc, Pc, PoolTurn, Purpose, Shock, Stat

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
_ONE_DIE: tuple[Kind, ...] = ("vehicle", "companion", "veil", "favour")  # worth +1d6 by the text, unless told otherwise


class Design(Model):
    """What an item does. `item add`, `craft` and the sheets all describe it so."""

    kind: Annotated[Kind, Flag("What it is", "Sa nature", "genre", values=_KIND_WORDS)] = "gear"
    damage: Annotated[Amount | None, Flag("Damage, as a weapon", "Dégâts, en tant qu'arme", "dégâts")] = None
    protection: Annotated[Amount | None, Flag("Protection", "Protection")] = None
    area: Annotated[bool, Flag("It strikes every foe", "Il frappe tous les adversaires", "zone")] = False
    once: Annotated[bool, Flag("It serves once", "Il ne sert qu'une fois", "unique")] = False
    helps: Annotated[
        Stat | None, Flag("The rolls that it is made for", "Les jets auxquels il sert", "pour", values=STAT_WORDS)
    ] = None
    text: Annotated[Name | None, Flag("What it allows, or its drawback", "Son usage ou son revers", "texte")] = None

    def item(self, name: str, bonus: int | None) -> Item:
        return Item(
            name=name,
            kind=self.kind,
            text=self.text or "",
            bonus=int(self.kind in _ONE_DIE) if bonus is None else bonus,
            stat=self.helps,
            damage=self.damage,
            protection=int(self.kind == "veil") if self.protection is None else self.protection,
            area=self.area,
            once=self.once,
        )


class FullDesign(Design):
    bonus: Annotated[Annotated[int, Field(ge=0, le=100)] | None, Flag("Bonus dice", "Dés de bonus")] = None
    die: Annotated[
        Die | Literal["empty"] | None, Flag("Its Resource", "Sa Ressource", "dé", values={"vide": "empty"})
    ] = None
    max: Annotated[Die | None, Flag("The Resource's maximum", "Le maximum de la Ressource")] = None
    forced: Annotated[bool, Flag("A shape that comes at Stress 6", "Une forme subie à 6 de Stress", "subie")] = False
    forbids: Annotated[
        list[Purpose] | None,
        Field(max_length=6),
        Flag("What it rules out while it lasts", "Ce qu'il interdit tant qu'il dure", "interdit", values=PURPOSE_WORDS),
    ] = None
    price: Annotated[Shock | None, Flag("The Stress of using it", "Son prix en Stress", "prix", values=SHOCK_WORDS)] = (
        None
    )
    corrupts: Annotated[Name | None, Flag("The corruption that it rolls", "La corruption qu'il lance", "corrompt")] = (
        None
    )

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
        return item


def sides(die: str | None) -> int | None:
    return None if die is None else 0 if die == "empty" else int(die[1:])


def give(t: PoolTurn, owner: Pc | Npc, item: Item) -> None:
    names.require_free(item.name, owner.items)
    cast.room(owner.items)
    owner.items.append(item)
    t.say("pool.items.gained", owner=owner.name, item=item_summary(item, t.lang))


def _owned(owner: Pc | Npc, name: str) -> Item:
    if not owner.items:
        raise Refusal("pool.checks.no_items", pc=owner.name)
    return names.find(name, owner.items)


class AddItem(FullDesign, Action):
    usage = Usage("item add", "objet ajouter", "Write an item or a power", "Écrire un objet ou un pouvoir")
    owner: Anyone
    name: NewName

    def run(self, t: PoolTurn) -> None:
        owner = cast.anyone(t.state, self.owner)
        give(t, owner, self.written(self.name, owner))


class UseItem(Action):
    usage = Usage(
        "item use",
        "objet utiliser",
        "Start a power, board, summon, give in, or roll an item's die",
        "Lancer un pouvoir, embarquer, invoquer, céder, ou lancer le dé d'un objet",
        acts="pc",
    )
    pc: Actor
    item: Thing
    on: Annotated[Name | None, Flag("The PC who gets the effect", "Le PJ qui reçoit l'effet", "sur", "pc")] = None
    dice: Faces = []

    def run(self, t: PoolTurn) -> None:
        pc = able(t.state, self.pc)
        item = pools.within_reach(t.state, pc, self.item)
        on = names.find(self.on, t.state.pcs) if self.on else None
        if on and item.kind not in ("effect", "veil"):
            raise Refusal("pool.items.not_an_effect", item=item.name)
        if item.active:
            raise Refusal("pool.items.already_active", item=item.name)
        take_turn(t, pc)
        if item.kind in (*SWITCHED, "companion"):
            resources.start(t, pc, item, on)
        else:
            t.say("pool.items.gives_in" if item.kind == "corruption" else "pool.items.used", pc=pc.name, item=item.name)
        if item.kind != "companion":  # an ally never rolls
            resources.serve(t, pc, item, started=True)


class StopItem(Action):
    usage = Usage(
        "item stop", "objet cesser", "End an effect or a shape", "Mettre fin à un effet, une forme", acts="pc"
    )
    pc: Actor
    item: Thing

    def run(self, t: PoolTurn) -> None:
        pc = names.find(self.pc, t.state.pcs)
        item = _owned(pc, self.item)
        if not item.active:
            raise Refusal("pool.items.not_active", item=item.name)
        if resources.held_by_rupture(t.state, pc, item):
            raise Refusal("pool.resources.held_in_shape", pc=pc.name, item=item.name)
        resources.stop(t, pc, item)


class RefillItem(Action):
    usage = Usage(
        "item refill",
        "objet recharger",
        "Move one Resource, when the fiction says so",
        "Changer une Ressource, quand la fiction le veut",
    )
    pc: Actor
    item: Thing
    steps: Annotated[int, Field(ge=-5, le=5), Flag("Steps up, or down", "Crans en plus, ou en moins", "crans")] = 1

    def run(self, t: PoolTurn) -> None:
        pc = names.find(self.pc, t.state.pcs)
        item = _owned(pc, self.item)
        if item.die is None:
            raise Refusal("pool.items.no_resource", item=item.name)
        if self.steps > 0 and item.crafted:
            raise Refusal("pool.items.crafted", item=item.name)
        if self.steps > 0 and item.kind == "corruption":
            if self.steps > 1 or f"cure {item.name}" in pc.had or t.state.conflict:
                raise Refusal("pool.items.one_cure", item=item.name)
            pc.had.append(f"cure {item.name}")
            t.tell("pool.items.curing", pc=pc.name, item=item.name)
        before = item.die
        resources.shift(t, item, self.steps)
        if item.die == before:
            raise Refusal("pool.items.unmoved", item=item.name, die=resources.shown(before))


class DropItem(Action):
    usage = Usage("item drop", "objet lâcher", "Lose an item, or hand it over", "Perdre un objet, ou le donner")
    owner: Anyone
    item: Thing
    to: Annotated[Name | None, Flag("Who gets it", "Qui le reçoit", "à", "anyone")] = None

    def run(self, t: PoolTurn) -> None:
        owner = cast.anyone(t.state, self.owner)
        item = _owned(owner, self.item)
        if isinstance(owner, Pc):
            resources.stop(t, owner, item)
        owner.items.remove(item)
        t.say("pool.resources.gone", pc=owner.name, item=item.name)
        if self.to:
            give(t, cast.anyone(t.state, self.to), item)
