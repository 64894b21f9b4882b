"""From what the player typed to the questions in it, each without its lead-in."""

import re

from oracle.core.grammar import capitalised
from oracle.core.text import Lang
from oracle.intent.asking.question import vocabulary

MOST_QUESTIONS = 4
_LONGEST = 600  # characters; anything longer is a note rather than a run of questions
_SENTENCE_END = re.compile(r"(?<=\?)\s+|(?<=[a-zà-ÿ]{3}[.!])\s+")


def questions(asked: str, lang: Lang) -> list[str]:
    """ "So a flying mount. Okay, who rides one, and where is it?" holds two."""
    if len(asked) > _LONGEST:
        return [asked]
    sentences = _SENTENCE_END.split(" ".join(asked.replace("’", "'").split()))
    sentences = [each for each in sentences if "?" in each] or [" ".join(sentences)]
    parts = [part for each in sentences for part in re.split(vocabulary(lang)["second_question"], each)]
    found = [bare for each in parts if (bare := _bare(each, lang))]
    return found if 0 < len(found) <= MOST_QUESTIONS else [asked]


def is_checking(asked: str, lang: Lang) -> bool:
    return bool(re.search(vocabulary(lang)["checking"], asked))


def _bare(question: str, lang: Lang) -> str:
    question = question.strip(" ?!.,")
    for padding, kept in vocabulary(lang)["padding"]:
        question = re.sub(padding, kept, question, flags=re.IGNORECASE)
    return question and capitalised(question) + (" ?" if lang == "fr" else "?")
