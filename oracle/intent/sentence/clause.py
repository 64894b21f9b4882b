"""One clause: its subject, its verb, what it bears on, and what it is for."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal

from oracle.content import deeds
from oracle.core.text import Lang
from oracle.intent.sentence import verbs
from oracle.intent.sentence.phrases import Phrase, phrases
from oracle.intent.sentence.tokens import (
    Token,
    determiners,
    is_adverb,
    second_person,
    small,
    turned,
    typed,
)


@dataclass
class Clause:
    lang: Lang
    words: list[Token]
    shape: Literal["deed", "question", "speech", "statement"] = "deed"
    text: str = ""  # as it was typed
    verb: verbs.Verb | None = None
    start: int = 0  # where the verb stands, or would
    reflexive: bool = False
    clitics: list[str] = field(default_factory=list)
    negated: bool = False
    named: list[Phrase] = field(default_factory=list)
    purpose: "Clause | None" = None
    so_that: bool = False  # the purpose is a whole clause, and no infinitive
    manner: list[Token] = field(default_factory=list)  # the words before its subject
    strained: bool = False  # its verb comes from the vocabulary of checks, and so is no idle gesture
    quote: str = ""  # what is said while doing it

    @property
    def family(self) -> str | None:
        return self.verb.family if self.verb else None

    @property
    def is_own(self) -> bool:
        """Whether "I" or "we" is its subject in so many words."""
        return any(each.text in small(self.lang, "subjects") for each in self.words[: self.start])

    @property
    def has_an_object(self) -> bool:
        return any(not each.preposition and not each.aside for each in self.named[:1])

    @property
    def nouns(self) -> list[Phrase]:
        """Its subject's too, for a clause that is not about the hero."""
        return phrases(self.words, self.lang)

    @property
    def rest(self) -> list[Token]:
        return self.words[self.start + 1 :]

    def deed(self, *, conjugated: bool = False) -> str:
        """The clause in the narrator's mouth: "hide behind your desk", « vous cacher derrière votre bureau »."""
        infinitive = self.verb.infinitive if self.verb else ""
        verb = second_person(infinitive, self.lang) if conjugated else infinitive
        before = ["vous"] * self.reflexive + self.clitics
        elided = before and before[-1] == "l"
        rest = self.rest[: remark_at(self.rest, self.lang)]
        rest = rest[1:] if rest[1:] and rest[0].text == "us" else rest  # "I drive us there"
        if self.lang == "fr":  # a verb after « je » cannot be turned, so its clause is left out
            rest = rest[: next((max(0, at - 1) for at, each in enumerate(rest) if each.text in ("je", "j")), None)]
            was_cut = len(rest) < len(self.rest)
            while was_cut and rest and rest[-1].text in small("fr", "asides", "prepositions", "joints") | {"ce", "cas"}:
                rest = rest[:-1]
        gap = "" if not typed(rest) else rest[0].before if rest[0].is_word else ", "
        return f"{' '.join(before)}{chr(39) if elided else ' '}{verb}{gap}{turned(rest, self.lang)}".strip(" !?")


def remark_at(words: list[Token], lang: Lang) -> int:
    """Where the player stops telling the deed and starts commenting on it."""
    opens = small(lang, "remarking")
    return next(
        (at for at, each in enumerate(words[:-1]) if each.text == "," and words[at + 1].text in opens), len(words)
    )


def clause_of(words: list[Token], lang: Lang, actors: Collection[str]) -> Clause:
    while words and words[0].text in small(lang, "joints") | {":", "?"}:
        words = words[1:]
    clause = Clause(lang, words, text=typed(words))
    at, subject = _find_verb(clause, actors)
    clause.start = at
    if at < len(words) and clause.verb is None:
        if words[at].forms & small(lang, "copulas") or (
            not subject and len(words) > 1 and _names_someone(words[at], lang)
        ):
            clause.shape = "statement"
        elif subject and (slip := verbs.mended(words[at], lang)):
            clause.verb = verbs.at([*words[:at], slip, *words[at + 1 :]], at, lang, reflexive=clause.reflexive)
    used = [each - at - 1 for each in clause.verb.used] if clause.verb else []
    clause.named = phrases(clause.rest[: remark_at(clause.rest, lang)], lang, used)
    return clause


def _names_someone(word: Token, lang: Lang) -> bool:
    return word.text in determiners(lang) | _THIRD_PERSONS or word.typed[0].isupper()


_THIRD_PERSONS = frozenset("he she they it there il elle ils elles c ca".split())  # noqa: SIM905


def _find_verb(clause: Clause, actors: Collection[str]) -> tuple[int, bool]:
    """Skip the subject and helpers, noting pronouns and negation. Gives the verb's place, and if "I" came first."""
    words, lang, subject = clause.words, clause.lang, False
    for at, word in enumerate(words):
        if word.text in small(lang, "subjects") or (
            word.text in actors and not subject and word.text not in determiners(lang)
        ):
            subject = word.text in small(lang, "subjects") or not (words[at + 1 :] and words[at + 1].text in actors)
        elif word.text in small(lang, "negations") and not (word.text == "refuse" and _refuses_outright(words, at)):
            clause.negated = True
        elif lang == "fr" and word.text in small(lang, "self"):
            clause.reflexive = True
        elif word.text in small(lang, "clitics") and (subject or _verb_follows(words, at, lang)):
            clause.clitics.append(word.text)
        elif (
            not _helps(clause, at)
            and not (is_adverb(word, lang) and not verbs.at(words, at, lang))
            and word.text != ","
        ):
            clause.verb = verbs.at(words, at, lang, reflexive=clause.reflexive) or _causative(words, at, lang)
            if clause.verb and subject and _only_looks_like_it(clause, at):
                clause.verb = None
            return at, subject
    return len(words), subject


def _only_looks_like_it(clause: Clause, at: int) -> bool:
    """« Je mise » is no form of « mettre », though « je l'ai mise » is."""
    word, before = clause.words[at], {each.text for each in clause.words[:at]}
    if (
        clause.lang != "fr"
        or not clause.verb
        or before & {"ai", "avons", "suis"}
        or not word.text.endswith(("ise", "ite", "ue"))
    ):
        return False
    return not clause.verb.infinitive.endswith("er")


def _causative(words: list[Token], at: int, lang: Lang) -> verbs.Verb | None:
    """« Je fais boire mon cheval » and « je le fais tourner » are harmless handling, unless a family lists them."""
    if lang == "fr" and "faire" in words[at].forms and _is_infinitive(words, at + 1):
        return verbs.Verb("touch", "faire", (at + 1,), 1)
    return None


def _refuses_outright(words: list[Token], at: int) -> bool:
    return words[at + 1 :][:1] == [] or words[at + 1].text != "to"


def _verb_follows(words: list[Token], at: int, lang: Lang) -> bool:
    """With no subject, « la » is a pronoun only before what cannot be a noun: « la prends », not « la porte »."""
    following = words[at + 1 : at + 3]
    if not following or words[at].text in ("lui", "leur", "y"):
        return bool(following)
    if following[0].text in small(lang, "clitics"):
        return True
    after = following[1].text if following[1:] else "."
    complete = after in small(lang, "prepositions", "joints") - {"de", "d", "du"} or is_adverb(following[1], lang)
    return bool(verbs.at(words, at + 1, lang)) and (complete or following[0].text.endswith(("er", "ir", "re", "ds")))


def _helps(clause: Clause, at: int) -> bool:
    """Whether this word only leads to the verb, as in "I try to", « je vais » or « j'ai »."""
    words, lang = clause.words, clause.lang
    word = words[at]
    goes = lang == "fr" and "aller" in word.forms and not clause.clitics
    if not (word.forms & small(lang, "helpers") or goes or (lang == "fr" and word.text in ("ai", "avons"))):
        return lang == "fr" and clause.reflexive and "etre" in word.forms and at + 1 < len(words)
    if "mettre" in word.forms and not clause.reflexive:  # only « se mettre à » leads to a verb
        return False
    if word.text in ("ai", "avons"):  # « j'ai pris », but not « j'ai peur »
        return (
            at + 1 < len(words)
            and bool(re.search("[éiust]$", words[at + 1].typed))
            and bool(verbs.at(words, at + 1, lang))
        )
    if word.text in ("to", "de", "d", "a", "pas", "plus", "just", "then", "now", "first", "so", "ok", "okay", "well"):
        return True
    passed = small(lang, "helpers", "negations", "clitics", "self")
    for later in range(at + 1, len(words)):
        following = words[later]
        if goes and following.text in ("a", "de", "d", "en", "le", "la", "l") and not _is_infinitive(words, later + 1):
            return False
        if following.text in passed or is_adverb(following, lang):
            continue
        if lang == "en":
            plain = (
                word.text not in ("am", "are", "have")
                or following.text.endswith("ing")
                or words[later - 1].text == "to"
            )
            return plain and following.text not in determiners(lang) | small(lang, "pronouns") | {"nothing"}
        return _is_infinitive(words, later) and (not goes or bool(verbs.at(words, later, lang, reflexive=True)))
    return False


def _is_infinitive(words: list[Token], at: int) -> bool:
    return at < len(words) and words[at].typed.islower() and words[at].text.endswith(("er", "ir", "re"))


def with_its_purpose(clause: Clause, actors: Collection[str]) -> Clause:
    """Cut "to open it" or "so that they fall" from a deed. After a verb of speech they are what is said."""
    words, lang = clause.words, clause.lang
    if clause.shape != "deed" or (clause.family and deeds.family(clause.family).speech):
        return clause
    for at in range(clause.start + (clause.family != "leave"), len(words) - 1):
        following = words[at + 1]
        if clause.verb and at in clause.verb.used and following.text in determiners(lang):
            continue
        if _goes_in_order_to(clause, at):
            main = clause_of(words[: at + 1], lang, actors)
            main.purpose, main.text = clause_of(words[at + 1 :], lang, ()), clause.text
            return main
        if words[at - 1].text in ("if", "though", "comme"):  # "as if to help"
            continue
        so_that = words[at].text in small(lang, "so") or (words[at].text == "pour" and following.text in ("que", "qu"))
        if not so_that and words[at].text not in small(lang, "purposes"):
            continue
        rest = words[at + 1 + (following.text == "that") :]
        purpose = clause_of(rest, lang, ())
        verb = rest[purpose.start] if purpose.start < len(rest) else None
        plain = purpose.verb and verb and verb.typed.islower() and verb.text == purpose.verb.infinitive
        if (
            so_that
            or plain
            or _has_an_unlisted_verb(rest, lang)
            or (lang == "fr" and _is_infinitive(rest, purpose.start) and verb and not _is_noun(rest, purpose))
        ):
            main = clause_of(words[:at], lang, actors)
            main.purpose, main.so_that, main.text = purpose, so_that, clause.text
            return main
    return clause


def _has_an_unlisted_verb(words: list[Token], lang: Lang) -> bool:
    """ "…to spring the dog": only a verb can stand between "to" and an object."""
    if (
        lang != "en"
        or not words[1:]
        or words[0].text in determiners(lang) | small(lang, "pronouns", "prepositions", "self", "you") | {"me", "us"}
    ):
        return False
    return words[1].text in {"the", "my", "his", "their", "it", "them"} and bool(verbs.unlisted(words[0], lang))


def _goes_in_order_to(clause: Clause, at: int) -> bool:
    """French needs no « pour » after a verb of motion: « je descends à la cave chercher du vin »."""
    if clause.lang != "fr" or clause.family not in ("go", "leave"):
        return False
    small_words = determiners("fr") | small("fr", "prepositions", "self", "clitics")
    if clause.words[at].text in small_words | {"faire", "laisser"}:
        return False
    following = clause.words[at + 1 : at + 3]
    return verbs.is_infinitive(following[-1 if following[0].text in small("fr", "clitics") else 0], "fr")


def _is_noun(words: list[Token], purpose: Clause) -> bool:
    """« pour le dossier » is no purpose."""
    return purpose.verb is None and words[0].text in determiners("fr") - {"les", "leur"}
