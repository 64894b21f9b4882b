"""A line that names a lead of the open case follows it, whatever its verb."""

import re
from itertools import pairwise

from oracle.core.inflections import singular
from oracle.core.text import Lang
from oracle.intent import moves
from oracle.intent.deed import Deed
from oracle.intent.matching import patterns
from oracle.intent.sentence.clause import Clause
from oracle.intent.sentence.tokens import determiners, small, tokens
from oracle.story.state import Access, AccessKind
from oracle.world import nouns

_EXAMINING = (
    "record",
    "take",
    "touch",
    "look",
    "search",
    "read",
    "open",
    "go",
    "sabotage",
    "unlock",
    "remove",
    "shift",
)
_SPEAKING = ("ask", "tell", "show", "persuade", "threaten", "pay", "charm", "lie")
_NEVER = ("attack", "burn", "think")
_NAMED = 2  # the score of a lead's main noun, or of two of its other words
_LONGEST_CALL = 3  # words, in "Night operator, who rang?"


def named(deed: Deed, pc: str) -> AccessKind | None:
    case, lang = deed.moment.state.story.open_case, deed.reading.lang
    if case is None or case.ahead is None:
        return None
    clauses = [each for each in patterns.clauses_of(deed, pc) if not (each.negated and each.shape == "deed")]
    if not clauses or any(each.family in _NEVER for each in clauses):
        return None
    leads = [each for each in case.ahead.accesses if each.lead and each.kind != "divination"]
    called = _called(deed.text, lang)
    for lead in leads:
        if lead.kind == "witness" and called & _telling(_main_part(lead.lead, lang), lang) and not _to_someone(deed):
            return lead.kind
    if _to_someone(deed) and any(each.shape != "deed" or each.family in _SPEAKING for each in clauses):
        return None  # the lead is only what they are asked about
    doing = [each for each in clauses if each.shape == "deed" or _asks_what_it_holds(each)]
    scores = {lead.kind: _score(lead, doing, lang) for lead in leads}
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best] >= _NAMED else None


def _score(lead: Access, clauses: list[Clause], lang: Lang) -> float:
    said = {word for clause in clauses for word in _said(clause)}
    main = _main_part(lead.lead, lang)
    shared = said & _telling(lead.lead, lang)
    if not shared:
        return 0
    families = {each.family for each in clauses}
    fitting = bool(families & set(_SPEAKING if lead.kind == "witness" else _EXAMINING))
    noun = _words(nouns.naming(_itself(main, lang), lang).head, lang)
    examined = (
        bool(families & set(_EXAMINING) - {"go"}) and lead.kind != "witness" and bool(shared & _words(main, lang))
    )
    return len(shared) + (bool(said & noun) or examined) + fitting / 2


def _said(clause: Clause) -> set[str]:
    """ "My notebook" is not the dead man's, and "a sheet" is not the expense sheet."""
    words, lang = clause.words, clause.lang
    not_it = small(lang, "mine") | (set() if clause.family in _EXAMINING else {"a", "an", "un", "une"})
    own = {singular(after.text, lang) for word, after in pairwise(words) if word.text in not_it}
    return _words(clause.text, lang) - own


def _words(text: str, lang: Lang) -> set[str]:
    """Folded and singular. No synonym counts: a lead is named in its own words."""
    empty = determiners(lang) | small(lang, "prepositions", "asking", "subjects", "pronouns", "you", "joints", "self")
    kept = [each for each in tokens(text, lang) if each.is_word and each.text[2:] and each.text not in empty]
    return {singular(each.text, lang) for each in kept if not each.forms & small(lang, "copulas", "subordinators")}


def _telling(text: str, lang: Lang) -> set[str]:
    return _words(text, lang) - _words(patterns.listed(lang)["case"]["vague"], lang)


def _main_part(lead: str, lang: Lang) -> str:
    """ "The boiler", for the boiler where the gloves were burned."""
    words, relatives = patterns.plain(lead, lang).split(), [*patterns.listed(lang)["case"]["relative"].split(), ","]
    return " ".join(words[: next((at for at, word in enumerate(words) if word in relatives and at), None)])


def _itself(main: str, lang: Lang) -> str:
    """ "The receipt", for the receipt wrapped round the chalk."""
    words = re.sub("^l ", "le ", main).split()
    where = small(lang, "prepositions") - small(lang, "complements")
    ends = (
        at for at, word in enumerate(words) if at > 1 and (word in where or re.fullmatch(r"\w{3,}ed|left|found", word))
    )
    return " ".join(words[: next(ends, None)])


def _called(line: str, lang: Lang) -> set[str]:
    """The words that are set off by commas, as a name is when someone is spoken to."""
    sentences = re.split(r"[.?!:]", patterns.plain(line, lang))
    ends = [part.split() for each in sentences if "," in each for part in each.split(",")]
    calls = [
        each
        for each in ends
        if len(set(each) - determiners(lang)) <= _LONGEST_CALL and not set(each) & small(lang, "subjects")
    ]
    return _words(" ".join(word for each in calls for word in each), lang)


def _to_someone(deed: Deed) -> bool:
    """Whether a suspect or the patron is named early enough to be the one who is spoken to."""
    quest, lang = deed.moment.state.story.quest, deed.reading.lang
    people = [*moves.suspects(deed), *([quest.plot.patron.name] if quest else [])]
    words = patterns.plain(deed.text, lang).strip(" .?!").split()
    spoken_to = {*words[:5], *(words[-1:] if "," in words[-3:] else [])}
    return any(patterns.plain(part, lang) in spoken_to for name in people for part in name.split() if part[0].isupper())


def _asks_what_it_holds(clause: Clause) -> bool:
    words = patterns.plain(clause.text, clause.lang)
    return clause.shape == "question" and bool(patterns.find("case.about_a_lead", words, clause.lang))
