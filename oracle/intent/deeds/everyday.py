"""A verb that no family lists is a deed all the same, which is told as the player put it."""

import re
from dataclasses import replace

from oracle.content import deeds
from oracle.games.contract import StoryTurn
from oracle.intent import reading
from oracle.intent.sentence import verbs
from oracle.intent.sentence.clause import Clause
from oracle.intent.sentence.tokens import determiners, small


def taken_as_it_is(t: StoryTurn, clause: Clause, *, goes_on: bool) -> Clause:
    """The clause with a verb of the family `unlisted`, or else as it was. `goes_on`: another deed came before it."""
    lang, rest = clause.lang, clause.rest
    if clause.verb or not rest or not (clause.is_own or goes_on) or not t.state.story.quest or has_a_sense(clause):
        return clause
    reads_on = determiners(lang) | small(lang, "prepositions", "pronouns", "self", "adverbs")
    is_a_sentence = clause.clitics or rest[0].typed[0].isupper() or any(each.text in reads_on for each in rest[:5])
    infinitive = verbs.unlisted(clause.words[clause.start], lang)
    return replace(clause, verb=verbs.Verb("unlisted", infinitive, (), 0)) if infinitive and is_a_sentence else clause


def has_a_sense(clause: Clause) -> bool:
    """Whether the wider vocabulary knows the verb itself, and not merely some later word."""
    said = reading.of(clause.text, clause.lang)
    if said.sense is None or said.verb_at is None or clause.start >= len(clause.words):
        return False
    return said.words[said.verb_at].text == clause.words[clause.start].text


def without_remarks(found: list[Clause]) -> list[Clause]:
    """Next to a deed, "Enough waiting" and « Ça sent le piège » are only the player thinking aloud."""
    if not any(each.shape == "deed" and each.is_own and not each.negated for each in found):
        return found
    return [each for at, each in enumerate(found) if not _is_a_remark(each, found[:at])]


def _is_a_remark(clause: Clause, before: list[Clause]) -> bool:
    if clause.shape == "statement":
        return not re.match(r"(?i)there (is|are) an?\b|il y a une?\b|i have an?\b|j'ai une?\b", clause.text)
    if clause.shape != "deed" or clause.is_own:
        return False
    opens_a_sentence = not before or clause.words[0].typed[0].isupper()
    return opens_a_sentence and bool(clause.start or clause.negated or not clause.verb) and not clause.quote


def family_of(clause: Clause) -> str:
    """« Je me recharge » loads no gun: with « se » and no object, a verb of the hands means something else."""
    family = clause.family or "tell"
    on_oneself = clause.reflexive and clause.verb and clause.verb.length < 0.5 and deeds.family(family).file == "things"
    return "handle" if on_oneself and all(each.preposition for each in clause.named[:1]) else family
