"""The verbs that tell what a premise is about, as they stand in the words between two phrases."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from oracle.content.premise import GoalKind
from oracle.core.names import fold
from oracle.core.text import Lang
from oracle.story.premise.phrases import Phrase
from oracle.story.premise.words import Word, vocabulary

Aim = dict[str, Any]  # a row of `aims` in rules/premise/


@dataclass
class Cue:
    """A verb that may be an aim, a wrong, or either: the hero kills a dragon, and a dragon kills the hero's father."""

    before: list[Word]
    verb: Word
    after: list[Word]
    aim: Aim | None
    wrong: str

    @property
    def denied(self) -> bool:
        return any(each.among("negations") for each in [*self.before[-2:], *self.after[:1]])

    @property
    def relative(self) -> bool:
        return any(each.among("relatives") or each.text == "that" for each in self.before)

    @property
    def wanted(self) -> bool:
        """Whether it follows "must", "to" or "I", or is a French infinitive."""
        infinitive = self.verb.lang == "fr" and self.verb.text.endswith(("er", "ir", "re")) and not self.verb.is_past
        return infinitive or any(each.among("intending", "speaker") for each in self.before[-3:])

    @property
    def has_a_subject_of_its_own(self) -> bool:
        """Whether a new clause starts between the last phrase and this verb."""
        return any(each.text in ".;:!?" or each.among("joints", "speaker", "subjects") for each in self.before)

    @property
    def reaches_on(self) -> bool:
        """Whether the next phrase is its object, or follows its preposition."""
        return len(self.after) <= 2 and all(each.among("prepositions", "helpers") for each in self.after)

    @property
    def takes_from(self) -> bool:
        """Whether the next phrase is who loses by it: "steals from the rich", « la sauver des pirates »."""
        following = self.after[0].text if self.after else ""
        has_its_object = any(each.text in ("le", "la", "les", "l") for each in self.before[-1:])
        steals = bool(self.aim and "heist" in self.aim.get("thing", ""))
        return following == "from" or (following == "a" and steals) or (following == "de" and has_its_object)

    def is_passive(self, *, followed: bool) -> bool:
        """`followed` says that a phrase comes next, which could be its object."""
        if self.wrong == "vanish" or (self.after and self.after[0].among("agent")):
            return True
        if not self.verb.is_past:
            return False
        if any(each.among("being") for each in self.before[-3:]):
            return True
        perfect = any(each.among("perfect") for each in self.before[-3:])
        has_object = self.after[0].among("pronouns", "theirs") if self.after else followed
        return not (self.wanted or perfect or has_object or any(each.among("relatives") for each in self.before[-2:]))


def among(gap: list[Word], lang: Lang) -> list[Cue]:
    found: list[Cue] = []
    at = 0
    while at < len(gap):
        fitting = [each for each in _listed(lang) if _starts(gap[at:], each[0])]
        longest = max((len(each[0]) for each in fitting), default=0)
        if fitting := [each for each in fitting if len(each[0]) == longest]:
            aim = next((each[1] for each in fitting if each[1]), None)
            wrong = next((each[2] for each in fitting if each[2]), "")
            found.append(Cue(gap[:at], gap[at], gap[at + longest :], aim, wrong))
        at += longest or 1
    return found


def aim_of(verb: str, lang: Lang) -> Aim:
    return next(aim for words, aim, _ in _listed(lang) if aim and words == (verb,))


def kind_named(phrase: Phrase) -> GoalKind | None:
    """The kind of goal that a noun such as "heist" is the name of."""
    aims = (aim for words, aim, _ in _listed(phrase.lang) if aim and words == (phrase.head.text,))
    return next((aim["alone"] for aim in aims if "goal" not in aim), None)


def _starts(gap: list[Word], words: tuple[str, ...]) -> bool:
    return len(gap) >= len(words) and all(each in one.forms for each, one in zip(words, gap, strict=False))


@cache
def _listed(lang: Lang) -> list[tuple[tuple[str, ...], Aim | None, str]]:
    rows = [(row["verbs"], row, "") for row in vocabulary(lang)["aims"]]
    rows += [(verbs, None, wrong) for wrong, verbs in vocabulary(lang)["wrongs"].items()]
    return [(tuple(fold(each).split()), aim, wrong) for verbs, aim, wrong in rows for each in verbs.split(",")]
