"""The noun phrase by which a listener shows what they have heard. It is safe where a whole clause would not be."""

import re

from oracle.core.inflections import singular
from oracle.core.text import Lang
from oracle.intent.deeds.referents import Referents
from oracle.intent.sentence import verbs
from oracle.intent.sentence.tokens import Token, determiners, is_adverb, small, tokens, typed
from oracle.intent.talking import french
from oracle.intent.talking.topics import listed
from oracle.world import making
from oracle.world.entities import Entity

_LONGEST = 3  # words after the article


def subject_of(finder: Referents, said: str, listener: Entity, *, reported: bool) -> str:
    """Its weightiest noun phrase, as the listener would say it. Nothing if none can be picked out for certain."""
    lang = finder.t.lang
    words = tokens(said, lang)
    found: list[tuple[float, str]] = []
    at = 0
    while at < len(words):
        end, weight = _named(words, at, listener, lang) or _described(finder, words, at) or (at + 1, 0)
        if weight and (phrase := _in_their_mouth(words[at:end], lang, reported=reported)):
            is_theirs = singular(words[end - 1].text, lang) in listener.words
            found += [] if is_theirs else [(weight, phrase)]
        at = end
    return max(found, key=lambda each: each[0], default=(0, ""))[1]


def _is(word: Token, name: str, lang: Lang) -> bool:
    return bool({word.text, singular(word.text, lang)} & set(listed(lang)[name].split()))


def _named(words: list[Token], at: int, listener: Entity, lang: Lang) -> tuple[int, float] | None:
    """A proper name, with whatever belongs to it: "Peter's coat"."""
    end = at
    while end < len(words) and (
        (words[end].typed.istitle() and not _stops(words[end], lang)) or (end > at and words[end].before == "-")
    ):
        end += 1
    if end == at or not at or not words[at - 1].is_word or words[at].text in listener.words:
        return None
    owns = lang == "en" and words[end:] and words[end].text == "s"
    if owns and words[end + 1 :] and not _stops(words[end + 1], lang) and _ends_at(words, end + 2, lang):
        return end + 2, 3
    return end, 1.5


def _described(finder: Referents, words: list[Token], at: int) -> tuple[int, float] | None:
    lang = finder.t.lang
    if (
        not _is(words[at], "articles", lang)
        or not words[at].typed.isascii()
        or (at and _is(words[at - 1], "before_no_article", lang))
    ):
        return None
    end = at + 1
    while end < len(words) and end - at <= _LONGEST and (words[end].before == "-" or not _stops(words[end], lang)):
        end += 1
    end = (_english_end if lang == "en" else _french_end)(finder, words, at, end)
    if end <= at + 1 or _is(words[end - 1], "no_subjects", lang) or (words[end:] and words[end].before == "-"):
        return None
    weight = 1 + 0.2 * (end - at) + _is_a_noun(finder, words[end - 1])
    if words[end + 1 :] and words[end].text in small(lang, "complements"):
        inner = end + (words[end].text not in ("du", "des"))
        bare = inner if not _stops(words[inner], lang) and not verbs.is_infinitive(words[inner], lang) else None
        owner = (inner + 1, 0) if bare and _ends_at(words, inner + 1, lang) else _described(finder, words, inner)
        if owner and not any(_is(each, "possessives", lang) for each in words[end : owner[0]]):
            return owner[0], weight + 0.5
    return end, weight


def _english_end(finder: Referents, words: list[Token], at: int, end: int) -> int:
    """The noun is the last word, unless a verb follows it: "the crops fail"."""
    if any(each.text == "s" for each in words[at : end + 1]):
        return at  # "'s" may be "is"
    for place in range(at + 2, end):
        before, word = words[place - 1], words[place]
        is_plural = singular(before.text, "en") != before.text
        is_a_verb = word.text.endswith(("ed", "ing")) or _is(word, "plain_verbs", "en") or verbs.at(words, place, "en")
        if any(f"{before.typed} {word.typed}" in each for each in finder.t.state.world.prose) and word.text[-1] == "s":
            return place + 1  # the prose has "paw prints"
        if word.before != "-" and (is_plural or (is_a_verb and not making.match_of(word.typed, "en"))):
            return place if is_plural or _is_a_noun(finder, before) else at
    sure = end == at + 2 and words[at].text not in ("this", "that", "her")
    return next(
        (place for place in range(end, at + 1, -1) if _is_a_noun(finder, words[place - 1])), end if sure else at
    )


def _french_end(finder: Referents, words: list[Token], at: int, end: int) -> int:
    """The noun is the first word, unless it is an adjective. « Le » before a verb is no article."""
    noun = at + 1
    while noun < end - 1 and _is(words[noun], "leading_adjectives", "fr"):
        noun += 1
    if noun >= end:
        return at
    is_a_verb = verbs.is_infinitive(words[noun], "fr") or words[noun].text.endswith(("ez", "ait", "aient", "oir"))
    if is_a_verb and not _is_a_noun(finder, words[noun]):
        return at
    while noun + 1 < end and (words[noun + 1].before == "-" or words[noun + 1].typed.istitle()):
        noun += 1
    return noun + 1


def _is_a_noun(finder: Referents, word: Token) -> bool:
    lang = finder.t.lang
    heard = finder.heard(singular(word.text, lang))
    return bool(
        making.match_of(word.typed, lang) or (heard and heard.article in determiners(lang)) or word.typed.istitle()
    )


def _ends_at(words: list[Token], at: int, lang: Lang) -> bool:
    return at >= len(words) or (_stops(words[at], lang) and words[at].before not in ("-", "'"))


def _stops(word: Token, lang: Lang) -> bool:
    grammar = small(lang, "prepositions", "joints", "asides", "pronouns", "subjects", "subordinators", "you", "self")
    return (
        not word.is_word
        or word.text in grammar | determiners(lang) | small(lang, "complements", "negations", "openers", "clitics")
        or bool(word.forms & small(lang, "copulas"))
        or _is(word, "no_nouns", lang)
        or is_adverb(word, lang)
    )


def _in_their_mouth(phrase: list[Token], lang: Lang, *, reported: bool) -> str:
    """Nothing where the article would have to be guessed."""
    article, rest = phrase[0].text, typed(phrase[1:])
    if not _is(phrase[0], "articles", lang):
        return typed(phrase)
    if reported and article in small(lang, "theirs"):
        return ""  # it may or may not be the listener's
    if article == "votre":
        own = french.mine(phrase[1].typed)
        return f"{own} {rest}" if own else ""
    turned = listed(lang)["articles_turned"].get(article, phrase[0].typed.lower())
    return re.sub(r"^l ", "l'", f"{turned} {rest}")
