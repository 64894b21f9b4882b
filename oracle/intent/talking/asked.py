"""A speech cut into the sentences that call for a reply, without the names and courtesies around them."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from oracle import bundled
from oracle.core.inflections import singular
from oracle.core.text import Lang
from oracle.games.contract import StoryTurn
from oracle.intent.asking.question import Question
from oracle.intent.deeds.referents import Referents
from oracle.intent.deeds.ruling import Speech
from oracle.intent.sentence.tokens import determiners, small, tokens, typed
from oracle.intent.talking import english, french, topics
from oracle.story.living import briefed, present
from oracle.world.entities import Entity

MOST_ANSWERED = 2
MOST_ECHOED = 16  # words: a longer sentence is not said back
_TAG = re.compile(r", (?:\w+ (?:not )?(?:you|he|she|it|they)(?: not)?|vous|toi)\W*$")


def listed(lang: Lang) -> dict[str, Any]:
    return bundled.load(f"speech/voice/{lang}")


def has(text: str, name: str, lang: Lang) -> bool:
    """Whether a pattern of rules/speech/voice/ is found in it."""
    return bool(re.search(listed(lang)[name], topics.plain(text, lang)))


def of_myself(t: StoryTurn, predicate: str, person: Entity) -> str:
    """A want or a habit, which the tables write in the third person, as its owner says it."""
    said = (english if t.lang == "en" else french).of_myself(predicate.rstrip("."), person)
    return f"{said[0].upper()}{said[1:]}." if said else ""


@dataclass
class Asked:
    """One sentence, and the person who must answer it."""

    finder: Referents
    person: Entity
    text: str
    reported: bool
    asks: bool

    @property
    def lang(self) -> Lang:
        return self.finder.t.lang

    @cached_property
    def question(self) -> Question:
        question = Question.of(self.finder, self.text)
        own = {"he", "she", "his", "her", "il", "elle"} if self.reported and self.is_personal else set()
        question.mentions = {
            at: each
            for at, each in question.mentions.items()
            if each is not self.person and question.words[at].text not in own
        }
        return question

    @cached_property
    def topic(self) -> Question:
        """Without its "tell me about"."""
        if not self.subject:
            return self.question
        topic = Question.of(self.finder, self.subject)
        topic.mentions = {at: each for at, each in topic.mentions.items() if each is not self.person}
        t = self.finder.t
        for at, word in enumerate(topic.words if not topic.mentions else []):
            # One can speak of somebody whom no deed could reach.
            called = (each for each in briefed.entries(t) if singular(word.text, t.lang) in briefed.words(each, t))
            if (entry := next(called, None)) and entry.name != self.person.name:
                topic.mentions[at] = briefed.entity(t, entry)
        return topic

    @cached_property
    def plain(self) -> str:
        return topics.plain(self.text, self.lang, self.person if self.reported else None)

    def says(self, name: str) -> bool:
        return bool(re.search(listed(self.lang)[name], self.plain))

    @property
    def is_personal(self) -> bool:
        """It speaks of the listener."""
        return bool(set(self.plain.split()) & (small(self.lang, "you") - {"t"}))

    def caught(self, name: str) -> str:
        """What a pattern catches of the words as they were typed."""
        found = re.search(listed(self.lang)[name], self.text, re.IGNORECASE)
        return next(filter(None, found.groups()), "") if found else ""

    @cached_property
    def subject(self) -> str:
        """The X of "tell me about X", with its article."""
        said = self.caught("subject_of_talk") or (self.text if self.asks and self._is_a_bare_name else "")
        if self.lang == "fr":
            said = re.sub(r"^(?:à propos |au sujet |concernant (?=d))", "", said)
            for before, after in (("^du ", "le "), ("^des ", "les "), ("^(?:de |d'|sur |concernant )", "")):
                said = re.sub(before, after, said)
        return said

    @property
    def _is_a_bare_name(self) -> bool:
        """ "And the keys?" asks about them."""
        words = self.question.words
        has_an_article = bool(words) and words[0].text in determiners(self.lang)
        rest = range(has_an_article, len(words))
        return bool(rest) and ((has_an_article and len(words) == 2) or all(at in self.question.mentions for at in rest))

    def in_their_mouth(self, words: str = "") -> str:
        """The sentence, or a part of it, with the persons changed round. Nothing if it cannot be done well."""
        words = words or self.text
        if len(words.split()) > MOST_ECHOED:
            return ""
        return (english if self.lang == "en" else french).swapped(words, self.person if self.reported else None) or ""

    @property
    def is_a_choice(self) -> bool:
        return bool(
            re.search(
                r"^(?:are|is|was|were|\S+ (?:êtes|es|est)|\S+-\w+) .*\b(?:or|ou) (?!no|pas)[\w-]+$", self.text, re.I
            )
        )

    def stated(self, *, yes: bool) -> str:
        """Of "A or B?", it is A for a yes, and B for a no where B is one word."""
        first, *others = re.split(r",? (?:or|ou) ", max(self.text.split(", "), key=len))
        if self.is_a_choice and not yes:
            first, yes = f"{first.rpartition(' ')[0]} {others[0]}", True
        said = self.in_their_mouth(first)
        return (said and (english if self.lang == "en" else french).stated(said, yes=yes)) or ""

    def embedded(self) -> str:
        said = self.in_their_mouth()
        return (said and (english if self.lang == "en" else french).embedded(said)) or ""


def sentences(finder: Referents, person: Entity, speech: Speech) -> list[Asked]:
    """Its questions, or else the whole of it as one statement."""
    lang = finder.t.lang
    present.noun(finder.t, person)  # settles their gender, which reported speech goes by
    text = typed(tokens(speech.text, lang)) if lang == "en" else speech.text.replace("’", "'")
    if speech.reported:
        text = re.sub(r"\bits\b", "your", text)
    found = []
    for sentence in re.split(r"(?<=[?!])\s+|(?<!\bM)(?<!\bM[rs])(?<!\bDr)(?<!Mrs)\.\s+", text):
        bare = _bare(sentence, person, lang)
        for short, whole_form in listed(lang)["clipped"] if "?" in sentence or speech.asks else []:
            bare = re.sub(short, whole_form, bare, flags=re.IGNORECASE)
        direct = re.sub(listed(lang)["preamble"], "", bare, flags=re.IGNORECASE)
        asks = "?" in sentence or (speech.asks and "?" not in text) or direct != bare
        one = Asked(finder, person, direct, speech.reported, asks)
        one.asks = asks or bool(one.subject)
        found += [one] if direct else []
    questions = [
        Asked(finder, person, part, speech.reported, asks=True)
        for each in found
        if each.asks
        for part in re.split(listed(lang)["second_question"], each.text)
    ]
    whole = Asked(finder, person, ". ".join(each.text for each in found), speech.reported, speech.asks)
    # "Why?" or "Really?" adds nothing to a fuller question beside it.
    return [each for each in questions if " " in each.text][-MOST_ANSWERED:] or questions[-1:] or [whole]


def pledge(said: str, person: Entity, lang: Lang, *, reported: bool) -> str:
    """What they say that they will do, if these words ask them to do something."""
    for sentence in re.split(r"[.?!]\s+", said.replace("’", "'")):
        wanted = _bare(sentence, person, lang).split(", ")[0]
        pledged = (english if lang == "en" else french).pledged(wanted, person if reported else None)
        if pledged and len(wanted.split()) <= MOST_ECHOED and not person.plural:
            return str(pledged)
    return ""


def _bare(sentence: str, person: Entity, lang: Lang) -> str:
    """Without "Quickly, Envoy:" before it or ", please" after it."""
    idle = {*listed(lang)["fillers"].split(), *listed(lang)["titles"].split(), *person.words}
    parts = re.split(r"\s*[,:]\s+", _TAG.sub("", sentence).strip(' ?!.«»"“”\u00a0\u202f'))

    def is_idle(part: str) -> bool:
        words = [each for each in tokens(part, lang) if each.is_word]
        is_a_name = len(words) == 1 and words[0].typed.istitle() and words[0].text not in small(lang, "asking")
        return is_a_name or all(each.text in idle or singular(each.text, lang) in idle for each in words)

    kept = [each for each in parts if not is_idle(each)] or parts
    return re.sub(r"^(?:and|but|so|et|mais|alors) (?=\S+ )", "", ", ".join(kept), flags=re.IGNORECASE)
