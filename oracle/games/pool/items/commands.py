"""The `item` commands: add, use, stop, refill and drop."""

from typing import Annotated

from pydantic import Field

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.engine.command import Action, Faces, Flag, Usage
from oracle.games.pool.arguments import Actor, Anyone, NewName, Thing
from oracle.games.pool.characters import roster
from oracle.games.pool.characters.roster import able
from oracle.games.pool.combat.rounds import take_turn
from oracle.games.pool.health.stress import use_item
from oracle.games.pool.items import activation, reach, resources
from oracle.games.pool.items.design import FullDesign, give
from oracle.games.pool.state import SWITCHED, Item, Npc, Pc, PoolTurn


def _owned(owner: Pc | Npc, name: str) -> Item:
    if not owner.items:
        raise Refusal("pool.checks.no_items", pc=owner.name)
    return names.find(name, owner.items)


class AddItem(FullDesign, Action):
    usage = Usage(
        "item add",
        "objet ajouter",
        "Give a character an item or a power",
        "Donner un objet ou un pouvoir à un personnage",
    )
    owner: Anyone
    name: NewName

    def run(self, t: PoolTurn) -> None:
        owner = roster.anyone(t.state, self.owner)
        give(t, owner, self.written(self.name, owner))


class UseItem(Action):
    usage = Usage(
        "item use",
        "objet utiliser",
        "Use an item outside a roll: start a power, board a vehicle, call an ally",
        "Utiliser un objet sans jet : lancer un pouvoir, embarquer, appeler un allié",
        acts="pc",
    )
    pc: Actor
    item: Thing
    on: Annotated[Name | None, Flag("The PC who gets the effect", "Le PJ qui reçoit l'effet", "sur", "pc")] = None
    dice: Faces = []

    def run(self, t: PoolTurn) -> None:
        pc = able(t.state, self.pc)
        item = reach.within_reach(t.state, pc, self.item)
        on = names.find(self.on, t.state.pcs) if self.on else None
        if on and item.kind not in ("effect", "veil"):
            raise Refusal("pool.items.not_an_effect", item=item.name)
        if item.active:
            raise Refusal("pool.items.already_active", item=item.name)
        take_turn(t, pc)
        if item.kind in (*SWITCHED, "companion"):
            activation.start(t, pc, item, on)
        else:
            t.say("pool.items.gives_in" if item.kind == "corruption" else "pool.items.used", pc=pc.name, item=item.name)
        if item.kind != "companion":  # an ally never rolls
            use_item(t, pc, item)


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
        if activation.held_by_rupture(t.state, pc, item):
            raise Refusal("pool.resources.held_in_shape", pc=pc.name, item=item.name)
        activation.stop(t, pc, item)


class RefillItem(Action):
    usage = Usage(
        "item refill",
        "objet recharger",
        "Raise or lower an item's Resource",
        "Monter ou baisser la Ressource d'un objet",
    )
    pc: Actor
    item: Thing
    steps: Annotated[
        int,
        Field(ge=-5, le=5),
        Flag("Steps to add; a negative number removes them", "Crans à ajouter ; un nombre négatif en retire", "crans"),
    ] = 1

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
        owner = roster.anyone(t.state, self.owner)
        item = _owned(owner, self.item)
        lost = [item, *reach.attached_to(owner, item)]
        for each in lost:
            if isinstance(owner, Pc):
                activation.stop(t, owner, each)
            owner.items.remove(each)
            t.say("pool.resources.gone", pc=owner.name, item=each.name)
        if self.to:
            _hand_over(t, roster.anyone(t.state, self.to), lost)


def _hand_over(t: PoolTurn, owner: Pc | Npc, items: list[Item]) -> None:
    """A power cannot leave its focus, nor a mounted weapon its vehicle."""
    moving = [None, *(item.name for item in items)]
    for item in items:
        for holder in (item.focus, item.mounted):
            if holder not in moving:
                raise Refusal("pool.items.attached", item=item.name, holder=holder)
        give(t, owner, item)
