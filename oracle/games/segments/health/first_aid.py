"""First aid: it stops a dying character from bleeding, and gives no Health back."""

from oracle.core.errors import Refusal
from oracle.engine.command import Faces, Usage
from oracle.engine.state import Step
from oracle.games.segments.characters import profile
from oracle.games.segments.checks import rolls, sums
from oracle.games.segments.combat import turn_order
from oracle.games.segments.combat.aim import Circumstances, distance_and_cover
from oracle.games.segments.health.status import status_of
from oracle.games.segments.movement.walk_and_act import WalkAndAct
from oracle.games.segments.spellings import Target, Who
from oracle.games.segments.state import SegmentsTurn


class Aid(WalkAndAct):
    usage = Usage(
        "aid", "secourir", "Give first aid, to stop a dying character bleeding", "Stabiliser un mourant", acts="name"
    )
    name: Who
    target: Target
    dice: Faces = []

    def perform(self, t: SegmentsTurn) -> None:
        rules, who, target = t.state.rules, t.state.find(self.name), t.state.find(self.target)
        if status_of(rules, target) != "dying" or target.stable:
            raise Refusal("segments.care.not_dying", name=target.name)
        distance_and_cover(t.state, who, target, None, Circumstances(), self.start(t.state, who, target))
        when = self.walk_and_pay(t, who, target, rules.manoeuvre_cost)
        t.then(GiveAid(name=who.name, target=target.name, when=when))


class GiveAid(Step):
    """An Intelligence roll. A success makes the target stable."""

    step = "segments.aid"
    name: str
    target: str
    when: str = ""

    def run(self, t: SegmentsTurn) -> None:
        rules, who, target = t.state.rules, t.state.find(self.name), t.state.find(self.target)
        if not turn_order.can_act(t.state, who):
            return
        t.say("segments.care.aids", when=self.when, name=who.name, target=target.name)
        total = rolls.roll_against(t, who, sums.term("INT"), profile.check_terms(rules, who, "INT"), rules.aid_dc)
        target.stable = total >= rules.aid_dc
        if target.stable:
            t.say("segments.care.stable", name=target.name)
        t.fields.update(total=total, outcome="success" if target.stable else "failure")
