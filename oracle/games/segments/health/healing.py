"""The `hurt` and `heal` commands, by which the GM takes Health away and gives it back."""

from typing import Annotated

from pydantic import Field

from oracle.core.errors import Refusal
from oracle.engine.command import Arg, Flag, Usage
from oracle.games.segments.combat.fight_action import FightAction
from oracle.games.segments.health.status import status_of
from oracle.games.segments.health.wounds import report_status, wound
from oracle.games.segments.spellings import Whom
from oracle.games.segments.state import MOST_HEALTH, Character, SegmentsTurn

Points = Annotated[int, Field(ge=0, le=MOST_HEALTH), Arg("How many points", "Le nombre de points")]


class Hurt(FightAction):
    usage = Usage("hurt", "blesser", "Deal damage from any source", "Infliger des dégâts, de toute origine")
    name: Whom
    points: Points
    non_lethal: Annotated[
        bool,
        Flag(
            "Non-lethal damage, which knocks out and does not kill",
            "Des dégâts non létaux, qui assomment sans tuer",
            "non-létal",
        ),
    ] = False

    def perform(self, t: SegmentsTurn) -> None:
        who = t.state.find(self.name)
        wound(t, who, self.points, non_lethal=self.non_lethal)
        t.fields.update(health=who.health, non_lethal=who.non_lethal, status=status_of(t.state.rules, who))


class Heal(FightAction):
    usage = Usage("heal", "soigner", "Give Health back", "Rendre de la Santé")
    name: Whom
    points: Points

    def perform(self, t: SegmentsTurn) -> None:
        who = t.state.find(self.name)
        if status_of(t.state.rules, who) == "dead":
            raise Refusal("segments.care.beyond_help", name=who.name)
        if not restore_health(t, who, self.points, self.points):
            t.show("segments.care.unhurt", name=who.name)
        t.fields.update(health=who.health, non_lethal=who.non_lethal, status=status_of(t.state.rules, who))


def restore_health(t: SegmentsTurn, who: Character, health: int, non_lethal: int) -> bool:
    """Give Health back and remove non-lethal damage. Returns whether anything changed."""
    before, was = status_of(t.state.rules, who), (who.health, who.non_lethal)
    who.health = max(who.health, min(who.max_health, who.health + health))
    who.non_lethal = max(0, who.non_lethal - non_lethal)
    if who.health != was[0]:
        who.stable = who.health < 0
        t.say("segments.care.health", name=who.name, before=was[0], after=who.health)
    if who.non_lethal != was[1]:
        t.say("segments.care.bruised", name=who.name, before=was[1], after=who.non_lethal, health=who.health)
    report_status(t, who, before)
    return was != (who.health, who.non_lethal)
