"""Hurt, healing, first aid and rest."""

from typing import Annotated

from pydantic import Field

from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.engine.command import Action, Arg, Faces, Flag, Usage
from oracle.games.segments import clock, profile, rolls
from oracle.games.segments.aim import Manner, sight
from oracle.games.segments.flow import Deed
from oracle.games.segments.pace import catch_breath
from oracle.games.segments.spellings import Target, Who, Whom
from oracle.games.segments.state import MOST_HEALTH, Character, SegmentsTurn
from oracle.games.segments.wounds import changed, lapse, wound
from oracle.story.mystery.culprit_plan import time_passes

ROUNDS_AN_HOUR = 120  # a round is about thirty seconds
Points = Annotated[int, Field(ge=0, le=MOST_HEALTH), Arg("How many points", "Le nombre de points")]


class Hurt(Deed):
    usage = Usage("hurt", "blesser", "Deal damage from any source", "Infliger des dégâts, de toute origine")
    name: Whom
    points: Points
    non_lethal: Annotated[bool, Flag("It stuns, and does not kill", "Ils assomment sans tuer", "non-létal")] = False

    def perform(self, t: SegmentsTurn) -> None:
        who = t.state.find(self.name)
        wound(t, who, self.points, non_lethal=self.non_lethal)
        t.fields.update(health=who.health, non_lethal=who.non_lethal, status=profile.status(t.state.rules, who))


class Heal(Deed):
    usage = Usage("heal", "soigner", "Give Health back", "Rendre de la Santé")
    name: Whom
    points: Points

    def perform(self, t: SegmentsTurn) -> None:
        who = t.state.find(self.name)
        if profile.status(t.state.rules, who) == "dead":
            raise Refusal("segments.care.beyond_help", name=who.name)
        if not mend(t, who, self.points, self.points):
            t.show("segments.care.unhurt", name=who.name)
        t.fields.update(health=who.health, non_lethal=who.non_lethal, status=profile.status(t.state.rules, who))


class Aid(Deed):
    usage = Usage("aid", "secourir", "Stop the dying from bleeding", "Stabiliser un mourant", acts="name")
    name: Who
    target: Target
    dice: Faces = []

    def perform(self, t: SegmentsTurn) -> None:
        rules, who, target = t.state.rules, t.state.find(self.name), t.state.find(self.target)
        if profile.status(rules, target) != "dying" or target.stable:
            raise Refusal("segments.care.not_dying", name=target.name)
        sight(t.state, who, target, None, Manner(), None)
        t.say("segments.care.aids", when=clock.pay(t, who, rules.manoeuvre_cost), name=who.name, target=target.name)
        total = rolls.test(t, who, profile.term("INT"), profile.check_terms(rules, who, "INT"), rules.aid_dc)
        target.stable = total >= rules.aid_dc
        if target.stable:
            t.say("segments.care.stable", name=target.name)
        t.fields.update(total=total, outcome="success" if target.stable else "failure")


class Rest(Action):
    usage = Usage("rest", "repos", "Rest, for a night by default", "Se reposer, une nuit par défaut")
    names: Annotated[
        list[Name], Field(max_length=200), Arg("By default, every PC", "Par défaut, tous les PJ", "noms", "anyone")
    ] = []
    hours: Annotated[int | None, Field(ge=1, le=10_000), Flag("How long", "La durée", "heures")] = None

    def run(self, t: SegmentsTurn) -> None:
        state = t.state
        if state.fight:
            raise Refusal("segments.conflict.not_in_a_fight")
        hours = self.hours or state.rules.night_hours
        t.say("segments.care.rests", hours=hours)
        resting = {(who := state.find(name)).name: who for name in self.names}
        for who in resting.values() or [each for each in state.characters if each.side == "pc"]:
            rest(t, who, hours, who.level * (hours // state.rules.night_hours))
        time_passes(t)


def rest(t: SegmentsTurn, who: Character, hours: int, health: int) -> None:
    """Non-lethal damage fades by the hour. A whole night ends fatigue, and gives every pace back."""
    if profile.status(t.state.rules, who) == "dead":
        return
    lapse(t, who, hours * ROUNDS_AN_HOUR)
    catch_breath(who)
    if hours >= t.state.rules.night_hours:
        if who.has("fatigued"):
            t.say("segments.effects.ends", name=who.name, what=t.word("segments.conditions.fatigued"))
        who.efforts, who.conditions = {}, [each for each in who.conditions if each.kind != "fatigued"]
    mend(t, who, health, who.level * hours)


def mend(t: SegmentsTurn, who: Character, health: int, non_lethal: int) -> bool:
    before, was = profile.status(t.state.rules, who), (who.health, who.non_lethal)
    who.health = max(who.health, min(who.max_health, who.health + health))
    who.non_lethal = max(0, who.non_lethal - non_lethal)
    if who.health != was[0]:
        who.stable = who.health < 0
        t.say("segments.care.health", name=who.name, before=was[0], after=who.health)
    if who.non_lethal != was[1]:
        t.say("segments.care.bruised", name=who.name, before=was[1], after=who.non_lethal, health=who.health)
    changed(t, who, before)
    return was != (who.health, who.non_lethal)
