"""Rolling an attack: the exploding d20, the damage, and the coup de grâce."""

from typing import Any

from oracle.core.text import Phrase
from oracle.engine.events import Face
from oracle.engine.state import Step
from oracle.games.segments.characters import profile
from oracle.games.segments.checks import rolls, sums
from oracle.games.segments.checks.sums import total, written_out
from oracle.games.segments.combat import turn_order
from oracle.games.segments.combat.aim import Aim, Circumstances, aim, damage_terms, multiplier, weapon_named
from oracle.games.segments.combat.armour_class import ac_written_out
from oracle.games.segments.combat.highlights import highlight
from oracle.games.segments.health.status import able, conscious, status_of
from oracle.games.segments.health.wounds import allow_last_action, report_status, wound
from oracle.games.segments.state import Character, SegmentsTurn


class Strike(Step):
    """Roll an attack that has been paid for, unless an attack of opportunity has felled the attacker since."""

    step = "segments.strike"
    attacker: str
    target: str
    weapons: list[str]  # one per blow; the second is the off hand's
    manner: Circumstances
    when: str = ""
    asked: bool = True  # a person asked for it, so it uses their dice and reports in their result

    def run(self, t: SegmentsTurn) -> None:
        who, target = t.state.find(self.attacker), t.state.find(self.target)
        standing, disabled = conscious(target), who.health == 0
        blows: list[dict[str, Any]] = []
        for number, name in enumerate(self.weapons):
            if not turn_order.can_act(t.state, who) or (standing and not conscious(target)):
                break
            blow = aim(t.state, who, target, weapon_named(who, name), self.manner)
            self._announce(t, who, target, blow)
            blows.append(self._resolve(t, who, target, blow, off_hand=number == 1))
        if blows and disabled and who.health == 0:
            t.say("segments.blows.strain", name=who.name)
            wound(t, who, 1)
        if self.asked:
            first = blows[0] if blows else {"total": None, "hit": False, "multiplier": 1}
            t.fields.update(first, damage=sum(blow["damage"] for blow in blows), blows=blows)
            if not t.state.fight:
                t.brief.actor = who.name
                t.brief.outcome = "success" if any(blow["hit"] for blow in blows) else "failure"

    def _announce(self, t: SegmentsTurn, who: Character, target: Character, blow: Aim) -> None:
        if t.context.quiet:
            return
        kind = "ac" + "_touch" * self.manner.touch + "_flat" * blow.flat_footed_target
        t.say(
            "segments.blows.attacks",
            when=self.when,
            name=who.name,
            target=target.name,
            weapon=blow.weapon.name,
            sum=written_out(blow.terms),
            kind=sums.term(kind),
            ac=ac_written_out(t.state.rules, blow.defence),
            odds=rolls.percent(blow.chance()),
        )

    def _resolve(
        self, t: SegmentsTurn, who: Character, target: Character, blow: Aim, *, off_hand: bool
    ) -> dict[str, Any]:
        rules = t.state.rules
        faces = rolls.exploding(t, blow.weapon.explodes, physical=self.asked)
        rolled = sum(faces) + total(blow.terms)
        hit = faces[0] != 1 and rolled >= blow.ac
        times = multiplier(rules, blow.weapon, rolled, blow.ac) if hit else 1
        verdict = "critical" if times > 1 else "hit" if hit else "fumble" if faces[0] == 1 else "miss"
        t.say(
            "segments.blows.thrown",
            faces=[Face(face, 20, "hit" if hit else None) for face in faces],
            dice=" + ".join(f"[{face}]" for face in faces),
            bonus=total(blow.terms),
            total=rolled,
            verdict=Phrase(f"segments.blows.{verdict}", margin=rolled - blow.ac, times=times),
        )
        if times > 1 or not t.state.fight:
            highlight(t, "misses" if not hit else "crits" if times > 1 else "hits", who, target)
        amount = 0
        if hit:
            terms = damage_terms(rules, who, blow.weapon, off_hand=off_hand)
            amount = rolls.damage(t, blow.weapon.damage or "1", terms, times, physical=self.asked)
            if able(target):
                allow_last_action(t.state, target)
            wound(t, target, amount, non_lethal=blow.non_lethal)
            if blow.unarmed and target.active_defence:
                t.say("segments.blows.active_defence", name=who.name, target=target.name)
                wound(t, who, rolls.damage(t, target.active_defence, physical=self.asked))
        chance = None if t.context.quiet else float(blow.chance())
        return {"total": rolled, "hit": hit, "multiplier": times, "damage": amount, "ac": blow.ac, "chance": chance}


class Finish(Step):
    """The coup de grâce needs no roll to hit. It deals critical damage, and the victim must make a Fortitude save."""

    step = "segments.finish"
    attacker: str
    target: str
    weapon: str
    when: str = ""

    def run(self, t: SegmentsTurn) -> None:
        rules, who, target = t.state.rules, t.state.find(self.attacker), t.state.find(self.target)
        if not turn_order.can_act(t.state, who):
            return
        weapon = aim(
            t.state, who, target, weapon_named(who, self.weapon), Circumstances(distance=0, cover="none")
        ).weapon
        t.say("segments.blows.finishes", when=self.when, name=who.name, target=target.name, weapon=weapon.name)
        highlight(t, "finishes", who, target)
        amount = rolls.damage(t, weapon.damage or "1", damage_terms(rules, who, weapon), weapon.critical)
        wound(t, target, amount)
        difficulty, saved = rules.finish_dc + amount, None
        if (before := status_of(rules, target)) != "dead":
            terms = profile.save_terms(rules, target, "fortitude")
            saved = rolls.roll_against(t, target, sums.term("fortitude"), terms, difficulty) >= difficulty
            if not saved:
                t.say("segments.care.health", name=target.name, before=target.health, after=rules.dead_at)
                target.health = rules.dead_at
                report_status(t, target, before)
        dead = status_of(rules, target) == "dead"
        t.fields.update(
            hit=True, multiplier=weapon.critical, damage=amount, difficulty=difficulty, saved=saved, dead=dead
        )
