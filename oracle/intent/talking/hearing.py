"""Someone is told something. They keep it, and say it back."""

import re

from oracle.games.contract import StoryTurn
from oracle.intent.deeds.ruling import Speech
from oracle.intent.sentence.tokens import small, tokens, turned
from oracle.intent.talking.asked import Asked
from oracle.story.living import telling
from oracle.story.living.telling import line
from oracle.world.entities import Entity, Fact

_OPENS_A_CLAUSE = re.compile(r"(?:that|que) |qu'", re.IGNORECASE)
_HAS_A_SUBJECT = re.compile(
    r"(?:I|we|you|s?he|they|it|there|je|nous|on|vous|tu|ils?|elles?) |[jc]'"
    r"|(?:the|my|your|his|her) \w+ (?:[a-z]+(?:s|ed)) (?:in|at|on|the|an?|with|for|to) "
    r"|(?:\S+ ){1,4}(?:is|are|was|were|has|have|had|will|est|sont|était|a|ont|va|vont)\b",
    re.IGNORECASE,
)


def keep(t: StoryTurn, person: Entity, speech: Speech) -> bool:
    """False if they had heard it already. Scraps of reported speech, such as "so", are not worth keeping."""
    said = speech.text.strip()
    if speech.reported:
        said = _OPENS_A_CLAUSE.sub("", said, count=1) if _OPENS_A_CLAUSE.match(said) else said
        if not _HAS_A_SUBJECT.match(said):
            return True
    words = tokens(said, t.lang)
    if not words or (speech.reported and words[0].text in small(t.lang, "prepositions")):
        return True
    told = turned(words, t.lang) if speech.reported and t.lang == "en" else telling.quoted(t, said)
    text = line(t, "memories.told", who=person, said=told)
    fact = Fact(relation="told", text=text, source="player", believers=[person.id])
    if fact in person.facts:
        return False
    telling.learn(t, person, fact)
    return True


def said_back(t: StoryTurn, asked: Asked) -> str:
    """The heart of a statement, as a listener repeats it: "You have found our thief?"."""
    clauses = [
        each for sentence in asked.text.split(". ") for each in re.split(r"[,;:] |,? (?:and|but|et|mais) ", sentence)
    ]
    clauses = [_OPENS_A_CLAUSE.sub("", each, count=1) if _OPENS_A_CLAUSE.match(each) else each for each in clauses]
    whole = [each for each in clauses if _HAS_A_SUBJECT.match(each) and 2 < len(each.split()) <= 11]
    said = asked.in_their_mouth(max(whole, key=len)) if whole else ""
    return line(t, "replies.said_back", question=said) if said else ""
