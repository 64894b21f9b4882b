"""Imposing and lifting conditions, such as disarmed or bound."""

from typing import Annotated

from oracle.core.errors import Refusal
from oracle.core.text import Phrase
from oracle.engine.command import Arg, Usage
from oracle.games.segments import spellings
from oracle.games.segments.characters.cards import timed
from oracle.games.segments.combat.fight_action import FightAction
from oracle.games.segments.effects.commands import Lasting
from oracle.games.segments.health.status import able
from oracle.games.segments.health.wounds import end_grapple
from oracle.games.segments.spellings import Whom
from oracle.games.segments.state import (
    Condition,
    ConditionKind,
    SegmentsTurn,
)

Kind = Annotated[ConditionKind, Arg("The condition", "L'état", "état", values=spellings.CONDITION)]


class AddCondition(FightAction):
    usage = Usage("condition add", "état ajouter", "Impose a condition", "Imposer un état")
    name: Whom
    kind: Kind
    rounds: Lasting = None

    def perform(self, t: SegmentsTurn) -> None:
        who = t.state.find(self.name)
        others = [each for each in who.conditions if each.kind != self.kind]
        who.conditions = [*others, Condition(kind=self.kind, rounds=self.rounds)]
        t.say(
            "segments.care.status",
            name=who.name,
            status=timed(Phrase(f"segments.conditions.{self.kind}"), self.rounds),
        )
        if not able(who):
            end_grapple(t.state, who)


class RemoveCondition(FightAction):
    usage = Usage("condition remove", "état retirer", "Lift a condition", "Lever un état")
    name: Whom
    kind: Kind

    def perform(self, t: SegmentsTurn) -> None:
        who, what = t.state.find(self.name), Phrase(f"segments.conditions.{self.kind}")
        if not who.has(self.kind):
            raise Refusal("segments.effects.no_such_condition", name=who.name, what=what)
        who.conditions = [each for each in who.conditions if each.kind != self.kind]
        if self.kind == "fatigued":
            who.efforts = {}
        t.say("segments.effects.ends", name=who.name, what=what)
