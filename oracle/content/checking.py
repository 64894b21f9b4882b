"""Checking a whole pack at once, so that a fault shows when a campaign is created and not in the middle of play."""

from collections.abc import Collection, Iterator, Sequence

from pydantic import BaseModel

from oracle import bundled
from oracle.content import briefings, entries, situations, universe
from oracle.content.adventures import ADVENTURES, own_adventures
from oracle.content.mysteries import FRAMES
from oracle.content.pack_files import MANIFEST
from oracle.content.packs import Pack
from oracle.content.universe import DECKS, FOES, HERO, TONE, Section
from oracle.content.validation import Location, fault
from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.text import Lang, Phrase

# Everything that a pack may hold.
SECTIONS: list[Section[object]] = [TONE, HERO, FOES, *DECKS.values(), FRAMES, ADVENTURES]


def check(pack: Pack, lang: Lang, games: Collection[str]) -> None:
    """Refuse the first fault in the pack's files for this language. `games` are those that its hints may name."""
    for game in pack.manifest.games:
        if game not in games:
            raise fault(pack.folder.path_of(MANIFEST), ("games",), _choose(game, games))
    content = universe.load(pack.id, lang)
    _check_spelling(content)
    tags = known_tags()
    for section in SECTIONS:
        for where, tag in _tags(content.read(section), ()):
            if tag not in tags:
                raise content.fault(section, where, _choose(tag, sorted(tags)))
    situations.cards(pack.id, "opening")
    for adventure in own_adventures(content):
        briefings.find(pack.id, lang, adventure.mystery)


def known_tags() -> frozenset[str]:
    topics = frozenset(bundled.load("topics")["topics"])
    return entries.APPROACHES | entries.SITUATIONS | entries.SETTINGS | entries.CONDITIONS | topics


def _check_spelling(content: universe.Universe) -> None:
    """A misspelt file or key would be taken for one that was left out."""
    files = list(dict.fromkeys(section.file for section in SECTIONS))
    expected = [f"{file}.toml" for file in files]
    for name in content.folder.listing(content.lang):
        if name not in expected and name.lower().endswith((".toml", ".toml.txt")):
            raise Refusal(
                "packs.stray_pack_file", file=content.folder.path_of(f"{content.lang}/{name}"), names=expected
            )
    for file in files:
        keys = [section.key for section in SECTIONS if section.file == file]
        for key in content.parsed(file):
            if key not in keys:
                raise fault(content.path_of(file), (key,), _choose(key, keys))


def _choose(given: str, expected: Collection[str]) -> Phrase:
    if close := names.closest(given[:40], list(expected)):
        return Phrase("packs.did_you_mean", given=given[:40], close=close)
    return Phrase("core.faults.choice", given=given[:40], expected=list(expected))


def _tags(value: object, where: Location) -> Iterator[tuple[Location, str]]:
    if isinstance(value, entries.Entry):
        yield from (((*where, "tags"), tag) for tag in value.tags.split())
    if isinstance(value, BaseModel):
        for field, each in value:
            yield from _tags(each, (*where, field))
    elif isinstance(value, Sequence) and not isinstance(value, str):
        for at, each in enumerate(value):
            yield from _tags(each, (*where, at))
