"""The replies that rules/speech/ has for the usual questions and remarks."""

from collections.abc import Callable, Iterable
from functools import partial

from oracle.content import briefings
from oracle.games.contract import StoryTurn
from oracle.intent.talking import confiding, roles, selves, suspects, topics
from oracle.intent.talking.asked import Asked
from oracle.intent.talking.topics import Topic
from oracle.story.living import briefed, furnishing, learning, present, telling
from oracle.story.living.telling import line
from oracle.world.entities import Entity, Fact

_MEMORIES = ("caught_lying", "threat", "theft", "insult", "gift", "promise", "lie")
_SPARE = 1  # the words of a question that its topic may leave unexplained, unless it says otherwise


def fitting(t: StoryTurn, asked: Asked) -> list[Topic]:
    """A question must be accounted for. A remark only has to be of the right kind."""
    found = topics.fitting(asked.plain, t.lang, asked.role, asks=asked.asks)
    return [
        each for each in found if not asked.asks or len(asked.unexplained(each.around)) <= each.row.get("spare", _SPARE)
    ]


def on_a_topic(t: StoryTurn, asked: Asked, some: Iterable[Topic]) -> str:
    return next(filter(None, (_on_topic(t, asked, each) for each in some)), "")


def _on_topic(t: StoryTurn, asked: Asked, topic: Topic) -> str:
    person, row = asked.person, topic.row
    if "lore" in row and (reply := confiding.by_words(t, person, row["lore"])):
        return reply
    if "does" in row and (reply := DOES[row["does"]](t, asked)):
        return reply
    own = [asked.role, telling.mood(person), *["plain"] * roles.is_willing(person)]
    if (wording := next((each for each in own if each in row), None)) is None:
        return ""
    if known := row.get("lasting") and person.fact(f"said {topic.name}"):
        return known.value
    slots = {"who": person, "pointer": confiding.pointer(t, person) if "{pointer" in str(row[wording]) else ""}
    reply = telling.variant(t, f"{topic.name}.{wording}", row[wording], slots)
    if row.get("lasting") and wording != "cold":
        kept = Fact(relation=f"said {topic.name}", text=telling.quoted(t, reply), value=reply, source=person.id)
        telling.learn(t, person, kept)
    return asked.opened(reply) if row.get("echo") else reply


def memory(t: StoryTurn, person: Entity) -> str:
    fact = next((each for each in reversed(person.facts) if each.relation in _MEMORIES), None)
    return (
        line(t, f"replies.recalls_{fact.relation}", who=person, it=t.state.world.get(fact.value) or "") if fact else ""
    )


def _secret(t: StoryTurn, asked: Asked) -> str:
    """Only someone devoted to the hero confides it, and never a suspect."""
    person = asked.person
    if person.side == "patron" and any(not person.fact(relation) for relation, _ in learning.known_to(t, person)):
        return f"{line(t, 'replies.one_more_thing')} {learning.confide(t, person)}"
    if (person.attitude or 0) < 2 or person.side:
        return ""
    learning.secret(t, person)
    return line(t, "replies.confided", who=person)


def _shown(t: StoryTurn, asked: Asked) -> str:
    """They let the hero see what the adventure has described."""
    if habit := suspects.habit(t, asked):
        return f"{line(t, 'replies.look_then')} {habit}"
    for one in asked.question.named if roles.is_willing(asked.person) or asked.person.side == "foes" else []:
        entry = briefed.entry_of(t, one)
        is_theirs = one.at == asked.person.id
        may_see = is_theirs or (roles.is_willing(asked.person) and not asked.says("of_yours"))
        if isinstance(entry, briefings.Thing) and present.is_near(t, one) and may_see:
            telling.tell(
                t, line(t, "replies.shows", who=asked.person, it=one, text=f"{entry.text} {entry.reads}").strip()
            )
            t.state.world.name(one)
            return line(t, "replies.seen_enough")
    if not roles.is_willing(asked.person):
        return confiding.from_lore(t, asked, about=True)
    thing = asked.question.subject() if asked.noun and not asked.says("of_yours") else None
    if thing is None or thing.kind != "thing" or not present.is_near(t, thing) or not present.motif(t, thing):
        return ""
    telling.tell(t, line(t, "replies.shows", who=asked.person, it=thing, text=furnishing.lasting(t, thing, "looks")))
    return line(t, "replies.seen_enough")


DOES: dict[str, Callable[[StoryTurn, Asked], str]] = {
    "name": selves.name,
    "trade": selves.trade,
    "want": selves.want,
    "alibi": partial(suspects.written, field="alibi"),
    "victim": partial(suspects.written, field="victim"),
    "their_alibi": suspects.alibi_of_another,
    "circle": suspects.circle,
    "habit": partial(suspects.habit, their_own=True),
    "looks": confiding.looks,
    **{
        f"confess_{each}": partial(suspects.confession, part=each)
        for each in ("why", "how", "where", "proof", "paymaster")
    },
    "related": confiding.offered,
    "pursuit": lambda t, asked: line(t, "replies.still_there") if roles.is_busy(t) else "",
    "their_name": confiding.their_name,
    "motive": confiding.motive,
    "whereabouts": confiding.whereabouts,
    "lair": confiding.lair,
    "show": _shown,
    "secret": _secret,
    "memory": lambda t, asked: memory(t, asked.person),
    "news": lambda t, asked: learning.confide(t, asked.person) if roles.is_willing(asked.person) else "",
}
