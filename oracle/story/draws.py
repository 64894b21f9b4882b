"""Entries from the universe's decks that suit the moment and use the campaign's names."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from oracle.core import text, topics
from oracle.story import own, universe
from oracle.story.game import StoryTurn
from oracle.story.universe import GENERIC, Entry

APPROACHES = frozenset(["force", "agility", "endurance", "wits", "notice", "charm"])
SITUATIONS = frozenset(["chase", "fight", "infiltration", "journey", "talk", "search"])


@dataclass
class Wish:
    """What a draw should suit."""

    only: Mapping[str, Sequence[str]] = field(default_factory=dict)  # such as {"kind": ["harm"]}
    approach: str | None = None
    situation: str | None = None
    foe: str | None = None


def draw(t: StoryTurn, deck: str, wish: Wish, count: int = 1) -> list[Entry]:
    """Up to `count` different entries of `complications`, `obstacles`, `clues`, or a list of world.toml."""
    left = [
        entry
        for entry in allowed(t, own.joined(t, deck, _entries(t.state.setup.universe, t.lang, deck)))
        if "user" in entry or all(entry.get(key) in values for key, values in wish.only.items())
    ]
    drawn: list[Entry] = []
    while left and len(drawn) < count:
        entry = t.state.decks.deal(t.state.setup.seed, deck, left, lambda each: _rank(each, wish), _text)
        left.remove(entry)
        if "user" in entry:
            drawn += allowed(t, [own.rolled(t, deck, entry)])
        else:
            drawn.append({**entry, "text": named(t, entry["text"], wish.foe)})
    return drawn


def allowed(t: StoryTurn, entries: Iterable[Entry]) -> list[Entry]:
    excluded = t.state.style.excluded
    if not excluded:
        return list(entries)
    return [
        entry
        for entry in entries
        if not set(entry.get("tags", "").split()) & set(excluded) and not topics.mentions(entry["text"], excluded)
    ]


def named(t: StoryTurn, template: str, foe: str | None = None) -> str:
    """Fill {npc}, {place} and {foe} from the campaign, or else from its universe."""
    slots = sorted({slot[1] for slot in text.SLOT.finditer(template)})
    return text.fill(template, t.lang, {slot: (slot == "foe" and foe) or _name(t, slot) for slot in slots})


def _name(t: StoryTurn, slot: str) -> str:
    story, setup = t.state.story, t.state.setup
    names = [each.name for each in {"npc": story.people, "place": story.places}.get(slot, [])]
    if not names:
        table = {"npc": "names", "place": "places", "foe": "adversaries"}[slot]
        names = [each["name"] for each in universe.world(setup.universe, t.lang)[table]]
    return names[t.state.decks.number(setup.seed, len(names))]


@cache
def _entries(name: str, lang: text.Lang, deck: str) -> list[Entry]:
    file, key = (deck, "entries") if deck in ("complications", "obstacles", "clues") else ("world", deck)
    return [
        {**entry, "own": each != GENERIC, "tagged": frozenset(entry.get("tags", "").split())}
        for each in (name, GENERIC)
        for entry in universe.table(each, lang, file).get(key, [])
    ]


def _text(entry: Entry) -> str:
    return str(entry["text"])


def _rank(entry: Entry, wish: Wish) -> tuple[int, ...]:
    """Entries that clash with the moment come last, and the universe's own before generic ones."""
    tags: frozenset[str] = entry["tagged"]
    clashes = sum(
        bool(wanted and tags & group and wanted not in tags)
        for group, wanted in ((APPROACHES, wish.approach), (SITUATIONS, wish.situation))
    )
    return (-clashes, entry["own"])
