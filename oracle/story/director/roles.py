"""The roles of a directed scene: what conditions can ask of each, and the slots that they fill."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import TypeVar

from oracle.core import text
from oracle.games.contract import StoryTurn, game
from oracle.story import era
from oracle.story.adventure import legacy, progress
from oracle.story.adventure.interlude import add_hero
from oracle.story.generators.draws import universe_of
from oracle.story.living import present, telling
from oracle.story.state import Adventure, Direction

_INHUMAN = {"animal", "ghost", "demon", "robot", "computer"}
T = TypeVar("T")
Roles = Mapping[str, str]


def directed(t: StoryTurn) -> tuple[Adventure, Direction]:
    quest = progress.quest_of(t)
    assert quest.direction
    return quest, quest.direction


def lead_pc(t: StoryTurn) -> str:
    """If the last one has died or left the game, the story goes on with another."""
    if not game(t).names(t.state, "pc"):
        add_hero(t)
    return game(t).names(t.state, "pc")[0]


class _OnDemand(Mapping[str, T]):
    """A scene has a dozen roles, and a condition or a sentence asks about one or two."""

    def __init__(self, keys: Collection[str], work_out: Callable[[str], T]) -> None:
        self._keys, self._work_out, self._known = keys, work_out, dict[str, T]()

    def __getitem__(self, key: str) -> T:
        if key not in self._known:
            self._known[key] = self._work_out(key)
        return self._known[key]

    def __contains__(self, key: object) -> bool:
        return key in self._keys

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)


def tags(t: StoryTurn, roles: Roles) -> Mapping[str, set[str]]:
    """The role `story` stands for the adventure and the campaign."""

    def work_out(role: str) -> set[str]:
        if role in ("story", "hero"):
            return _story_tags(t) if role == "story" else {"scarred"} if legacy.marks(t, "scar") else set()
        one = t.state.world[roles[role]]
        holder = t.state.world.get(one.at)
        found = present.tags(t, one, holder.id if holder and holder.side == "hero" else "")
        if role in ("stake", "first", "second") and "animal" in found:  # a scene about a person makes them talk
            found -= {"person"}
        return found | {tag for tag, holds in (("plural", one.plural), ("monster", found & _INHUMAN)) if holds}

    return _OnDemand({*roles, "story", "hero"}, work_out)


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


def slots(t: StoryTurn, roles: Roles) -> Mapping[str, object]:
    def work_out(slot: str) -> object:
        if slot in roles:
            return present.noun(t, t.state.world[roles[slot]])
        if slot == "about":
            return (about := directed(t)[1].about) and about.noun
        if slot in ("hero", "motivation"):
            return lead_pc(t) if slot == "hero" else t.state.story.legacy.motivation.rstrip(".")
        return at(t, roles[slot.removesuffix("_at")])

    return _OnDemand(roles, work_out)


def fill(t: StoryTurn, said: str | Sequence[str], roles: Roles, key: str = "") -> str:
    """One of the variants of a text, about these roles."""
    variants = [said] if isinstance(said, str) else said
    if not any(variants):
        return ""
    number = t.state.decks.variant(t.state.setup.seed, key, len(variants)) if variants[1:] else 0
    return text.fill(variants[number], t.lang, slots(t, roles))


def filled(t: StoryTurn, said: str, known: Mapping[str, object]) -> str:
    return text.fill(said, t.lang, known)
