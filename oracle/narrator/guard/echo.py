"""Reading an answer that says neither yes nor no, but repeats the words of the question."""

import re

from oracle.core.names import fold
from oracle.core.text import Lang
from oracle.narrator.guard import lexicon
from oracle.narrator.guard.expectation import Expectation
from oracle.narrator.guard.sentences import WORD, outside_speech

_ASKED = re.compile(r"(.+) \((?:yes|oui)\s?: \d+\s?%\)")


def question_of(expectation: Expectation) -> str:
    asked = (found[1] for fact in expectation.facts if (found := _ASKED.fullmatch(fact)))
    return next(asked, expectation.action).lower().replace("’", "'")


def answer_in(sentence: str, question: str, lang: Lang) -> str | None:
    """`yes` or `no`, if a clause says the question's own words again, or denies them."""
    wanted, text = _stems(question, lang), outside_speech(sentence)
    if lexicon.holds(lang, "echo.anyone", question) and lexicon.holds(lang, "echo.nobody", text):
        return None if lexicon.holds(lang, "doubt.turn", text) else "no"
    if lexicon.holds(lang, "echo.anyone", question) and lexicon.holds(lang, "echo.somebody", text):
        return "yes"
    if len(wanted) == 1 and lexicon.holds(lang, "echo.subject", question):
        # For "Is the alarm on?", mentioning the alarm is not an answer, but "There is no alarm" is.
        return "no" if _stems(text, lang) == wanted and lexicon.holds(lang, "tone.denial", text) else None
    if not wanted or text.rstrip().endswith("?") or lexicon.holds(lang, "tone.denial", question):
        return None
    opposites = lexicon.opposites(lang).get(wanted[-1], set())
    for clause in lexicon.pattern(lang, "tone.breaks").split(text):
        said = _stems(clause, lang)
        reversed_ = wanted[-1] not in said and not opposites.isdisjoint(said)
        missing = len(set(wanted[:-1]) - set(said))
        if (wanted[-1] not in said and not reversed_) or missing > len(wanted) // 3:
            continue
        if any(
            not re.search(rf"\b{hedge}\b", question) for hedge in lexicon.pattern(lang, "echo.hedge").findall(clause)
        ):
            return None
        if lexicon.holds(lang, "tone.denial", clause):
            return None if reversed_ or len(set(said) - set(wanted)) > 2 else "no"
        exists = lexicon.holds(lang, "echo.exists", question)
        rest = " ".join(word for word in WORD.findall(text) if word not in WORD.findall(question))
        if lexicon.holds(lang, "echo.absent", rest) or (exists and not lexicon.holds(lang, "echo.there", clause)):
            return None
        return "no" if reversed_ else "yes"
    return None


def _stems(text: str, lang: Lang) -> list[str]:
    small = lexicon.words(lang, "own") | lexicon.words(lang, "openers") | lexicon.words(lang, "asking")
    words = WORD.findall(re.sub(r"\w+'s\b", "", text))
    return [lexicon.stem(fold(word)) for word in words if word not in small and len(word) > 2]
