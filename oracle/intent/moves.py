"""The commands that could carry out a deed, best first. The rules may still refuse each of them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from oracle.engine.command import Command
from oracle.games import intents
from oracle.intent import reading
from oracle.intent.cues import Sense
from oracle.intent.deed import Deed
from oracle.intent.mentions import mentioned, overlap
from oracle.intent.reading import uses
from oracle.intent.words import listed
from oracle.story.state import AccessKind

BLOWS = ("melee", "shoot", "grapple")
_OPPOSED = ("sneak", "sleight", "flee", "drive", "ride", "dodge", "insight", "track", *BLOWS)
_SQUARE = re.compile(r"[a-z]{1,2}[0-9]{1,4}")
_NARROW = {"drive", "ride", "lock", "shoot", "swim", "hack", "heal", "repair"}  # such a trait serves nothing else
_ACCESSES: dict[str, AccessKind] = {
    "question": "witness",
    "search": "place",
    "look": "place",
    "track": "place",
    "read": "document",
    "divine": "divination",
}
_WAYS = {"notice": "place", "charm": "witness", "wits": "document"}
# What each sense of the words may mean, best first. A game has commands for only some of these.
_IN_A_FIGHT: dict[str, tuple[intents.TacticKind, ...]] = {
    "flee": ("flee", "escape"),
    "dodge": ("defend",),
    "cover": ("cover", "defend", "manoeuvre"),
    "insight": ("study",),
    "look": ("study",),
    "grapple": ("grapple", "manoeuvre", "escape"),
    "might": ("escape",),
}
_FOR_AN_ALLY: dict[str, tuple[intents.CareKind, ...]] = {
    "heal": ("first_aid",),
    "comfort": ("rally", "comfort"),
    "lead": ("rally",),
    "protect": ("protect",),
}


def commands_for(deed: Deed, pc: str, sense: Sense) -> Iterator[Command]:
    moment = deed.moment
    yield from _care(deed, pc, sense)
    if sense.approach is None:
        yield from _without_a_roll(deed, pc, sense)
        return
    if moment.fighting and not moment.trial:
        foe = next(iter(targets(deed)), None)
        yield from moment.commands(*(intents.Tactic(pc, kind, foe) for kind in _IN_A_FIGHT.get(sense.name, ())))
    if sense.name in BLOWS and (foes := targets(deed)):
        yield from attacks(deed, pc, foes[0], sense)
        return
    plain = check(deed, pc, sense)
    unaided = replace(plain, item=None, unaided=True)
    if moment.trial and (moment.trial != "negotiation" or sense.approach in ("charm", "wits")):
        yield from moment.commands(*(intents.TrialStep(pc, moment.trial, how) for how in (plain, unaided)))
        yield from (step.model_copy(update={"pc": pc}) for step in moment.trial_steps)
    if moment.case and not moment.fighting and (access := _access(deed, sense)):
        yield from moment.commands(intents.Search(pc, access, plain if _WAYS[sense.approach] == access else unaided))
    if deed.foes and opposes(sense):
        yield from moment.commands(replace(plain, opponent=deed.foes[0]))
    yield from moment.commands(plain, replace(plain, item=None, unhelpful=plain.unhelpful | set(moment.items(pc))))


def opposes(sense: Sense) -> bool:
    """Whether an NPC who is named sets the difficulty of such a deed."""
    return sense.name in _OPPOSED or sense.approach == "charm"


def search(deed: Deed, pc: str, lead: AccessKind) -> Command:
    """Following a lead, when the words say nothing of how."""
    return deed.moment.game.search(
        deed.moment.state, intents.Search(pc, lead, intents.Check(pc, "notice", unaided=True))
    )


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


def check(deed: Deed, pc: str, sense: Sense, difficulty: int | None = None) -> intents.Check:
    """A check that gets no help from the skills and items that have nothing to do with this deed."""
    assert sense.approach
    moment, skill = deed.moment, deed.skill(pc, sense)
    owned = [*(each.name for each in moment.game.skills(moment.state, pc)), *moment.items(pc)]
    unhelpful = frozenset(name for name in owned if sense.name and name != skill and not deed.serves(name, sense))
    unusable = frozenset(name for name in unhelpful if set() < uses(name) <= _NARROW)
    plain = intents.Check(
        pc, sense.approach, difficulty or deed.difficulty, skill, unhelpful=unhelpful, unusable=unusable
    )
    equipped = replace(plain, item=deed.item(pc))
    return equipped if equipped.item and not moment.refusal(moment.game.check(moment.state, equipped)) else plain


def targets(deed: Deed) -> list[str]:
    """Whom a blow may be for: the NPC named, else the foes of the fight."""
    moment = deed.moment
    if deed.foes or not moment.fighting:
        return deed.foes
    engaged = [each.foe for _, each in moment.offers if isinstance(each, intents.Attack) and each.foe in moment.npcs]
    return list(dict.fromkeys(engaged)) or ([] if moment.trial else moment.npcs)


def attacks(deed: Deed, pc: str, foe: str, sense: Sense) -> Iterator[Command]:
    """The rules may refuse the skill or the weapon, so the attack is also offered without them."""
    moment, skill, ranged = deed.moment, deed.skill(pc, sense), sense.name == "shoot"
    arms = [name for name in moment.items(pc) if reading.of(name, moment.lang).has("shoot" if ranged else "melee")]
    weapon = deed.item(pc) or (None if _is_barehanded(deed) else next(iter(arms), None))
    if _is_barehanded(deed) and not weapon and "fist" not in moment.items(pc):
        yield from moment.commands(intents.Attack(pc, foe, skill=skill, ranged=ranged, barehanded=True))
    for use in dict.fromkeys([weapon, None]):
        yield from moment.commands(
            *(intents.Attack(pc, foe, use, each, ranged) for each in dict.fromkeys([skill, None]))
        )
    # Out of reach, the way to strike is to close in.
    yield from (move for move, each in moment.offers if isinstance(each, intents.Move) and each.pc == pc)


def suspects(deed: Deed) -> list[str]:
    """Those of the case whom the words name, by name or by role."""
    files, words = (deed.moment.case or {}).get("files", []), deed.reading.words
    named = mentioned(words, [each["name"] for each in files], deed.reading.lang)
    roles = {each["role"]: each["name"] for each in files if each["role"]}
    return [each.name for each in named] or [roles[each.name] for each in mentioned(words, roles, deed.reading.lang)]


def lead_named(deed: Deed) -> AccessKind | None:
    """The kind of the one lead whose words the player takes up."""
    leads = (deed.moment.case or {}).get("leads", [])
    shared = {each["kind"]: overlap(deed.reading.words, each["text"], deed.reading.lang) for each in leads}
    best: list[AccessKind] = [kind for kind, count in shared.items() if count and count == max(shared.values())]
    return best[0] if len(best) == 1 else None


def _access(deed: Deed, sense: Sense) -> AccessKind | None:
    if sense.approach not in _WAYS:
        return None
    if sense.name in ("question", "divine"):
        return _ACCESSES[sense.name]
    if sense.approach == "charm":
        return "witness" if suspects(deed) or lead_named(deed) == "witness" else None
    return lead_named(deed) or _ACCESSES.get(sense.name)


def _is_barehanded(deed: Deed) -> bool:
    return deed.reading.holds("barehanded") or deed.reading.has("grapple")


def _care(deed: Deed, pc: str, sense: Sense) -> Iterator[Command]:
    moment = deed.moment
    for kind in _FOR_AN_ALLY.get(sense.name, ()):
        yield from moment.commands(*(intents.Care(pc, kind, ally) for ally in deed.allies(pc)))
        if deed.allies(pc) or deed.foes:
            continue
        yield from (move for move, each in moment.offers if isinstance(each, intents.Care) and each.kind == kind)
        if sense.name == "heal" and deed.reading.holds("oneself"):
            yield from moment.commands(intents.Care(pc, kind, pc))


def _without_a_roll(deed: Deed, pc: str, sense: Sense) -> Iterator[Command]:
    moment = deed.moment
    if sense.name == "accuse" and len(named := suspects(deed)) == 1:
        yield moment.action("case accuse", name=named[0])
    elif sense.name == "rest":
        yield from moment.commands(intents.Rest(night=deed.reading.holds("overnight")), intents.Rest())
    elif sense.name == "wait" and moment.fighting:
        yield from moment.commands(intents.Tactic(pc, "wait"))
    elif sense.name == "wait" and moment.case:
        yield moment.action("case wait")
    elif sense.name == "onward":
        yield from moment.trial_steps or [moment.action("next")]
    elif sense.name == "quit" and moment.trial:
        yield moment.action(f"{moment.trial} end")
    elif sense.name == "reroll":
        yield from moment.commands(intents.Reroll())
