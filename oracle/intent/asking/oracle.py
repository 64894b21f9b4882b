"""A question to the GM. Known facts come first, hidden truths are withheld, and only then is anything new decided."""

from oracle.core import text
from oracle.games.contract import StoryTurn
from oracle.intent.asking import lore, open_answers, secrets, yes_or_no
from oracle.intent.asking.question import Question
from oracle.intent.asking.yes_or_no import CHANCES, TWISTS, Odds, Throw
from oracle.intent.deeds.referents import Referents
from oracle.story.generators.draws import deal, named
from oracle.story.known import pick_up
from oracle.story.living import learning, telling

# What the hero can see for themselves is no secret, even of a suspect.
_IN_PLAIN_VIEW = "plain_view"


def ask(t: StoryTurn, finder: Referents, asked: str, odds: Odds = "even") -> None:
    question, chance = Question.of(finder, asked), CHANCES[odds]
    throw = Throw.made(t)  # even when it is not needed, so that a seed keeps its later dice
    t.fields.update(twist=None, chance=chance)
    closed = question.asks == "whether"
    visible = question.says(_IN_PLAIN_VIEW) and not question.says("guilt")
    known = yes_or_no.known(t, question) if closed else None
    written = None if known is not None or visible else lore.best(t, question, None)
    secret = not visible and secrets.touched(t, question)
    if secret and (question.says("guilt") or any(each.side == "suspect" for each in question.named) or not written):
        _withhold(t, question)
    elif written and (not closed or written[1].answer):
        learning.keep_lore(t, None, *written)
        _open(t, question, written[1].fact)
    elif not closed and (answer := open_answers.answer(t, question)):
        _open(t, question, answer.text)
    elif known is not None:
        _already_so(t, question, yes=known != question.says("negation"))
    else:
        _roll(t, question, throw, chance)


def _withhold(t: StoryTurn, question: Question) -> None:
    said = telling.line(t, "answers.withheld", lead=learning.lead(t))
    t.say("story.questions.put", question=question.text)
    telling.tell(t, said)
    t.fields.update(answer="withheld", text=said)


def _open(t: StoryTurn, question: Question, said: str) -> None:
    t.say("story.questions.put", question=question.text)
    t.tell("story.questions.told_open", question=question.text, text=said)
    t.fields.update(answer="open", text=said)


def _already_so(t: StoryTurn, question: Question, *, yes: bool) -> None:
    answer = "yes" if yes else "no"
    t.say("story.questions.put", question=question.text)
    t.say(f"story.questions.{answer}")
    t.brief.outcome = answer
    telling.say(t, "answers.already_so", text=yes_or_no.restated(t, question, yes=yes))
    t.fields.update(answer=answer, chance=100 * yes)


def _roll(t: StoryTurn, question: Question, throw: Throw, chance: int) -> None:
    yes, twist = throw.roll <= chance, TWISTS.get(throw.nuance)
    answer = "yes" if yes else "no"
    t.say("story.questions.asked", question=question.text, chance=chance)
    throw.show(t, chance)
    t.say(f"story.questions.{answer}_{twist}" if twist else f"story.questions.{answer}")
    t.fields.update(answer=answer, twist=twist)
    t.brief.outcome = answer
    word = text.Phrase(f"story.questions.{answer}_word")
    said = yes_or_no.make_so(t, question, yes=yes != question.says("negation"))
    if twist is None:
        t.tell("story.questions.told", question=question.text, answer=word, detail=said)
        return
    # Whether a yes is good news is unknown, so a twist strengthens or weakens the answer, for good or ill.
    idea = named(t, deal(t, f"twists_{twist}", text.entry(f"story.questions.ideas_{twist}")[t.lang]))
    t.tell(f"story.questions.told_{twist}", question=question.text, answer=word, idea=idea)
    pick_up(t, idea)
