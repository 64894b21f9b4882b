"""Rest: what hours of it heal, and the fatigue that a night ends."""

from typing import Annotated

from pydantic import Field

from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.engine.command import Action, Arg, Flag, Usage
from oracle.games.segments.effects.duration import wear_off
from oracle.games.segments.health.healing import restore_health
from oracle.games.segments.health.status import status_of
from oracle.games.segments.movement.endurance import catch_breath
from oracle.games.segments.state import Character, SegmentsTurn
from oracle.story.mystery.culprit_plan import time_passes

ROUNDS_AN_HOUR = 120  # a round is about thirty seconds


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
    """Rest for some hours, each of which heals non-lethal damage.

    A full night also ends fatigue and allows every pace.
    """
    if status_of(t.state.rules, who) == "dead":
        return
    wear_off(t, who, hours * ROUNDS_AN_HOUR)
    catch_breath(who)
    if hours >= t.state.rules.night_hours:
        if who.has("fatigued"):
            t.say("segments.effects.ends", name=who.name, what=t.word("segments.conditions.fatigued"))
        who.efforts, who.conditions = {}, [each for each in who.conditions if each.kind != "fatigued"]
    restore_health(t, who, health, who.level * hours)
