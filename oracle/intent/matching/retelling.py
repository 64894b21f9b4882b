"""The player's line in the narrator's mouth, for a move of the game that has no words for it."""

import re
from dataclasses import replace
from typing import NamedTuple

from oracle.core import text
from oracle.core.grammar import elides
from oracle.core.text import Lang
from oracle.engine.state import Beat, Step
from oracle.games.contract import StoryTurn, game
from oracle.intent.deeds.everyday import without_remarks
from oracle.intent.deeds.reading import language_of
from oracle.intent.sentence.clause import Clause
from oracle.intent.sentence.clauses import clauses
from oracle.intent.sentence.tokens import small, turned, typed
from oracle.intent.sentence.verbs import Verb, unlisted
from oracle.story.attempts import MOST_CHARACTERS
from oracle.world import nouns

_MOST_DEEDS = 3
# These commands tell the words themselves, or answer a question of the rules.
_UNTOLD = ("deed", "talk", "ask", "next", "keep", "reroll", "dismiss")
_NEVER_IN_VAIN = ("case search", "case accuse", "surrender", "parley")


class Retold(NamedTuple):
    deed: str  # as an infinitive
    did: str  # as it follows "you"
    tried: str  # the same, when its last part fails
    said: str  # what the PC says besides


def retold(line: str, lang: Lang, pcs: list[str]) -> Retold:
    """Whatever cannot be turned round safely is left out."""
    if language_of(line, lang) != lang:
        return Retold("", "", "", "")
    found = clauses(line[:MOST_CHARACTERS], lang, {word for pc in pcs for word in nouns.as_subject(pc, lang)})
    own = [each for clause in without_remarks(found) if (each := _own(clause))]
    # "He did it, and I say so" makes no sense in halves.
    states = bool(found) and found[0].shape == "statement" and not re.search("[.!]", line.rstrip(" .!"))
    to_someone = {each.text for clause in own for each in clause.words} & {"me", "us", "moi"} or any(
        map(_is_an_order, own)
    )
    asks = bool(to_someone) and not any(each.is_own for each in own)
    states |= bool(found) and found[-1].shape == "speech" and not any(each.is_own for each in own)
    spoken = not own or states or asks or _says_you(found, lang)
    if spoken:
        is_speech = any(each.shape != "deed" for each in found) or bool(own) or "," in line
        return Retold("", "", "", line.strip(' "“”«»') if is_speech and not re.search('.["“”«»].', line) else "")
    *first, last = own[:_MOST_DEEDS]
    before = [_worded(each, conjugated=True) for each in first]
    attempt = _worded(last, conjugated=False)
    trying = text.word(
        "plain.trying_elided" if lang == "fr" and elides(attempt) else "plain.trying", lang, deed=attempt
    )
    return Retold(
        _joined([*(_worded(each, conjugated=False) for each in first), attempt], lang),
        _joined([*before, _worded(last, conjugated=True)], lang),
        _joined([*before, trying], lang),
        " ".join(each.text for each in found if each.shape == "speech"),
    )


def _says_you(found: list[Clause], lang: Lang) -> bool:
    """Outside quotation marks, it shows that the whole line is said to someone."""
    return any(each.text in small(lang, "you") for clause in found if clause.shape != "speech" for each in clause.words)


def _is_an_order(clause: Clause) -> bool:
    verb = clause.words[clause.start].text
    return verb.endswith("ez") or (clause.lang == "fr" and verb == "va")


def _own(clause: Clause) -> Clause | None:
    """The clause if it is a deed of the PC's, with a verb that can be conjugated."""
    if clause.shape != "deed" or clause.negated or clause.start >= len(clause.words):
        return None
    if clause.lang == "fr" and re.match(r"qu['e]\s?(?:je|j')", typed(clause.rest).lower()):
        return None  # « je lui dis que je… » would lose all that is said
    opens = not clause.is_own and clause.words[0].typed[0].isupper() and not clause.start
    if opens and clause.lang == "fr" and not (clause.verb and clause.words[0].typed.lower() == clause.verb.infinitive):
        return None  # « Marché conclu » and « Entre nous » have no verb
    if clause.verb and clause.verb.infinitive:
        return clause if clause.lang == "en" or clause.verb.infinitive.endswith(("er", "ir", "re")) else None
    infinitive = (
        unlisted(clause.words[clause.start], clause.lang)
        if clause.is_own or not clause.words[0].typed[0].isupper()
        else ""
    )
    return replace(clause, verb=Verb("unlisted", infinitive, (), 0)) if infinitive else None


def _worded(clause: Clause, *, conjugated: bool) -> str:
    said, purpose, lang = clause.deed(conjugated=conjugated), clause.purpose, clause.lang
    if clause.quote:
        return text.word("plain.saying", lang, deed=said, text=clause.quote)
    if purpose and not clause.so_that:
        aim = purpose.deed() if purpose.verb else turned(purpose.words, lang)
        return text.word("plain.in_order_to", lang, deed=said, purpose=aim)
    if purpose and not {"je", "j", "nous"} & {each.text for each in purpose.words}:
        return f"{said} {text.word('world.told.so_that', lang, text=turned(purpose.words, lang))}"
    return said


def _joined(deeds: list[str], lang: Lang) -> str:
    *first, last = deeds
    return text.word("plain.and_then", lang, first=", ".join(first), last=last) if first else last


class Declared(Step):
    """Open the narration with what the player said that they do."""

    step = "world.declared"
    command: str

    def run(self, t: StoryTurn) -> None:
        if self.command in _UNTOLD:
            return
        line = t.context.intent
        told = retold(line, t.lang, game(t).names(t.state, "pc"))
        said = [t.word("plain.declared", text=told.said)] if told.said else []
        done, tried = (
            " ".join([_sentence(t, each), *said] if each else said)
            for each in (told.did, told.did if self.command in _NEVER_IN_VAIN else told.tried)
        )
        if done and not (self.command == "choose" and _only_counts(line)):
            t.brief.beats.append(Beat(guide=t.word("plain.open_with"), prose=done, in_vain=tried))


def _sentence(t: StoryTurn, did: str) -> str:
    return t.word("plain.you_did", did=did) + "." * (not re.search(r"[.!?]\s?[”»]$", did))


def _only_counts(line: str) -> bool:
    """ "I take the second option" is about the menu, and no deed."""
    return bool(re.search(r"\d|\boption\b|\b(?:one|choi\w+|choose|pick|premi\w+|deuxi\w+|troisi\w+)\W*$", line))
