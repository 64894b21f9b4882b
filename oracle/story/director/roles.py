"""The roles of a directed scene: what conditions can ask of each, and the slots that they fill."""

from collections.abc import Mapping, Sequence

from oracle.core import text
from oracle.games.contract import StoryTurn, game
from oracle.story import era
from oracle.story.adventure import legacy, progress
from oracle.story.generators.draws import universe_of
from oracle.story.living import present, telling
from oracle.story.state import Adventure, Direction

_INHUMAN = {"animal", "ghost", "demon", "robot", "computer"}
Roles = Mapping[str, str]


def directed(t: StoryTurn) -> tuple[Adventure, Direction]:
    quest = progress.quest_of(t)
    assert quest.direction
    return quest, quest.direction


def lead_pc(t: StoryTurn) -> str:
    return game(t).names(t.state, "pc")[0]


def tags(t: StoryTurn, roles: Roles) -> dict[str, set[str]]:
    """The role `story` stands for the adventure and the campaign."""
    world, hero = t.state.world, present.hero(t, lead_pc(t))
    found = {role: present.tags(t, world[id_], hero.id) for role, id_ in roles.items()}
    for role, id_ in roles.items():
        found[role] |= {"plural"} if world[id_].plural else set()
        if role in ("stake", "first", "second") and "animal" in found[role]:  # a scene about a person makes them talk
            found[role] -= {"person"}
        found[role] |= {"monster"} if found[role] & _INHUMAN else set()
    found["hero"] = {"scarred"} if legacy.marks(t, "scar") else set()
    return found | {"story": _story_tags(t)}


def _story_tags(t: StoryTurn) -> set[str]:
    quest, direction = directed(t)
    age, past = era.of(t.state), t.state.story.legacy.past
    found = {direction.kind, t.system.name, t.state.setup.universe, age.period, *game(t).procedures(t.state)}
    found |= {quest.how, f"after_{direction.scene.outcome}" if direction.scene else ""}
    true = {
        "magic": age.magic,
        "sequel": past,
        "rematch": any(each.cast.get("villain") == direction.cast["villain"] for each in past),
        "reckoning": direction.reckoning,
        "after_fight": direction.scene and direction.scene.fought,
        "ahead": direction.progress > quest.setbacks,
        "behind": direction.progress < quest.setbacks,
    }
    return found | {name for name, holds in true.items() if holds}


def at(t: StoryTurn, id_: str) -> str:
    """A place's name with its preposition."""
    known = directed(t)[1].ats.get(id_) or t.state.story.legacy.ats.get(id_)
    place = t.state.world[id_]
    listed = (each.at for each in universe_of(t).places if each.name == place.name)
    return known or next(listed, "") or telling.line(t, "told.at", place=place)


def slots(t: StoryTurn, roles: Roles) -> dict[str, object]:
    world = t.state.world
    found: dict[str, object] = {role: present.noun(t, world[id_]) for role, id_ in roles.items()}
    found |= {f"{role}_at": at(t, id_) for role, id_ in roles.items() if world[id_].kind == "place"}
    quest = t.state.story.adventure
    about = quest.direction.about if quest and quest.direction else None
    found |= {"hero": lead_pc(t), "motivation": t.state.story.legacy.motivation.rstrip(".")}
    return found | ({"about": about.noun} if about else {})


def fill(t: StoryTurn, said: str | Sequence[str], roles: Roles, key: str = "") -> str:
    """One of the variants of a text, about these roles."""
    variants = [said] if isinstance(said, str) else said
    if not any(variants):
        return ""
    number = t.state.decks.variant(t.state.setup.seed, key, len(variants)) if variants[1:] else 0
    return text.fill(variants[number], t.lang, slots(t, roles))


def filled(t: StoryTurn, said: str, known: Mapping[str, object]) -> str:
    return text.fill(said, t.lang, known)
