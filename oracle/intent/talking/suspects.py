"""What the people of a case say: their habits, their denials and, once they are found out, their deed."""

import re
from dataclasses import replace

from oracle.core.grammar import capitalised
from oracle.games.contract import StoryTurn
from oracle.intent.asking.question import stem, stems
from oracle.intent.talking.asked import Asked, of_myself
from oracle.intent.talking.topics import listed
from oracle.story.generators.draws import allowed
from oracle.story.living import briefed, present, telling
from oracle.story.living.telling import line
from oracle.story.mystery import building
from oracle.world.entities import Fact

_MOST_LEFT = 3  # words of a question that may have nothing to do with the habit, when one of them plainly does


def habit(t: StoryTurn, asked: Asked, *, their_own: bool = False) -> str:
    """What is on the suspects' files, which everyone can read."""
    case, question = t.state.story.open_case, asked.question
    if case is None or (found := habit_meant(t, asked)) is None:
        return ""
    at, closest = found
    others = [each.name for each in question.named if each.side == "suspect"]
    if asked.asks and (question.asks == "who" or asked.says("any_of_you")) and not others:
        names = [each.name for each in case.suspects if each.habits[at : at + 1] == [closest]]
        names.sort(key=lambda each: each == asked.person.name)
        me = line(t, "replies.me")
        names = [me if each == asked.person.name else each for each in names]
        return line(t, "replies.habit_of_some", names=names, habit=closest)
    speaks_of_them = their_own or asked.is_personal or asked.says("second_person", asked.context)
    whose = others[0] if others else asked.person.name if speaks_of_them else ""
    file = next((each for each in case.suspects if each.name == whose and each.habits[at:]), None)
    if file is None:
        return ""
    if others:
        return line(t, "replies.habit", who=file.name, habit=file.habits[at])
    why = "habit_why" if question.asks == "why" else "no_secret"
    return f"{of_myself(t, file.habits[at], asked.person)} {line(t, f'replies.{why}', who=asked.person)}"


def habit_meant(t: StoryTurn, asked: Asked) -> tuple[int, str] | None:
    """By a word of its theme, such as "pet" for a cat, or by most of the question's words."""
    case, voice = t.state.story.open_case, listed(t.lang)
    if case is None:
        return None
    names = stems(" ".join(each.name for each in case.suspects), t.lang)
    said = asked.unexplained(asked.text) - names
    most_left = _MOST_LEFT if asked.question.asks not in ("who", "why") else 1
    said |= asked.unexplained(asked.context) - names if len(said) < 2 else set()
    said -= (
        {stem(each.text, t.lang) for each in asked.question.words[1:] if each.typed.istitle()}
        if len(said) < 2
        else set()
    )
    themes = [each for each in (stems(words, t.lang) for words in voice["habits"]) if each & said]
    if asked.question.asks == "who" and asked.caught("of_the_past") and asked.says("of_the_night"):
        return None  # who made the coffee is not who drinks it
    scored = []
    for at, written in dict.fromkeys((at, each) for file in case.suspects for at, each in enumerate(file.habits)):
        own = stems(written, t.lang)
        telling_words = own - stems(voice["stock_words"], t.lang)
        akin = {word for each in themes if each & telling_words for word in each & said}
        shared, left = said & telling_words, said - own - akin
        if asked.caught("of_the_past") and (noun := stems(asked.noun, t.lang)) and not noun & (own | akin):
            continue  # who wrote the letter is not how they write
        if (akin and len(left) <= most_left) or len(shared) > len(left) + (asked.question.asks == "why"):
            liked = stems(re.split(r" and | but |, | et | mais ", written)[0], t.lang)
            scored.append((len(shared | akin), len(said & liked), at, written))
    return max(scored)[2:] if scored else None


def written(t: StoryTurn, asked: Asked, field: str) -> str:
    """Their alibi, or what they say of the victim."""
    found, person = briefed.briefing(t), asked.person
    entry = next((each for each in allowed(t, found.suspects) if each.name == person.name), None) if found else None
    if entry is None or any(each.side == "suspect" for each in asked.question.named):
        return ""
    said: str = getattr(entry, field)
    telling.learn(t, person, Fact(relation=field, text=telling.quoted(t, said), source=person.id))
    return said


def in_turn(t: StoryTurn, asked: Asked) -> str:
    """Everyone's alibi, for a hero who asks them all at once."""
    if not (t.state.story.open_case and asked.says("all_their_alibis")):
        return ""
    here = [each for each in present.company(t) if each.side == "suspect"]
    alibis = [(each, written(t, replace(asked, person=each), "alibi")) for each in here]
    told = [line(t, "replies.in_turn", who=each, text=telling.quoted(t, alibi)) for each, alibi in alibis if alibi]
    return " ".join([line(t, "replies.one_by_one"), *told]) if told else ""


def alibi_of_another(t: StoryTurn, asked: Asked) -> str:
    named, found = [each for each in asked.question.named if each.side == "suspect"], briefed.briefing(t)
    for each in allowed(t, found.suspects) if found and t.state.story.open_case and named else []:
        if each.name == named[0].name:
            return line(t, "replies.their_alibi", it=named[0], alibi=each.alibi)
    return ""


def circle(t: StoryTurn, asked: Asked) -> str:
    """Those who could have done it: by name once the case is open, and by trade before."""
    quest, case, person = t.state.story.quest, t.state.story.open_case, asked.person
    if case and person.side in ("suspect", "patron"):
        others = [each.name for each in case.suspects if each.name != person.name]
        return line(t, "replies.any_of_us" if person.side == "suspect" else "replies.any_of_them", names=others)
    if quest and "case" in quest.parts and person.side == "patron":
        frame = next((each for each in building.frames(t) if each.id == quest.plot.mystery), None)
        if frame and (roles := [each.role for each in allowed(t, frame.suspects)]):
            return line(t, "replies.any_of_them", names=roles)
    return ""


def charged(t: StoryTurn, whole: Asked) -> str:
    """A suspect who is told that they did it. The guilty and the innocent say the same."""
    case = t.state.story.open_case
    file = next((each for each in case.suspects if each.name == whole.person.name), None) if case else None
    if case is None or file is None or not whole.says("charge"):
        return ""
    return line(t, "replies.cleared" if file.accused else "replies.charged" if case.ahead else "replies.cornered")


def confession(t: StoryTurn, asked: Asked, part: str) -> str:
    """The unmasked culprit tells again what the end of the case has made public, and no more."""
    case, quest = t.state.story.case, t.state.story.adventure
    assert case
    told = re.split(r"(?<=\.) ", case.truth)
    if part == "paymaster":
        known = quest and quest.villain_known
        return line(t, "replies.paid_by", it=quest.plot.villain.name) if quest and known else line(t, "replies.alone")
    if part == "where":
        return line(t, "replies.handed_over", it=quest.plot.lair.name) if quest else line(t, "replies.as_you_said")
    if len(told) <= 2:
        return ""
    truth = told[{"why": 0, "how": -2, "proof": -1}[part]]
    telling.say(t, "replies.owns_up", who=asked.person, truth=capitalised(truth))
    return line(t, f"replies.confessed_{part}")
