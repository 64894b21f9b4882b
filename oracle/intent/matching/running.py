"""In a chase, a journey or an infiltration, whatever the PC does about the obstacle is their try at it."""

from dataclasses import replace

from oracle.content import deeds
from oracle.engine.command import Command
from oracle.games import intents
from oracle.intent import moves, reading
from oracle.intent.cues import Sense
from oracle.intent.deed import Deed
from oracle.intent.deeds.ruling import Ruling
from oracle.intent.matching import patterns
from oracle.intent.sentence.clause import Clause
from oracle.intent.sentence.tokens import small

# These leave the obstacle where it is.
_ASIDE = frozenset(
    "look read listen belongings think record ask tell greet thank apologise comfort promise accept refuse call "  # noqa: SIM905
    "draw put give take stash consume wear remove light write show heal rest surrender pray".split()
)
_OFF_THE_WHEEL = (
    "sabotage",
    "repair",
    "throw",
    "distract",
    "hide",
    "force",
    "shift",
    "break",
    "endure",
    "pray",
    "search",
    "watch",
    "feign",
)


def step(deed: Deed, pc: str, rulings: list[Ruling]) -> list[Command]:
    """The ways to take the step ahead, best first. None if the line is no try at it."""
    moment, kind = deed.moment, deed.moment.trial
    if kind is None or kind == "negotiation":
        return []
    whole, lang, done = deed.sense(pc), deed.reading.lang, patterns.done(deed, pc)
    if any(patterns.find("trial.quitting", patterns.plain(each.text, lang), lang) for each in done):
        return [deed.moment.action(f"{kind} end")]
    tries = [each for each in done if _is_a_try(each)]
    if not tries and kind == "infiltration" and any(_talks_to_a_stranger(deed, each) for each in rulings):
        return moment.commands(intents.TrialStep(pc, kind, moves.check(deed, pc, Sense("charm", "lie"))))
    if rulings and all(each.kind == "talk" for each in rulings):
        return []
    if not tries or (whole and whole.name in ("quit", "onward", "reroll", "keep") and len(tries) == 1):
        return []
    if any(each.family == "attack" for each in tries) and (deed.foes or (whole and whole.name == "shoot")):
        return []
    checks: list[intents.Check | None] = [None]
    if sense := next(filter(None, (_sense(each, rulings) for each in reversed(tries))), None):
        trial = moment.state.story.trial
        if (
            kind == "chase"
            and trial
            and not trial.on_foot
            and tries[-1].family not in _OFF_THE_WHEEL
            and sense.approach != "charm"
        ):
            sense = Sense("agility", "flee")  # whatever the verb, it is the driver or the rider who does it
        check = moves.check(deed, pc, sense)
        checks[:0] = [check, replace(check, item=None, unaided=True)]
    return moment.commands(*(intents.TrialStep(pc, kind, each) for each in checks))


def _is_a_try(clause: Clause) -> bool:
    if clause.family is None:
        return any(each.text in small(clause.lang, "subjects") for each in clause.words[: clause.start])
    return (
        (clause.family not in _ASIDE and deeds.family(clause.family).file != "manners")
        or clause.family == "feign"
        or bool(clause.purpose and clause.purpose.family not in _ASIDE)
    )


def _talks_to_a_stranger(deed: Deed, ruling: Ruling) -> bool:
    listener = deed.moment.state.world.get(ruling.cast.roles.get("target"))
    return ruling.cast.family in ("tell", "lie", "greet") and not (listener and (listener.attitude or 0) > 0)


def _sense(clause: Clause, rulings: list[Ruling]) -> Sense | None:
    """By the clause's own words, or else by what its kind of deed is rolled with."""
    if (sense := reading.of(clause.text, clause.lang).sense) and sense.approach:
        return sense
    if clause.family is None:
        return None
    ruled = [each.cast.approach for each in rulings if each.cast.family == clause.family and each.way.roll != "any"]
    usual = [way.roll for way in deeds.ways(clause.family) if way.roll != "any"]
    approach = next(filter(None, [*ruled, *usual]), None)
    return Sense(approach, clause.family) if approach else None
