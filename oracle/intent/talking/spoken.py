"""Which part of a line is spoken aloud when there are no quotation marks, and who is called by name in it."""

import re

from oracle.content import deeds
from oracle.core.inflections import singular
from oracle.core.text import Lang
from oracle.games.contract import StoryTurn
from oracle.intent.sentence.clause import Clause
from oracle.intent.sentence.clauses import clauses, sentences, without_fillers
from oracle.intent.sentence.tokens import Token, determiners, shapes, small, tokens
from oracle.intent.talking import topics
from oracle.story.living import present
from oracle.world import making
from oracle.world.entities import Entity

_LONGEST_CALL = 4  # words, as in « monsieur le juge Etcheverry »


def clauses_of(t: StoryTurn, line: str, lang: Lang, actors: set[str]) -> list[Clause]:
    """Neighbouring sentences that are said to someone become one clause of speech."""
    parts = [] if re.search("[\"“«]|^(?:I|[Jj]e|[Jj]').*:", line) else sentences(line)
    read = [clauses(each, lang, actors) for each in parts]
    narrated = [_is_narrated(each, lang) for each in read]
    addressed = [_is_addressed(t, part, found, lang) for part, found in zip(parts, read, strict=True)]
    if not any(addressed):
        return clauses(line, lang, actors)
    # Someone who opens by calling a name goes on speaking to the end.
    to_the_end = addressed[0] and bool(calls(tokens(parts[0], lang), lang))
    found: list[Clause] = []
    for part, own, is_deed, is_speech in zip(parts, read, narrated, addressed, strict=True):
        if is_deed and not (is_speech or to_the_end):
            found += own
        else:
            said = f"{found.pop().text} {part}" if found and found[-1].shape == "speech" else part
            found.append(Clause(lang, tokens(said, lang), "speech", said))
    return found


def _is_narrated(found: list[Clause], lang: Lang) -> bool:
    """ "I open the door" tells what the hero does. "I opened it" and "I will open it" might be said to anyone."""
    first = found[0] if found else None
    if first is None or first.shape != "deed" or first.start >= len(first.words):
        return False
    before = {each.text for each in first.words[: first.start]}
    past = lang == "en" and first.verb is not None and first.words[first.start].text != first.verb.infinitive
    helped = before & small(lang, "other_tenses")
    return bool(before & small(lang, "subjects")) and not helped and not (past and "am" not in before)


def _is_addressed(t: StoryTurn, sentence: str, found: list[Clause], lang: Lang) -> bool:
    words = tokens(without_fillers(sentence, lang), lang)
    to_the_gm = re.search(shapes(lang)["to_the_gm"], topics.plain(sentence, lang))
    if not found or to_the_gm or re.match(shapes(lang)["asking_for_a_look"], sentence):
        return False
    first, narrated = found[0], _is_narrated(found, lang)
    reports = any(each.family and deeds.family(each.family).speech for each in found) and narrated
    opens_with_a_call = any(each[0] is words[0] for each in calls(words, lang))
    if (opens_with_a_call or not narrated) and (called(t, words, lang) or _calls_a_title(t, words, lang)):
        return True
    if not present.company(t) or reports:
        return False
    you = {each.text for each in words} & small(lang, "you")
    if you - {"t"}:
        return True
    if _is_an_opinion(first, sentence, lang):
        return True
    if narrated:
        return False
    if lang == "fr" and any(each.text.endswith("ez") and each.text not in _NOT_ORDERS for each in words):
        return True
    an_order = first.shape == "deed" and first.verb is not None and not first.start
    if an_order and any(each.text in ("me", "us", "moi", "please") for each in words[1:]):
        return True
    topic = topics.find(topics.plain(sentence, lang), lang, asks=False)
    return first.shape != "question" and bool(topic and topic.row.get("bare"))


def _is_an_opinion(clause: Clause, sentence: str, lang: Lang) -> bool:
    """ "I am not afraid" is said to whoever is there, and "I have a rope" to the GM."""
    return clause.shape != "question" and bool(re.search(shapes(lang)["opinions"], topics.plain(sentence, lang)))


_NOT_ORDERS = ("chez", "nez", "assez", "rez")


def calls(words: list[Token], lang: Lang) -> list[list[Token]]:
    """The few words between commas that may call someone: "Nora, …", "…, Nora" or "…, Nora, …"."""
    pieces: list[list[Token]] = [[]]
    for word in words:
        if word.is_word:
            pieces[-1].append(word)
        else:
            pieces.append([])
    pieces = [each for each in pieces if each]
    never = small(lang, "subjects", "prepositions", "asking", "you", "pronouns") - {"de"}
    return [
        each
        for each in (pieces if pieces[1:] else [])
        if len(each) <= _LONGEST_CALL
        and each[0].text not in determiners(lang) - small(lang, "mine")
        and not any(word.text in never or word.forms & small(lang, "copulas") for word in each)
    ]


def called(t: StoryTurn, words: list[Token], lang: Lang) -> Entity | None:
    """Someone who is here answers to any of their words. Someone who is not answers only to a name."""
    company = present.company(t)
    for piece in calls(words, lang):
        said = {singular(each.text, lang) for each in piece} | {each.text for each in piece}
        if said & small(lang, "titles_for_several") and (group := [each for each in company if each.plural]):
            return group[0]
        if answering := [each for each in company if said & set(each.words)]:
            return max(answering, key=lambda each: len(said & set(each.words)))
        known = (each for word in sorted(said) for each in t.state.world.find(f"word:{word}", 4))
        named = all(each.typed[0].isupper() for each in piece)
        for person in known if named else ():
            if person.kind == "person" and person.side != "hero" and person.shown_to("table"):
                return person
    return None


def _calls_a_title(t: StoryTurn, words: list[Token], lang: Lang) -> bool:
    """ "Sir, …" or "Barman, …", with someone here to hear it."""
    return bool(present.company(t)) and any(
        piece[0].text in small(lang, "titles") or (not piece[1:] and making.match_of(piece[0].typed, lang, "person"))
        for piece in calls(words, lang)[:1]
    )
