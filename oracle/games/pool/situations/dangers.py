"""Dangers and traps: one roll to avoid the damage."""

from typing import Annotated, ClassVar

from oracle.core import names, text
from oracle.core.model import Name
from oracle.engine.command import Arg, Flag, Usage
from oracle.games.pool.arguments import COLLISIONS, RAM_WORDS, SHOCK_WORDS, Actor, Amount, Difficulty, Ram, StatArg
from oracle.games.pool.characters.roster import able
from oracle.games.pool.checks import misses, rolls
from oracle.games.pool.checks.options import Options
from oracle.games.pool.health import harm, stress
from oracle.games.pool.health.afflictions import afflict
from oracle.games.pool.state import PoolTurn, Shock
from oracle.story.attempts import Consequence


class _Hazard(Options):
    trap: ClassVar[bool]
    pc: Actor
    stat: StatArg
    text: Annotated[Name | None, Arg("What it is", "De quoi il s'agit", "texte", rest=True)] = None
    difficulty: Difficulty = None
    damage: Annotated[
        Amount | None, Flag("Its damage, usually 1 to 4", "Ses dégâts, de 1 à 4 d'ordinaire", "dégâts")
    ] = None
    collision: Annotated[
        Ram | None,
        Flag(
            "Use the damage of a crash with this vehicle",
            "Prendre les dégâts d'une collision avec ce véhicule",
            values=RAM_WORDS,
        ),
    ] = None
    shock: Annotated[
        Shock | None, Flag("The Stress that it brings", "Le Stress qu'il cause", "choc", values=SHOCK_WORDS)
    ] = None
    afflicts: Annotated[
        Name | None, Flag("A poison or a disease that it causes", "Le poison ou la maladie qu'il transmet", "transmet")
    ] = None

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
    usage = Usage("disarm", "désamorcer", "Try to disarm a trap", "Tenter de désarmer un piège", acts="pc")
    trap = True


class Faced(Consequence):
    """The result of facing a danger, a trap or a manifestation. A partial avoids it, with a complication."""

    step = "pool.faced"
    name: str
    damage: int
    shock: Shock | None = None
    afflicts: str | None = None
    voice: str = "danger"

    def run(self, t: PoolTurn) -> None:
        pc, hit = rolls.actor(t, self), self.outcome == "failure"
        t.tell(f"pool.dangers.{self.voice}_{'hits' if hit else 'misses'}", pc=pc.name, name=self.name)
        t.fields["damage_taken"] = harm.suffer(t, pc, self.name, self.damage) if hit else 0
        if not hit:
            t.say(
                "pool.dangers.disarmed" if self.voice == "trap" else "pool.dangers.avoided", pc=pc.name, name=self.name
            )
            misses.follow_up(t, self)
            return
        if self.shock:
            t.then(stress.Shaken(pc=pc.name, level=self.shock))
        if self.afflicts and not any(names.fold(each.name) == names.fold(self.afflicts) for each in pc.afflictions):
            afflict(t, pc, self.afflicts, [])
