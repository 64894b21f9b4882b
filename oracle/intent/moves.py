"""The lines that could carry out a deed, best first. A game refuses those that it does not have."""

import re
from collections.abc import Iterator
from dataclasses import replace

from oracle.intent import reading
from oracle.intent.cues import Sense
from oracle.intent.deed import Deed
from oracle.intent.mentions import mentioned, overlap
from oracle.intent.moment import Line
from oracle.intent.reading import uses
from oracle.intent.words import listed

BLOWS = ("melee", "shoot", "grapple")
_OPPOSED = ("sneak", "sleight", "flee", "drive", "ride", "dodge", "insight", "track", *BLOWS)
_SQUARE = re.compile(r"[a-z]{1,2}[0-9]{1,4}")
_NARROW = {"drive", "ride", "lock", "shoot", "swim", "hack", "heal", "repair"}  # such a trait serves nothing else
_ACCESSES = {
    "question": "witness",
    "search": "place",
    "look": "place",
    "track": "place",
    "read": "document",
    "divine": "divination",
}
_WAYS = {"notice": "place", "charm": "witness", "wits": "document"}
_IN_A_FIGHT = {
    "flee": ("flee",),
    "dodge": ("defend",),
    "cover": ("cover", "defend", "manoeuvre"),
    "insight": ("study",),
    "look": ("study",),
    "grapple": ("grapple", "manoeuvre"),
}
_FOR_AN_ALLY = {
    "heal": ("aid", "treat"),
    "comfort": ("rally", "comfort"),
    "lead": ("rally",),
    "protect": ("protect",),
}


def lines_for(deed: Deed, pc: str, sense: Sense) -> Iterator[Line]:
    moment = deed.moment
    yield from _care(deed, pc, sense)
    if sense.approach is None:
        yield from _without_a_roll(deed, pc, sense)
        return
    if moment.fighting and not moment.trial:
        yield from _tactics(deed, pc, sense)
    if sense.name in BLOWS and (foes := targets(deed)):
        yield from attacks(deed, pc, foes[0], sense)
        return
    plain = check(deed, pc, sense)
    if moment.trial and (moment.trial != "negotiation" or sense.approach in ("charm", "wits")):
        yield replace(plain.having(difficulty=None), command=f"{moment.trial} run")
        yield Line(f"{moment.trial} run", plain.values)
        yield from (replace(move, values=(pc, *move.values[1:])) for move in moment.offers(f"{moment.trial} run"))
    if moment.case and not moment.fighting and (access := _access(deed, sense)):
        helps = {name: value for name, value in plain.flags.items() if name in ("speciality", "use")}
        yield Line("case search", (pc, access), helps if _WAYS[sense.approach] == access else {})
    if deed.foes and (sense.name in _OPPOSED or sense.approach == "charm"):
        yield plain.having(difficulty=None, against=deed.foes[0])
    yield plain
    yield plain.having(use=None)


def destination(deed: Deed, pc: str) -> str | None:
    """On a map, the square or the person that the words go to: "I run to H4", « je cours vers l'ogre »."""
    words, lang = deed.reading.words, deed.reading.lang
    verb = next((at for at, word in enumerate(words) if word.forms & listed(lang, "going")), None)
    earlier = verb is not None and deed.reading.verb_at is not None and deed.reading.verb_at < verb
    if verb is None or earlier or any(word.forms & listed(lang, "negations") for word in words[: verb + 2]):
        return None
    places = {at: word.text.upper() for at, word in enumerate(words) if _SQUARE.fullmatch(word.text)}
    places |= {each.places[0]: each.name for each in deed.people if each.name != pc}
    way = listed(lang, "way") | listed(lang, "determiners")
    for at, word in enumerate(words[verb + 1 :], verb + 1):
        if at in places:
            return places[at] if deed.moment.has_map else None
        if word.text not in way and not word.text.endswith(("ly", "ment")):
            break
    return None


def check(deed: Deed, pc: str, sense: Sense, difficulty: int | None = None) -> Line:
    """The game's own line, less the speciality and the tool that have nothing to do with this deed."""
    assert sense.approach
    moment, skill = deed.moment, deed.skill(pc, sense)
    written = moment.game.check_line(moment.state, pc, sense.approach, difficulty or deed.difficulty, skill)
    line = moment.line(written)
    if line.command != "check":
        return line

    def fits(name: object) -> bool:
        return not sense.name or name == skill or deed.serves(str(name), sense)

    line = line.having(**{flag: None for flag in ("speciality", "use", "tangent") if not fits(line.flags.get(flag))})
    if not fits(trait := line.values[1]) and set() < uses(trait) <= _NARROW:
        line = replace(line, values=(pc, "novice" if moment.lang == "fr" else "untrained"))
    used = line.having(use=deed.item(pc))
    return used if "use" in used.flags and not moment.refusal(used) else line


def targets(deed: Deed) -> list[str]:
    """Whom a blow may be for: the NPC named, else the foes of the fight."""
    moment = deed.moment
    if deed.foes or not moment.fighting:
        return deed.foes
    engaged = [move.values[1] for move in moment.offers("attack") if move.values[1] in moment.npcs]
    return list(dict.fromkeys(engaged)) or ([] if moment.trial else moment.npcs)


def attacks(deed: Deed, pc: str, foe: str, sense: Sense) -> Iterator[Line]:
    """Each game takes some of these flags: the line is offered with them all, then with fewer."""
    moment, skill, ranged = deed.moment, deed.skill(pc, sense), sense.name == "shoot"
    arms = [name for name in moment.items(pc) if reading.of(name, moment.lang).has("shoot" if ranged else "melee")]
    weapon = deed.item(pc) or (None if _is_barehanded(deed) else next(iter(arms), None))
    bare = Line("attack", (pc, foe))
    if _is_barehanded(deed) and not weapon and "fist" not in moment.items(pc):
        yield bare.having(use="fist")
    for use in dict.fromkeys([weapon, None]):
        yield bare.having(stat="DEX" if ranged else "FOR", speciality=skill, use=use)
        yield bare.having(trait=skill, use=use)
        yield bare.having(use=use)
    # Out of reach, the way to strike is to close in.
    yield from (move for move in moment.moves if move.command in ("move", "step") and move.values[0] == pc)


def suspects(deed: Deed) -> list[str]:
    """Those of the case whom the words name, by name or by role."""
    files, words = (deed.moment.case or {}).get("files", []), deed.reading.words
    named = mentioned(words, [each["name"] for each in files], deed.reading.lang)
    roles = {each["role"]: each["name"] for each in files if each["role"]}
    return [each.name for each in named] or [roles[each.name] for each in mentioned(words, roles, deed.reading.lang)]


def lead_named(deed: Deed) -> str | None:
    """The kind of the one lead whose words the player takes up."""
    leads = (deed.moment.case or {}).get("leads", [])
    shared = {each["kind"]: overlap(deed.reading.words, each["text"], deed.reading.lang) for each in leads}
    best = [kind for kind, count in shared.items() if count and count == max(shared.values())]
    return best[0] if len(best) == 1 else None


def _access(deed: Deed, sense: Sense) -> str | None:
    if sense.approach not in _WAYS:
        return None
    if sense.name in ("question", "divine"):
        return _ACCESSES[sense.name]
    if sense.approach == "charm":
        return "witness" if suspects(deed) or lead_named(deed) == "witness" else None
    return lead_named(deed) or _ACCESSES.get(sense.name)


def _is_barehanded(deed: Deed) -> bool:
    return deed.reading.holds("barehanded") or deed.reading.has("grapple")


def _care(deed: Deed, pc: str, sense: Sense) -> Iterator[Line]:
    for command in _FOR_AN_ALLY.get(sense.name, ()):
        yield from (Line(command, (pc, ally)) for ally in deed.allies(pc))
        if deed.allies(pc) or deed.foes:
            continue
        yield from deed.moment.offers(command)
        if sense.name == "heal" and deed.reading.holds("oneself"):
            yield Line(command, (pc, pc))


def _tactics(deed: Deed, pc: str, sense: Sense) -> Iterator[Line]:
    for command in _IN_A_FIGHT.get(sense.name, ()):
        yield from (Line(command, (pc, foe)) for foe in targets(deed)[:1])
        yield Line(command, (pc,))
    if sense.name in ("flee", "might", "grapple"):
        yield Line("escape", (pc,))


def _without_a_roll(deed: Deed, pc: str, sense: Sense) -> Iterator[Line]:
    moment = deed.moment
    if sense.name == "accuse" and len(named := suspects(deed)) == 1:
        yield Line("case accuse", (named[0],))
    elif sense.name == "rest":
        night = deed.reading.holds("overnight")
        yield from (Line("rest", values) for values in [("night",) if night else (), ("8",) if night else ("1",), ()])
    elif sense.name == "wait" and moment.fighting:
        yield from (Line("pass", (pc,)), Line("conflict next"))
    elif sense.name == "wait" and moment.case:
        yield Line("case wait")
    elif sense.name == "onward":
        yield from moment.offers(f"{moment.trial} run") or [Line("next")]
    elif sense.name == "quit" and moment.trial:
        yield Line(f"{moment.trial} end")
    elif sense.name == "reroll":
        yield Line("reroll")
