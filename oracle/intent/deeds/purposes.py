"""What a deed is for: the thing that it should find or win, and what the player means to do next."""

from itertools import pairwise

from oracle.content import deeds
from oracle.content.deeds import Way
from oracle.core import text
from oracle.intent.deeds import casting
from oracle.intent.deeds.referents import Referents
from oracle.intent.sentence.clause import Clause, remark_at
from oracle.intent.sentence.phrases import Phrase, phrases
from oracle.intent.sentence.tokens import shapes, small, tokens, turned
from oracle.story.living import telling
from oracle.story.living.effects import Cast
from oracle.story.living.searching import Sought
from oracle.world import nouns

_SEEKING = ("look", "search", "read", "go", "watch", "listen")
_GETTING = ("take", "steal", "search", "read", "look", "record")
_DONE_NEXT = ("heal", "open", "unlock", "attack", "bind", "free", "hide", "sneak", "flee", "climb", "force", "block")
_OPENS_WHAT_IS_SOUGHT = {"en": ("for",), "fr": ("recherche", "quete", "cherchant")}


def note(finder: Referents, clause: Clause, cast: Cast, waiting: list[Clause]) -> None:
    t, purpose = finder.t, clause.purpose
    if (
        cast.family == "count"
        and clause.named
        and clause.named[0].words
        and not clause.named[0].indefinite
        and clause.lang == t.lang
    ):
        asked = telling.line(t, "told.how_many", bare=clause.named[0].typed)
        waiting.insert(0, Clause(clause.lang, tokens(asked, clause.lang), "question", asked))
    cast.rest = rest_of([purpose, *waiting] if purpose and _comes_next(clause) else waiting)
    for one in filter(None, map(t.state.world.get, finder.made)):
        one.properties = sorted({*one.properties, "passing"}) if one.kind == "thing" else one.properties
    if purpose and (phrase := _searched_for(clause, cast.family)):
        cast.sought, clause.purpose = _sought(finder, phrase), None
        clause.manner = [*clause.manner, *purpose.words]
    elif purpose:
        key = "told.so_that" if clause.so_that else "told.in_order_to"
        cast.purpose = telling.line(
            t, key, text=turned(purpose.words[: remark_at(purpose.words, clause.lang)], clause.lang)
        )
        gets = purpose.family in _GETTING and not clause.so_that and purpose.named
        if gets and not _among(purpose.named[0], "no_things"):
            cast.sought = _sought(finder, purpose.named[0])
    elif cast.family in _SEEKING and (phrase := _looked_for(clause)):
        cast.sought = _sought(finder, phrase)
    if cast.sought:
        cast.sought.said = clause.text


def _comes_next(clause: Clause) -> bool:
    """A deed may only prepare the next one: "I open it to look inside", « je descends interroger le gardien »."""
    purpose = clause.purpose
    if not purpose or clause.so_that or not purpose.family:
        return False
    family = deeds.family(purpose.family)
    if clause.family == "write":  # what is written is not said as well
        return False
    has_an_object = purpose.clitics or any(map(casting.names_something, purpose.named))
    on_the_way = clause.family in ("go", "leave", "approach", "climb") or family.name in _DONE_NEXT
    is_a_deed = family.name in ("ask", "tell", "count") or family.file == "looking" or on_the_way
    return bool(is_a_deed and (has_an_object or family.file == "moving") and (clause.family != "call" or family.speech))


def follow_up(clause: Clause, cast: Cast, way: Way, waiting: list[Clause]) -> None:
    """The purpose of a safe deed is played next, if it is a deed itself."""
    if clause.purpose and _comes_next(clause) and not way.roll and way.kind != "look":
        waiting.insert(0, clause.purpose)
        cast.purpose = ""
    cast.rest = rest_of(waiting)


def tell_with_the_deed(clause: Clause, cast: Cast) -> None:
    """A French clause after « que je » cannot be turned round, so that purpose goes untold."""
    said = {each.text for each in clause.purpose.words} if clause.purpose else set()
    if cast.purpose and cast.worded and not (clause.lang == "fr" and said & {"je", "j", "nous"}):
        cast.deed, cast.did = f"{cast.deed} {cast.purpose}", f"{cast.did} {cast.purpose}"


def rest_of(waiting: list[Clause]) -> str:
    """The deeds and the questions that are still to come, as a line that can be read again."""
    deeds = " ; ".join(each.text for each in waiting if each.shape == "deed" and not each.quote)
    questions = " ".join(each.text for each in waiting if each.shape == "question")
    return ". ".join(filter(None, [deeds.rstrip("."), questions]))


def _searched_for(clause: Clause, family: str) -> Phrase | None:
    """ "I search the van to find a bandage" is one search, and no deed with a purpose."""
    purpose = clause.purpose
    if not (purpose and purpose.named and purpose.named[0].words) or clause.so_that:
        return None
    finding = purpose.family == "search" or (
        family == "search" and purpose.family in ("take", "remove", "leave", "draw")
    )
    return purpose.named[0] if finding and family in ("look", "search", "read") else None


def _looked_for(clause: Clause) -> Phrase | None:
    """The map, in "I search the desk for a map" and in « je fouille le bureau à la recherche d'une carte »."""
    rest, lang = clause.rest, clause.lang
    # On the move, "for" is where they are bound: "I head for the door".
    openers = ("looking", "searching") if (lang, clause.family) == ("en", "go") else _OPENS_WHAT_IS_SOUGHT[lang]
    at = next((at for at, each in enumerate(rest) if each.text in openers), None)
    named = phrases(rest[at + 1 :], lang) if at is not None else []
    pairs = [f"{word.text} {after.text}" for word, after in pairwise(rest)]
    there_is = next((at for at, each in enumerate(pairs) if each in ("there is", "there are", "y a")), None)
    if at is None and there_is is not None:
        named = phrases(rest[there_is + 2 :], lang)
    elif at is None and clause.verb and clause.verb.infinitive in ("chercher", "rechercher"):
        named = [each for each in clause.named[:1] if each.preposition in ("", "de")]
    return named[0] if named and named[0].words and not _among(named[0], "durations") else None


def _sought(finder: Referents, phrase: Phrase) -> Sought | None:
    if not phrase.words:
        return None
    trace = phrase.head in small(phrase.lang, "abstract") or _among(phrase, "traces")
    known = finder.called(phrase) if trace else finder.known(phrase)
    if trace and known and phrase.head in nouns.callings(known.name, phrase.lang):
        trace = False  # the proof of a solved case is a thing
    elif trace:
        known = None
    if known and _is_concealed(phrase.typed, phrase.lang) and not _is_concealed(known.name, phrase.lang):
        known = None  # a hidden door is not the door in plain view
    trace |= phrase.proper and known is None  # a name is something to come across, not to pick up
    article = phrase.determiner if phrase.determiner in _ARTICLES else ""
    words = f"{article} {turned(phrase.words, phrase.lang)}".strip()
    return Sought(words=words, known=known.id if known else "", trace=trace)


def _is_concealed(name: str, lang: text.Lang) -> bool:
    return any(each.forms & set(shapes(lang)["manners"]["concealed"].split()) for each in tokens(name, lang))


_ARTICLES = ("a", "an", "some", "the", "un", "une", "des", "le", "la", "les")


def _among(phrase: Phrase, listed: str) -> bool:
    return phrase.head in text.entry(f"world.looking.words_for_{listed}")[phrase.lang].split()
