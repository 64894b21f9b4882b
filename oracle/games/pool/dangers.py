"""Dangers and traps, and the poisons and diseases that run their course."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from oracle.core import names, text
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.core.tracks import Mark, Track
from oracle.engine.command import Action, Arg, Flag, Usage
from oracle.games.pool import cast, rolls, upkeep, vitals
from oracle.games.pool.conflict import COLLISIONS, RAM_WORDS, Ram
from oracle.games.pool.fields import SHOCK_WORDS, Actor, Ally, Amount, Difficulty, Level, NewName, StatArg
from oracle.games.pool.options import Options, able
from oracle.games.pool.state import Affliction, Pc, PoolTurn, Shock
from oracle.story.attempts import Consequence
from oracle.story.challenges.trials import StepNames

_Sufferer = Annotated[Name, Arg("Which PC", "Quel PJ", "pj", "pc")]
_Which = Annotated[Name | None, Arg("Which one, if several", "Laquelle, s'il y en a plusieurs", "nom", rest=True)]


class _Hazard(Options):
    trap: ClassVar[bool]
    pc: Actor
    stat: StatArg
    text: Annotated[Name | None, Arg("What it is", "De quoi il s'agit", "texte", rest=True)] = None
    difficulty: Difficulty = None
    damage: Annotated[
        Amount | None, Flag("Its damage, 1 to 4 as a rule", "Ses dégâts, 1 à 4 d'ordinaire", "dégâts")
    ] = None
    collision: Annotated[Ram | None, Flag("A crash, for its damage", "Un choc, pour ses dégâts", values=RAM_WORDS)] = (
        None
    )
    shock: Annotated[
        Shock | None, Flag("The Stress that it brings", "Le Stress qu'il cause", "choc", values=SHOCK_WORDS)
    ] = None
    afflicts: Annotated[Name | None, Flag("A poison or disease that it gives", "Le mal qu'il transmet", "transmet")] = (
        None
    )

    def run(self, t: PoolTurn) -> None:
        rules, pc = t.state.rules, able(t.state, self.pc)
        usual = rules.weapons[COLLISIONS[self.collision]] if self.collision else rules.danger_damage
        damage = usual if self.damage is None else self.damage
        name = self.text or text.word("pool.dangers.trap" if self.trap else "pool.dangers.danger", t.lang)
        plan = self.plan(t, pc, self.stat, difficulty=self.difficulty or 1, turn=self.trap)
        t.say("pool.dangers.announced", name=name, damage=damage)
        voice = "trap" if self.trap else "danger"
        rolls.roll(t, plan, Faced(name=name, damage=damage, shock=self.shock, afflicts=self.afflicts, voice=voice))


class Danger(_Hazard):
    usage = Usage(
        "danger", "danger", "Avoid a fall, a fire or a crash", "Éviter une chute, un feu, une collision", acts="pc"
    )
    trap = False


class Disarm(_Hazard):
    usage = Usage(
        "disarm", "désamorcer", "Disarm a trap, or spring it", "Désarmer un piège, ou le déclencher", acts="pc"
    )
    trap = True


class Faced(Consequence):
    """A danger, a trap or a manifestation. A partial avoids it, and brings a complication."""

    step = "pool.faced"
    name: str
    damage: int
    shock: Shock | None = None
    afflicts: str | None = None
    voice: str = "danger"

    def run(self, t: PoolTurn) -> None:
        pc, hit = rolls.actor(t, self), self.outcome == "failure"
        t.tell(f"pool.dangers.{self.voice}_{'hits' if hit else 'misses'}", pc=pc.name, name=self.name)
        t.fields["damage_taken"] = vitals.suffer(t, pc, self.name, self.damage) if hit else 0
        if not hit:
            t.say(
                "pool.dangers.disarmed" if self.voice == "trap" else "pool.dangers.avoided", pc=pc.name, name=self.name
            )
            rolls.aftermath(t, self)
            return
        if self.shock:
            t.then(vitals.Shaken(pc=pc.name, level=self.shock))
        if self.afflicts and not any(names.fold(each.name) == names.fold(self.afflicts) for each in pc.afflictions):
            afflict(t, pc, self.afflicts, [])


def course(t: PoolTurn, ahead: Sequence[str], passed: Sequence[str] = ()) -> Track:
    """With no step given, two to four are drawn, so that a solo player cannot know how long is left."""
    signs = dict(text.entry("pool.dangers.course")[t.lang])
    if not ahead:
        *early, last = signs
        ahead = [*early[len(passed) : t.dice.pick([1, 2, 3], "course")], last]
    return Track(steps=[Mark(name=step, text=signs.get(step, "")) for step in (*passed, *ahead)], done=len(passed))


def afflict(t: PoolTurn, pc: Pc, name: str, steps: list[str], difficulty: int = 1) -> None:
    names.require_free(name, pc.afflictions)
    cast.room(pc.afflictions)
    pc.afflictions.append(Affliction(name=name, difficulty=difficulty, course=(track := course(t, steps))))
    t.say("pool.dangers.afflicted", pc=pc.name, name=name)
    t.secret("story.trials.perils", steps=[mark.name for mark in track.steps])
    t.tell("pool.dangers.afflicting", pc=pc.name, name=name)


def _affliction(pc: Pc, name: str | None) -> Affliction:
    if not pc.afflictions:
        raise Refusal("pool.dangers.healthy", pc=pc.name)
    return names.find(name, pc.afflictions) if name else pc.afflictions[0]


class AddAffliction(Action):
    usage = Usage("affliction add", "affliction ajouter", "A poison or a disease", "Un poison ou une maladie")
    pc: _Sufferer
    name: NewName
    step: Annotated[StepNames, Flag("A step that the GM counts in private", "Une étape cachée", "étape")] = []
    difficulty: Annotated[Level, Flag("Successes to cure it", "Succès pour la guérir", "difficulté")] = 1

    def run(self, t: PoolTurn) -> None:
        afflict(t, names.find(self.pc, t.state.pcs), self.name, self.step, self.difficulty)


class AdvanceAffliction(Action):
    usage = Usage("affliction advance", "affliction avancer", "It gets a step worse", "Elle s'aggrave d'une étape")
    pc: _Sufferer
    name: _Which = None

    def run(self, t: PoolTurn) -> None:
        pc = names.find(self.pc, t.state.pcs)
        upkeep.worsen(t, pc, _affliction(pc, self.name))


class TreatAffliction(Options):
    usage = Usage("affliction treat", "affliction traiter", "Cure it, with INT", "La guérir, avec INT", acts="pc")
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
            upkeep.worsen(t, patient, affliction)
            return
        patient.afflictions.remove(affliction)
        t.say("pool.dangers.cured", pc=patient.name, name=affliction.name)
        t.tell("pool.dangers.curing", pc=self.pc, ally=patient.name, name=affliction.name)
        rolls.aftermath(t, self)
