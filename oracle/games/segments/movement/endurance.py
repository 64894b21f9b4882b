"""How long a pace can be kept (6.3). Endurance decides it, and so decides a long chase."""

from oracle.core.errors import Refusal
from oracle.core.model import MAX_NAME
from oracle.core.text import Phrase
from oracle.games.segments.characters import profile
from oracle.games.segments.checks import rolls, sums
from oracle.games.segments.combat.highlights import highlight
from oracle.games.segments.figures import Rules
from oracle.games.segments.health.status import able
from oracle.games.segments.health.wounds import wound
from oracle.games.segments.state import Character, Condition, Effort, Pace, SegmentsState, SegmentsTurn


def duration(rules: Rules, who: Character, pace: Pace) -> int:
    """How long the pace can be kept up with no roll: in hours for a walk or hustle, in rounds for a run or sprint."""
    modifier = profile.modifier(rules, who, "END")
    return {
        "walk": rules.walk_hours,
        "hustle": rules.hustle_hours,
        "run": profile.score(rules, who, "END"),
        "sprint": rules.sprint_rounds + modifier if modifier >= 0 else 0,
    }[pace]


def barred(who: Character, pace: Pace) -> bool:
    """Whether a failed roll, or fatigue, forbids this pace."""
    return (pace in who.efforts and who.efforts[pace].barred) or (pace in ("run", "sprint") and who.has("fatigued"))


def can_sprint(rules: Rules, who: Character) -> bool:
    return profile.modifier(rules, who, "END") >= 0


def require_pace(rules: Rules, who: Character, pace: Pace) -> None:
    """Refuse a pace that a failed roll, fatigue or a low Endurance forbids, in a fight or out of one."""
    if barred(who, pace):
        raise Refusal("segments.pace.barred", name=who.name, pace=Phrase(f"segments.pace.{pace}"))
    if pace == "sprint" and not can_sprint(rules, who):
        raise Refusal("segments.pace.no_sprint", name=who.name)


def push(t: SegmentsTurn, who: Character, pace: Pace) -> bool:
    """Roll to keep going beyond that time, harder at each try. A failure hurts, tires, and forbids the pace."""
    rules, effort = t.state.rules, who.efforts[pace]
    difficulty, effort.tries = rules.pace_dc + rules.pace_step * effort.tries, effort.tries + 1
    terms = profile.check_terms(rules, who, "END")
    if rolls.roll_against(t, who, Phrase("segments.pace.keeping"), terms, difficulty, "pace") >= difficulty:
        return True
    effort.barred = True
    who.conditions = [*(each for each in who.conditions if each.kind != "fatigued"), Condition(kind="fatigued")]
    t.say("segments.pace.spent", name=who.name, pace=Phrase(f"segments.pace.{pace}"))
    highlight(t, "winded", who)
    wound(t, who, rolls.damage(t, rules.pace_damage), non_lethal=True)
    return False


def run_a_leg(t: SegmentsTurn, who: Character, chance: float, *, passed: bool) -> tuple[bool, float]:
    """Each obstacle of a chase also takes some rounds of running. If only one side tires, it loses whatever the roll.

    Returns whether the obstacle is cleared, and the chance of that, given the roll's own `chance`.
    """
    state, trial = t.state, t.state.story.trial
    assert trial
    legs = trial.path.done + trial.peril.done
    if not legs:
        state.pursuer = None
        for each in state.characters:
            catch_breath(each)
    pursuer, rounds = _pursuer(state, trial.against), (legs + 1) * state.rules.chase_leg
    we, they = (_chance_to_run(state, each, rounds) for each in (who, pursuer))
    chance = we * (1 - they) + (we * they + (1 - we) * (1 - they)) * chance
    ours, theirs = (_runs(t, each, rounds) for each in (who, pursuer))
    t.fields["pace_kept"] = ours
    if ours != theirs:
        t.say("segments.pace.decides", name=who.name if theirs else pursuer.name)
    return (passed if ours == theirs else ours), chance


def _pursuer(state: SegmentsState, name: str) -> Character:
    if known := next((each for each in state.characters if each.name == name and each.side == "npc"), None):
        return known
    health = state.rules.first_health
    state.pursuer = state.pursuer or Character(name=name[:MAX_NAME], side="npc", max_health=health, health=health)
    return state.pursuer


def _chance_to_run(state: SegmentsState, who: Character, rounds: int) -> float:
    if barred(who, "run") or not able(who):
        return 0
    if rounds <= duration(state.rules, who, "run"):
        return 1
    difficulty = state.rules.pace_dc + state.rules.pace_step * who.efforts.get("run", Effort()).tries
    return rolls.check_chance(difficulty - sums.total(profile.check_terms(state.rules, who, "END")))


def _runs(t: SegmentsTurn, who: Character, rounds: int) -> bool:
    """Whether the character keeps running.

    The whole party counts as having run these rounds, whoever made the rolls.
    """
    if barred(who, "run") or not able(who):
        return False
    who.efforts.setdefault("run", Effort()).kept = rounds
    report_pace(t, who, "run")
    return rounds <= duration(t.state.rules, who, "run") or push(t, who, "run")


def catch_breath(who: Character) -> None:
    """After a pause, the rounds of running and sprinting count from zero again. A forbidden pace stays forbidden."""
    who.efforts = {pace: each for pace, each in who.efforts.items() if each.barred or pace in ("walk", "hustle")}


def report_pace(t: SegmentsTurn, who: Character, pace: Pace) -> None:
    t.say(
        "segments.pace.hours" if pace in ("walk", "hustle") else "segments.pace.rounds",
        name=who.name,
        pace=Phrase(f"segments.pace.{pace}"),
        kept=who.efforts[pace].kept,
        free=duration(t.state.rules, who, pace),
    )
