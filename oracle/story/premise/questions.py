"""The questions that complete a premise, and the command `answer`."""

from typing import Annotated

from pydantic import StringConstraints

from oracle import bundled
from oracle.content import motifs
from oracle.content.premise import Figure, GoalKind
from oracle.core import text
from oracle.core.audience import TABLE
from oracle.core.errors import Refusal
from oracle.core.grammar import capitalised
from oracle.core.model import Text
from oracle.engine.command import Action, Arg, Usage
from oracle.engine.state import Call, Option, Pending, State, Step
from oracle.games.contract import StoryTurn, game
from oracle.story import era
from oracle.story.generators.draws import universe_of
from oracle.story.premise import answers, dating, figures, reading, shaping, suggestions, words
from oracle.story.premise.draft import Draft

MOST_QUESTIONS = 5
LONGEST_PREMISE = 600  # characters
LONGEST_ANSWER = 200
# Bans come first, since they decide what may be suggested. The last in `_NEEDED` are the first to be left unasked.
_ORDER = ("banned", "aim", "villain", "token", "home", "ally", "stake")
_NEEDED = ("aim", "token", "villain", "stake", "banned", "home", "ally")
_OPEN_AIMS: tuple[GoalKind, ...] = ("discover", "protect", "recover", "revenge", "escape")


class Answer(Action):
    usage = Usage(
        "answer",
        "répondre",
        "Answer a question about your premise",
        "Répondre à une question sur votre idée de départ",
        answers=True,
    )
    text: Annotated[
        Text, StringConstraints(max_length=LONGEST_ANSWER), Arg("Your answer", "Votre réponse", "texte", rest=True)
    ]

    def answers(self, state: State) -> bool:
        return state.asks_about_the_premise

    def run(self, t: StoryTurn) -> None:
        if not (t.state.pending and t.state.asks_about_the_premise):
            raise Refusal("story.premise.nothing_to_answer")
        suggested, t.state.pending = Settle.model_validate(t.state.pending.options[0].then.args), None
        said, role = " ".join(self.text.split()), suggested.question
        if answers.says(said, t.lang, "skipping"):
            t.then(suggested)
            return
        settled = Settle(draft=suggested.draft, question=role)
        if answers.says(said, t.lang, "nothing"):
            pass
        elif words.other_language(said, t.lang):
            raise Refusal("story.premise.other_language")
        elif role in ("aim", "banned"):
            settled.words = said
        else:
            settled.figure = _checked(t, suggested.draft, role, answers.figure(said, role, t.lang))
        if role == "home" and settled.figure and figures.is_vast(settled.figure, t.lang) and suggested.figure:
            settled.draft.region, settled.figure = settled.figure, suggested.figure
        t.then(settled)


class Read(Step):
    step = "premise.read"
    text: str
    at_once: bool = False

    def run(self, t: StoryTurn) -> None:
        said = " ".join(self.text.split())
        if len(said) > LONGEST_PREMISE:
            raise Refusal("story.premise.too_long", given=len(said), limit=LONGEST_PREMISE)
        if not any(len(each) > 1 for each in motifs.words_of(said)):
            raise Refusal("story.premise.no_words")
        if words.other_language(said, t.lang):
            raise Refusal("story.premise.other_language")
        if game(t).busy(t.state):
            raise Refusal("story.adventures.busy")
        draft, dated = Draft(), dating.read(said, t.lang)
        draft.premise.text, draft.dated = said, bool(dated.banned or dated.year is not None or t.state.story.adventure)
        _date(t, draft, dated)
        reading.read(draft, dated.rest, t.lang)
        for role, one in draft.premise.cast().items():
            setattr(draft.premise, role, suggestions.as_known(t, one))
        shaping.set_pets_aside(t, draft)
        _show_what_was_read(t, draft)
        _go_on(t, draft, at_once=self.at_once)


class Settle(Step):
    """One answer. With no figure, kind or words, it leaves the matter to the director."""

    step = "premise.settle"
    draft: Draft
    question: str
    figure: Figure | None = None
    kind: GoalKind | None = None
    words: str = ""
    at_once: bool = False  # the suggestions are taken for the other questions

    def run(self, t: StoryTurn) -> None:
        draft = self.draft
        draft.asked.append(self.question)
        if self.figure:
            one = shaping.within_the_region(t, draft, self.figure) if self.question == "home" else self.figure
            setattr(draft.premise, self.question, one)
            where = f" {draft.region.at}" if draft.region and one.at != self.figure.at else ""
            t.say(f"story.premise.is_{self.question}", it=_labelled(one) + where)
        elif self.question == "banned" and self.words:
            dated = dating.read_bans(self.words, t.lang)
            if not dated.banned and dated.year is None:
                raise Refusal("story.premise.unread_answer", wanted=text.Phrase("story.premise.wanted_banned"))
            _date(t, draft, dated)
        elif self.question == "aim":
            if self.words:
                reading.read(draft, self.words, t.lang, with_hero=False)
                if draft.kind is None:
                    raise Refusal("story.premise.unread_answer", wanted=text.Phrase("story.premise.wanted_aim"))
            draft.kind = draft.kind or self.kind or "discover"
        _go_on(t, draft, at_once=self.at_once)


def _date(t: StoryTurn, draft: Draft, dated: dating.Dating) -> None:
    before = t.state.setup.universe
    dating.apply(t, dated, draft.premise.text)
    if t.state.setup.universe != before:
        t.say("story.premise.setting", title=universe_of(t).title)
    if dated.year is not None:
        period = text.Phrase(f"story.premise.period_{era.of(t.state).period}")
        t.say("story.premise.year" if dated.exact else "story.premise.period", year=str(dated.year), period=period)
    if dated.banned:
        t.say("story.premise.is_banned", banned=dated.banned)


def _show_what_was_read(t: StoryTurn, draft: Draft) -> None:
    for role, one in draft.premise.cast().items():
        t.say(f"story.premise.is_{role}", it=_labelled(one))


def _checked(t: StoryTurn, draft: Draft, role: str, one: Figure) -> Figure:
    one = suggestions.as_known(t, one)
    for other, given in draft.premise.cast().items():
        # A home or a friend may well be what one could lose.
        if given.name == one.name and not (role == "stake" and other in ("home", "ally", "token")):
            raise Refusal("story.premise.cast_twice", name=one.name)
    return one


def _left(draft: Draft) -> list[str]:
    """The questions still to ask, in their order."""
    premise = draft.premise
    known = {*premise.cast(), *draft.asked, *["aim"] * bool(draft.kind), *["banned"] * draft.dated}
    if draft.kind not in ("recover", "heist") or premise.angle == "reclaim":
        known.add("token")
    wanted = [each for each in _NEEDED if each not in known][: MOST_QUESTIONS - len(draft.asked)]
    return [each for each in _ORDER if each in wanted]


def _go_on(t: StoryTurn, draft: Draft, *, at_once: bool) -> None:
    shaping.set_pets_aside(t, draft)
    shaping.set_beasts_aside(t, draft)
    shaping.set_the_immovable_aside(t, draft)
    if draft.kind == "protect" and draft.premise.stake and draft.premise.stake.kind == "place":
        draft.premise.home = draft.premise.home or draft.premise.stake
    if not (left := _left(draft)):
        t.then(Call(step="director.begin", args={"premise": shaping.finished(t, draft).model_dump(mode="json")}))
        return
    options = _options(t, draft, left[0])
    if at_once:
        t.then(options[0][1].model_copy(update={"at_once": True}))
        return
    special = f"ask_{left[0]}_{draft.premise.angle if draft.premise.about else draft.kind}"
    question = t.word(f"story.premise.{special if special in bundled.load('text/story/premise') else f'ask_{left[0]}'}")
    if left[0] == "home" and draft.region:
        question = t.word("story.premise.ask_home_within", at=draft.region.at)
    count = {"number": len(draft.asked) + 1, "count": len(draft.asked) + len(left)}
    t.state.pending = Pending(
        kind="premise",
        question=t.word(
            "story.premise.question" if draft.asked else "story.premise.first_question", question=question, **count
        ),
        audience=TABLE,
        options=[Option(text=capitalised(label), then=step.call()) for label, step in options],
    )


def _options(t: StoryTurn, draft: Draft, question: str) -> list[tuple[str, Settle]]:
    blank = Settle(draft=draft, question=question)
    if question == "aim":
        return [(t.word(f"story.premise.aim_{each}"), blank.model_copy(update={"kind": each})) for each in _OPEN_AIMS]
    if question == "banned":
        age = era.of(t.state)
        listed = [t.word(f"story.premise.ban_{age.period}"), t.word("story.premise.ban_nothing")]
        listed += [t.word("story.premise.ban_magic")] * age.magic
        listed += [t.word("story.premise.ban_firearms")] * (age.period != "archaic")
        return [
            (each, blank if answers.says(each, t.lang, "nothing") else blank.model_copy(update={"words": each}))
            for each in dict.fromkeys(listed)
        ]
    found = suggestions.for_role(t, draft, question)
    options = [(_labelled(each), blank.model_copy(update={"figure": each})) for each in found]
    return options or [(t.word("story.premise.left_open"), blank)]


def _labelled(one: Figure) -> str:
    return f"{one.name}, {one.text}" if one.text and one.kind == "person" else one.name
