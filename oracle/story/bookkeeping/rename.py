"""The `rename` command, which gives any character a new name.

Rules refer to characters by name, so the whole state is searched for the old one. A game's new fields and steps are
covered without being listed. Turns already played keep their text; `State.renamed` lets their audiences follow.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, Literal, get_args, get_origin

from pydantic import BaseModel, ValidationError

from oracle.core import audience, lines, names
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.engine.command import Action, Arg, Usage
from oracle.engine.state import Call, Renaming, State
from oracle.games.contract import Game, StoryTurn, game
from oracle.story.state import StoryState
from oracle.world import making, nouns

# These parts of the state, and these fields of any model, hold settings, history or the engine's own keywords.
_OTHER_PARTS = frozenset({"setup", "rules", "style", "decks", "joined", "renamed", "world"})
_KEYWORD_FIELDS = frozenset({"kind", "part", "parts", "playing", "play", "roles", "unsure", "motifs"})
# These hold ids or the director's roles. A character called `stake` or `docks` may be spelt like one.
_ID_FIELDS = frozenset({"id", "cast", "own", "takes", "ats", "nemesis", "staged", "mystery"})


class Rename(Action):
    usage = Usage("rename", "renommer", "Give a character a new name", "Donner un nouveau nom à un personnage")
    old: Annotated[Name, Arg("Their present name", "Son nom actuel", "ancien", "anyone")]
    new: Annotated[Name, Arg("Their new name", "Son nouveau nom", "nouveau", rest=True)]

    def answers(self, state: State) -> bool:
        """A pending decision must stay in view, neither settled nor set aside, since it may name the character."""
        return True

    def run(self, t: StoryTurn) -> None:
        state, cast = t.state, _characters(game(t), t.state)
        old = names.resolve(self.old, cast)
        if self.new == old:
            raise Refusal("story.rename.same_name", name=old)
        if taken := [name for name in cast if name != old and names.fold(name) == names.fold(self.new)]:
            raise Refusal("core.name_taken", name=taken[0])
        if old in game(t).names(state, "pc"):
            state.renamed.append(Renaming(old=old, new=self.new))
        replacer = _Replacer(game(t), state, old, self.new)
        for part in type(state).model_fields.keys() - _OTHER_PARTS:
            setattr(state, part, replacer.within(getattr(state, part)))
        _rename_entity(t, old, self.new, replacer)
        waiting = replacer.within(t.brief)  # the narration that waits for a pending decision
        try:
            t.system.load(state.model_dump(mode="json"))
        except ValidationError:
            raise Refusal("story.rename.does_not_fit", name=old) from None
        t.say("story.rename.done", old=old, new=self.new)
        t.brief = waiting  # without that line: the narrator is to use the new name only
        t.fields.update(name=self.new, former_name=old)


def _rename_entity(t: StoryTurn, old: str, new: str, replacer: "_Replacer") -> None:
    """It keeps its id. Its own facts, the threads about it and the recent prose take the new name."""
    world = t.state.world
    world.prose = replacer.within(world.prose)
    if world.situation:
        world.situation.pc = replacer.within(world.situation.pc)
    if person := making.called(world, old, t.lang, "person"):
        person.name, person.sheet = new, person.sheet and new
        person.words = sorted({*person.words} - nouns.callings(old, t.lang) | nouns.callings(new, t.lang))
        for fact in person.facts:
            fact.text = replacer.within(fact.text)
    if (thing := making.called(world, old, t.lang, "thing")) and thing.sheet:  # a companion is also an item
        owner = world.get(thing.at)
        if owner and owner.sheet and new in game(t).belongings(t.state, owner.sheet):
            thing.name, thing.sheet, thing.words = new, new, sorted(nouns.callings(new, t.lang))
    for thread in world.find("thread:open"):
        if (name := replacer.within(thread.name)) != thread.name:
            thread.name, thread.words = name, sorted(nouns.callings(name, t.lang))


def _characters(system: Game[Any], state: StoryState) -> list[str]:
    """Everyone whom the players know by name, with a sheet or without."""
    suspects = state.story.case.suspects if state.story.case else []
    known = [each.name for each in state.listed("people", most=None)] + [each.name for each in suspects]
    return list(dict.fromkeys([*system.names(state, "pc"), *system.names(state, "anyone"), *known]))


class _Replacer:
    """Copies any part of a state, with one name replaced by another."""

    def __init__(self, system: Game[Any], state: StoryState, old: str, new: str) -> None:
        self.system, self.old, self.new = system, old, new
        self.left_alone = _KEYWORD_FIELDS | _ID_FIELDS | system.fields_without_characters
        # Longer names match first, so that renaming Wolf spares the Wolf pelt and Wolf Larsen.
        longer = {name for name in names.within(state.model_dump(mode="json")) if old in name}
        spellings = sorted({old, *longer}, key=len, reverse=True)
        self.pattern = re.compile(rf"(?<![\w-])(?:{'|'.join(map(re.escape, spellings))})(?![\w-])")

    def within(self, value: Any, keywords: frozenset[object] = frozenset()) -> Any:
        if isinstance(value, str):
            return value if value in keywords else self._in_text(value)
        if isinstance(value, Call):
            return self.within(self.system.step(value)).call()
        if isinstance(value, BaseModel):
            fields = [field for field in type(value).model_fields if field not in self.left_alone]
            return value.model_copy(update={field: self._in_field(value, field) for field in fields})
        if isinstance(value, dict):
            return {self.within(key, keywords): self.within(each, keywords) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return type(value)(self.within(each, keywords) for each in value)
        return value

    def _in_field(self, model: BaseModel, field: str) -> Any:
        value = getattr(model, field)
        if field == "audience":
            return audience.character(self.new) if value == audience.character(self.old) else value
        if field == "answers":
            return [self._in_command(line) for line in value]
        return self.within(value, _choices(type(model), field))

    def _in_command(self, line: str) -> str:
        command, *words = lines.split(line)
        return " ".join([command, *(lines.quote(self.new if word == self.old else word) for word in words)])

    def _in_text(self, text: str) -> str:
        if text == self.old:
            return self.new
        if len(self.old) == 1:  # inside a sentence, `A` or `I` is more likely a word than a name
            return text
        return self.pattern.sub(lambda found: self.new if found[0] == self.old else found[0], text)


@cache
def _choices(model: type[BaseModel], field: str) -> frozenset[object]:
    """The fixed values that a field's type lists. A character may happen to be called `boss`; a rank is no name."""

    def listed(annotation: object) -> Iterator[object]:
        for each in get_args(annotation):
            yield from [each] if get_origin(annotation) is Literal else listed(each)

    return frozenset(listed(model.model_fields[field].annotation))
