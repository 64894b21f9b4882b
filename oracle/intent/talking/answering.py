"""What someone answers: from their own life, the adventure's lore, what they remember, and else the oracle."""

from collections.abc import Callable

from oracle.content import briefings
from oracle.core.grammar import capitalised
from oracle.games.contract import StoryTurn
from oracle.intent.asking import lore, open_answers, secrets, settled, yes_or_no
from oracle.intent.asking.question import Question, stems
from oracle.intent.deeds.referents import Referents
from oracle.intent.deeds.ruling import Speech
from oracle.intent.sentence.tokens import tokens, turned, typed
from oracle.intent.talking import topics
from oracle.intent.talking.topics import Topic
from oracle.story.generators.draws import allowed
from oracle.story.living import briefed, furnishing, learning, present, telling
from oracle.story.living.telling import line
from oracle.world.entities import Entity, Fact

_MEMORIES = ("caught_lying", "threat", "theft", "insult", "gift", "promise", "lie")


def answer(t: StoryTurn, finder: Referents, person: Entity, speech: Speech) -> str:
    """Tell their reply, and give it for the field `reply`."""
    t.state.world.listener = person.id
    t.brief.speaker = person.name
    if "animal" in present.tags(t, person):
        reply = telling.react(t, person, "told")
    else:
        said = " ".join(filter(None, [_remembered(t, person), capitalised(_reply(t, finder, person, speech))]))
        gesture = line(t, f"replies.{telling.mood(person)}_manner", who=person)
        reply = f"{gesture} {telling.quoted(t, said)}"
        telling.tell(t, reply)
    t.state.world.name(*([person] if t.state.world.named[:1] != [person.id] and not speech.asks else []))
    t.fields["reply"] = reply
    return reply


def _remembered(t: StoryTurn, person: Entity) -> str:
    """On meeting the hero again in a later scene, they bring up what was done to them."""
    mark = f"met {t.state.story.scene.number}"
    earlier = [each for each in person.properties if each.startswith("met ")]
    person.properties = [*(each for each in person.properties if each not in earlier), mark]
    return _memory(t, person) if earlier and earlier != [mark] else ""


def _memory(t: StoryTurn, person: Entity) -> str:
    fact = next((each for each in reversed(person.facts) if each.relation in _MEMORIES), None)
    return (
        line(t, f"replies.recalls_{fact.relation}", who=person, it=t.state.world.get(fact.value) or "") if fact else ""
    )


def _reply(t: StoryTurn, finder: Referents, person: Entity, speech: Speech) -> str:
    said = _last_question(speech.text) if speech.asks else speech.text
    plain = topics.plain(said, t.lang, person if speech.reported else None)
    question = Question.of(finder, said)
    question.mentions = {at: each for at, each in question.mentions.items() if each is not person}
    fitting = list(topics.fitting(plain, t.lang, asks=speech.asks))
    about = (
        not speech.asks
        or question.says("about")
        or (speech.reported and question.asks == "whether" and not question.says("whether"))
    )
    if not question.words:
        return learning.confide(t, person) if _willing(person) else line(t, "replies.cold_refusal", who=person)
    first = [each for each in fitting if each.row.get("first")]
    if reply := _on_a_topic(t, person, first, question) or _as_a_suspect(t, person, question):
        return reply
    if (written := lore.best(t, question, person, about=about)) and not (
        about and _remark_on(t, person, question) and len(question.stems) <= 2
    ):
        learning.keep_lore(t, person, *written)
        return written[1].said
    if reply := _on_a_topic(t, person, [each for each in fitting if each not in first], question):
        return reply
    if not speech.asks:
        return _hearing(t, person, question, speech)
    if not _willing(person):
        return line(t, "replies.cold_refusal", who=person)
    return _from_the_world(t, person, question, about=about)


def _last_question(said: str) -> str:
    asked = [each.strip() for each in said.replace("?", "?\n").replace(". ", ".\n").replace("! ", "!\n").split("\n")]
    return max((each for each in asked if each.endswith("?")), key=len, default=said)


def _willing(person: Entity) -> bool:
    return telling.mood(person) != "cold"


def _on_a_topic(t: StoryTurn, person: Entity, fitting: list[Topic], question: Question) -> str:
    return next(filter(None, (_on_topic(t, person, each, question) for each in fitting)), "")


def _on_topic(t: StoryTurn, person: Entity, topic: Topic, question: Question) -> str:
    if (does := _DOES.get(topic.row.get("does", ""))) and (reply := does(t, person, question)):
        return reply
    own = [person.side or "", telling.mood(person), "plain"]
    if (wording := next((each for each in own if each in topic.row), None)) is None:
        return ""
    if known := topic.row.get("lasting") and person.fact(f"said {topic.name}"):
        return known.value
    slots = {"who": person, "lead": learning.lead(t, person.name) if "{lead" in str(topic.row[wording]) else ""}
    reply = telling.variant(t, f"{topic.name}.{wording}", topic.row[wording], slots)
    if topic.row.get("lasting") and wording != "cold":
        telling.learn(
            t, person, Fact(relation=f"said {topic.name}", text=telling.quoted(t, reply), value=reply, source=person.id)
        )
    return reply


def _hearing(t: StoryTurn, person: Entity, question: Question, speech: Speech) -> str:
    """They are told something, which they keep."""
    words = tokens(speech.text, t.lang)
    told = turned(words, t.lang) if speech.reported and t.lang == "en" else telling.quoted(t, typed(words))
    fact = Fact(
        relation="told", text=line(t, "memories.told", who=person, said=told), source="player", believers=[person.id]
    )
    if fact in person.facts:
        return line(t, "replies.told_already", who=person)
    telling.learn(t, person, fact)
    telling.change(t, "remembered", text=fact.text, who=person)
    return _remark_on(t, person, question) or line(t, f"replies.{telling.mood(person)}_told", who=person)


def _remark_on(t: StoryTurn, person: Entity, question: Question) -> str:
    """What they have to say of someone or something that the adventure knows."""
    found = briefed.briefing(t)
    for one in question.named:
        entry = briefed.entry_of(t, one)
        if person.side == "patron" and isinstance(entry, briefings.Person | briefings.Thing) and entry.about:
            telling.learn(t, one, Fact(relation="about", text=telling.quoted(t, entry.about), source=person.id))
            return entry.about
        for suspect in allowed(t, found.suspects) if found and _willing(person) else []:
            if suspect.name == one.name:
                return suspect.opinion
    return ""


def _from_the_world(t: StoryTurn, person: Entity, question: Question, *, about: bool) -> str:
    if remark := _remark_on(t, person, question):
        return remark
    secret = secrets.touched(t, question)
    if about and not secret and (one := question.subject()) and one.side != "hero":
        return _opinion(t, person, one)
    if not (secret or about):
        if question.asks == "whether":
            return _yes_or_no(t, person, question)
        if found := open_answers.answer(t, question, source=person.id, guess=False):
            return found.text
    return f"{line(t, 'replies.does_not_know', who=person)} {learning.confide(t, person)}"


def _opinion(t: StoryTurn, person: Entity, one: Entity) -> str:
    t.state.world.name(one)
    if known := person.fact(f"thinks of {one.id}"):
        return known.value
    if one.kind == "person":
        said = line(t, "replies.of_foes" if present.is_foe(one) else "replies.of_someone", who=person, it=one)
    elif entry := furnishing.picked(t, one, "clues"):
        said = line(t, "replies.of_something", it=one, text=furnishing.filled(t, entry.text, one))
    else:
        return f"{line(t, 'replies.does_not_know', who=person)} {learning.confide(t, person)}"
    telling.learn(
        t, person, Fact(relation=f"thinks of {one.id}", text=telling.quoted(t, said), value=said, source=person.id)
    )
    return said


def _yes_or_no(t: StoryTurn, person: Entity, question: Question) -> str:
    """The dice decide what is so, and they tell it. "You" in the question is this person."""
    if question.says("of_you"):
        question.mentions = {-1: person, **question.mentions}
    yes = yes_or_no.known(t, question)
    if yes is None:
        yes = t.dice.roll(1, 100, "reply", physical=False)[0] <= 50
        word = t.word(f"story.questions.{'yes' if yes != question.says('negation') else 'no'}")
        shown = line(t, "replies.noted", who=person, question=telling.quoted(t, question.text), answer=word)
        settled.keep(t, question.key(), word, "yes" if yes else "no", source=person.id)
        telling.learn(
            t, person, Fact(relation=question.key(), text=shown, value="yes" if yes else "no", source=person.id)
        )
    return line(t, f"replies.{'yes' if yes != question.says('negation') else 'no'}", who=person)


def _as_a_suspect(t: StoryTurn, person: Entity, question: Question) -> str:
    """They own up to what is on their file, which everyone can read."""
    case = t.state.story.open_case
    file = next((each for each in case.suspects if each.name == person.name), None) if case else None
    if case is None or file is None or question.named:
        return ""
    for at, habit in enumerate(file.habits):
        both = " ".join({each.habits[at] for each in case.suspects if each.habits[at:]})
        if question.stems & (stems(both, t.lang) - stems(line(t, "replies.plain_words"), t.lang)):
            telling.say(t, "replies.habit", who=person, habit=habit)
            return line(t, "replies.no_secret", who=person)
    return ""


def _name(t: StoryTurn, person: Entity, _: Question) -> str:
    if person.plural or (present.is_foe(person) and not person.name[:1].isupper()):
        return ""
    role = person.text.split(",")[0].rstrip(".")
    return line(t, "replies.name_and_role" if role else "replies.name", name=open_answers.name_of(t, person), role=role)


def _want(t: StoryTurn, person: Entity, _: Question) -> str:
    entry = briefed.entry_of(t, person)
    if isinstance(entry, briefings.Person) and entry.wants:
        return entry.wants
    if person.side or not _willing(person) or person.plural:
        return ""
    said = line(t, "looking.wants", who=person, text=learning.want_of(t, person))
    telling.tell(t, line(t, "replies.comes_out", text=said))
    telling.learn(t, person, Fact(relation="want", text=said), announce=True)
    return line(t, "replies.help_with_that", who=person)


def _written_for_suspect(field: str) -> Callable[[StoryTurn, Entity, Question], str]:
    def does(t: StoryTurn, person: Entity, question: Question) -> str:
        found = briefed.briefing(t)
        entry = next((each for each in allowed(t, found.suspects) if each.name == person.name), None) if found else None
        if entry is None or any(each.side == "suspect" for each in question.named):
            return ""
        said: str = getattr(entry, field)
        telling.learn(t, person, Fact(relation=field, text=telling.quoted(t, said), source=person.id))
        return said

    return does


def _victim(t: StoryTurn, person: Entity, question: Question) -> str:
    return _written_for_suspect("victim")(t, person, question)


def _secret(t: StoryTurn, person: Entity, _: Question) -> str:
    """Only someone devoted to the hero confides it, and never a suspect."""
    if (person.attitude or 0) < 2 or person.side:
        return ""
    learning.secret(t, person)
    return line(t, "replies.confided", who=person)


_DOES: dict[str, Callable[[StoryTurn, Entity, Question], str]] = {
    "name": _name,
    "want": _want,
    "alibi": _written_for_suspect("alibi"),
    "victim": _victim,
    "secret": _secret,
    "memory": lambda t, person, _: _memory(t, person),
    "news": lambda t, person, _: learning.confide(t, person) if _willing(person) else "",
}
