"""Entries from the universe's decks that suit the moment and use the campaign's names."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import TypeVar

from oracle.content import universe
from oracle.content.universe import GENERIC, Entry
from oracle.core import text, topics
from oracle.games.contract import Game, StoryTurn
from oracle.story.generators import fit, user_entries

T = TypeVar("T")
TRIAL_DECKS = {"chase": "obstacles", "journey": "legs", "infiltration": "guards"}


@dataclass
class Wish:
    """What a draw should suit, beside the present scene."""

    only: Mapping[str, Sequence[object]] = field(default_factory=dict)  # such as {"kind": ["harm"]}; no value passes
    approach: str | None = None
    situation: str | None = None
    foe: str | None = None
    names: Mapping[str, str] = field(default_factory=dict)  # slots already cast
    request: str = ""  # in the user's words
    browsing: bool = False  # someone will choose among the entries, so they may need what is not known to hold


def draw(t: StoryTurn, deck: str, wish: Wish, count: int = 1) -> list[Entry]:
    """Up to `count` different entries of `complications`, `obstacles`, `clues`, or a list of world.toml."""
    moment = _moment(t, deck, wish)
    listed = _entries(t.state.setup.universe, t.lang, deck)
    if deck == "complications" and moment.asked:
        listed = listed + _borrowed(t, moment)
    whole = allowed(t, user_entries.joined(t, deck, listed))
    entries = [each for each in whole if all(each.get(key, ok[0]) in ok for key, ok in wish.only.items())]
    fitting: list[Entry] = []
    others: list[Entry] = []
    for entry in entries:
        (others if moment.clashes(entry) else fitting).append(entry)
    drawn: list[Entry] = []
    for left in (fitting, others):
        while left and len(drawn) < count:
            entry = t.state.decks.deal(t.state.setup.seed, deck, left, moment.rank, _identity)
            left.remove(entry)
            if "user" in entry:
                drawn += allowed(t, [{**user_entries.rolled(t, deck, entry), "source": "user"}])
            else:
                drawn.append({**entry, "text": named(t, entry.get("text", ""), wish.foe, **wish.names)})
    return drawn


def one(t: StoryTurn, deck: str) -> Entry:
    """An entry of a list of world.toml; a blank one if the campaign excludes them all."""
    return next(iter(draw(t, deck, Wish())), {"name": "", "at": "", "text": "", "m": "", "f": ""})


def deal(t: StoryTurn, deck: str, entries: Sequence[T]) -> T:
    """One of these, without a repeat until all have served, and clear of the excluded topics if any is."""
    return t.state.decks.deal(t.state.setup.seed, deck, allowed(t, entries) or entries, lambda _: (), _identity)


def phrase(t: StoryTurn, key: str, /, **args: object) -> str:
    """One of a catalogue entry's variants."""
    return text.fill(deal(t, key, text.entry(key)[t.lang]), t.lang, args)


def allowed(t: StoryTurn, entries: Iterable[T]) -> list[T]:
    """Those in which no text or tag, at any depth, touches a topic that the campaign excludes."""
    excluded = tuple(t.state.style.excluded)
    if not excluded:
        return list(entries)
    return [entry for entry in entries if not any(_touches(said, excluded, t.lang) for said in _texts(entry))]


def named(t: StoryTurn, template: str, foe: str | None = None, /, **given: str) -> str:
    """Fill {npc}, {place} and {foe} from the campaign, or else from its universe."""
    known = {**given, "foe": foe} if foe else given
    slots = sorted({slot[1] for slot in text.SLOT.finditer(template)})
    return text.fill(template, t.lang, {slot: known.get(slot) or name_for(t, slot) for slot in slots})


def name_for(t: StoryTurn, slot: str) -> str:
    story, setup = t.state.story, t.state.setup
    # Entries speak of {place} as somewhere else, and within reach: neither here nor the lair still to be got into.
    aside = [story.scene.place, *([story.quest.plot["lair"]["name"]] if story.quest else [])]
    if slot != "foe":
        names = [each.name for each in story.listed("people" if slot == "npc" else "places")]
        names = [name for name in names if name not in aside]
    elif story.quest:
        names = [story.quest.plot["henchmen"]["name"]]
    else:
        names = t.system.names(t.state, "npc") if isinstance(t.system, Game) else []
    if not names:
        table = universe.world(setup.universe, t.lang)[{"npc": "names", "place": "places", "foe": "adversaries"}[slot]]
        names = [each["name"] for each in allowed(t, table) or table]
        names = [name for name in names if name not in aside] or names
    return names[t.state.decks.number(setup.seed, len(names))]


def _moment(t: StoryTurn, deck: str, wish: Wish) -> fit.Moment:
    story = t.state.story
    asked = fit.tags_of(wish.request) if wish.request else frozenset()
    known = {tag for tag in (wish.approach, wish.situation) if tag} | asked
    if not asked & fit.SETTINGS and (scene := story.scene.place or story.scene.goal):
        known |= fit.tags_of(scene) & (fit.SETTINGS | fit.CONDITIONS)
    if deck == "complications" and story.trial and story.trial.status == "running" and not wish.situation:
        known |= {story.trial.kind} & fit.SITUATIONS
    wary = deck == "complications"  # a chase or a trail of clues may lead anywhere; a mishap happens here
    return fit.Moment(frozenset(known), asked, fit.stems(wish.request), wary and not wish.browsing, wary)


def _borrowed(t: StoryTurn, moment: fit.Moment) -> list[Entry]:
    """What stands in the way of a chase, a break-in or a journey is a complication for whoever asks about one."""
    found = []
    for situation, deck in TRIAL_DECKS.items():
        for entry in _entries(t.state.setup.universe, t.lang, deck):
            if situation in moment.asked:
                found.append({**entry, "tagged": entry["tagged"] | {situation}})
            elif entry["tagged"] & moment.asked & fit.SETTINGS and not moment.asked & fit.SITUATIONS:
                found.append(entry)
    return found


@cache
def _entries(name: str, lang: text.Lang, deck: str) -> list[Entry]:
    file, key = (deck, "entries") if deck in ("complications", "obstacles", "clues") else ("world", deck)
    found: dict[str, Entry] = {}
    for each in (name, GENERIC):
        for row in universe.table(each, lang, file).get(key, []):
            entry = {"text": row} if isinstance(row, str) else row
            tagged = frozenset([*entry.get("tags", "").split(), entry.get("mode", ""), entry.get("access", "")])
            found.setdefault(_identity(entry), {**entry, "source": "tables", "own": each != GENERIC, "tagged": tagged})
    return list(found.values())


def _identity(entry: object) -> str:
    if isinstance(entry, dict):
        return str(next((entry[key] for key in ("text", "name", "title", "m") if key in entry), entry))
    return str(entry)


def _texts(entry: object) -> Iterator[str]:
    if isinstance(entry, str):
        yield entry
    elif isinstance(entry, list):
        for each in entry:
            yield from _texts(each)
    elif isinstance(entry, dict):
        for key, each in entry.items():
            if key == "tags":
                yield from each.split()
            elif key not in ("kind", "mode", "access", "source", "approach", "about", "play", "id", "mystery"):
                yield from _texts(each)


@lru_cache(maxsize=8192)
def _touches(said: str, excluded: tuple[str, ...], lang: text.Lang) -> bool:
    return said in map(topics.canonical, excluded) or topics.mentions(said, excluded, lang) is not None
