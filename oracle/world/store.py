"""The world of one campaign. Entities stay in the journal's rows, and a turn loads only those that it touches."""

from collections.abc import Iterator
from typing import Any, Self

from pydantic import PrivateAttr

from oracle.core import rows
from oracle.core.audience import TABLE
from oracle.core.model import Model
from oracle.core.patch import Patch
from oracle.core.rows import Rows
from oracle.world.entities import Entity

MOST_NEARBY = 60  # of those in one place, a turn considers the most recently touched
MOST_NAMED = 6
MOST_SENTENCES = 48
MOST_PLACES_BEHIND = 6


class _Stored:
    """The journal's rows. Copies of the state share them, since nothing writes there until the turn is saved."""

    def __init__(self, source: Rows | None = None) -> None:
        self.source = source
        self.loaded: dict[str, dict[str, Any] | None] = {}
        self._found: dict[tuple[str, int | None], list[dict[str, Any]]] = {}

    def __deepcopy__(self, _: object) -> Self:
        return self

    def __eq__(self, other: object) -> bool:
        """Two states are compared by what they hold, whichever rows each has read."""
        return isinstance(other, _Stored)

    def get(self, id_: str) -> dict[str, Any] | None:
        if id_ not in self.loaded:
            self.loaded[id_] = self.source.get(id_) if self.source else None
        return self.loaded[id_]

    def find(self, key: str, limit: int | None) -> list[dict[str, Any]]:
        if (key, limit) not in self._found:
            self._found[key, limit] = self.source.find(key, limit) if self.source else []
        return self._found[key, limit]


class Running(Model):
    """The situation under way, and the ids of those cast in its roles."""

    id: str
    pc: str
    roles: dict[str, str]


class World(Model):
    entities: dict[str, Entity] = {}  # those loaded or made in this turn; with no journal, all of them
    here: str | None = None
    behind: list[str] = []  # the places last left, newest first
    named: list[str] = []  # what "it" and "her" may mean, newest first
    listener: str | None = None  # who was last spoken to
    prose: list[str] = []  # the last sentences told, whose nouns the player may use
    prose_here: int = 0  # how many of them were told somewhere else
    edges: list[str] = []  # what will make the next attempt easier
    failed: list[str] = []  # the attempts of this scene that cannot be repeated unchanged
    dawdled: int = 0  # free turns since anything moved the scene
    situation: Running | None = None
    came_due: int = 0  # the last scene in which a thread did
    sheets: int = 0  # a checksum of the games' characters and items, when they were last linked to entities
    count: int = 0

    _stored: _Stored = PrivateAttr(default_factory=_Stored)

    def attach(self, source: Rows) -> None:
        self._stored = _Stored(source)

    def share_rows_with(self, copy: "World") -> None:
        copy._stored = self._stored

    def get(self, id_: str | None) -> Entity | None:
        if id_ and id_ not in self.entities and (body := self._stored.get(id_)):
            self.entities[id_] = _entity(body)
        return self.entities.get(id_ or "")

    def has(self, id_: str) -> bool:
        """Unlike `get`, it loads no entity into the turn."""
        return id_ in self.entities or self._stored.get(id_) is not None

    def __getitem__(self, id_: str) -> Entity:
        if (entity := self.get(id_)) is None:
            raise KeyError(id_)
        return entity

    def find(self, key: str, limit: int | None = MOST_NEARBY, *, named_in: str | None = None) -> list[Entity]:
        """Those with this index key, the most recently touched first.

        `named_in` keeps, of these, only those whose name is in that text, and saves loading the others.
        """
        stored, entities = self._stored, self.entities
        ranked = [(-each.seen, id_, each.name) for id_, each in entities.items() if each.has_key(key)]
        for body in stored.find(key, limit):
            stored.loaded.setdefault(id_ := body["id"], body)
            if id_ not in entities:
                ranked.append((-body.get("seen", 0), id_, body["name"]))
        ids = [id_ for _, id_, name in sorted(ranked)[:limit] if named_in is None or name in named_in]
        entities.update({id_: _entity(row) for id_ in ids if id_ not in entities and (row := stored.get(id_))})
        return [entities[id_] for id_ in ids]

    def at(self, holder: str | None) -> list[Entity]:
        """The people and things in a place, in a container or on a person. Those that are nowhere yet are at None."""
        return [each for each in self.find(f"at:{holder or ''}") if each.kind in ("person", "thing")]

    def add(self, entity: Entity) -> Entity:
        """Its id gets a number if another entity has it."""
        wanted, number = entity.id, 1
        while self.get(entity.id):
            number = max(number + 1, self.count if number > 8 else 0)
            entity.id = f"{wanted}-{number}"
        self.entities[entity.id] = entity
        entity.born = self.count + 1
        return self.touch(entity)

    def discard(self, id_: str) -> None:
        """Take back an entity that this turn made."""
        del self.entities[id_]
        self.named = [each for each in self.named if each != id_]

    def touch(self, entity: Entity) -> Entity:
        self.count += 1
        entity.seen = self.count
        return entity

    def name(self, *entities: Entity) -> None:
        """Make these what a pronoun means, the first before the others."""
        ids = [self.touch(each).id for each in entities]
        self.named = list(dict.fromkeys([*ids, *self.named]))[:MOST_NAMED]

    def holders(self, entity: Entity) -> Iterator[Entity]:
        """What holds it, then what holds that, and so on."""
        passed = {entity.id}
        while (holder := self.get(entity.at)) and holder.id not in passed:
            yield (entity := holder)
            passed.add(holder.id)

    def is_concealed(self, entity: Entity) -> bool:
        """Whether it is in a place, or with someone, that the players do not know of."""
        return any(not each.shown_to(TABLE) for each in self.holders(entity))

    def unsay(self, sentence: str) -> None:
        """Take a fact out of the recent prose, where the oracle would find it again."""
        self.prose_here -= self.prose[: self.prose_here].count(sentence)
        self.prose = [each for each in self.prose if each != sentence]

    def hear(self, sentences: list[str]) -> None:
        """Keep what was just told. The oldest half goes at once, so that most turns only append."""
        self.prose += [each for each in sentences if each not in self.prose[self.prose_here :]]
        if len(self.prose) > MOST_SENTENCES:
            dropped = len(self.prose) - MOST_SENTENCES * 2 // 3
            self.prose, self.prose_here = self.prose[dropped:], max(0, self.prose_here - dropped)

    def enter(self, place: str | None) -> None:
        if place == self.here:
            return
        if self.here:
            self.behind = list(dict.fromkeys([self.here, *self.behind]))[:MOST_PLACES_BEHIND]
        self.here, self.prose_here, self.listener, self.dawdled = place, len(self.prose), None, 0

    def take_changes(self) -> Patch:
        """The patch of the rows that this turn changed. What is left of the world belongs in the state's document."""
        changes: Patch = []
        stored = self._stored
        for id_, entity in self.entities.items():
            changes += rows.diff(id_, stored.get(id_), _body(entity))
        self.entities = {}
        self._stored = _Stored(stored.source)
        return changes


def _body(entity: Entity) -> dict[str, Any]:
    return {**entity.model_dump(mode="json", exclude_defaults=True), "keys": entity.keys()}


def _entity(body: dict[str, Any]) -> Entity:
    # Given here, the empty defaults are not deep-copied by pydantic, which would take longer than all the rest.
    fields = {"words": [], "properties": [], "facts": [], "figures": {}, **body}
    del fields["keys"]
    return Entity.model_validate(fields)
