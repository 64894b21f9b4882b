"""What people say of themselves: their trade, their want and their flaw."""

import re

from oracle.content import briefings
from oracle.games.contract import StoryTurn
from oracle.intent.asking import open_answers
from oracle.intent.asking.question import stems
from oracle.intent.talking.asked import Asked, of_myself
from oracle.story.living import briefed, learning, present, telling
from oracle.story.living.telling import line
from oracle.world.entities import Entity, Fact


def role_of(person: Entity) -> str:
    return re.split(r"[.,]", person.text)[0]


def name(t: StoryTurn, asked: Asked) -> str:
    person = asked.person
    if person.plural or (present.is_foe(person) and not person.name[:1].isupper()) or person.side == "villain":
        return ""
    role = role_of(person)
    return line(t, "replies.name_and_role" if role else "replies.name", name=open_answers.name_of(t, person), role=role)


def want(t: StoryTurn, asked: Asked) -> str:
    person = asked.person
    entry = briefed.entry_of(t, person)
    if isinstance(entry, briefings.Person) and entry.wants:
        telling.learn(t, person, Fact(relation="want", text=line(t, "looking.would_say", who=person, text=entry.wants)))
        return entry.wants
    if person.side or telling.mood(person) == "cold" or person.plural:
        return ""
    wanted = learning.want_of(t, person)
    telling.learn(t, person, Fact(relation="want", text=line(t, "looking.wants", who=person, text=wanted)))
    return f"{of_myself(t, wanted, person)} {line(t, 'replies.help_with_that', who=person)}"


def trade(t: StoryTurn, asked: Asked) -> str:
    role = role_of(asked.person)
    return line(t, "replies.own_role", role=role) if role else ""


def about_themselves(t: StoryTurn, asked: Asked) -> str:
    """A question that touches the flaw, the want or the trade that the story has given them."""
    person, said = asked.person, asked.unexplained(asked.text)
    flaw = "".join(re.findall(r"(?:Flaw|Défaut)\s?: (.+)", person.text))
    if flaw and (asked.says("own_fault") or len(said & stems(flaw, t.lang)) > 1):
        return line(t, "replies.own_flaw", flaw=of_myself(t, flaw, person))
    if said & stems(role_of(person), t.lang) and len(said - stems(role_of(person), t.lang)) < 2 and not person.side:
        return line(t, "replies.own_trade")
    if not said & stems(" ".join(person.want.split()[1:]), t.lang) or asked.question.asks == "whether":
        return ""
    # Nothing is written of the story behind a want, so they keep it for whoever helps.
    asks = asked.question.asks
    kind = (
        asks if asks in ("who", "where") or (asks == "why" and len(said) < 3 and not asked.says("of_yours")) else "what"
    )
    return asked.opened(line(t, f"replies.want_{kind}", who=person))
