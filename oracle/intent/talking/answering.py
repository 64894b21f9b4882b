"""What someone answers: from their own life, the adventure's lore, what they remember, and else the oracle."""

from oracle.core.grammar import capitalised
from oracle.games.contract import StoryTurn
from oracle.intent.asking.question import stems
from oracle.intent.deeds.referents import Referents
from oracle.intent.deeds.ruling import Speech
from oracle.intent.talking import confiding, hearing, knowing, replying, roles, selves, suspects
from oracle.intent.talking.asked import Asked, sentences
from oracle.intent.talking.lore import Fit
from oracle.story.living import learning, present, telling
from oracle.story.living.telling import line
from oracle.world.entities import Entity


def answer(t: StoryTurn, finder: Referents, person: Entity, speech: Speech, *, alone: bool = False) -> str:
    """Tell their reply, and give it for the field `reply`. One that is read `alone` always shows who speaks."""
    has_spoken = f"met {t.state.story.scene.number}" in person.properties
    goes_on = has_spoken and t.state.world.listener == person.id and not (alone or t.brief.beats)
    t.state.world.listener = person.id
    t.brief.speaker = person.name
    if speech.to_all and (alibis := suspects.in_turn(t, sentences(finder, person, speech)[0])):
        telling.tell(t, reply := alibis)
    elif "animal" in present.tags(t, person):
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
    recalled = replying.memory(t, person) if earlier and earlier != [mark] else ""
    just_said = stems(recalled, t.lang) & stems(" ".join(t.state.world.prose[-4:]), t.lang)
    return "" if len(just_said) > 1 else recalled


def _replies(t: StoryTurn, finder: Referents, person: Entity, speech: Speech) -> list[str]:
    """One for each question that they have an answer to. Failing that, they deal with the fullest alone."""
    asked = sentences(finder, person, speech)
    whole = Asked(finder, person, speech.text, speech.reported, speech.asks)
    if not (asked[0].asks and suspects.habit_meant(t, asked[0])) and (denial := suspects.charged(t, whole)):
        return [denial]
    if not asked[0].question.words:
        return [learning.confide(t, person) if roles.is_willing(person) else line(t, "replies.cold_refusal")]
    if not asked[0].asks:
        return [capitalised(hearing.reply(t, asked[0], speech))]
    replies: list[str] = []
    for one in asked:
        reply = _known(t, one, surely=any(replies))
        replies.append("" if any(each and each in reply for each in replies) else reply)
    if any(replies):
        return [capitalised(each) for each in replies]
    fullest = max(asked, key=lambda each: len(each.unexplained(each.text)))
    # A bare "Well?" or "Right?" leans on what was said before it.
    remark = Asked(finder, person, fullest.context, speech.reported, asks=False)
    leans = fullest.context and not fullest.unexplained(fullest.text)
    return [capitalised((leans and hearing.usual_reply(t, remark)) or knowing.failing_that(t, fullest))]


def _known(t: StoryTurn, asked: Asked, *, surely: bool) -> str:
    """Nothing unless something is written for the question. After one answer, a second is given only `surely`."""
    question, fitting = asked.question, replying.fitting(t, asked)
    identity = asked.caught("identity") or asked.caught("acquaintance") if question.named else ""
    bare_subject = asked.reported and question.asks == "whether" and not question.says("whether")
    about = bool(asked.subject or identity or bare_subject)
    return (
        replying.on_a_topic(t, asked, (each for each in fitting if each.row.get("first")))
        or (confiding.from_lore(t, asked, about=True) if about and asked.role in ("contact", "ally") else "")
        or (confiding.remark(t, asked) if about else "")
        or (suspects.habit(t, asked) if not asked.subject else "")
        or confiding.from_lore(t, asked, about=about)
        or (confiding.offered(t, asked, Fit.LIKELY) if not (about or surely) else "")
        or selves.about_themselves(t, asked)
        or replying.on_a_topic(t, asked, (each for each in fitting if not each.row.get("first")))
        or (_at_second_hand(t, asked, about=about) if roles.is_willing(asked.person) else "")
    )


def _at_second_hand(t: StoryTurn, asked: Asked, *, about: bool) -> str:
    return confiding.hearsay(t, asked, about=about) or (confiding.opinion(t, asked) if about else "")
