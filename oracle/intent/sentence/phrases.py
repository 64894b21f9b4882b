"""The noun phrases of a clause: who and what it names, and after which preposition."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from oracle.core.inflections import singular
from oracle.core.text import Lang
from oracle.intent.sentence import verbs
from oracle.intent.sentence.tokens import Token, determiners, is_adverb, shapes, small, typed
from oracle.world import nouns

_LONGEST = 7  # words
_CONTRACTED = {"au": "a", "aux": "a", "du": "de", "d": "de"}


@dataclass
class Phrase:
    lang: Lang
    preposition: str = ""
    determiner: str = ""
    words: list[Token] = field(default_factory=list)
    pronoun: str = ""
    owner: "Phrase | None" = None  # "Nora's keys"; for "my keys", a phrase whose pronoun is the determiner
    aside: bool = False  # it comes after a comma, or after a second verb, so it only says how the deed is done
    end: int = 0  # where the clause goes on

    @property
    def head(self) -> str:
        """Folded and singular."""
        return singular(self._head.text, self.lang) if self.words else ""

    @property
    def plural(self) -> bool:
        if self.lang == "fr":
            return self.determiner in _PLURAL or (not self.determiner and self.head != self._head.text)
        return nouns.naming(f"the {typed(self.words)}", "en").plural

    @property
    def stems(self) -> set[str]:
        ignored = determiners(self.lang) | small(self.lang, "prepositions", "complements")
        return {singular(each.text, self.lang) for each in self.words if each.text not in ignored}

    @property
    def typed(self) -> str:
        return typed(self.words)

    @property
    def proper(self) -> bool:
        return bool(self.words) and self._head.typed[0].isupper()

    @property
    def mine(self) -> bool:
        return self.determiner in small(self.lang, "mine")

    @property
    def indefinite(self) -> bool:
        return self.determiner in small(self.lang, "indefinite") or not (self.determiner or self.owner or self.proper)

    @property
    def sounds_like_a_person(self) -> bool:
        """By its ending, for trades that no motif lists: a glazier, « un glaneur »."""
        return bool(self.determiner and re.search(shapes(self.lang)["person_endings"], self.head))

    @property
    def _head(self) -> Token:
        return self.words[nouns.head_at([each.text for each in self.words], self.lang)]


_PLURAL = frozenset("les des ces mes ses nos vos tes leurs aux deux trois quatre cinq quelques plusieurs".split())  # noqa: SIM905


def phrases(words: Sequence[Token], lang: Lang, skipped: Collection[int] = ()) -> list[Phrase]:
    """`skipped` are the places of words that belong to the verb."""
    found: list[Phrase] = []
    at, preposition, aside = 0, "", False
    while at < len(words):
        word = words[at]
        aside |= word.text == "," or (bool(found) and not preposition and _is_participle(words, at, lang))
        if word.text in small(lang, "asides") and not (word.text == "that" and _names_next(words, at, lang)):
            break
        if word.text in ("en", "by") and words[at + 1 :] and words[at + 1].text.endswith(("ant", "ing")):
            break  # « en souriant » says how, and names nothing
        if at in skipped or not word.is_word or word.text in small(lang, "joints") or is_adverb(word, lang):
            preposition = word.text if word.text in small(lang, "prepositions") else preposition
        elif word.text in small(lang, "prepositions") and word.text not in determiners(lang):
            compound = preposition and (lang == "fr" or word.text == "to") and preposition not in ("back", "up", "over")
            preposition = preposition if compound else _CONTRACTED.get(word.text, word.text)
        elif not (preposition and word.text in small(lang, "complements") - determiners(lang)):
            phrase = _phrase(words, at, lang, skipped)
            phrase.preposition, phrase.aside = preposition or _CONTRACTED.get(word.text, ""), aside
            found += [phrase] if phrase.words or phrase.pronoun else []
            at, preposition = max(at, phrase.end - 1), ""
        at += 1
    return found


def _is_participle(words: Sequence[Token], at: int, lang: Lang) -> bool:
    """A verb that follows a noun is no part of its name: "the man holding it", « les traces laissées par eux »."""
    word, following = words[at], words[at + 1] if at + 1 < len(words) else None
    if word.before == "-" or not word.typed.islower():
        return False
    if lang == "fr" and verbs.is_infinitive(word, lang):
        return True
    leads_on = following is not None and (
        following.text in determiners(lang) | small(lang, "prepositions", "pronouns") or following.typed[0].isupper()
    )
    if lang == "fr":
        return bool(following and following.text == "par" and word.typed.endswith(("é", "ée", "és", "ées")))
    return (
        leads_on
        and word.text.endswith(("ing", "ed"))
        and len(word.text) > 5
        and word.text not in small(lang, "nouns_in_ing")
    )


def _names_next(words: Sequence[Token], at: int, lang: Lang) -> bool:
    """Whether a noun follows: "her keys" has one, and "her the keys" has not."""
    stops = determiners(lang) | small(lang, "prepositions", "joints", "asides", "pronouns", "subjects", "if_words")
    following = words[at + 1] if at + 1 < len(words) else None
    return bool(following and following.is_word and following.text not in stops and not is_adverb(following, lang))


def _phrase(words: Sequence[Token], at: int, lang: Lang, skipped: Collection[int]) -> Phrase:
    phrase, word = Phrase(lang), words[at].text
    alone = word in small(lang, "pronouns", "self") or word in ("me", "us", "this", "one")
    if alone and not (word in determiners(lang) and _names_next(words, at, lang) and at + 1 not in skipped):
        return Phrase(lang, pronoun=word, end=at + 1 + (word == "quelqu"))
    while at < len(words) and (words[at].text in determiners(lang) or _is_one_of(phrase, words, at)):
        phrase.determiner, at = words[at].text, at + 1
    if phrase.determiner in small(lang, "mine", "theirs"):
        phrase.owner = Phrase(lang, pronoun=phrase.determiner)
    while at < len(words) and at not in skipped and len(phrase.words) < _LONGEST:
        word = words[at].text
        if lang == "en" and word == "s" and words[at].before == "'":
            phrase = Phrase(lang, owner=phrase)
        elif word in small(lang, "complements") and phrase.words and at + 1 < len(words):
            return _with_complement(phrase, words, at, skipped)
        elif _ends_before(phrase, words[at]) or (phrase.words and _is_participle(words, at, lang)):
            break
        else:
            phrase.words.append(words[at])
        at += 1
    phrase.end = at
    return phrase


def _is_one_of(phrase: Phrase, words: Sequence[Token], at: int) -> bool:
    """ "One of the hats", « un de leurs chapeaux »."""
    if phrase.lang == "en":
        return bool(phrase.determiner) and words[at].text == "of"
    return phrase.determiner in ("un", "une") and words[at].text == "de"


def _with_complement(phrase: Phrase, words: Sequence[Token], at: int, skipped: Collection[int]) -> Phrase:
    """In « les clés de Nora » the complement may be an owner, and it stays part of the name too."""
    inner = _phrase(words, at + (words[at].text not in ("du", "des")), phrase.lang, skipped)
    verbal = (
        phrase.lang == "fr" and not inner.determiner and inner.head.endswith(("er", "ir", "dre", "ttre", "vre", "ire"))
    )
    if phrase.lang == "fr" and inner.words and inner.determiner in small("fr", "clitics") and phrase.proper:
        verbal = verbs.is_infinitive(inner.words[0], "fr")  # « à Inez de l'accompagner »
    if (
        not inner.words
        or (inner.determiner == "un" and inner.head in small(phrase.lang, "abstract"))  # « d'un coup d'épaule »
        or inner.words[0].text in small(phrase.lang, "self", "clitics")
        or (verbal and _is_request(phrase, inner))
    ):
        phrase.end = at
        return phrase
    phrase.words += words[at : inner.end]
    phrase.owner = phrase.owner or (inner if inner.determiner or inner.proper else None)
    phrase.end = inner.end
    return phrase


def _is_request(phrase: Phrase, inner: Phrase) -> bool:
    """After a person, `de` and an infinitive are a request; after a thing, they may be « de fer » or « de cuir »."""
    return phrase.proper or phrase.determiner in ("au", "aux") or verbs.is_infinitive(inner.words[0], phrase.lang)


def _ends_before(phrase: Phrase, word: Token) -> bool:
    lang = phrase.lang
    if not word.is_word:
        return True
    if phrase.words and word.before == "-":
        return False
    if not phrase.words and phrase.determiner:  # "the back door" and « la porte », but not « tout doucement »
        small_word = word.text in small(lang, "asides", "pronouns")  # « ce qui », « tout ça »
        return small_word or (phrase.determiner in ("tout", "all") and is_adverb(word, lang))
    stops = determiners(lang) | small(lang, "prepositions", "joints", "asides", "pronouns", "subjects", "subordinators")
    if (
        word.text in stops
        or word.forms & {"be", "etre", "avoir", "have"}
        or is_adverb(word, lang)
        or word.text in {"me", "us", "so"} | small("en", "self")
    ):
        return True
    # "I give Nora money": a name ends where its capitals do.
    return bool(phrase.words) and not phrase.determiner and phrase.words[-1].typed[0].isupper() and word.typed.islower()
