"""A yes-or-no question turned into the statement that answers it."""

import re

from oracle.core.grammar import capitalised
from oracle.games.contract import StoryTurn
from oracle.intent.asking.question import Question, vocabulary
from oracle.intent.sentence.tokens import determiners, small, tokens, turned, typed
from oracle.world import making


def in_second_person(t: StoryTurn, question: Question) -> str:
    asked = turned(tokens(question.text.rstrip(" ?"), t.lang), t.lang)
    for mine, yours in vocabulary(t.lang)["conjugating"]:
        asked = re.sub(mine, yours, asked, flags=re.IGNORECASE)
    return asked


def restated(t: StoryTurn, question: Question, *, yes: bool) -> str:
    """Empty unless the question's shape is plain: a bare yes is better than a mangled sentence."""
    asked, words = in_second_person(t, question), vocabulary(t.lang)
    if t.lang == "fr":  # « Vous la connaissez, cette femme » says it all before the comma
        asked = re.sub(r"(?i)^((?:ils?|elles?|vous|c'est) [^,]+), (?:l[ea']|ce|vo)[^,]*$", r"\1", asked)
    if question.says("negation") or re.search(words["unplain"], asked, re.IGNORECASE):
        return ""
    subject = _subject_in(question)
    asked = asked if 0 in question.mentions and t.lang == "fr" else asked[:1].lower() + asked[1:]
    for pattern, affirmed, denied in words["restating"]:
        if found := re.fullmatch(pattern.replace("SUBJECT", subject), asked, re.IGNORECASE):
            said = " ".join(found.expand(affirmed if yes else denied).split())
            for before, after in [*words["tidying"], *words["affirming" if yes else "denying"]]:
                said = re.sub(before, after, said, flags=re.IGNORECASE)
            return said and capitalised(f"{said}.")
    return ""


def embedded(t: StoryTurn, question: Question) -> str:
    """An open question as it follows "you do not know". Empty unless its shape is plain."""
    asked, words = in_second_person(t, question), vocabulary(t.lang)
    if question.asks == "whether" or question.says("negation") or re.search(words["unplain"], asked, re.IGNORECASE):
        return ""
    asked = asked[:1].lower() + asked[1:]
    for pattern, inner in words["embedding"]:
        if found := re.fullmatch(pattern, asked):
            return " ".join(found.expand(inner).split())
    return ""


def with_its_answer(t: StoryTurn, question: Question, answer: str) -> str:
    """How a fact is filed when it has no sentence of its own."""
    return t.word("world.told.answered", question=capitalised(question.text.rstrip(" ?")), answer=answer)


def alternatives(t: StoryTurn, question: Question) -> tuple[str, str] | None:
    """The two answers that "a friend or an enemy?" offers."""
    words = question.words
    joints = [at for at, each in enumerate(words[:-1]) if each.text in ("or", "oubien")]
    if len(joints) != 1 or question.asks != "whether" or question.says("no_alternative"):
        return None
    before, second = words[: joints[0]], words[joints[0] + 1 :]
    openers = determiners(t.lang) | small(t.lang, "prepositions")
    if len(second) == 1:
        first = before[-1:]
    else:
        alike = [at for at, each in enumerate(before) if each.text == second[0].text]
        alike = alike or [at for at, each in enumerate(before) if each.text in openers and second[0].text in openers]
        first = before[alike[-1] :] if alike and len(before) - alike[-1] <= 4 else []
    one = turned(first, t.lang) if first else t.word("world.answers.the_former")
    other = turned(second, t.lang) if first else t.word("world.answers.the_latter")
    return capitalised(f"{one}."), capitalised(f"{other}.")


def _subject_in(question: Question) -> str:
    """A pattern for the words that open an English question's subject, up to its last known noun."""
    noun, first = question.noun(), min(question.mentions, default=len(question.words))
    while first + 1 in question.mentions and question.mentions[first + 1] is question.mentions[first]:
        first += 1
    known = noun and making.match_of(noun.typed, question.lang)
    end = min([first, *([question.words.index(noun.words[-1])] if noun and known else [])])
    last = re.escape(typed([question.words[end]])) if 0 <= end < min(6, len(question.words) - 1) else "(?!)"
    return rf"(?:\S+ ){{0,3}}?{last}(?!'| (?:of|that|who|which|you|in \w+ \w+ \w))"
