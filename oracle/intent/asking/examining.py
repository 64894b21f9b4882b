"""Looks and searches that are put in other words: a search told as another deed, or one that is really a question."""

import re
from dataclasses import replace

from oracle.content import deeds
from oracle.games.contract import StoryTurn
from oracle.intent.asking.question import vocabulary
from oracle.intent.sentence import wondering
from oracle.intent.sentence.clause import Clause
from oracle.intent.sentence.phrases import Phrase
from oracle.intent.sentence.tokens import shapes, tokens
from oracle.intent.sentence.verbs import Verb

_LOOKING = ("look", "search", "watch")
_ON_THE_SPOT = ("touch", "handle", "knock", "gesture", "wait", "listen", None)


def reread(t: StoryTurn, clause: Clause) -> list[Clause]:
    """The clause as it should be ruled on, and then any question that it holds."""
    if clause.shape != "deed" or clause.negated or clause.start >= len(clause.words):
        return wondering.opened_up(clause)
    patterns = vocabulary(clause.lang)["examining"]
    said = tokens(clause.text, clause.lang)
    plain = " ".join(each.text for each in said if each.is_word)
    concealed = any(each.forms & set(shapes(clause.lang)["manners"]["concealed"].split()) for each in said)
    speech = bool(clause.family and deeds.family(clause.family).speech)
    if not (speech and clause.start) and (asked := _reworded(clause, "wondering")):
        return [_question(clause, asked)]
    trial = t.state.story.trial
    if trial and trial.status == "running" and trial.kind == "chase" and (asked := _reworded(clause, "fleeing")):
        return [_question(clause, asked)]
    if re.search(patterns["in_search_of"], plain) and not speech and (concealed or clause.family in _ON_THE_SPOT):
        clause = _as_a_search(clause)
    if clause.family not in _LOOKING:
        return wondering.opened_up(clause)
    if any(map(_is_this_place, clause.named)):  # nor is the torch that it is searched with
        clause.named = [each for each in clause.named if each.preposition == "for"]
    aimed_at = [each for each in clause.named if each.preposition in ("at", "vers") and each.words]
    if clause.family == "look" and aimed_at and clause.named[0].preposition != "for":
        clause.named = clause.named[clause.named.index(aimed_at[0]) :]  # not the torch, nor the water in between
    if concealed and re.search(patterns["whether_there_is"], plain):
        return [_as_a_search(clause)]
    if not concealed and (asked := _reworded(clause, "seeking") or _written_for(t, clause)):
        return [_question(clause, asked)]
    if (
        t.state.story.open_case
        and re.search(patterns["each_suspect"], plain)
        and (asked := _of_the_suspects(t, clause))
    ):
        return [_question(clause, asked)]
    return wondering.opened_up(clause)


def _of_the_suspects(t: StoryTurn, clause: Clause) -> str:
    """A look at everyone's shoes is a question for their files."""
    from oracle.intent.asking import casebook

    if casebook.touches_a_habit(t, clause.text):
        return clause.text
    return str(vocabulary(clause.lang)["examining"]["who_is_uneasy"]) if clause.family == "watch" else ""


def _reworded(clause: Clause, listed: str) -> str:
    typed = clause.text.replace("’", "'").rstrip(" .!")
    for pattern, asked in vocabulary(clause.lang)["examining"][listed]:
        if found := re.search(pattern, typed, re.IGNORECASE):
            return found.expand(asked)
    return ""


def _written_for(t: StoryTurn, clause: Clause) -> str:
    """A search for a way in needs no dice when the scene has written one."""
    asked = _reworded(clause, "for_a_way") if t.state.story.quest else ""
    if asked:
        from oracle.intent.asking import consulting

        return asked if consulting.is_in_sight(t, asked) else ""
    return ""


def _as_a_search(clause: Clause) -> Clause:
    verb = clause.verb._replace(family="search") if clause.verb else Verb("search", "", (), 0)
    return replace(clause, verb=verb)


def _is_this_place(phrase: Phrase) -> bool:
    """ "The room" is the one that the hero is in, though the adventure may know a treasure room."""
    rooms = vocabulary(phrase.lang)["examining"]["this_place"].split()
    return (
        bool(phrase.words)
        and all(each.text in rooms for each in phrase.words)
        and not (phrase.owner or phrase.indefinite)
    )


def _question(clause: Clause, asked: str) -> Clause:
    return Clause(clause.lang, tokens(asked, clause.lang), "question", asked)
