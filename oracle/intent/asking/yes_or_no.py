"""Yes or no: from what is already so, or else from the dice, whose answer then becomes so."""

import re
from typing import Literal, NamedTuple

from oracle.core.grammar import capitalised
from oracle.engine.events import Face
from oracle.games.contract import StoryTurn
from oracle.intent.asking import settled
from oracle.intent.asking.question import Question, vocabulary
from oracle.intent.asking.restating import restated, with_its_answer
from oracle.intent.sentence.tokens import tokens
from oracle.story import era
from oracle.story.living import furnishing, present, telling
from oracle.world import making, nouns
from oracle.world.entities import Entity

Odds = Literal["very-unlikely", "unlikely", "even", "likely", "very-likely"]
CHANCES: dict[Odds, int] = {"very-unlikely": 10, "unlikely": 25, "even": 50, "likely": 75, "very-likely": 90}
TWISTS = {1: "but", 6: "and"}
# A status, and the one that a thing has when it is not so.
_OPPOSITES = {"locked": "unlocked", "open": "shut", "broken": "", "lit": "", "dead": ""}
_IMPLIES = {"open": "unlocked", "locked": "shut", "broken": "unlocked"}


class Throw(NamedTuple):
    roll: int
    nuance: int

    @classmethod
    def made(cls, t: StoryTurn) -> "Throw":
        [roll], [nuance] = t.dice.roll(1, 100, "answer"), t.dice.roll(1, 6, "twist")
        return cls(roll, nuance)

    def faces(self, chance: int) -> list[Face]:
        return [Face(self.roll, 100, "hit" if self.roll <= chance else None), Face(self.nuance)]

    def show(self, t: StoryTurn, chance: int) -> None:
        faces = self.faces(chance)
        t.say("story.questions.rolled", faces=faces, roll=self.roll, chance=chance, nuance=self.nuance)


def expected(t: StoryTurn, asked: str) -> Odds:
    """In an adventure, players mostly ask about what they take to be so. Dangers and secrets are still a toss-up."""
    plain = " ".join(each.text for each in tokens(asked, t.lang) if each.is_word)
    in_doubt = any(re.search(vocabulary(t.lang)[each], plain) for each in ("toss_up", "negation"))
    return "likely" if t.state.story.quest and not in_doubt else "even"


def is_there(t: StoryTurn, one: Entity, chance: int) -> bool:
    """Whether something that the player took for granted is here. A no holds for this place."""
    key = _key_of_presence(t, nouns.naming(one.name, t.lang).head)
    if chance and settled.recall(t, key) is None:
        [roll] = t.dice.roll(1, 100, "presence", physical=False)
        t.say("world.told.is_there", it=present.noun(t, one), chance=chance, roll=roll, faces=[Face(roll, 100)])
        if roll <= chance:
            telling.change(t, "is_here", it=one)
            return True
    bare = nouns.naming(one.name, t.lang).bare
    said = telling.line(t, "told.not_there" if chance else "told.no_such_thing", bare=bare, it=one)
    telling.tell(t, said)
    settled.keep(
        t, key, said, "no", shown="" if settled.recall(t, key) else said, about=filter(None, [present.here(t)])
    )
    return False


def _key_of_presence(t: StoryTurn, head: str) -> str:
    return f"there is {head} at {t.state.world.here}"


def known(t: StoryTurn, question: Question) -> bool | None:
    """The answer that the world already gives, leaving aside any "not" in the question."""
    for read in (_state, _whereabouts):  # play may have changed these since the oracle last spoke
        if (answer := read(t, question)) is not None:
            return answer
    if fact := settled.recall(t, question.key()):
        return fact.value == "yes"
    for one in question.named:
        asks = {"person": "who", "place": "where"}.get(one.kind, "what")
        if (fact := settled.recall(t, question.key(without=one, asks=asks))) and t.state.world.get(fact.value):
            return fact.value == one.id
    return _presence(t, question)


def _presence(t: StoryTurn, question: Question) -> bool | None:
    noun = question.noun() if question.says("presence") and not question.says("of_anyone") else None
    if noun and era.lacking(t.state, noun.typed):
        return False
    if noun is None or question.stems - noun_stems(question) or (question.says("another") and t.state.story.quest):
        return None
    match = making.match_of(noun.typed, t.lang)
    if match and not furnishing.exists_here(t, match.motif.id):
        return False
    if any(noun.head in each.words for each in question.finder.near) or question.finder.heard(noun.head, here=True):
        return True
    return False if settled.recall(t, _key_of_presence(t, noun.head)) else None


def noun_stems(question: Question) -> set[str]:
    noun = question.noun()
    return Question.of(question.finder, noun.typed).stems if noun else set()


def status_asked(question: Question) -> tuple[str, bool] | None:
    """The status that it asks about, and False if it asks for the opposite one."""
    for status, (same, opposite) in vocabulary(question.lang)["statuses"].items():
        for pattern, sense in ((same, True), (opposite, False)):
            if pattern and re.search(rf"\b(?:{pattern})\b", question.plain) and question.says("being"):
                return status, sense
    return None


def _state(t: StoryTurn, question: Question) -> bool | None:
    asked, one = status_asked(question), next(iter(question.named), None)
    if asked is None or one is None:
        return None
    status, sense = asked
    holding = {one.status, _IMPLIES.get(one.status or "")} | ({"broken"} if one.gone and one.kind == "thing" else set())
    if status in holding:
        return sense
    alive = status == "dead" and one.kind == "person" and present.is_near(t, one)
    return not sense if alive or _OPPOSITES[status] in holding else None


def _whereabouts(t: StoryTurn, question: Question) -> bool | None:
    """ "Does Nora have the keys?", "is she here?" and "does she trust me?"."""
    named, world = question.named, t.state.world
    if question.says("mine") and question.finder.hero and len(named) == 1:
        named = [question.finder.hero, *named]
    rest = question.rest
    if len(named) == 2 and not rest - {"hold", "car"} and (question.says("holding") or question.says("being")):
        inner, outer = named if named[1].kind == "place" or named[0].kind == "thing" else named[::-1]
        if inner.gone:
            return False
        return outer in world.holders(inner) if inner.at and inner.kind != "place" else None
    if len(named) == 1 and not rest and question.says("local") and (named[0].at or named[0].status):
        return present.is_near(t, named[0])
    person = next((each for each in named if each.attitude), None)
    return (person.attitude or 0) > 0 if person and question.says("liking") else None


def make_so(t: StoryTurn, question: Question, *, yes: bool, source: str = "oracle") -> str:
    """Keep a new answer, and let the world follow it. Gives it as a sentence, if it makes a plain one."""
    said = restated(t, question, yes=yes != question.says("negation"))
    about = question.named
    if (asked := status_asked(question)) and (one := question.subject()):
        status = asked[0] if yes == asked[1] else _OPPOSITES[asked[0]]
        one.status, about = (status or one.status) if not one.gone else one.status, [one]
    elif question.says("presence") and not question.says("of_anyone") and (noun := question.noun()):
        if not yes:
            settled.keep(t, _key_of_presence(t, noun.head), said, "no")
        elif one := question.finder.find(noun):
            about = [one]
            t.state.world.name(one)
    value = "yes" if yes else "no"
    word = t.word(f"story.questions.{'yes' if yes != question.says('negation') else 'no'}")
    shown = said or with_its_answer(t, question, word)
    settled.keep(t, question.key(), shown, value, source=source)
    settled.file(t, about or filter(None, [present.here(t)]), question.key(), shown, value, source)
    people = [each for each in question.named if each.kind == "person"]
    if yes and people and min(question.mentions) <= 3 and not question.says("being"):
        key = question.key(without=people[0], asks="who")
        if settled.recall(t, key) is None:
            settled.keep(t, key, capitalised(f"{people[0].name}."), people[0].id)
    return said
