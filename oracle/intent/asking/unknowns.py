"""When nothing answers an open question: that the hero does not know, and how they might find out."""

from oracle.games.contract import StoryTurn
from oracle.intent.asking import restating
from oracle.intent.asking.question import Question, stems
from oracle.intent.asking.settled import Answer
from oracle.story.living import briefed, furnishing, learning, present
from oracle.story.living.telling import line


def answer(t: StoryTurn, question: Question) -> Answer:
    if question.says("how_to"):
        return Answer(line(t, "answers.try_it", lead=learning.lead(t)), lasting=False)
    if question.says("of_myself") and not question.called:
        return Answer(line(t, "answers.yours_to_say"), lasting=False)
    if question.says("what_i_know"):
        return Answer(f"{line(t, 'answers.never_met')} {_way_to_learn(t, question)}", lasting=False)
    if (seen := _first_look(t, question)) and question.asks == "what":
        return Answer(seen, lasting=False)
    kind = "how_many" if question.says("counting") else question.asks
    inner = restating.embedded(t, question)
    said = line(t, "answers.unknown" if inner else f"answers.unknown_{kind}", text=inner)
    return Answer(" ".join(filter(None, [seen, said, _way_to_learn(t, question)])), lasting=False)


def _first_look(t: StoryTurn, question: Question) -> str:
    """What can be seen of the thing in question, if the hero has not looked at it yet."""
    if question.says("supposing") or question.asks in ("why", "when") or question.measure == "lasting":
        return ""
    things = (each for each in question.called if each.kind == "thing" and briefed.entry_of(t, each))
    things = (each for each in things if stems(each.name, t.lang) & question.stems)  # boots are no motorbikes
    unseen = next((each for each in things if present.is_near(t, each) and not each.fact("looks")), None)
    return furnishing.lasting(t, unseen, "looks") if unseen else ""


def _way_to_learn(t: StoryTurn, question: Question) -> str:
    company = [each for each in present.company(t) if "animal" not in present.tags(t, each)]
    if named := next((each for each in question.named if each in company), None):
        return line(t, "answers.make_them" if present.is_foe(named) else "answers.ask_them", it=named)
    if t.state.story.open_case:
        return line(t, "looking.lead", lead=learning.lead(t))
    if friend := next((each for each in company if not present.is_foe(each)), None):
        return line(t, "answers.ask_them", it=friend)
    return line(t, "answers.ask_around" if t.state.story.quest else "answers.undecided")
