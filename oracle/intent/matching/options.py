"""A line that plainly does what one of the scene's options says, in deed or in speech, chooses it."""

import re

from oracle.content.motifs import words_of
from oracle.core.text import Lang
from oracle.engine.state import Pending
from oracle.intent.asking.question import stem, stems
from oracle.intent.deed import Deed
from oracle.intent.matching import patterns
from oracle.intent.sentence.clause import Clause
from oracle.intent.sentence.clauses import clauses

_MOST_WORDS = 0.7  # the share of an option's words that a line must have, counting the same kind of verb as 0.2
_STARTING = ("go", "flee", "drive", "search", "look", "open", "unlock")
_ONLY_CURIOUS = ("look", "listen", "think", "ask")
_ARTICLES = frozenset(["the", "a", "an", "un", "une", "l"])
_NEGATIONS = frozenset(["not", "t", "never", "pas", "jamais", "refuse"])
_DENIAL = re.compile(r"\b(?:not|never|no|ne|n|pas|jamais|refuse)\b(?: \w+){0,3} ?$")


def chosen(deed: Deed, pc: str) -> int | None:
    """A wrong guess is worse than none, so sharing a noun with an option is not enough."""
    decision, lang = deed.moment.decision, deed.reading.lang
    if not (decision and decision.lasting):
        return None
    labels = [each.text.rpartition(" (")[0] or each.text for each in decision.options]
    said = patterns.clauses_of(deed, pc)
    if all(each.shape == "question" for each in said) and not _is_an_offer(deed.text, lang):
        return None
    if meant := _by_its_words(decision, said, lang):
        return meant
    doing = [each for each in said if each.shape == "deed" and not each.negated]
    shares = [_share(label, doing, lang) for label in labels]
    if max(shares, default=0) >= _MOST_WORDS:
        return shares.index(max(shares)) + 1
    line = patterns.plain(deed.text, lang)
    return next((number for number, label in enumerate(labels, 1) if _comes_to_the_same(label, line, lang)), None)


def _by_its_words(decision: Pending, said: list[Clause], lang: Lang) -> int | None:
    """A situation's way lists phrases that mean it. The longest one said wins, unless two ways have one as long."""
    line = _stemmed(" ".join(each.text for each in said if each.shape != "question"), lang)
    shortest = 2 if all(each.family in _ONLY_CURIOUS for each in said) else 1  # to look at Nora is not to choose her
    lengths = [
        max((_length_in(line, _stemmed(each, lang)) for each in option.then.args.get("words", [])), default=0)
        for option in decision.options
    ]
    longest = max(lengths, default=0)
    return lengths.index(longest) + 1 if longest >= shortest and lengths.count(longest) == 1 else None


def _stemmed(said: str, lang: Lang) -> list[str]:
    return [each if each in _NEGATIONS else stem(each, lang) for each in words_of(said) if each not in _ARTICLES]


def _length_in(line: list[str], phrase: list[str]) -> int:
    """The phrase's length if the line has its words in order, and does not deny it."""
    rest = iter(line)
    denied = _NEGATIONS & {*line} and not _NEGATIONS & {*phrase}
    return len(phrase) if not denied and all(word in rest for word in phrase) else 0


def _is_an_offer(line: str, lang: Lang) -> bool:
    """ "Can you give me three days?" asks for something, and "What is the deal?" only asks about it."""
    return bool(patterns.find("scene.offering", patterns.plain(line, lang), lang))


def _share(label: str, doing: list[Clause], lang: Lang) -> float:
    own, said = stems(label, lang), stems(" ".join(each.text for each in doing), lang)
    if start := patterns.find("scene.starting", patterns.plain(label, lang), lang):
        there = stems(" ".join(each.text for each in doing if each.family in _STARTING), lang)
        if set() < stems(start[1], lang) <= there:
            return 1
    family = next((each.family for each in clauses(label, lang)), None)
    same_verb = family is not None and any(each.family == family for each in doing)
    share = len(own & said) / max(1, len(own))
    only_talk = all(each.family in ("ask", "tell", "look") for each in doing)
    if share < 0.5 or not (same_verb or len(own & said) > 1) or (only_talk and share < 1):
        return 0
    return share + 0.2 * same_verb


def _comes_to_the_same(label: str, line: str, lang: Lang) -> bool:
    for gist in patterns.listed(lang)["options"]:
        if patterns.compiled(gist["label"], lang).search(patterns.plain(label, lang)):
            found = patterns.compiled(gist["line"], lang).search(line)
            if found and not _DENIAL.search(line[: found.start()]):
                return True
    return False
