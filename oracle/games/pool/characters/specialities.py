"""Adding a speciality to a PC's sheet after creation, and removing one."""

from typing import Annotated

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.engine.command import Action, Arg, Flag, Usage
from oracle.games.pool.arguments import STAT_WORDS, NewName, WhichPc
from oracle.games.pool.characters import roster
from oracle.games.pool.state import PoolTurn, Speciality, Stat


class AddSpeciality(Action):
    usage = Usage("speciality add", "spécialité ajouter", "Give a PC a speciality", "Donner une spécialité à un PJ")
    pc: WhichPc
    name: NewName
    stat: Annotated[
        Stat | None,
        Flag(
            "The characteristic that suggested moves pair it with",
            "La caractéristique avec laquelle les suggestions la proposent",
            "carac",
            values=STAT_WORDS,
        ),
    ] = None

    def run(self, t: PoolTurn) -> None:
        pc = names.find(self.pc, t.state.pcs)
        names.require_free(self.name, pc.specialities)
        roster.require_room(pc.specialities)
        pc.specialities.append(Speciality(name=self.name, stat=self.stat))
        t.say("pool.people.speciality_added", pc=pc.name, name=self.name)


class RemoveSpeciality(Action):
    usage = Usage(
        "speciality remove", "spécialité retirer", "Take a speciality from a PC", "Retirer une spécialité à un PJ"
    )
    pc: WhichPc
    name: Annotated[Name, Arg("The speciality", "La spécialité", "nom", "skill", rest=True)]

    def run(self, t: PoolTurn) -> None:
        pc = names.find(self.pc, t.state.pcs)
        if not pc.specialities:
            raise Refusal("pool.people.no_speciality", pc=pc.name)
        speciality = names.find(self.name, pc.specialities)
        pc.specialities.remove(speciality)
        t.say("pool.people.speciality_removed", pc=pc.name, name=speciality.name)
