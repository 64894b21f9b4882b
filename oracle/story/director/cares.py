"""What the player has shown that they care about, for a dilemma or a defeat to strike at."""

from oracle.games.contract import StoryTurn
from oracle.story.adventure import legacy
from oracle.story.director import roles
from oracle.story.living import present
from oracle.story.state import Direction
from oracle.world.entities import Entity

_KINDNESSES = ("gift", "helped", "kindness", "promise", "agreed", "accepted")
_BY_ROLE = {"stake": 4, "ally": 2, "home": 3}


def dearest(t: StoryTurn, direction: Direction) -> list[Entity]:
    """The dearest first. What the adventure's own goal is about is left out, since it cannot be lost on the way."""
    world = t.state.world
    weights = {direction.cast[role]: weight for role, weight in _BY_ROLE.items() if role in direction.cast}
    hero = present.hero(t, roles.lead_pc(t))
    for thing in world.at(hero.id):  # a hero can better spare a tool than a weapon or armour
        if thing.sheet and thing.id not in direction.cast.values():
            weights[thing.id] = -bool({"weapon", "wearable"} & present.tags(t, thing))
    for mark in (*legacy.marks(t, "bond"), *legacy.marks(t, "gear")):
        weights[mark.id] = weights.get(mark.id, 0) + 2
    promises = world.find("thread:timed")
    for person in world.find("kind:person", 24):
        shown = 2 * sum(each.relation in _KINDNESSES for each in person.facts)
        shown += 2 * any(each.about == person.id and "promise" in each.properties for each in promises)
        liked = (person.attitude or 0) > 0 and (person.id in weights or "listed" in person.properties)
        if (
            (shown or liked)
            and not person.plural
            and (person.side is None or person.id in weights or "bond" in person.properties)
            and person.shown_to("table")
        ):
            weights[person.id] = weights.get(person.id, 0) + shown + (person.attitude or 0)
    for id_ in world.behind:
        weights |= {id_: weights[id_] + 1} if id_ in weights else {}
    aside = {direction.cast["stake"]} if direction.kind in ("rescue", "protect") else set()
    ranked = [world[id_] for id_ in sorted(weights, key=lambda id_: -weights[id_]) if id_ not in aside]
    return [
        each for each in ranked if is_in_play(each) and (each.attitude or 0) >= 0 and "captive" not in each.properties
    ]


def is_in_play(one: Entity) -> bool:
    return not (one.gone or one.status == "dead" or "lost" in one.properties)
