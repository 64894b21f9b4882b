"""Deeds that come to one of a scene's options by their kind, whatever its wording: setting out, leaving, giving in."""

from oracle.core.text import Lang
from oracle.intent.asking.question import stem, stems
from oracle.intent.deed import Deed
from oracle.intent.deeds.ruling import Ruling
from oracle.intent.matching import patterns
from oracle.intent.sentence.clause import Clause
from oracle.intent.sentence.phrases import phrases
from oracle.intent.sentence.tokens import small

# The families whose deed is what an option of that kind plays out at length.
_PLAYED_OUT = {"flee": ("flight", "ride"), "drive": ("ride",), "rest": ("rest",), "surrender": ("yield",)}
_SETTING_OUT = ("go", "leave", "drive", "mount", "sneak", "flee", "climb", "follow", "lead")
_IDLE = ("gesture", "consume", "wait", "belongings", "wear", "light", "think", "ask", "tell", "hush", "handle", "rest")


def played_out(deed: Deed, pc: str, rulings: list[Ruling]) -> int | None:
    decision, quest = deed.moment.decision, deed.moment.state.story.quest
    if not (decision and decision.lasting):
        return None
    plays = [option.then.args.get("play") for option in decision.options]
    done = patterns.done(deed, pc)
    part = quest.part if quest and decision.kind == "way" else ""
    if part == "event" and _takes_it_up(deed, done):
        return 1
    if rulings and all(each.kind in ("look", "question") for each in rulings):
        return None  # to ask which way is safer is not to take it
    wanted = _on_the_way(deed, part, done, rulings) or _by_family(deed, rulings)
    return next((plays.index(each) + 1 for each in wanted if each in plays), None)


def _by_family(deed: Deed, rulings: list[Ruling]) -> tuple[str, ...]:
    if not rulings or deed.reading.denied or _destination(deed, rulings):
        return ()
    return _PLAYED_OUT.get(rulings[-1].cast.family, ())


def _on_the_way(deed: Deed, part: str, done: list[Clause], rulings: list[Ruling]) -> tuple[str, ...]:
    """Moving on is one of the ways on the road, and elsewhere it leaves the scene's offer where it is."""
    lang, quest = deed.reading.lang, deed.moment.state.story.quest
    line = patterns.plain(deed.text, lang)
    moving = [each for each in done if each.family in _SETTING_OUT]
    if not quest or (rulings and rulings[-1].speech and rulings[-1].speech.asks):
        return ()
    bound_for = _destination(deed, rulings)
    to_the_lair = bound_for == quest.plot.lair.name and part in ("road", "lull")
    onward = to_the_lair or (not bound_for and bool(moving) and bool(patterns.find("scene.onward", line, lang)))
    if part == "road":
        sets_out = (moving or not done or _names_a_route(line, lang)) and (to_the_lair or bound_for in ("", "?"))
        way = _road_named(deed, done) or (_by_the_pace(line, lang, onward=onward) if sets_out else "")
        return (way,) if way else ()
    leaves = bool(done) and done[-1].family == "leave" and not bound_for and not done[-1].named
    openly = bool(rulings) and rulings[-1].kind != "attempt"
    return ("leave",) if part in ("lull", "contact", "event", "errand") and (onward or leaves) and openly else ()


def _by_the_pace(line: str, lang: Lang, *, onward: bool) -> str:
    """With no word of haste, the hero takes the safer road."""
    if patterns.find("scene.careful", line, lang):
        return "journey"
    if patterns.find("scene.hasty", line, lang):
        return "ride"
    return "journey" if onward or _names_a_route(line, lang) else ""


def _road_named(deed: Deed, done: list[Clause]) -> str:
    """A written road describes the quick way, and then the other one. A line may take either by its landmarks."""
    world, lang = deed.moment.state.world, deed.reading.lang
    told = patterns.plain(" ".join(world.prose[world.prose_here :]), lang)
    other = patterns.find("scene.other_way", told, lang) or patterns.find("scene.quick_way", told, lang)
    chooses = (
        not done
        or any(each.family in _SETTING_OUT or not (each.verb or each.is_own) for each in done)
        or done[-1].family == "take"
    ) and "?" not in deed.text
    if not (other and chooses):
        return ""
    quick, slow = stems(told[: other.end()], lang), stems(told[other.end() :].partition(" . ")[0], lang)
    vague = {stem(each, lang) for each in small(lang, "paths")} | stems(_goal_of(deed), lang)
    said = {
        word
        for each in patterns.clauses_of(deed, deed.actors[0])
        if not each.negated
        for one in (*phrases(each.manner, lang), *each.nouns)
        for word in stems(one.typed, lang)
    }
    for_quick, for_slow = (len(said & side - rest - vague) for side, rest in ((quick, slow), (slow, quick)))
    return "ride" if for_quick > for_slow else "journey" if for_slow > for_quick else ""


def _goal_of(deed: Deed) -> str:
    quest = deed.moment.state.story.quest
    return quest.plot.lair.name if quest else ""


def _names_a_route(line: str, lang: Lang) -> bool:
    return bool(patterns.find("scene.choosing", line, lang))


def _destination(deed: Deed, rulings: list[Ruling]) -> str:
    """The name of the place that the line would take the hero to. One that it has just made up is "?"."""
    for ruling in reversed(rulings):
        for effect in ruling.way.do:
            if effect.verb == "go" and effect.role in ("target", "other") and effect.value in ("", "landmark"):
                place = deed.moment.state.world.get(ruling.cast.roles.get(effect.role))
                return place.name if place else "?"
    return ""


def _takes_it_up(deed: Deed, done: list[Clause]) -> bool:
    """Doing something about what the news spoke of is the option that deals with it."""
    world, lang = deed.moment.state.world, deed.reading.lang
    active = [each for each in done if each.is_own and each.family not in _IDLE]
    goes = any(each.family in _SETTING_OUT or each.purpose for each in active)
    news = stems(" ".join(world.prose[world.prose_here :][1:]), lang)
    named = {
        word
        for each in active
        for one in (each, each.purpose)
        if one
        for phrase in one.named
        for word in stems(phrase.typed, lang)
    }
    return goes and bool(named & news)
