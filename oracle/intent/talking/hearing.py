"""Someone is told something. They keep it, and answer as its kind calls for."""

import re

from oracle.games.contract import StoryTurn
from oracle.intent.deeds.ruling import Speech
from oracle.intent.sentence.tokens import small, tokens, turned
from oracle.intent.talking import confiding, replying, roles, suspects, topics
from oracle.intent.talking.asked import Asked, orders, pieces, pledge
from oracle.story.living import telling
from oracle.story.living.telling import line
from oracle.world.entities import Entity, Fact

_OPENS_A_CLAUSE = re.compile(r"^(?:(?:that|que) |qu')", re.IGNORECASE)


def reply(t: StoryTurn, asked: Asked, speech: Speech) -> str:
    person = asked.person
    if not _keep(t, person, speech):
        return line(t, "replies.told_already", who=person)
    if said := usual_reply(t, asked):
        return said
    if asked.role == "contact" and orders(speech.text, person, t.lang, reported=speech.reported):
        return line(t, "replies.bargain_first")
    if roles.is_willing(person) and (pledged := pledge(speech.text, person, t.lang, reported=speech.reported)):
        return line(t, "replies.will_do", pledge=pledged)
    who = asked.role if asked.role in (*roles.OPPONENTS, "suspect", "culprit") else telling.mood(person)
    if roles.is_busy(t) and roles.is_willing(person):
        return line(t, "replies.busy_told")
    if aside := confiding.called_up(t, asked):
        return asked.opened(line(t, "replies.that_reminds_me", text=aside))
    return asked.opened(line(t, f"replies.{who}_told", who=person))


def usual_reply(t: StoryTurn, asked: Asked) -> str:
    """To whichever part of the speech is of the most telling kind."""
    found = [(topic, part) for part in pieces(asked) for topic in replying.fitting(t, part)]
    found.sort(key=lambda each: topics.rank(each[0]))
    for topic, part in found:
        habit = "" if topic.row.get("first") else suspects.habit(t, asked)
        if said := habit or replying.on_a_topic(t, part if part.noun else asked, [topic]):
            return said
    return suspects.habit(t, asked)


def _keep(t: StoryTurn, person: Entity, speech: Speech) -> bool:
    """False if they had heard it already. Scraps of reported speech, such as "so", are not worth keeping."""
    said = _OPENS_A_CLAUSE.sub("", speech.text.strip()) if speech.reported else speech.text.strip()
    words = tokens(said, t.lang)
    if not words or (speech.reported and (len(words) < 3 or words[0].text in small(t.lang, "prepositions"))):
        return True
    told = turned(words, t.lang) if speech.reported and t.lang == "en" else telling.quoted(t, said)
    text = line(t, "memories.told", who=person, said=told)
    fact = Fact(relation="told", text=text, source="player", believers=[person.id])
    if fact in person.facts:
        return False
    telling.learn(t, person, fact)
    return True
