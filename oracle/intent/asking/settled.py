"""What the oracle has already answered. Each answer is a row of its own, found by its question's key."""

from collections.abc import Iterable
from typing import NamedTuple

from oracle.games.contract import StoryTurn
from oracle.story.generators.offers import in_campaign
from oracle.story.living import telling
from oracle.world.entities import Entity, Fact
from oracle.world.making import answer_id


class Answer(NamedTuple):
    text: str
    value: str = ""  # the id of the entity that it names
    lasting: bool = True  # False for what only reports the present state, or is a fact of its subject already
    yes: bool | None = None  # None when the text is left to speak for itself
    withheld: bool = False


def report(said: str, yes: bool | None = None) -> Answer:
    return Answer(said, lasting=False, yes=yes)


def file(t: StoryTurn, about: Iterable[Entity], key: str, shown: str, value: str = "", source: str = "oracle") -> None:
    """Make it a fact of each entity that it is about, and say nothing."""
    for subject in about:
        telling.learn(t, subject, Fact(relation=key, text=shown, value=value, source=source))


def recall(t: StoryTurn, key: str) -> Fact | None:
    answer = t.state.world.get(answer_id(key))
    return answer.facts[-1] if answer and answer.facts else None


def keep(
    t: StoryTurn,
    key: str,
    said: str,
    value: str,
    *,
    shown: str = "",
    about: Iterable[Entity] = (),
    source: str = "oracle",
) -> None:
    """`said` is the answer alone. `shown` is the whole fact, which is filed under each entity that it is about."""
    t.state.world.entities[answer_id(key)] = Entity(
        id=answer_id(key), kind="answer", name=key, facts=[Fact(relation=key, text=said, value=value, source=source)]
    )
    file(t, about if shown else (), key, shown, value, source)
    if shown and in_campaign(t):
        telling.change(t, "known", text=shown)
