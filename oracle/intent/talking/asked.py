"""A speech cut into the sentences that call for a reply, without the names and courtesies around them."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from types import ModuleType

from oracle.core.inflections import singular
from oracle.core.text import Lang
from oracle.games.contract import StoryTurn
from oracle.intent.asking.question import Question, stems
from oracle.intent.deeds.referents import Referents
from oracle.intent.deeds.ruling import Speech
from oracle.intent.sentence.tokens import determiners, small, tokens, typed
from oracle.intent.talking import english, french, roles, subjects, topics
from oracle.intent.talking.topics import listed
from oracle.story.living import briefed, present
from oracle.story.living.telling import line
from oracle.world.entities import Entity

MOST_ANSWERED = 2
MOST_ECHOED = 13  # words: a longer sentence is not said back
_JOINT = re.compile(r"^(?:and|but|so|then|et|mais|alors|donc) (?=\S+ )", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=[?!])\s+|(?<!\bM)(?<!\bM[rs])(?<!\bDr)(?<!Mrs)\.\s+")
_TAG = re.compile(r", (?:\w+ (?:not )?(?:you|he|she|it|they)(?: not)?|vous|toi)\W*$")


def of_myself(t: StoryTurn, predicate: str, person: Entity) -> str:
    """A want or a habit, which the tables write in the third person, as its owner says it."""
    said = _grammar(t.lang).of_myself(predicate.rstrip("."), person)
    return f"{said[0].upper()}{said[1:]}." if said else ""


@dataclass
class Asked:
    """One sentence, and the person who must answer it."""

    finder: Referents
    person: Entity
    text: str
    reported: bool
    asks: bool
    context: str = ""  # what was said before it, in the same breath
    leading: bool = False  # it ends on "…, right?", and so expects a yes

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
        return topics.plain(self.text, self.lang, self.person if self.reported else None, asks=self.asks)

    @cached_property
    def role(self) -> str:
        return roles.role(self.finder.t, self.person)

    @cached_property
    def noun(self) -> str:
        """What it is about, in a few words that the listener can say back."""
        said = (subjects.subject_of(self.finder, each, self.person, reported=self.reported) for each in self._wordings)
        return next(filter(None, said), "")

    @property
    def _wordings(self) -> list[str]:
        return [self.text] if len(self.question.stems) > 1 else [self.text, self.context]

    def opened(self, reply: str, about: str = "") -> str:
        """The reply, after a word on what it answers: "The key? …"."""
        about = about or self.noun
        return f"{line(self.finder.t, 'replies.said_back', question=about)} {reply}" if about else reply

    def unexplained(self, words: str) -> set[str]:
        """The stems of these words that bear on the meaning, apart from the listener's own name."""
        idle = f"{listed(self.lang)['idle']} {listed(self.lang)['fillers']} {' '.join(self.person.words)}"
        return stems(words, self.lang) - stems(idle, self.lang)

    def says(self, name: str, words: str | None = None) -> bool:
        """Whether a pattern of rules/speech/voice/ is found in it, or in these other words."""
        return bool(re.search(listed(self.lang)[name], self.plain if words is None else topics.plain(words, self.lang)))

    @property
    def is_personal(self) -> bool:
        """It speaks of the listener."""
        return bool(set(self.plain.split()) & small(self.lang, "you"))

    def caught(self, name: str) -> str:
        """What a pattern catches of the words as they were typed."""
        found = re.search(listed(self.lang)[name], self.text, re.IGNORECASE)
        return next(filter(None, found.groups()), "") if found else ""

    @cached_property
    def subject(self) -> str:
        """The X of "tell me about X", with its article."""
        said = self.caught("subject_of_talk") or (self.caught("reported_subject") if self.reported else "")
        said = said or (self.text if self.asks and self._is_a_bare_name else "")
        if not said and self.says("knowing_them") and len(self.context.split()) <= 4:
            said = self.context  # "Those men, do you know them?"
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

    @property
    def _turned(self) -> str:
        """The sentence with the persons changed round, if it is one short and simple clause."""
        main, *rest = self.text.split(", ")
        only_adds_a_detail = len(main.split()) > 2 and len(rest) == 1 and len(rest[0].split()) < 5
        if len(main.split()) > MOST_ECHOED or (rest and not only_adds_a_detail) or self.says("tangled"):
            return ""
        return _grammar(self.lang).swapped(main, self.person if self.reported else None) or ""

    def stated(self, *, yes: bool) -> str:
        """The answer to a yes-or-no question, in its own words. A sentence that cannot be denied is not affirmed."""
        if not (self._turned and re.search(listed(self.lang)["closed_shape"], self.text, re.IGNORECASE)):
            return ""
        both = [_sound(_grammar(self.lang).stated(self._turned, yes=each), self.lang) for each in (False, True)]
        return both[yes] if all(both) else ""

    def embedded(self) -> str:
        """An open question, as it follows "I do not know"."""
        said = _sound(self._turned and _grammar(self.lang).embedded(self._turned), self.lang)
        return said if len(said.split()) > 2 else ""


def _grammar(lang: Lang) -> ModuleType:
    return english if lang == "en" else french


def _sound(said: str | None, lang: Lang) -> str:
    """Nothing if it shows a sign of having been turned badly."""
    return "" if not said or re.search(listed(lang)["broken"], said) else said


def sentences(finder: Referents, person: Entity, speech: Speech) -> list[Asked]:
    """Its questions, or else the whole of it as one statement."""
    lang, voice = finder.t.lang, listed(finder.t.lang)
    present.noun(finder.t, person)  # settles their gender, which reported speech goes by
    text = typed(tokens(speech.text, lang)) if lang == "en" else speech.text.replace("’", "'")
    if speech.reported:
        text = re.sub(r"\bits\b", "your", text)
    questions: list[Asked] = []
    told: list[str] = []
    for sentence in _SENTENCE_END.split(text):
        bare = _bare(sentence, person, lang)
        asks = "?" in sentence or (speech.asks and "?" not in text)
        before, core = _core(bare, lang, "opens_a_question" if asks else "preamble")
        for short, whole_form in voice["clipped"] if asks else []:
            if re.search(short, core, re.IGNORECASE):
                core = re.sub(short, whole_form, core[0].lower() + core[1:])
        direct = re.sub(voice["preamble"], "", core, flags=re.IGNORECASE)
        about = not speech.reported and re.search(voice["subject_of_talk"], direct, re.IGNORECASE)
        if direct and (asks or about or direct != core or topics.has(direct, "inviting", lang)):
            context = ". ".join(filter(None, [*told, before]))
            leading = bool(re.search(voice["tag"], sentence, re.IGNORECASE))
            parts = re.split(voice["second_question"], direct)
            questions += [Asked(finder, person, each, speech.reported, True, context, leading) for each in parts]
        else:
            told += [direct] if direct else []
    # "Why?" or "Really?" adds nothing to a fuller question beside it.
    fuller = [each for each in questions if " " in each.text][-MOST_ANSWERED:] or questions[-1:]
    return fuller or [Asked(finder, person, ". ".join(told), speech.reported, speech.asks)]


def pieces(asked: Asked) -> list[Asked]:
    """A statement's sentences, then their clauses."""
    whole = asked.text.split(". ")
    parts = [part for each in whole for part in re.split(r", (?:but |mais |and |et )?| but | mais ", each)]
    return [replace(asked, text=each) for each in dict.fromkeys([*whole, *parts])]


def _core(question: str, lang: Lang, opening: str) -> tuple[str, str]:
    """What leads up to a question, and the question itself: "You were there, so what did you see?"."""
    question = re.sub(listed(lang)["afterthought"], "", question, flags=re.IGNORECASE)
    pieces = question.split(", ")
    opens = (
        at
        for at, each in enumerate(pieces)
        if re.search(listed(lang)[opening], each, re.IGNORECASE)
        or (opening == "preamble" and topics.has(each, "inviting", lang))
    )
    at = 0 if re.search(listed(lang)["subject_of_talk"], pieces[0], re.IGNORECASE) else next(opens, 0)
    return ", ".join(pieces[:at]), re.sub(_JOINT, "", ", ".join(pieces[at:]))


def orders(said: str, person: Entity, lang: Lang, *, reported: bool) -> list[str]:
    """The sentences of a speech that tell its listener to do something."""
    bare = [_bare(each, person, lang) for each in _SENTENCE_END.split(said.replace("’", "'"))]
    bare = [re.sub(listed(lang)["condition"], "", each, flags=re.IGNORECASE) for each in bare]
    return [each for each in bare if _grammar(lang).is_an_order(each, reported=reported)]


def pledge(said: str, person: Entity, lang: Lang, *, reported: bool) -> str:
    """What they say that they will do, if these words ask them to do something."""
    for order in orders(said, person, lang, reported=reported)[:1] if not person.plural else []:
        wanted = order.split(", ")[0]
        is_conditional = re.search(listed(lang)["condition"], said, re.IGNORECASE)
        if len(wanted.split()) <= MOST_ECHOED + 5 and not is_conditional:
            return _sound(_grammar(lang).pledged(wanted, person if reported else None), lang)
    return ""


def _bare(sentence: str, person: Entity, lang: Lang) -> str:
    """Without "Quickly, Envoy:" before it or ", please" after it."""
    idle = {*listed(lang)["fillers"].split(), *listed(lang)["titles"].split(), *person.words}
    parts = re.split(r"\s*[,:;]\s+", _TAG.sub("", sentence).strip(' ?!.«»"“”\u00a0\u202f'))

    def is_idle(part: str) -> bool:
        words = [each for each in tokens(part, lang) if each.is_word]
        is_a_name = len(words) == 1 and words[0].typed.istitle() and words[0].text not in small(lang, "asking")
        return is_a_name or all(each.text in idle or singular(each.text, lang) in idle for each in words)

    kept = [each for each in parts if not is_idle(each)] or parts
    return re.sub(_JOINT, "", ", ".join(kept))
