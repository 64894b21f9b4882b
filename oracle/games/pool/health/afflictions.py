"""Poisons and diseases, which worsen step by step until they are treated."""

from collections.abc import Sequence
from typing import Annotated

from oracle.core import names, text
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.core.tracks import Mark, Track
from oracle.engine.command import Action, Arg, Flag, Usage
from oracle.games.pool.arguments import Actor, Ally, Level, NewName, WhichPc
from oracle.games.pool.characters import roster
from oracle.games.pool.characters.roster import able
from oracle.games.pool.checks import misses, rolls
from oracle.games.pool.checks.options import Options
from oracle.games.pool.health import harm
from oracle.games.pool.state import Affliction, Pc, PoolTurn, Wound
from oracle.story.attempts import Consequence
from oracle.story.challenges.trials import StepNames

_Which = Annotated[Name | None, Arg("Which one, if several", "Laquelle, s'il y en a plusieurs", "nom", rest=True)]


def course(t: PoolTurn, ahead: Sequence[str], passed: Sequence[str] = ()) -> Track:
    """The steps of an affliction. If none is given, two to four are drawn, which a solo player cannot see."""
    signs = dict(text.entry("pool.dangers.course")[t.lang])
    if not ahead:
        *early, last = signs
        ahead = [*early[len(passed) : t.dice.pick([1, 2, 3], "course")], last]
    return Track(steps=[Mark(name=step, text=signs.get(step, "")) for step in (*passed, *ahead)], done=len(passed))


def afflict(t: PoolTurn, pc: Pc, name: str, steps: list[str], difficulty: int = 1) -> None:
    names.require_free(name, pc.afflictions)
    roster.require_room(pc.afflictions)
    pc.afflictions.append(Affliction(name=name, difficulty=difficulty, course=(track := course(t, steps))))
    t.say("pool.dangers.afflicted", pc=pc.name, name=name)
    t.secret("story.trials.perils", steps=[mark.name for mark in track.steps])
    t.tell("pool.dangers.afflicting", pc=pc.name, name=name)


def worsen_all(t: PoolTurn) -> None:
    for pc in t.state.pcs:
        for affliction in list(pc.afflictions):
            worsen(t, pc, affliction)


def worsen(t: PoolTurn, pc: Pc, affliction: Affliction) -> None:
    """Each step costs Health. The last leaves the PC at 0 with a lasting wound, but never kills."""
    step = affliction.course.advance()
    t.say("pool.dangers.worsens", pc=pc.name, name=affliction.name, step=step.name)
    sign = step.text or t.word("pool.dangers.bare_sign")
    t.tell("pool.dangers.worsening", pc=pc.name, name=affliction.name, step=step.name, text=sign)
    harm.lose_health(t, pc, pc.health if affliction.course.complete else t.state.rules.affliction_damage)
    if affliction.course.complete:
        pc.afflictions.remove(affliction)
        pc.wounds.append(Wound(name=affliction.name, named=True, lasting=True))
        t.say("pool.care.lasting", pc=pc.name, wound=affliction.name)


def _affliction(pc: Pc, name: str | None) -> Affliction:
    if not pc.afflictions:
        raise Refusal("pool.dangers.healthy", pc=pc.name)
    return names.find(name, pc.afflictions) if name else pc.afflictions[0]


class AddAffliction(Action):
    usage = Usage(
        "affliction add",
        "affliction ajouter",
        "Give a PC a poison or a disease",
        "Infliger un poison ou une maladie à un PJ",
    )
    pc: WhichPc
    name: NewName
    step: Annotated[StepNames, Flag("A step that the GM counts in private", "Une étape cachée", "étape")] = []
    difficulty: Annotated[Level, Flag("Successes needed to cure it", "Succès requis pour la guérir", "difficulté")] = 1

    def run(self, t: PoolTurn) -> None:
        afflict(t, names.find(self.pc, t.state.pcs), self.name, self.step, self.difficulty)


class AdvanceAffliction(Action):
    usage = Usage(
        "affliction advance",
        "affliction avancer",
        "Make a poison or a disease one step worse",
        "Aggraver d'une étape un poison ou une maladie",
    )
    pc: WhichPc
    name: _Which = None

    def run(self, t: PoolTurn) -> None:
        pc = names.find(self.pc, t.state.pcs)
        worsen(t, pc, _affliction(pc, self.name))


class TreatAffliction(Options):
    usage = Usage(
        "affliction treat",
        "affliction traiter",
        "Roll INT to cure a poison or a disease",
        "Lancer INT pour guérir un poison ou une maladie",
        acts="pc",
    )
    pc: Actor
    ally: Ally
    name: _Which = None

    def run(self, t: PoolTurn) -> None:
        patient = names.find(self.ally, t.state.pcs)
        affliction = _affliction(patient, self.name)
        plan = self.plan(t, able(t.state, self.pc), "INT", difficulty=affliction.difficulty)
        rolls.roll(t, plan, Treated(patient=patient.name, name=affliction.name))


class Treated(Consequence):
    step = "pool.treated"
    patient: str
    name: str

    def run(self, t: PoolTurn) -> None:
        patient = names.find(self.patient, t.state.pcs)
        affliction = _affliction(patient, self.name)
        if self.outcome == "failure":
            worsen(t, patient, affliction)
            return
        patient.afflictions.remove(affliction)
        t.say("pool.dangers.cured", pc=patient.name, name=affliction.name)
        t.tell("pool.dangers.curing", pc=self.pc, ally=patient.name, name=affliction.name)
        misses.follow_up(t, self)
