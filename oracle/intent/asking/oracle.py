"""A question to the GM. Known facts come first, hidden truths are withheld, and only then is anything new decided."""

from oracle.core import text
from oracle.core.grammar import capitalised
from oracle.games.contract import StoryTurn
from oracle.intent.asking import (
    casebook,
    consulting,
    counting,
    open_answers,
    recollection,
    restating,
    secrets,
    settled,
    splitting,
    standing,
    unknowns,
    yes_or_no,
)
from oracle.intent.asking.question import Question
from oracle.intent.asking.settled import Answer
from oracle.intent.asking.yes_or_no import CHANCES, TWISTS, Odds, Throw
from oracle.intent.deeds.referents import Referents
from oracle.story.generators.draws import deal, named
from oracle.story.known import pick_up
from oracle.story.living import finds, learning, telling


def ask(t: StoryTurn, finder: Referents, asked: str, odds: Odds = "even") -> None:
    throws = [Throw.made(t)]  # even when it is not needed, so that a seed keeps its later dice
    parts = splitting.questions(asked, t.lang)
    for part in parts:
        question, shown = Question.of(finder, part), part if parts[1:] else capitalised(asked.strip())
        t.fields.update(twist=None, chance=CHANCES[odds])
        if answer := _without_dice(t, question, checking=splitting.is_checking(asked, t.lang)):
            _give(t, question, shown, answer)
        else:
            _roll(t, question, shown, throws.pop() if throws else Throw.made(t), CHANCES[odds])
        t.state.world.name(*(each for each in question.named[:1] if each.side != "hero"))


def _without_dice(t: StoryTurn, question: Question, *, checking: bool) -> Answer | None:
    if found := _plain_to_all(t, question):
        return found
    closed, guilt = question.asks == "whether", question.says("guilt")
    # What the hero can see for themselves is no secret, even of a suspect.
    stranger = recollection.unknown_name(t, question)
    visible = question.says("plain_view") and not (
        guilt or stranger or question.says("mastermind") or question.says("of_standing")
    )
    secret = not visible and secrets.touched(t, question)
    on_a_suspect = secret and any(each.side == "suspect" for each in question.named)
    guilt = guilt or (on_a_suspect and closed and not question.rest)  # "Was it Stella?"
    if secret and (guilt or (question.asks == "who" and question.says("mastermind") and not question.named)):
        return _withheld(t)
    if found := recollection.identity(t, question) or recollection.by_facet(t, question):
        return found
    known = yes_or_no.known(t, question) if closed else None
    if known is None and (found := _already_told(t, question, with_lore=not on_a_suspect, checking=checking)):
        return found
    if secret:
        inner = "" if question.named else restating.embedded(t, question)
        return open_answers.in_the_open(t, question) or _withheld(t, inner)
    if stranger:
        return Answer(telling.line(t, "answers.unheard_of", name=stranger))
    if known is not None:
        yes = known != question.says("negation")
        bare = f"negative_{'yes' if yes else 'no'}" if question.says("negation") else "already_so"
        return Answer(restating.restated(t, question, yes=yes) or telling.line(t, f"answers.{bare}"), yes=yes)
    return None if closed else open_answers.answer(t, question) or unknowns.answer(t, question)


def _plain_to_all(t: StoryTurn, question: Question) -> Answer | None:
    """What the board, the sheet or the hero's own eyes settle."""
    if found := _of_the_concealed(t, question) or casebook.answer(t, question):
        return found
    if found := standing.of_the_hero(t, question) or consulting.in_sight(t, question) or standing.answer(t, question):
        return found
    if question.says("my_money") or question.says("the_hour"):
        return recollection.by_facet(t, question) or open_answers.answer(t, question)
    if question.asks == "whether" and (fact := settled.recall(t, f"either {question.key()}")):
        return Answer(fact.text)
    return counting.answer(t, question)


def _already_told(t: StoryTurn, question: Question, *, with_lore: bool, checking: bool) -> Answer | None:
    with_lore = with_lore and not (any(map(question.says, ("appearance", "activity", "my_having"))))
    readable = question.says("out_of_view") and any(each.kind == "thing" for each in question.called)
    with_lore = with_lore and not (readable and question.asks == "what") and not restating.alternatives(t, question)
    if with_lore and (found := consulting.hearsay(t, question) or consulting.lore(t, question)):
        return found
    if found := recollection.in_so_many_words(t, question):
        return found
    reading = question.says("what_it_says")
    if found := consulting.bearing_on(t, question) or (None if reading else recollection.of_an_edge(t, question)):
        return found
    if question.asks != "whether":
        pressing = question.says("time_left") and not question.says("arriving") and recollection.is_plotted(t, question)
        return standing.deadline(t, question) if pressing else None
    reminder = recollection.reminder(t, question) if checking else None
    return reminder or casebook.evidence(t, question) or consulting.in_the_scene(t, question)


def _of_the_concealed(t: StoryTurn, question: Question) -> Answer | None:
    concealed = question.asks != "what" and any(t.state.world.is_concealed(each) for each in question.named)
    return _withheld(t) if concealed else None


def _withheld(t: StoryTurn, inner: str = "") -> Answer:
    key = "answers.still_to_learn" if inner else "answers.withheld"
    return Answer(telling.line(t, key, lead=learning.lead(t), text=inner), withheld=True)


def _give(t: StoryTurn, question: Question, shown: str, answer: Answer) -> None:
    t.say("story.questions.put", question=shown)
    just_told = answer.text in " ".join(beat.prose for beat in t.brief.beats)
    if just_told and answer.yes is None and not answer.withheld:
        t.fields.update(answer="open", text=answer.text)
    elif answer.withheld:
        telling.tell(t, answer.text)
        t.fields.update(answer="withheld", text=answer.text)
    elif answer.yes is None or question.asks != "whether":
        t.tell("story.questions.told_open", question=shown, text=answer.text)
        t.fields.update(answer="open", text=answer.text)
    else:
        t.brief.outcome = word = "yes" if answer.yes else "no"
        t.say(f"story.questions.{word}")
        telling.tell(t, "" if just_told else answer.text)
        t.fields.update(answer=word, chance=100 * answer.yes)


def _roll(t: StoryTurn, question: Question, shown: str, throw: Throw, chance: int) -> None:
    yes, twist = throw.roll <= chance, TWISTS.get(throw.nuance)
    if either := restating.alternatives(t, question):
        _choose(t, question, shown, either[not yes], throw, chance)
        return
    answer = "yes" if yes else "no"
    t.say("story.questions.asked", question=shown, chance=chance)
    throw.show(t, chance)
    t.say(f"story.questions.{answer}_{twist}" if twist else f"story.questions.{answer}")
    t.fields.update(answer=answer, twist=twist)
    t.brief.outcome = answer
    word = text.Phrase(f"story.questions.{answer}_word")
    said = yes_or_no.make_so(t, question, yes=yes != question.says("negation"))
    bare = "" if said else telling.line(t, f"answers.{'negative_' * question.says('negation')}{answer}")
    more = _detail(t, question, yes=yes)
    if twist is None:
        detail = f"{said or bare} {more}".strip()
        t.tell("story.questions.told", question=shown, answer=word, detail=detail)
        return
    idea = _twist(t, question, answer, twist)
    if t.state.story.quest:
        said = said or bare
        whole = telling.line(t, f"answers.twist_{twist}", text=said.removesuffix("."), idea=idea)
        t.tell("story.questions.told_open", question=shown, text=f"{whole} {more}".strip())
        return
    t.tell(f"story.questions.told_{twist}", question=shown, answer=word, idea=idea)
    pick_up(t, idea)


def _detail(t: StoryTurn, question: Question, *, yes: bool) -> str:
    """In an adventure, a yes to "is there a way out?" goes on to say where."""
    if not (yes and t.state.story.quest) or question.says("negation"):
        return ""
    sorts = (*finds.SOUGHT, "question") if question.says("presence") else ("sight", "question")
    kind = finds.kind_of(t, question.plain, *sorts)
    return finds.detail(t, kind)


def _choose(t: StoryTurn, question: Question, shown: str, said: str, throw: Throw, chance: int) -> None:
    """The first of two alternatives has the chance of a yes."""
    t.say("story.questions.put", question=shown)
    t.say("world.answers.either", faces=throw.faces(chance)[:1], roll=throw.roll, chance=chance)
    settled.keep(t, f"either {question.key()}", said, "")
    settled.file(t, question.named, question.key(), restating.with_its_answer(t, question, said))
    t.tell("story.questions.told_open", question=shown, text=said)
    t.fields.update(answer="open", text=said)


def _twist(t: StoryTurn, question: Question, answer: str, twist: str) -> str:
    """Whether a yes is good news is unknown, so a twist strengthens or weakens the answer, for good or ill."""
    if not (t.state.story.quest and question.finder.hero):
        return named(t, deal(t, f"twists_{twist}", text.entry(f"story.questions.ideas_{twist}")[t.lang]))
    # An adventure has its own intrigue, which a stray name or plot would only muddle.
    shape = next((each for each in ("presence", "ability") if question.says(each)), "plain")
    return telling.line(t, f"twists.{shape}_{answer}_{twist}")
