"""What a line means in a fight, be it giving up, first aid, flight, cover, a parley, a trick or a blow."""

from typing import Literal

from oracle.engine.command import Command
from oracle.games import intents
from oracle.intent import moves
from oracle.intent.cues import Sense
from oracle.intent.deed import Deed
from oracle.intent.deeds.ruling import Ruling
from oracle.intent.matching import patterns
from oracle.intent.sentence.clause import Clause

Aim = Literal["surrender", "heal", "cover", "flee", "parley", "charge", "trick", "shoot", "melee", "study"]

_AIMS: dict[Aim, tuple[str, ...]] = {
    "shoot": (),
    "melee": (),
    "surrender": ("surrender",),
    "heal": ("heal",),
    "cover": ("hide", "stay_sharp"),
    "charge": (),
    "flee": ("flee", "leave", "back_away"),
    "trick": (),
    "study": (),
    "parley": ("threaten", "persuade", "lie", "pay", "charm"),
}
WITHOUT_A_BLOW = ("surrender", "heal", "cover", "flee", "parley")
_TURNED_TO_BLOWS = ("break", "consume", "drape", "handle", "dismiss")
_SPEECH = ("tell", "shout", "ask")
_HALTS = ("leave", "yield", "pass", "stay")
_TRICKS = (
    "distract",
    "trick",
    "throw",
    "force",
    "block",
    "break",
    "shift",
    "burn",
    "sabotage",
    "feign",
    "steal",
    "douse",
    "unlisted",
)


def aim_of(deed: Deed, pc: str, rulings: list[Ruling]) -> Aim | None:
    """A blow that is plainly struck wins over the rest: "I duck behind the bar and shoot him" is a shot."""
    lang, clauses = deed.reading.lang, patterns.clauses_of(deed, pc)
    meant = [each for each in clauses if each.shape != "question" and not (each.negated and each.shape == "deed")]
    line = " . ".join(patterns.plain(f"{each.text} {each.quote}", lang) for each in meant)
    families = {each.family for each in meant if each.shape == "deed"}
    families |= {"unlisted"} if any(each.is_own and not each.verb for each in meant) and not deed.sense(pc) else set()
    worded = [aim for aim in _AIMS if patterns.find(f"fight.{aim}", line, lang)]
    if all(each.shape == "deed" and each.family in ("back_away", "gesture", "go", "leave") for each in meant):
        worded = [aim for aim in worded if aim != "parley"]  # "I back off" is said to nobody
    if "parley" in worded and patterns.find("fight.ultimatum", patterns.plain(deed.text, lang), lang):
        return "parley"
    if any(each.shape != "deed" or each.family in _SPEECH for each in meant):  # "…or I open fire" is only said
        worded = [aim for aim in worded if aim not in moves.BLOWS]
    struck = [Deed.of(deed.moment, f"{pc} {each.text}").sense(pc) for each in meant if each.family == "attack"]
    if struck and not any(struck) and "shoot" not in worded:  # a blow whose verb the games' vocabulary lacks
        return "melee"
    if "attack" in families and (deed.foes or len(meant) > 1 or not worded or worded == ["trick"]):
        return None
    for aim in [*worded, *(aim for aim, kinds in _AIMS.items() if families & set(kinds))]:
        goes_for_them = aim == "flee" and not worded and deed.foes and patterns.find("fight.towards", line, lang)
        return "charge" if goes_for_them else aim
    for ruling in rulings:
        calls_a_halt = ruling.cast.family in ("threaten", "lie", "pay") or ruling.cast.request in _HALTS
        if ruling.kind == "attempt" and calls_a_halt:
            return "parley"
        if any(each.verb == "go" for each in ruling.way.do):  # nobody just walks out of a fight
            return "charge" if deed.foes else "flee"
    if deed.moment.fighting and _lays_hands_on_them(meant):
        return "melee"
    if any(each.cast.family in ("steal", "trick", "remove") and each.kind == "attempt" for each in rulings):
        return "trick"
    return "trick" if families & set(_TRICKS) and not deed.item(pc) else None


def _lays_hands_on_them(meant: list[Clause]) -> bool:
    """In a fight, "I finish him" and "I smash it on his visor" are blows, whatever their verbs do elsewhere."""
    theirs = {"him", "them", "his", "their", "lui", "leur", "leurs"}
    return any(each.family in _TURNED_TO_BLOWS and theirs & {word.text for word in each.words} for each in meant)


def blow(deed: Deed, pc: str) -> Deed | None:
    """The part of a longer line that strikes."""
    done = patterns.done(deed, pc)
    struck = next((each for each in done if each.family == "attack"), None)
    return Deed.of(deed.moment, f"{pc} {struck.text}") if struck and done[1:] else None


def commands(deed: Deed, pc: str, aim: Aim) -> list[Command]:
    """Best first. The rules may refuse each of them."""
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
    if aim in ("trick", "study"):
        return moment.commands(intents.Tactic(pc, "study" if aim == "study" else "manoeuvre", foe))
    if aim in ("charge", "melee", "shoot"):
        blow = Sense("agility", "shoot") if aim == "shoot" else Sense("force", "melee")
        return [each for one in moves.targets(deed) for each in moves.attacks(deed, pc, one, blow)]
    sense = deed.sense(pc)
    check = moves.check(deed, pc, sense if sense and sense.approach == "charm" else Sense("charm", "persuade"))
    options = moment.game.prepare(moment.state, check).options
    return [moment.game.grammar.action("parley", pc=pc, npc=foe, **options.given())]
