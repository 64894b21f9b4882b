"""Drawing entries from the universe's decks: those that suit the scene, filled with the campaign's names."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, TypeVar, overload

from oracle.content import universe
from oracle.content.entries import (
    CONDITIONS,
    SETTINGS,
    SITUATIONS,
    Entry,
    Event,
    Faction,
    Foe,
    Person,
    Place,
    Role,
    TextEntry,
)
from oracle.content.universe import Universe
from oracle.core import text, topics
from oracle.core.model import Model
from oracle.games.contract import Game, StoryTurn
from oracle.story.generators import fit, user_entries
from oracle.story.generators.fit import Card

T = TypeVar("T")
TRIAL_DECKS = {"chase": "obstacles", "journey": "legs", "infiltration": "guards"}
# These fields hold the engine's own words, which say nothing about a topic.
_NOT_PROSE = frozenset(
    ["kind", "mode", "access", "approach", "about", "play", "id", "mystery", "gender", "rank", "weak_to"]
)


@dataclass
class Wish:
    """What a draw should suit, in addition to the present scene."""

    # The values that a field may have, such as {"kind": ["harm"]}. An entry without that field always passes.
    only: Mapping[str, Sequence[object]] = field(default_factory=dict)
    approach: str | None = None
    situation: str | None = None
    foe: str | None = None
    names: Mapping[str, str] = field(default_factory=dict)  # for the slots whose name is already chosen
    request: str = ""  # in the user's words
    browsing: bool = False  # a person will choose among the entries, so they may assume things about the scene
    any_period: bool = False  # nobody chose the universe, so only the common entries are sure to suit
    naming: frozenset[str] = frozenset()  # the stems of words that the entry must all have
    besides: Sequence[str] = ()  # the entries that are on offer already

    def accepts(self, entry: Entry) -> bool:
        if entry.identity in self.besides or (self.naming and not self.naming <= fit.stems(entry.identity)):
            return False
        return all(getattr(entry, name, values[0]) in values for name, values in self.only.items())


def universe_of(t: StoryTurn) -> Universe:
    return universe.load(t.state.setup.universe, t.lang)


@overload
def draw(t: StoryTurn, deck: Literal["names"], wish: Wish, count: int = 1) -> Sequence[Person]: ...  # type: ignore[overload-overlap]
@overload
def draw(t: StoryTurn, deck: Literal["roles"], wish: Wish, count: int = 1) -> Sequence[Role]: ...  # type: ignore[overload-overlap]
@overload
def draw(t: StoryTurn, deck: Literal["factions"], wish: Wish, count: int = 1) -> Sequence[Faction]: ...  # type: ignore[overload-overlap]
@overload
def draw(t: StoryTurn, deck: Literal["places"], wish: Wish, count: int = 1) -> Sequence[Place]: ...
@overload
def draw(t: StoryTurn, deck: Literal["events"], wish: Wish, count: int = 1) -> Sequence[Event]: ...
@overload
def draw(t: StoryTurn, deck: str, wish: Wish, count: int = 1) -> Sequence[TextEntry]: ...
def draw(t: StoryTurn, deck: str, wish: Wish, count: int = 1) -> Sequence[Entry]:
    """Up to `count` different entries of one of `universe.DECKS`. Those that clash with the scene come last."""
    moment, content = _moment(t, deck, wish), universe_of(t)
    cards = _cards(content, deck)
    if wish.any_period:
        cards = [card for card in cards if not card.own and "{place" not in card.identity]
    cards = user_entries.joined(t, deck, cards)
    if t.state.style.excluded or t.state.story.era:
        cards = [card for card in cards if allowed(t, [card.entry])]
    if wish.only or wish.naming or wish.besides:
        cards = [card for card in cards if wish.accepts(card.entry)]
    fitting: list[Card] = []
    others: list[Card] = []
    for card in cards:
        (others if moment.clashes(card) else fitting).append(card)
    drawn: list[Entry] = []
    for left in (fitting, others):
        while left and len(drawn) < count:
            card = t.state.decks.deal(t.state.setup.seed, deck, left, moment.rank, lambda each: each.identity)
            left.remove(card)
            drawn += _filled(t, deck, card.entry, wish)
    return drawn


def draw_text(t: StoryTurn, deck: str) -> str:
    """The text of one entry, or nothing if the campaign excludes them all."""
    return next((entry.text for entry in draw(t, deck, Wish())), "")


def draw_place(t: StoryTurn) -> Place:
    """One place, or a blank one if the campaign excludes them all."""
    return next(iter(draw(t, "places", Wish())), None) or Place(name="", at="", text="")


def deal(t: StoryTurn, deck: str, entries: Sequence[T]) -> T:
    """One of these entries. None repeats until all have been dealt, and excluded topics are avoided if possible."""
    return t.state.decks.deal(t.state.setup.seed, deck, allowed(t, entries) or entries, lambda _: (), _identity)


def phrase(t: StoryTurn, key: str, /, **args: object) -> str:
    """One of a catalogue entry's variants."""
    return text.fill(deal(t, key, text.entry(key)[t.lang]), t.lang, args)


def allowed(t: StoryTurn, entries: Iterable[T]) -> list[T]:
    """The entries in which no text or tag, at any depth, touches a topic that the campaign excludes,
    or names something that cannot exist in it."""
    excluded, era = tuple(t.state.style.excluded), t.state.story.era
    if not (excluded or era):
        return list(entries)

    def is_out(said: str) -> bool:
        return bool((excluded and _touches(said, excluded, t.lang)) or (era and era.rules_out(said, t.lang)))

    return [entry for entry in entries if not any(map(is_out, _texts(entry, t.lang)))]


def named(t: StoryTurn, template: str, foe: str | None = None, /, **given: str) -> str:
    """Fill {npc}, {place} and {foe} with names from the campaign, or else from its universe."""
    known = {**given, "foe": foe} if foe else given
    slots = sorted({slot[1] for slot in text.SLOT.finditer(template)})
    return text.fill(template, t.lang, {slot: known.get(slot) or name_for(t, slot) for slot in slots})


def name_for(t: StoryTurn, slot: str) -> str:
    story, setup = t.state.story, t.state.setup
    # In an entry, {place} is somewhere else that the heroes can reach: neither this scene's place nor the lair.
    aside = [story.scene.place, *([story.quest.plot.lair.name] if story.quest else [])]
    if slot != "foe":
        names = [each.name for each in t.state.listed("people" if slot == "npc" else "places")]
        names = [name for name in names if name not in aside]
    elif story.quest:
        names = [story.quest.plot.henchmen.name]
    else:
        names = t.system.names(t.state, "npc") if isinstance(t.system, Game) else []
    if not names:
        names = _universe_names(t, slot)
        names = [name for name in names if name not in aside] or names
    return names[t.state.decks.number(setup.seed, len(names))]


def _universe_names(t: StoryTurn, slot: str) -> list[str]:
    content = universe_of(t)
    listed: list[Person | Place | Foe] = []
    listed += content.names if slot == "npc" else content.places if slot == "place" else content.adversaries
    return [each.name for each in allowed(t, listed) or listed]


def _filled(t: StoryTurn, deck: str, entry: Entry, wish: Wish) -> Sequence[Entry]:
    """The entry as it is read out. A user's entry is dropped if what it rolls touches an excluded topic."""
    if isinstance(entry, user_entries.UserEntry):
        return allowed(t, [user_entries.rolled(t, deck, entry)])
    if isinstance(entry, TextEntry) and "{" in entry.text:
        return [entry.model_copy(update={"text": named(t, entry.text, wish.foe, **wish.names)})]
    return [entry]


def _moment(t: StoryTurn, deck: str, wish: Wish) -> fit.Moment:
    story = t.state.story
    asked = fit.tags_of(wish.request) if wish.request else frozenset()
    known = {tag for tag in (wish.approach, wish.situation) if tag} | asked
    if not asked & SETTINGS and (scene := story.scene.place or story.scene.goal):
        known |= fit.tags_of(scene) & (SETTINGS | CONDITIONS)
    if deck == "complications" and story.trial and story.trial.status == "running" and not wish.situation:
        known |= {story.trial.kind} & SITUATIONS
    here = deck == "complications"  # a chase or a trail of clues may lead anywhere, but a mishap happens here
    cautious = here or bool(wish.request)
    return fit.Moment(frozenset(known), asked, fit.stems(wish.request), here and not wish.browsing, cautious)


@lru_cache(maxsize=512)
def _cards(content: Universe, deck: str) -> list[Card]:
    """The universe's own entries, then the common ones."""
    found: dict[str, Card] = {}
    for files in (content, universe.common(content.lang)):
        for entry in files.read(universe.DECKS[deck]):
            found.setdefault(entry.identity, Card(entry, entry.identity, entry.all_tags, own=files is content))
    return list(found.values())


def _identity(entry: object) -> str:
    return entry.identity if isinstance(entry, Entry) else str(entry)


def _texts(entry: object, lang: text.Lang) -> Iterator[str]:
    if isinstance(entry, str):
        yield entry
    elif isinstance(entry, list):
        for each in entry:
            yield from _texts(each, lang)
    elif isinstance(entry, Model | dict):
        for name, each in (entry if isinstance(entry, dict) else vars(entry)).items():
            if name == "tags":
                yield from each.split() if isinstance(each, str) else each
            elif each and name not in _NOT_PROSE and (name == lang or name not in text.LANGS):
                yield from _texts(each, lang)


@lru_cache(maxsize=8192)
def _touches(said: str, excluded: tuple[str, ...], lang: text.Lang) -> bool:
    return said in map(topics.canonical, excluded) or topics.mentions(said, excluded, lang) is not None
