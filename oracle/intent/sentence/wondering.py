"""A question inside a deed: "I check whether the door is locked" asks the oracle "is the door locked?"."""

from oracle.core.text import Lang
from oracle.intent.sentence.clause import Clause
from oracle.intent.sentence.tokens import Token, small, tokens, typed

_FINDING_OUT = ("look", "search", "listen", "think", "watch")


def opened_up(clause: Clause) -> list[Clause]:
    """The deed and then its question, or only the question if the deed is nothing more than wanting to know."""
    inner = clause.purpose if clause.purpose and not clause.so_that else clause
    asked = _asked(inner)
    if asked is None:
        return [clause]
    question = Clause(clause.lang, tokens(asked, clause.lang), "question", asked)
    if inner is clause:
        return [question]
    clause.purpose = None
    return [clause, question]


def _asked(clause: Clause) -> str | None:
    lang, rest = clause.lang, clause.rest
    if clause.shape != "deed" or clause.start >= len(clause.words) or clause.negated:
        return None
    knowing = clause.words[clause.start].forms & small(lang, "knowing")
    # Telling whether someone lies is a roll of its own.
    if not (knowing or (clause.family in _FINDING_OUT and clause.family != "watch")):
        return None
    rest = rest[1:] if rest and rest[0].text == "out" else rest
    if len(rest) < 3:
        return None
    first, following = rest[0].text, rest[1:]
    if first in small(lang, "if_words"):
        return _whether(following, lang)
    if lang == "fr" and first == "ce" and following[0].text in ("que", "qu", "qui"):
        return f"qu'est-ce {typed(following)} ?"
    if lang == "fr" and first in ("d", "de", "a", "par") and following[0].text in ("ou", "quoi", "qui"):
        return f"{typed(rest)} ?"
    if first in small(lang, "asking") - {"que", "qu"}:
        return f"{typed(rest)} ?" if lang == "fr" else f"{typed(rest)}?"
    return None


def _whether(words: list[Token], lang: Lang) -> str:
    if lang == "fr":
        said = typed(words)
        return f"est-ce qu'{said} ?" if words[0].text[0] in "aeiou" else f"est-ce que {said} ?"
    at = next((at for at, each in enumerate(words[:6]) if at and each.text in _AUXILIARIES), None)
    if at is None:
        return f"{typed(words)}?"
    return f"{words[at].typed} {typed(words[:at])} {typed(words[at + 1 :])}".strip() + "?"


_AUXILIARIES = ("is", "are", "was", "were", "has", "can", "could", "will", "would", "am")
