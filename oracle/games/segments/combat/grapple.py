"""Grappling (6.10): an opposed roll of Force to seize someone, and of Force or Agility to break free."""

from oracle.core.errors import Refusal
from oracle.engine.command import Faces, Usage
from oracle.engine.state import Step
from oracle.games.segments.characters import profile
from oracle.games.segments.checks import rolls, sums
from oracle.games.segments.combat import turn_order
from oracle.games.segments.combat.aim import Circumstances, distance_and_cover
from oracle.games.segments.combat.fight_action import FightAction
from oracle.games.segments.combat.highlights import highlight
from oracle.games.segments.health.status import able
from oracle.games.segments.map.ground import Ground
from oracle.games.segments.movement.athletics import ForceOrAgility
from oracle.games.segments.movement.walk_and_act import WalkAndAct
from oracle.games.segments.spellings import Target, Who
from oracle.games.segments.state import Character, SegmentsTurn, Stat


class Grapple(WalkAndAct):
    usage = Usage("grapple", "empoigner", "Seize someone", "Empoigner quelqu'un", acts="name")
    name: Who
    target: Target
    dice: Faces = []

    def perform(self, t: SegmentsTurn) -> None:
        state = t.state
        who, target = state.find(self.name), state.find(self.target)
        turn_order.require_turn(state, who, state.rules.manoeuvre_cost)
        turn_order.require_able(state, target)
        for each in (who, target):
            if other := state.grappling(each):
                raise Refusal("segments.grapple.already_held", name=each.name, other=other.name)
        start = self.start(state, who, target)
        distance_and_cover(state, who, target, None, Circumstances(), start)
        if who.square and target.square and Ground(state).gap(who, target, start) > 1:
            raise Refusal("segments.grapple.not_in_contact", target=target.name)
        when = self.walk_and_pay(t, who, target, state.rules.manoeuvre_cost)
        t.then(Seize(name=who.name, target=target.name, when=when))


class Seize(Step):
    """Whoever wins the opposed roll holds the other, even if the winner was the target. A tie changes nothing."""

    step = "segments.seize"
    name: str
    target: str
    when: str = ""

    def run(self, t: SegmentsTurn) -> None:
        who, target = t.state.find(self.name), t.state.find(self.target)
        if not able(who):
            return
        t.say("segments.grapple.seizes", when=self.when, name=who.name, target=target.name)
        margin = _contest(t, who, "FOR", target)
        if margin > 0 or (margin < 0 and t.state.rules.grapple_reversal):
            holder, held = (who, target) if margin > 0 else (target, who)
            held.held_by = t.fields["holder"] = holder.name
            t.say("segments.grapple.holds", name=holder.name, other=held.name)
            highlight(t, "holds", holder, held)
        else:
            t.fields["holder"] = None
            t.say("segments.grapple.nothing_changes")


class Escape(FightAction):
    usage = Usage("escape", "dégager", "Break free of a hold", "Se libérer d'une prise", acts="name")
    name: Who
    stat: ForceOrAgility = None
    dice: Faces = []

    def perform(self, t: SegmentsTurn) -> None:
        rules, who = t.state.rules, t.state.find(self.name)
        if who.held_by is None:
            raise Refusal("segments.grapple.not_held", name=who.name)
        holder = t.state.find(who.held_by)
        nimble = profile.modifier(rules, who, "AGI") > profile.modifier(rules, who, "FOR")
        t.say("segments.grapple.struggles", when=turn_order.pay(t, who, rules.manoeuvre_cost), name=who.name)
        if _contest(t, who, self.stat or ("AGI" if nimble else "FOR"), holder) > 0:
            who.held_by = None
            t.say("segments.grapple.free", name=who.name)
            highlight(t, "escapes", who, holder)
        else:
            t.say("segments.grapple.nothing_changes")


class Release(FightAction):
    usage = Usage("release", "lâcher", "Let go, as a quick action", "Lâcher prise, en action rapide", acts="name")
    name: Who

    def perform(self, t: SegmentsTurn) -> None:
        who = t.state.find(self.name)
        held = t.state.grappling(who)
        if held is None or who.held_by:
            raise Refusal("segments.grapple.not_holding", name=who.name)
        turn_order.take_quick(t.state, who)
        held.held_by = None
        t.say("segments.grapple.free", name=held.name)


def _contest(t: SegmentsTurn, who: Character, stat: Stat, other: Character) -> int:
    """Roll against the other's Force, and return the margin, which is negative if the other wins."""
    ours = rolls.roll_total(t, who, sums.term(stat), profile.check_terms(t.state.rules, who, stat))
    theirs = rolls.roll_total(t, other, sums.term("FOR"), profile.check_terms(t.state.rules, other, "FOR"))
    turn_order.report(t, total=ours, opposed=theirs, outcome="success" if ours > theirs else "failure")
    return ours - theirs
