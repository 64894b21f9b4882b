"""The `inventory` command, which lists what the PCs carry."""

from typing import Annotated

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.engine.command import Arg, Query, Usage
from oracle.games.contract import StoryTurn, game


class Inventory(Query):
    usage = Usage("inventory", "inventaire", "See what the PCs carry", "Voir ce que portent les PJ")
    pc: Annotated[Name | None, Arg("One PC; by default all", "Un PJ ; par défaut tous", "pj", "pc", rest=True)] = None

    def run(self, t: StoryTurn) -> None:
        pcs = game(t).names(t.state, "pc")
        if not pcs:
            raise Refusal("story.inventory.no_pc")
        carried = {pc: game(t).belongings(t.state, pc) for pc in ([names.resolve(self.pc, pcs)] if self.pc else pcs)}
        for pc, items in carried.items():
            if items:
                t.show("story.inventory.carries", pc=pc, items=items)
            else:
                t.show("story.inventory.nothing", pc=pc)
        t.fields["inventory"] = [{"name": pc, "items": items} for pc, items in carried.items()]
