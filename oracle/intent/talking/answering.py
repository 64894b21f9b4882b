"""What someone answers: from their own life, the adventure's lore, what they remember, and else the oracle."""

from collections.abc import Callable

from oracle.core.grammar import capitalised
from oracle.games.contract import StoryTurn
from oracle.intent.asking import lore
from oracle.intent.asking.question import stems
from oracle.intent.deeds.referents import Referents
from oracle.intent.deeds.ruling import Speech
from oracle.intent.talking import hearing, knowing, selves, topics
from oracle.intent.talking.asked import Asked, has, pledge, sentences
from oracle.intent.talking.topics import Topic
from oracle.story.generators.draws import allowed
from oracle.story.living import briefed, learning, present, telling
from oracle.story.living.telling import line
from oracle.world.entities import Entity, Fact

_MEMORIES = ("caught_lying", "threat", "theft", "insult", "gift", "promise", "lie")


def answer(t: StoryTurn, finder: Referents, person: Entity, speech: Speech, *, alone: bool = False) -> str:
    """Tell their reply, and give it for the field `reply`. One that is read `alone` always shows who speaks."""
    has_spoken = f"met {t.state.story.scene.number}" in person.properties
    goes_on = has_spoken and t.state.world.listener == person.id and not (alone or t.brief.beats)
    t.state.world.listener = person.id
    t.brief.speaker = person.name
    if "animal" in present.tags(t, person):
        reply = telling.react(t, person, "told")
    else:
        parts = [_remembered(t, person), *_replies(t, finder, person, speech)]
        said = " ".join(filter(None, dict.fromkeys(parts)))  # they may have been asked for that very memory
        just_named = any(person.name.lower() in each.prose.lower() for each in t.brief.beats[-1:])
        # A gesture is only there to show who speaks.
        gesture = "" if goes_on or just_named else line(t, f"replies.{telling.mood(person)}_manner", who=person)
        reply = f"{gesture} {telling.quoted(t, said)}".strip() if said else line(t, "replies.listens", who=person)
        telling.tell(t, reply)
    t.state.world.name(*([person] if t.state.world.named[:1] != [person.id] and not speech.asks else []))
    t.fields["reply"] = reply
    return reply


def _remembered(t: StoryTurn, person: Entity) -> str:
    """On meeting the hero again in a later scene, they bring up what was done to them."""
    mark = f"met {t.state.story.scene.number}"
    earlier = [each for each in person.properties if each.startswith("met ")]
    person.properties = [*(each for each in person.properties if each not in earlier), mark]
    recalled = _memory(t, person) if earlier and earlier != [mark] else ""
    just_said = stems(recalled, t.lang) & stems(" ".join(t.state.world.prose[-4:]), t.lang)
    return "" if len(just_said) > 1 else recalled


def _memory(t: StoryTurn, person: Entity) -> str:
    fact = next((each for each in reversed(person.facts) if each.relation in _MEMORIES), None)
    return (
        line(t, f"replies.recalls_{fact.relation}", who=person, it=t.state.world.get(fact.value) or "") if fact else ""
    )


def _replies(t: StoryTurn, finder: Referents, person: Entity, speech: Speech) -> list[str]:
    """One for each question. They say only once that they do not know."""
    asked = sentences(finder, person, speech)
    whole = Asked(finder, person, speech.text, speech.reported, speech.asks)
    if denial := selves.charged(t, asked[0], whole):
        return [denial]
    if not asked[0].question.words:
        return [learning.confide(t, person) if _willing(person) else line(t, "replies.cold_refusal", who=person)]
    if not asked[0].asks:
        return [capitalised(_to_a_statement(t, asked[0], speech))]
    replies = [_to_a_question(t, each) for each in asked]
    if not any(replies):
        return [capitalised(_failing_that(t, max(asked, key=lambda each: len(each.text))))]
    told: list[str] = []
    for one, reply in zip(asked, replies, strict=True):
        if not reply:
            told += [knowing.does_not_know(t, one)] if _willing(person) else []
        elif reply not in told:
            names_its_question = "?" in reply or one.question.asks == "whether"
            again = knowing.said_back(one) if told and len(one.text.split()) <= 8 and not names_its_question else ""
            told += [line(t, "replies.said_back", question=again), reply] if again else [reply]
    return [capitalised(each) for each in told]


def _failing_that(t: StoryTurn, asked: Asked) -> str:
    if _willing(asked.person):
        return knowing.does_not_know(t, asked)
    again = knowing.said_back(asked)
    return f"{line(t, 'replies.said_back', question=again) if again else ''} {line(t, 'replies.cold_refusal')}".strip()


def _to_a_statement(t: StoryTurn, asked: Asked, speech: Speech) -> str:
    person = asked.person
    if not hearing.keep(t, person, speech):
        return line(t, "replies.told_already", who=person)
    fitting = list(topics.fitting(asked.plain, t.lang, asks=False))
    reply = selves.confession(t, asked) or selves.about_themselves(t, asked) or selves.habit(t, asked)
    if reply := reply or _on_a_topic(t, asked, [each for each in fitting if not each.row.get("echo")]):
        return reply
    again = hearing.said_back(t, asked)
    if not again and _willing(person) and (pledged := pledge(speech.text, person, t.lang, reported=speech.reported)):
        return line(t, "replies.will_do", pledge=pledged)
    if speech.reported and not (again or fitting) and asked.says("a_recital"):
        return ""
    of_them = asked.says("opens_on_you") and _willing(person)
    reply = _on_a_topic(t, asked, fitting) or line(
        t, f"replies.{'told_of_me' if of_them else telling.mood(person) + '_told'}", who=person
    )
    return f"{again} {reply}".strip()


def _to_a_question(t: StoryTurn, asked: Asked) -> str:
    """Nothing if they do not know, or will not say."""
    person, question = asked.person, asked.question
    fitting = list(topics.fitting(asked.plain, t.lang, asks=True))
    first = [each for each in fitting if each.row.get("first")]
    identity = asked.caught("identity") if question.named else ""
    bare_subject = asked.reported and question.asks == "whether" and not question.says("whether")
    about = bool(asked.subject or identity or bare_subject or (asked.caught("acquaintance") and question.named))
    reply = selves.confession(t, asked) or _on_a_topic(t, asked, first) or selves.about_themselves(t, asked)
    if reply := reply or (_remark(t, asked) if about else "") or _from_lore(t, asked, about=about):
        return reply
    rest = [each for each in fitting if each not in first and not (about and question.named and each.name == "news")]
    if reply := selves.habit(t, asked) or _on_a_topic(t, asked, rest):
        return reply
    if not _willing(person):
        return ""
    wants_an_opinion = asked.subject or identity or bare_subject
    if reply := _hearsay(t, asked, about=about) or (knowing.opinion(t, asked) if wants_an_opinion else ""):
        return reply
    if question.asks != "whether" or bare_subject or asked.says("open_at_the_end"):
        return knowing.open_answer(t, asked)
    if not asked.subject and (len(question.words) < 2 or not (question.stems or asked.is_personal or question.named)):
        return line(t, "replies.ask_plainly")
    return "" if asked.subject else knowing.yes_or_no_answer(t, asked)


def _remark(t: StoryTurn, asked: Asked) -> str:
    """On whoever or whatever is the subject. Asked again, they pass on to the lore."""
    for one in asked.topic.named if _willing(asked.person) else []:
        said_before = (fact := one.fact("about")) and fact.source == asked.person.id
        has_more = said_before and lore.best(t, asked.topic, asked.person, about=True)
        if not has_more and (reply := knowing.remark(t, asked.person, one)):
            t.state.world.name(one)
            return reply
    return ""


def _from_lore(t: StoryTurn, asked: Asked, *, about: bool) -> str:
    if (written := lore.best(t, asked.topic, asked.person, about=about)) is None:
        return ""
    if asked.person.fact(written[0]):
        # They repeat themselves only for a question that the entry covers whole.
        covered = lore.covers(t, asked.topic, written[1])
        return line(t, "replies.as_i_said", text=written[1].said) if covered else ""
    learning.keep_lore(t, asked.person, *written)
    return written[1].said


def _hearsay(t: StoryTurn, asked: Asked, *, about: bool) -> str:
    """Lore that was written for another mouth is told as the journal would keep it."""
    written = None if present.is_foe(asked.person) else lore.heard_of(t, asked.topic, about=about)
    if written is None:
        return ""
    fact = written[1].fact
    if has(fact, "second_person", t.lang) or set(asked.person.name.split()) & set(fact.replace("'", " ").split()) - {
        each for each in asked.person.name.split() if each.islower()
    }:
        return ""
    learning.keep_lore(t, asked.person, *written)
    return line(t, "replies.hearsay", text=fact)


def _willing(person: Entity) -> bool:
    return telling.mood(person) != "cold"


def _on_a_topic(t: StoryTurn, asked: Asked, fitting: list[Topic]) -> str:
    return next(filter(None, (_on_topic(t, asked, each) for each in fitting)), "")


def _on_topic(t: StoryTurn, asked: Asked, topic: Topic) -> str:
    person = asked.person
    if (does := _DOES.get(topic.row.get("does", ""))) and (reply := does(t, asked)):
        return reply
    own = [person.side or "", telling.mood(person), "plain"]
    if (wording := next((each for each in own if each in topic.row), None)) is None:
        return ""
    if known := topic.row.get("lasting") and person.fact(f"said {topic.name}"):
        return known.value
    written = str(topic.row[wording])
    slots = {"who": person, "pointer": knowing.pointer(t, person) if "{pointer" in written else ""}
    reply = telling.variant(t, f"{topic.name}.{wording}", topic.row[wording], slots)
    if topic.row.get("lasting") and wording != "cold":
        telling.learn(
            t, person, Fact(relation=f"said {topic.name}", text=telling.quoted(t, reply), value=reply, source=person.id)
        )
    return reply


def _written_for_suspect(field: str) -> Callable[[StoryTurn, Asked], str]:
    def does(t: StoryTurn, asked: Asked) -> str:
        found, person = briefed.briefing(t), asked.person
        entry = next((each for each in allowed(t, found.suspects) if each.name == person.name), None) if found else None
        if entry is None or any(each.side == "suspect" for each in asked.question.named):
            return ""
        said: str = getattr(entry, field)
        telling.learn(t, person, Fact(relation=field, text=telling.quoted(t, said), source=person.id))
        return said

    return does


def _secret(t: StoryTurn, asked: Asked) -> str:
    """Only someone devoted to the hero confides it, and never a suspect."""
    person = asked.person
    if person.side == "patron" and any(not person.fact(relation) for relation, _ in learning.known_to(t, person)):
        return f"{line(t, 'replies.one_more_thing')} {learning.confide(t, person)}"
    if (person.attitude or 0) < 2 or person.side:
        return ""
    learning.secret(t, person)
    return line(t, "replies.confided", who=person)


_DOES: dict[str, Callable[[StoryTurn, Asked], str]] = {
    "name": selves.name,
    "want": selves.want,
    "alibi": _written_for_suspect("alibi"),
    "victim": _written_for_suspect("victim"),
    "secret": _secret,
    "memory": lambda t, asked: _memory(t, asked.person),
    "news": lambda t, asked: learning.confide(t, asked.person) if _willing(asked.person) else "",
}
