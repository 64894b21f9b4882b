"""Whom and where an open answer names: the adventure's own people and places first, and only then new ones."""

from oracle.content import briefings
from oracle.core.grammar import capitalised
from oracle.games.contract import StoryTurn
from oracle.intent.asking import settled
from oracle.intent.asking.question import Question, stems, vocabulary
from oracle.intent.asking.settled import Answer
from oracle.story.generators.draws import Wish, draw, name_for
from oracle.story.known import remember
from oracle.story.living import briefed, furnishing, learning, looking, present
from oracle.story.living.telling import line
from oracle.story.mystery.building import strangers
from oracle.world import making, nouns
from oracle.world.entities import Entity


def cast(t: StoryTurn, question: Question, slot: str) -> str:
    """The name for a slot of a listed answer."""
    if slot == "npc":
        return present.noun(t, _someone(t, question))
    elsewhere = _adventures_places(t) if slot == "place" else []
    return elsewhere[0].name if elsewhere else name_for(t, slot)


def finding(t: StoryTurn) -> set[str]:
    return stems(vocabulary(t.lang)["finding"], t.lang)


def bystanders(t: StoryTurn) -> list[Entity]:
    """The adventure's people who go by their trade. One with a proper name may well be the victim."""
    quest = t.state.story.quest
    at_stake = stems(f"{quest.plot.goal} {quest.plot.hook}", t.lang) if quest else set()
    people = [each for each in briefed.entries(t) if isinstance(each, briefings.Person) and each.side == "other"]
    return [
        briefed.entity(t, each) for each in people if _by_trade(t, each) and not stems(each.name, t.lang) & at_stake
    ]


def _by_trade(t: StoryTurn, entry: briefings.Person) -> bool:
    match = making.match_of(entry.name, t.lang, "person")
    human = match is not None and "animal" not in match.motif.properties
    return human and not entry.plural and nouns.naming(entry.name, t.lang).bare.islower()


def _someone(t: StoryTurn, question: Question) -> Entity:
    """Somebody who has no part in the plot and has not been ruled out: one already met, if any will do."""
    known = [each for each in t.state.listed("people") if not each.side]
    known = [each for each in known if not present.is_near(t, each) or each.at is None]
    own = bystanders(t)
    denied = question.key(asks="whether").split(" ", 1)[1]
    known = [each for each in own or known if each not in question.named and each.status != "dead"]
    known = [each for each in known if settled.recall(t, f"whether {each.id} {denied}") is None]
    if known and (own or t.state.decks.number(t.state.setup.seed, 3) == 0):
        return known[t.state.decks.number(t.state.setup.seed, len(known))]
    return _stranger(t)


def _stranger(t: StoryTurn) -> Entity:
    """In an adventure their trade is left unsaid, since one drawn at random would seldom suit the question."""
    taken = [each.name for each in t.state.world.find("kind:person")]
    [drawn] = strangers(t, 1, taken) or strangers(t, 1)
    return remember(t, "people", drawn.name, "" if t.state.story.quest else drawn.role, gender=drawn.gender)


def person(t: StoryTurn, question: Question) -> Answer:
    one = _stranger(t) if t.state.story.quest else _someone(t, question)
    t.state.world.name(one)
    unknown = not one.text and one.name[:1].isupper()
    key = "person" if one.text else "stranger" if unknown else "bare"
    return Answer(line(t, f"answers.{key}", it=one, role=one.text.split(",")[0]), one.id)


def friend(t: StoryTurn, _: Question) -> Answer | None:
    """Who could help, or would know."""
    if (quest := t.state.story.quest) is None:
        return None
    if t.state.story.open_case:
        return Answer(line(t, "looking.lead", lead=learning.lead(t)), lasting=False)
    return Answer(
        line(t, "answers.ask_patron", name=quest.plot.patron.name, role=quest.plot.patron.role), lasting=False
    )


def foes(t: StoryTurn, question: Question) -> Answer | None:
    """Whoever is at the door, or watching, is those who are already after the heroes."""
    if (one := next(iter(present.foes(t)), None)) is None or any(each.kind == "thing" for each in question.called):
        return None
    return Answer(f"{line(t, 'answers.bare', it=one)} {furnishing.lasting(t, one, 'looks')}", one.id, lasting=False)


def leader(t: StoryTurn, _: Question) -> Answer | None:
    """Only the one who leads on the spot. Whoever gives the orders is for play to reveal."""
    foes = [each for each in present.foes(t) if each.plural]
    return Answer(line(t, "answers.leader"), lasting=False) if foes else None


def _adventures_places(t: StoryTurn) -> list[briefings.Place]:
    here = present.here(t)
    places = [each for each in reversed(briefed.entries(t)) if isinstance(each, briefings.Place)]
    return [each for each in places if not (here and here.name == each.name)] if t.state.story.quest else []


def place(t: StoryTurn, question: Question) -> Answer | None:
    quest, here = t.state.story.quest, present.here(t)
    sought = (question.says("being") or bool(question.stems & finding(t))) and len(question.rest - finding(t)) <= 1
    subject = question.subject() if sought and not question.says("past") else None
    if own := _adventures_places(t):
        if subject not in bystanders(t):
            return None
        found, at = briefed.entity(t, own[0]), own[0].at
    else:
        barred = [here and here.name, quest and quest.plot.lair.name]
        drawn = [each for each in draw(t, "places", Wish(), 2) if each.name not in barred]
        if not drawn:
            return None
        found, at = remember(t, "places", drawn[0].name, drawn[0].text), drawn[0].at
    if subject and subject.kind != "place" and not subject.gone:
        subject.at, subject.status = found.id, None
    t.state.world.name(found)
    return Answer(capitalised(f"{at}."), found.id)


def beyond(t: StoryTurn, question: Question) -> Answer | None:
    """Where a door or a window leads, which is where opening it would."""
    one = question.subject()
    if one is None or present.here(t) is None or not present.tags(t, one) & {"door", "window"}:
        return None
    found = looking.next_door(t)
    return Answer(line(t, "looking.beyond", place=found), found.id)
