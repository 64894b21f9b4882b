"""Crafting an item during play, and repairing one."""

from typing import Annotated

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.engine.command import Arg, Flag, Usage
from oracle.games.pool.arguments import Actor, Difficulty, NewName, StatFlag
from oracle.games.pool.characters.cards import item_summary
from oracle.games.pool.characters.roster import able, once_a_scene
from oracle.games.pool.checks import misses, rolls
from oracle.games.pool.checks.options import Options
from oracle.games.pool.figures import Small
from oracle.games.pool.items import activation, design, reach, resources
from oracle.games.pool.situations import scenes
from oracle.games.pool.state import LADDER, Item, PoolTurn
from oracle.story.attempts import Consequence
from oracle.story.scene_change import open_scene


class Craft(design.Design, Options):
    usage = Usage(
        "craft",
        "fabriquer",
        "Make an item; name the materials with --use",
        "Fabriquer un objet ; nommez les matériaux avec --utiliser",
        acts="pc",
    )
    pc: Actor
    name: NewName
    gives: Annotated[Small | None, Flag("The bonus dice that it will give", "Les dés qu'il donnera", "donne")] = None
    stat: StatFlag = None
    difficulty: Difficulty = None

    def run(self, t: PoolTurn) -> None:
        pc = able(t.state, self.pc)
        if self.kind in ("corruption", "favour"):
            raise Refusal("pool.workshop.not_craftable")
        plain = self.gives is None and self.damage is None and not self.protection
        item = self.item(self.name, 1 if plain else self.gives)
        item.crafted = True
        pc.items = [each for each in pc.items if not (each.crafted and each.empty and each.name == item.name)]
        names.require_free(item.name, pc.items)
        if not t.state.conflict:  # it takes a scene; in a conflict, an action
            open_scene(t, t.state.story.scene.goal, t.state.story.scene.place)
            t.state.agenda.append(scenes.TimePasses().call())
        plan = self.plan(t, pc, self.stat or "INT", difficulty=self.difficulty or 1)
        t.say("pool.workshop.sets_to", pc=pc.name, item=item_summary(item, t.lang))
        rolls.roll(t, plan, Crafted(item=item, materials=[each.name for each in plan.items if _is_material(each)]))


def _is_material(item: Item) -> bool:
    """Materials are supplies, and gear that has no other use. Tools are not lost on a failure."""
    does_more = item.bonus or item.damage or item.protection or item.focus or item.mounted
    return item.kind == "supply" or (item.kind == "gear" and not does_more)


class Crafted(Consequence):
    step = "pool.crafted"
    item: Item
    materials: list[str] = []

    def run(self, t: PoolTurn) -> None:
        pc, item, rules = rolls.actor(t, self), self.item, t.state.rules
        t.tell(f"pool.workshop.crafting_{self.outcome}", pc=pc.name, item=item.name)
        if self.outcome == "failure":
            t.say("pool.workshop.ruined", item=item.name)
            for material in [each for each in pc.items if each.name in self.materials]:
                if material.die is None:
                    activation.discard(t, pc, material)
                else:
                    resources.shift(t, material, -len(LADDER))
            return
        if not item.once:
            item.die = item.most = rules.crafted_die if self.outcome == "success" else rules.flawed_die
        item.faulty = item.once and self.outcome == "partial"
        design.give(t, pc, item)


class Repair(Options):
    usage = Usage(
        "repair",
        "réparer",
        "Patch up a vehicle or an item, once a scene",
        "Rafistoler un véhicule ou un objet, une fois par scène",
        acts="pc",
    )
    pc: Actor
    item: Annotated[Name, Arg("A vehicle, or other gear", "Un véhicule, ou un objet", "objet", "item", rest=True)]
    stat: StatFlag = None
    difficulty: Difficulty = None

    def run(self, t: PoolTurn) -> None:
        pc = able(t.state, self.pc)
        worn = [
            item
            for owner in t.state.pcs
            for item in owner.items
            if item.kind in ("gear", "vehicle") and item.most and not item.focus
        ]
        if not worn:
            raise Refusal("pool.workshop.nothing_to_repair")
        item = names.find(self.item, sorted(worn, key=lambda each: each.die != each.most))
        if item.crafted:
            raise Refusal("pool.items.crafted", item=item.name)
        if item.die == item.most:
            raise Refusal("pool.items.unmoved", item=item.name, die=resources.shown(item.die))
        owner = reach.owner_of(t.state, item)
        once_a_scene(owner, "repair", item.name)
        plan = self.plan(t, pc, self.stat or "INT", difficulty=self.difficulty or 1)
        rolls.roll(t, plan, Repaired(owner=owner.name, item=item.name))


class Repaired(Consequence):
    step = "pool.repaired"
    owner: str
    item: str

    def run(self, t: PoolTurn) -> None:
        worked = self.outcome != "failure"
        t.tell("pool.workshop.patching" if worked else "pool.workshop.jamming", pc=self.pc, item=self.item)
        for item in names.find(self.owner, t.state.pcs).items:
            if worked and item.name == self.item:
                resources.shift(t, item, t.state.rules.repair_steps)
        misses.follow_up(t, self)
