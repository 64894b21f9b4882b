"""First aid: an INT roll that restores some Health, once per patient and per scene."""

from typing import Annotated

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.engine.command import Arg, Usage
from oracle.games.pool.arguments import Actor
from oracle.games.pool.characters.roster import able, once_a_scene
from oracle.games.pool.checks import misses, rolls
from oracle.games.pool.checks.options import Options
from oracle.games.pool.health import healing
from oracle.games.pool.state import PoolTurn
from oracle.story.attempts import Consequence


class Aid(Options):
    usage = Usage(
        "aid",
        "soigner",
        "Give first aid, once per patient in a scene",
        "Donner les premiers soins, une fois par blessé et par scène",
        acts="pc",
    )
    pc: Actor
    ally: Annotated[
        Name | None,
        Arg("The patient; by default the PC who acts", "Le blessé ; par défaut, le PJ qui agit", "allié", "pc"),
    ] = None

    def run(self, t: PoolTurn) -> None:
        pc = able(t.state, self.pc)
        patient = names.find(self.ally, t.state.pcs) if self.ally else pc
        if patient.health >= t.state.rules.health:
            raise Refusal("pool.care.unhurt", pc=patient.name)
        once_a_scene(patient, "aid")
        rolls.roll(t, self.plan(t, pc, "INT"), Tended(patient=patient.name))


class Tended(Consequence):
    """Heals the patient on a success or a partial."""

    step = "pool.tended"
    patient: str

    def run(self, t: PoolTurn) -> None:
        worked = self.outcome != "failure"
        t.tell("pool.care.tending" if worked else "pool.care.botching", pc=self.pc, ally=self.patient)
        if worked:
            healing.heal(t, names.find(self.patient, t.state.pcs), t.state.rules.first_aid)
        misses.follow_up(t, self)
