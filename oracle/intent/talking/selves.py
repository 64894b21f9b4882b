"""What people say of themselves: their trade, their want, their habits and, once they are found out, their deed."""

import re

from oracle.content import briefings
from oracle.core.grammar import capitalised
from oracle.games.contract import StoryTurn
from oracle.intent.asking import open_answers
from oracle.intent.asking.question import stems
from oracle.intent.talking.asked import Asked, listed, of_myself
from oracle.story.living import briefed, learning, present, telling
from oracle.story.living.telling import line
from oracle.world.entities import Entity, Fact


def role_of(person: Entity) -> str:
    return re.split(r"[.,]", person.text)[0]


def name(t: StoryTurn, asked: Asked) -> str:
    person = asked.person
    if person.plural or (present.is_foe(person) and not person.name[:1].isupper()):
        return ""
    role = role_of(person)
    return line(t, "replies.name_and_role" if role else "replies.name", name=open_answers.name_of(t, person), role=role)


def want(t: StoryTurn, asked: Asked) -> str:
    person = asked.person
    entry = briefed.entry_of(t, person)
    if isinstance(entry, briefings.Person) and entry.wants:
        return entry.wants
    if person.side or telling.mood(person) == "cold" or person.plural:
        return ""
    wanted = learning.want_of(t, person)
    telling.learn(t, person, Fact(relation="want", text=line(t, "looking.wants", who=person, text=wanted)))
    return f"{of_myself(t, wanted, person)} {line(t, 'replies.help_with_that', who=person)}"


def about_themselves(t: StoryTurn, asked: Asked) -> str:
    """A question that touches what the story has already said of them."""
    person, said = asked.person, asked.question.stems
    flaw = "".join(re.findall(r"(?:Flaw|Défaut)\s?: (.+)", person.text))
    if flaw and (asked.says("own_fault") or len(said & stems(flaw, t.lang)) > 1):
        return line(t, "replies.own_flaw", flaw=of_myself(t, flaw, person))
    shared = said & stems(" ".join(person.want.split()[1:]), t.lang)
    if shared and (asked.is_personal or len(shared) > 1 or len(said) == 1):
        return _want_in_detail(t, asked)
    if person.want and not asked.asks and asked.says("own_want"):
        return _want_in_detail(t, asked)
    if asked.says("own_life"):
        trade = line(t, "replies.own_role", role=role_of(person)) if role_of(person) and asked.subject else ""
        return f"{trade} {want(t, asked)}".strip()
    return ""


def _want_in_detail(t: StoryTurn, asked: Asked) -> str:
    person, asks = asked.person, asked.question.asks
    wanted = of_myself(t, person.want, person)
    if not asked.asks:
        return line(t, "replies.want_touched", want=wanted)
    key = f"replies.want_{asks if asks in ('why', 'whether', 'what') and not asked.subject else 'told'}"
    return line(t, key, want=wanted)


def habit(t: StoryTurn, asked: Asked) -> str:
    """What is on the suspects' files, which everyone can read."""
    case, question = t.state.story.open_case, asked.question
    if (
        case is None
        or asked.subject
        or not (asked.asks or asked.says("show_me"))
        or question.asks not in ("who", "whether", "what", "how")
    ):
        return ""
    said = question.stems - stems(listed(t.lang)["stock_words"], t.lang)
    shared = [
        (len(said & stems(each, t.lang)), at, each) for file in case.suspects for at, each in enumerate(file.habits)
    ]
    count, at, closest = max(shared, default=(0, 0, ""))
    others = [each.name for each in question.named if each.side == "suspect"]
    if not count or len(said) - count > 2 + 2 * len(others):
        return ""
    if question.asks == "who":
        names = [each.name for each in case.suspects if each.habits[at : at + 1] == [closest]]
        names.sort(key=lambda each: each == asked.person.name)
        me = line(t, "replies.me")
        return line(
            t,
            "replies.habit_of_some",
            names=[me if each == asked.person.name else each for each in names],
            habit=closest,
        )
    whose = others[0] if others else asked.person.name if asked.is_personal else ""
    file = next((each for each in case.suspects if each.name == whose and each.habits[at:]), None)
    if file is None:
        return ""
    if others:
        return line(t, "replies.habit", who=file.name, habit=file.habits[at])
    return f"{of_myself(t, file.habits[at], asked.person)} {line(t, 'replies.no_secret', who=asked.person)}"


def charged(t: StoryTurn, asked: Asked, whole: Asked) -> str:
    """A suspect who is told that they did it. The guilty and the innocent say the same."""
    case = t.state.story.open_case
    file = next((each for each in case.suspects if each.name == asked.person.name), None) if case else None
    if case is None or file is None or not whole.says("charge"):
        return ""
    return line(t, "replies.cleared" if file.accused else "replies.charged" if case.ahead else "replies.cornered")


def confession(t: StoryTurn, asked: Asked) -> str:
    """The unmasked culprit tells again what the end of the case has made public, and no more."""
    case, quest, person = t.state.story.case, t.state.story.adventure, asked.person
    if case is None or case.status != "solved" or case.culprit != person.name:
        return ""
    asks = asked.question.asks
    if asked.says("paymaster") or (asks == "who" and not asked.subject):
        known = quest and quest.villain_known
        return line(t, "replies.paid_by", it=quest.plot.villain.name) if quest and known else line(t, "replies.alone")
    if asked.says("regret"):
        return line(t, "replies.regrets")
    if asks == "where" and "alibi" not in asked.plain:
        return line(t, "replies.handed_over", it=quest.plot.lair.name) if quest else line(t, "replies.as_you_said")
    told = re.split(r"(?<=\.) ", case.truth)
    of_the_deed = asked.says("charge") or asked.says("the_deed") or len(asked.question.words) == 1
    if asks in ("why", "how") and of_the_deed and len(told) > 2:
        truth = told[0] if asks == "why" else told[-2]
        telling.say(t, "replies.owns_up", who=person, truth=capitalised(truth))
        return line(t, f"replies.confessed_{asks}")
    return line(t, "replies.admits") if asked.says("charge") or not asked.asks else ""
