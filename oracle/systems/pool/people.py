"""Characters."""

from typing import Annotated, get_args

from pydantic import Field

from oracle.core import names
from oracle.core.model import Name
from oracle.engine.command import Action, Arg, Flag, Usage
from oracle.systems.pool.state import Pc, PoolTurn, Stat


class AddPc(Action):
    usage = Usage("pc add", "pj ajouter", "Add a player character", "Ajouter un personnage joueur")
    name: Annotated[Name, Arg("The name", "Le nom", "nom", rest=True)]
    stat: Annotated[
        dict[Stat, Annotated[int, Field(ge=1, le=5)]],
        Flag("A characteristic: DEX=3", "Une caractéristique : DEX=3", "carac", values={"STR": "FOR"}),
    ] = {}

    def run(self, t: PoolTurn) -> None:
        names.require_free(self.name, t.state.pcs)
        stats = dict.fromkeys(get_args(Stat), 2) | self.stat
        t.state.pcs.append(Pc(name=self.name, stats=stats, health=t.state.rules.health))
        t.say("pool.people.joins", name=self.name)
