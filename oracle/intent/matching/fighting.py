"""What a line means in a fight, when it is not a blow: giving up, first aid, flight, cover or a parley."""

from typing import Literal

from oracle.engine.command import Command
from oracle.games import intents
from oracle.intent import moves
from oracle.intent.cues import Sense
from oracle.intent.deed import Deed
from oracle.intent.deeds.ruling import Ruling
from oracle.intent.matching import patterns

Aim = Literal["surrender", "heal", "cover", "flee", "parley", "charge"]

_AIMS: dict[Aim, tuple[str, ...]] = {
    "surrender": ("surrender",),
    "heal": ("heal",),
    "cover": ("hide",),
    "charge": (),
    "flee": ("flee", "leave"),
    "parley": ("threaten", "persuade", "lie", "pay", "charm"),
}


def aim_of(deed: Deed, pc: str, rulings: list[Ruling]) -> Aim | None:
    """A blow that is plainly struck wins over the rest: "I duck behind the bar and shoot him" is a shot."""
    lang, clauses = deed.reading.lang, patterns.clauses_of(deed, pc)
    meant = [each for each in clauses if each.shape != "question" and not (each.negated and each.shape == "deed")]
    line = " . ".join(patterns.plain(f"{each.text} {each.quote}", lang) for each in meant)
    families = {each.family for each in meant if each.shape == "deed"}
    worded = [aim for aim in _AIMS if patterns.find(f"fight.{aim}", line, lang)]
    if "attack" in families and (deed.foes or len(meant) > 1 or not worded):
        return None
    for aim in [*worded, *(aim for aim, kinds in _AIMS.items() if families & set(kinds))]:
        goes_for_them = aim == "flee" and not worded and deed.foes and patterns.find("fight.towards", line, lang)
        return "charge" if goes_for_them else aim
    for ruling in rulings:
        if ruling.kind == "attempt" and ruling.cast.approach == "charm" and ruling.cast.family in _AIMS["parley"]:
            return "parley"
        if any(each.verb == "go" for each in ruling.way.do):  # nobody just walks out of a fight
            return "charge" if deed.foes else "flee"
    return None


def blow(deed: Deed, pc: str) -> Deed | None:
    """The part of a longer line that strikes."""
    done = patterns.done(deed, pc)
    struck = next((each for each in done if each.family == "attack"), None)
    return Deed.of(deed.moment, f"{pc} {struck.text}") if struck and done[1:] else None


def commands(deed: Deed, pc: str, aim: Aim) -> list[Command]:
    """Best first. None of them is an attack, unless the PC charges."""
    moment = deed.moment
    foe = next(iter(moves.targets(deed)), None)
    if aim == "surrender":
        return [moment.game.grammar.action("surrender")]
    if aim == "heal":
        return moment.commands(*(intents.Care(pc, "first_aid", each) for each in deed.allies(pc) or [pc]))
    if aim == "flee":
        return moment.commands(intents.Tactic(pc, "escape", foe), intents.Tactic(pc, "flee", foe))[::-1]
    if aim == "cover":
        kinds: tuple[intents.TacticKind, ...] = ("cover", "defend", "manoeuvre")
        return moment.commands(*(intents.Tactic(pc, kind, foe) for kind in kinds))
    if foe is None:
        return []
    if aim == "charge":
        return list(moves.attacks(deed, pc, foe, Sense("force", "melee")))
    sense = deed.sense(pc)
    check = moves.check(deed, pc, sense if sense and sense.approach == "charm" else Sense("charm", "persuade"))
    options = moment.game.prepare(moment.state, check).options
    return [moment.game.grammar.action("parley", pc=pc, npc=foe, **options.given())]
