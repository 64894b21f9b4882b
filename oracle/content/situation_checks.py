"""What a schema cannot say of a situation: that its roles, slots and effects exist, and that no text is missing."""

from collections.abc import Collection, Iterator
from typing import Any, get_args

from pydantic import ValidationError

from oracle.content.situation import CAST, DEAREST, PLAYS, Gains, Opening, Situation, Way, texts
from oracle.content.validation import Location, fault
from oracle.core.grammar import AGREEING
from oracle.core.model import first_fault
from oracle.core.text import LANGS, SLOT, Lang, Phrase
from oracle.world.rules import Effect

Faults = Iterator[tuple[Location, Phrase]]

OBSTACLES = ("foes", "barrier", "spying", "journey", "person", "trouble", "choice")
_CASTING = ("named", "m", "f", "hostile", "wary", "friendly", "away", "with")
_MISSING = Phrase("core.faults.missing")
_SIGNED = ("+1", "+2", "+3", "-1", "-2", "-3")
_STATUSES = "none following waiting bound hidden open shut locked broken burning beaten cowed fooled"
# The effects of an adventure's scene, each with the values that it takes. None stands for any value.
_VALUES: dict[str, Collection[str] | None] = {
    **dict.fromkeys(("edge", "scar", "rest", "lose", "bond", "gear", "close", "complicate"), ("",)),
    "progress": ("", "2", "-1"),
    "plan": ("", "2", "-1"),
    "end": ("victory", "deal", "flight", "surrender", "defeat"),
    "play": None,
    "bring": ("", "quietly"),
    "move": ("here", "away", "gone"),
    "status": _STATUSES.split(),
    "attitude": _SIGNED,
    "remember": ("helped", "kindness", "refused", "insult", "threat", "attacked", "caught_lying"),
    "open": ("debt", "promise", "trouble"),
    "pay": ("harm", "stress", "gear", "position", "setback"),
}


def refuse_faults(rows: dict[str, Any], file: str) -> None:
    for id_, row in rows.items():
        try:
            found = next(faults(Situation.model_validate(row)), None)
        except ValidationError as error:
            found = first_fault(error)
        if found:
            raise fault(file, (id_, *found[0]), found[1])


def faults(situation: Situation) -> Faults:
    """Those of an adventure's situation. A thread's has other roles, and a pack cannot bring one."""
    beats = [each for each in get_args(Situation.model_fields["beat"].annotation) if each != "thread"]
    yield from _among(("beat",), [situation.beat], beats)
    own = dict.fromkeys([*situation.en.people, *situation.en.things, *situation.cast])
    roles = ["hero", "here", *CAST, *DEAREST * (situation.beat == "dilemma"), *own]
    said_to_be_places = [each.role for each in situation.when if each.tags == ["place"] and each.wanted]
    places = ["here", "home", "lair", *said_to_be_places]
    yield from _among(("obstacle",), situation.obstacle.split() or [""], OBSTACLES)
    yield from _among(("place",), [situation.place], ["", "any", "same", *places[1:]])
    yield from _among(("here",), situation.here, [each for each in roles if each in (*CAST, *DEAREST)])
    known = [role for role, how in situation.cast.items() if how[:1] == ["known"]]
    asked = ["story", "hero", *CAST, *DEAREST, *known]
    yield from _among(("when",), [each.role for each in situation.when], asked)
    for role, how in situation.cast.items():
        if role not in known:
            yield from _among(("cast",), [role], [*situation.en.people, *situation.en.things, *situation.here])
            yield from _among(("cast", role), how or [""], [*_CASTING, *roles])
            if how[-1:] == ["with"] or ("named" in how and not {"m", "f"} & {*how}):
                yield ("cast", role), _MISSING
    for lang in LANGS:
        wording = situation.wording(lang)
        yield from _opening(situation, wording, lang, known)
        yield from _slots((lang,), wording.model_dump(), roles, places)
        yield from _among((lang, "lore", "by"), [each.by for each in wording.lore], ["", *roles])
        named = [each.name for each in (*wording.people.values(), *wording.things.values())]
        yield from _slots((lang, "name"), [*named, wording.place and wording.place.name], CAST, ())
        yield from _slots((lang, "place"), wording.place and wording.place.model_dump(), CAST, ("home", "lair"))
    for part in ("arrives", "settled", "failed", "left"):
        yield from _effects((part,), getattr(situation, part), roles, [[situation.en], [situation.fr]])
    for at, way in enumerate(situation.ways):
        yield from _way(("ways", at), situation, way, roles, places)


def _opening(situation: Situation, wording: Opening, lang: Lang, known: list[str]) -> Faults:
    needed = ["settled", "failed"] if situation.beat == "finale" else ["left"]
    needed += ["settled"] * (situation.obstacle != "choice")
    yield from (((lang, part), _MISSING) for part in needed if not getattr(wording, part))
    other = situation.wording("en" if lang == "fr" else "fr")
    for part in ("people", "things"):
        yield from (
            ((lang, part, role), _MISSING) for role in getattr(other, part) if role not in getattr(wording, part)
        )
    if (other.place and not wording.place) or (wording.place and not (wording.place.at and wording.place.name)):
        yield (lang, "place"), _MISSING
    for role, prop in (wording.people | wording.things).items():
        if role not in (*CAST, *DEAREST, *known):
            # The article does not show the gender of « l'huissier » or « les sœurs ».
            unclear = (
                lang == "fr"
                and not prop.name.startswith(("le ", "la "))
                and "named" not in situation.cast.get(role, [])
            )
            parts = ["name", "text", *["gender"] * unclear]
            yield from (((lang, role, part), _MISSING) for part in parts if not getattr(prop, part))
    for at, answer in enumerate(wording.lore):
        if not (answer.said if answer.by else answer.fact):
            yield (lang, "lore", at, "said" if answer.by else "fact"), _MISSING


def _way(where: Location, situation: Situation, way: Way, roles: list[str], places: list[str]) -> Faults:
    may_fail = bool(way.roll or way.play)
    yield from _among((*where, "against"), [way.against], ["", *roles])
    yield from _among((*where, "when"), [each.role for each in way.when], ["story", *roles])
    if way.play.partition(" ")[0] in PLAYS[:-1]:
        yield from _among((*where, "play"), [way.play], PLAYS)
    if way.roll == "any" or (
        situation.beat == "finale" and not may_fail and all(each.verb != "end" for each in way.do)
    ):
        yield (*where, "roll"), _MISSING
    for lang in LANGS:
        wording = way.wording(lang)
        parts = ["label", "done", *["failed"] * may_fail]
        yield from (((*where, lang, part), _MISSING) for part in parts if not getattr(wording, part))
        yield from _slots((*where, lang), wording.model_dump(), roles, places)
    gains: list[list[Gains]] = [[way.wording(lang), situation.wording(lang)] for lang in LANGS]
    yield from _effects((*where, "do"), way.do, roles, gains)
    yield from _effects((*where, "fail"), way.fail, roles, gains)


def _effects(where: Location, effects: list[Effect], roles: list[str], gains: list[list[Gains]]) -> Faults:
    for effect in effects:
        yield from _among(where, [effect.verb], _VALUES)
        yield from _among(where, [effect.role], roles[2:] if effect.verb in ("lose", "bond", "gear") else roles)
        if values := _VALUES.get(effect.verb):
            yield from _among(where, [effect.value], [*values, *roles * (effect.verb == "move")])
        if effect.verb in ("edge", "scar") and not all(
            any(getattr(one, effect.verb) for one in each) for each in gains
        ):
            yield (*where, effect.verb), _MISSING


def _slots(where: Location, written: object, roles: Collection[str], places: Collection[str]) -> Faults:
    usable = [*roles, *(f"{each}_at" for each in places)]
    for slot in (each for said in texts(written) for each in SLOT.finditer(said)):
        form = slot[2] or "cap"
        shaped = form in ("cap", "de", "à", "que") or form.lower() in AGREEING or form.count("|") in (1, 3, 4)
        if slot[1] not in usable or not shaped:
            yield where, Phrase("packs.unknown_slot", given=slot[0][:40], slots=[f"{{{each}}}" for each in usable])


def _among(where: Location, given: Collection[str], expected: Collection[str]) -> Faults:
    for each in given:
        if each not in expected:
            yield where, Phrase("core.faults.choice", given=each[:40], expected=[one for one in expected if one])
