"""Choosing the next scene: the most pressing beat, then a situation that fits it and has not been seen."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from itertools import permutations
from zlib import crc32

from oracle.content import situations
from oracle.content.situation import CAST, DEAREST, PLAYS, Situation, Way
from oracle.content.situations import Card
from oracle.core.names import fold
from oracle.games.contract import StoryTurn, game
from oracle.story.adventure import legacy
from oracle.story.director import cares, goals, roles
from oracle.story.director.roles import Roles
from oracle.story.generators.draws import allowed
from oracle.story.living import present
from oracle.story.state import PROGRESS_NEEDED
from oracle.world.rules import Condition

FEWEST_BEFORE_THE_FINALE, MOST_BEFORE_THE_FINALE = 5, 7  # scenes
PLAN_STEPS = 5  # for a villain whose plan has no words
MOST_CARES = 5  # a dilemma is between two of the dearest
_RARE = {"captive", "lost", "monster", "scarred"}
Tags = Mapping[str, set[str]]


def pressing_beats(t: StoryTurn) -> list[str]:
    """The most pressing first. None, once it is time for the finale."""
    quest, direction = roles.directed(t)
    played, last = direction.beats, direction.scene
    ready = direction.progress >= PROGRESS_NEEDED and len(played) >= FEWEST_BEFORE_THE_FINALE
    if ready or len(played) >= MOST_BEFORE_THE_FINALE or quest.setbacks >= (len(direction.plan) or PLAN_STEPS):
        return [] if "dilemma" in played else ["dilemma"]
    went_badly = bool(last and last.outcome != "success")
    wanting = PROGRESS_NEEDED - direction.progress
    urges = {
        "lead": 0 if wanting <= 0 else 9 if played[-1] != "lead" else 2,
        "dilemma": 10 if len(played) >= 5 else 5 if len(played) >= 4 else 0,
        "pressure": 6 if went_badly else 4,
        "comeback": 5 if t.state.story.legacy.past else 0,
        "bond": 4,
        "deal": 4 if direction.progress >= 2 else 0,
        "lull": 7 if last and last.fought else 3 if len(played) >= 3 else 0,
    }
    seed, decks = t.state.setup.seed, t.state.decks
    left = {beat: urge + decks.number(seed, 4) for beat, urge in urges.items() if urge}
    return sorted((beat for beat in left if beat == "lead" or beat not in played), key=lambda beat: -left[beat])


def deal(t: StoryTurn, beat: str, *, again: bool = False) -> tuple[str, Situation, dict[str, str]] | None:
    """A situation, with the roles that it takes from the world. With `again`, one seen long ago will do."""
    _, direction = roles.directed(t)
    universe, decks = t.state.setup.universe, t.state.decks
    tags, seen = roles.tags(t, direction.cast), decks.seen.setdefault("situations", [])
    order = {mark: at for at, mark in enumerate(seen)}

    def rank(card: Card) -> tuple[int, int]:
        theirs = bool({*card.central} & {*direction.own}) + bool({*card.motifs} & {*direction.motifs})
        # A universe's own situations know nothing of the player's premise, and lead only where there is none.
        local = not card.file and not direction.own
        luck = decks.number(t.state.setup.seed, 4)
        return -order.get(_mark(card), -1), 4 * theirs + 2 * local + _is_pointed(card) + luck

    cards = [each for each in situations.cards(universe, beat) if again or _mark(each) not in order]
    dearest = cache(lambda: [each.id for each in cares.dearest(t, direction)])
    for card in sorted(cards, key=rank, reverse=True):
        situation = situations.find(universe, card.id) if _may_occur(card, direction.cast, tags) else None
        if situation and _suits(t, situation) and (cast := next(_casts(t, card, situation, dearest), None)):
            seen[:] = [*(each for each in seen if each != _mark(card)), _mark(card)]
            return card.id, situation, cast
    return None


def is_offered(t: StoryTurn, way: Way, tags: Tags) -> bool:
    """A way that plays a procedure which this game lacks is rolled instead, if it has a roll."""
    return all(each.holds(tags) for each in way.when) and bool(not way.play or way.roll or can_play(t, way.play))


def can_play(t: StoryTurn, play: str) -> bool:
    name = play.partition(" ")[0]
    return name in PLAYS or name in game(t).procedures(t.state)


def _mark(card: Card) -> int:
    return crc32(card.id.encode())


@cache
def _conditions(when: str) -> list[Condition]:
    return [Condition.model_validate(each.strip()) for each in when.split(";") if each.strip()]


def _is_pointed(card: Card) -> int:
    """One that was written for just this kind of story should not lose its rare turn."""
    wanted = [each for each in _conditions(card.when) if each.wanted and 0 < len(each.tags) < 4]
    return 3 * any(each.role == "story" or _RARE & {*each.tags} for each in wanted)


def _may_occur(card: Card, cast: Roles, tags: Tags) -> bool:
    """A situation takes the stake to be free and the token to be out of reach, unless its conditions say otherwise."""
    conditions = _conditions(card.when)
    named = [role for role in card.roles if role in CAST]
    if not all(role in cast for role in named):
        return False
    for role in named:
        asked = {tag for each in conditions if each.role == role and each.wanted for tag in each.tags}
        unusual = {"lost", "captive", "dead", "gone", *["held"] * (role == "token"), *["hostile"] * (role == "ally")}
        if (tags[role] & unusual) - asked and role not in ("villain", "foes", "lair"):
            return False
    distinct = len({cast[role] for role in named}) == len(named)
    return distinct and all(each.holds(tags) for each in conditions if each.role in tags)


def _suits(t: StoryTurn, situation: Situation) -> bool:
    _, direction = roles.directed(t)
    wording = situation.wording(t.lang)
    props = [*wording.people.values(), *wording.things.values(), *filter(None, [wording.place])]
    taken = [
        *(t.state.world[id_].name for id_ in direction.cast.values()),
        *(each.name for each in legacy.marks(t, "gear")),
    ]
    if {fold(each.name) for each in props} & {*map(fold, taken)}:
        return False
    effects = [*situation.arrives, *situation.settled, *situation.failed, *situation.left]
    effects += [each for way in situation.ways for each in (*way.do, *way.fail)]
    if direction.guest and any(each.verb in ("end", "progress") for each in effects):
        return False
    # What the goal is about is neither won nor lost before the finale.
    prize = goals.PRIZES.get(direction.kind)
    moved = {direction.cast.get(each.role) for each in effects if each.verb in ("move", "gear", "lose")}
    if prize and direction.cast[prize] in moved and situation.beat not in ("finale", "aftermath"):
        return False
    if sum(not way.play or bool(way.roll) or can_play(t, way.play) for way in situation.ways) < 2:
        return False
    if not (t.state.style.excluded or t.state.story.era):
        return True
    written = [wording, *(way.wording(t.lang) for way in situation.ways)]
    return bool(allowed(t, [[{"tags": situation.tags}, *(_prose(each.model_dump()) for each in written)]]))


def _prose(wording: object) -> object:
    """What a player might call something is not shown, and so touches no topic."""
    if isinstance(wording, dict):
        return [_prose(each) for key, each in wording.items() if key not in ("words", "by", "asks", "gender")]
    return [_prose(each) for each in wording] if isinstance(wording, list) else wording


def _casts(
    t: StoryTurn, card: Card, situation: Situation, dearest: Callable[[], list[str]]
) -> Iterator[dict[str, str]]:
    """The ways to fill its roles from the world in which its conditions hold, the best first."""
    _, direction = roles.directed(t)
    cast = dict(direction.cast)
    for role, how in situation.cast.items():
        if how[0] == "known":
            if (person := _known(t, how[1:], cast)) is None:
                return
            cast[role] = person
    pairs: list[tuple[str, ...]] = [()]
    if {*DEAREST} & {*card.roles}:
        named = {cast[role] for role in card.roles if role in cast}
        dear = [each for each in dearest() if each not in named][:MOST_CARES]
        pairs = sorted(permutations(dear, 2), key=lambda pair: sum(map(dear.index, pair)))
    for pair in pairs:
        whole = cast | dict(zip(DEAREST, pair, strict=False))
        tags = roles.tags(t, whole)
        # A scene that takes any kind of thing for granted would look for it elsewhere than in the hero's pocket.
        things = {each.role for each in situation.when if each.wanted and {"thing", "held"} & {*each.tags}}
        if any("held" in tags[role] and role not in things for role in DEAREST if role in whole):
            continue
        if all(each.holds(tags) for each in situation.when):
            yield whole


def _known(t: StoryTurn, wanted: list[str], cast: Roles) -> str | None:
    """Someone whom the heroes have met, with one of the tags of each word."""
    for person in t.state.world.find("listed:person", 40):
        tags = present.tags(t, person)
        met = person.shown_to("table") and person.side != "hero" and not person.plural and "animal" not in tags
        free = person.id not in cast.values() and cares.is_in_play(person) and "captive" not in tags
        asked = "former_villain" not in tags or any(each in " ".join(wanted) for each in ("former_villain", "defeated"))
        if met and free and asked and all(tags & {*each.split("/")} for each in wanted):
            return person.id
    return None
