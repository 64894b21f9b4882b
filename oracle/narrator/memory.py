"""What a prompt says of the story so far. It holds only what the players know, even when the GM is asking.

Nothing here is stored. Each part is a bounded, indexed read, so an undone turn is forgotten at once and a long campaign
costs no more than a short one.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from oracle.core.audience import TABLE
from oracle.core.names import fold
from oracle.core.text import Lang, word
from oracle.engine.system import System
from oracle.games.contract import Game
from oracle.journal import landmarks, search
from oracle.journal.records import Passage
from oracle.journal.store import Journal
from oracle.narrator import budget
from oracle.narrator.guard import lexicon
from oracle.story.state import StoryState
from oracle.story.views import panels

# The largest share of the available tokens that each part may take. The newest turns get whatever is left.
_PINS, _SCENE, _CAST, _SUMMARY, _RECALLED, _LEAST_RECENT = 0.4, 0.18, 0.12, 0.14, 0.18, 0.15
_LINE, _TURN = 70, 220  # tokens
_RECALLS = 8
_SCENE_LINES = 40
_WORD = re.compile(r"[^\W\d_]{3,}")
_ARITHMETIC = ("roll", "art")


@dataclass(frozen=True)
class PromptContext:
    """The game, state and journal that a prompt is written from. Without a campaign there is no journal or game."""

    system: System[Any]
    state: StoryState
    journal: Journal | None = None
    turn: int = 0  # only the turns before this one are remembered
    present: bool = True  # false for an old turn, whose scene is gone

    @property
    def lang(self) -> Lang:
        return self.state.setup.lang

    @property
    def pcs(self) -> list[str]:
        return self.system.names(self.state, "pc") if isinstance(self.system, Game) else []

    @property
    def names(self) -> list[str]:
        return list(_cast(self))


@dataclass(frozen=True)
class Focus:
    text: str = ""  # any text about the present turn, whose words are used to find older turns
    speaker: str | None = None  # an NPC, who remembers only what names them


@dataclass(frozen=True)
class Memory:
    pins: list[str] = field(default_factory=list)
    cast: list[str] = field(default_factory=list)
    summary: list[str] = field(default_factory=list)
    recalled: list[str] = field(default_factory=list)
    recent: list[str] = field(default_factory=list)
    scene: list[str] = field(default_factory=list)


def remember(context: PromptContext, focus: Focus, room: int) -> Memory:
    if context.journal is None:
        return Memory()
    if focus.speaker:
        return _known_to(context, context.journal, focus.speaker, room)
    journal, scene = context.journal, context.state.story.scene
    newest = [journal.passage(record, TABLE) for record in reversed(journal.preceding(context.turn))]
    public = [pin.text for pin in context.state.story.pins if not pin.secret]
    newest = [passage for passage in newest if _told(passage) not in ("", *public)]
    cast = _cast(context)
    nearby = " ".join([focus.text, scene.goal, scene.place, *(passage.text[:2000] for passage in newest[:1])])
    cues = _cues(focus.text, nearby, cast, context.lang)

    pins = _fitted(public, cues, int(room * _PINS))
    here = budget.squeezed(_scene(context)[:_SCENE_LINES], int(room * _SCENE))
    who = _fitted([budget.clipped(line, _LINE) for line in cast.values()], [*context.pcs, *cues], int(room * _CAST))
    left = room - budget.cost([*pins, *here, *who])
    kept_for_older = min(int(room * (_SUMMARY + _RECALLED)), left - int(room * _LEAST_RECENT))
    recent = budget.first(map(_told, newest), left - kept_for_older, _TURN)
    left -= budget.cost(recent)

    horizon = newest[len(recent) - 1].turn if recent else context.turn
    found = search.recall(journal, cues, TABLE, _RECALLS, before=horizon)
    excerpts = {each.turn: text for each in found if (text := _excerpt(each, cues)) and text not in pins}
    recalled = dict(zip(excerpts, budget.first(excerpts.values(), int(left * 0.6), _LINE * 2), strict=False))
    summary = _summary(journal, horizon, {*pins, *recalled.values()}, left - budget.cost(recalled.values()))
    return Memory(pins, who, summary, [recalled[turn] for turn in sorted(recalled)], recent[::-1], here)


def _known_to(context: PromptContext, journal: Journal, name: str, room: int) -> Memory:
    """What an NPC knows: their public description, the place, and what was said to or about them.

    They do not know the player's notes.
    """
    cast, place = _cast(context), context.state.story.scene.place
    pins = [pin.text for pin in context.state.story.pins if not pin.secret and _names(pin.text, [name])]
    pins = budget.squeezed(pins, int(room * _PINS))
    who = budget.first([cast.get(name, name)], int(room * _CAST), _TURN)
    here = budget.first([place] if place else [], int(room * _SCENE), _LINE)
    lines = []
    for passage in sorted(search.recall(journal, [name], TABLE, 24, before=context.turn), key=lambda each: -each.turn):
        if (journal.record(passage.turn).brief or {}).get("speaker") == name:
            lines.append(" ".join(passage.text.split()))
        # They do not hear talks with other people either.
        elif not any(event.tag in ("note", "question") for event in passage.events):
            lines += [text for text in [_excerpt(passage, [name])] if text]
    recent = budget.first(lines, room - budget.cost([*pins, *who, *here]), _TURN)
    return Memory(pins, who, recent=recent[::-1], scene=here)


def _cast(context: PromptContext) -> dict[str, str]:
    """A line for each name that the players know. Figures from the sheets are left out, as a model would quote them."""
    about: dict[str, list[str]] = {}
    if isinstance(context.system, Game):
        for card in context.system.cards(context.state, TABLE):
            hero = [word("narrator.memory.hero", context.lang)] if card.side == "pc" else []
            about[card.name] = hero + [text for _, text in card.rows if not re.search(r"\d", text)]
    for known in [*context.state.listed("people", most=200), *context.state.listed("places", most=200)]:
        about.setdefault(known.name, []).append(known.text)
    return {name: f"{name} ({'; '.join(filter(None, texts))})" if any(texts) else name for name, texts in about.items()}


def _scene(context: PromptContext) -> list[str]:
    if not (context.present and isinstance(context.system, Game)):
        return []
    scene = context.state.story.scene
    lines = [scene.place, scene.goal]
    for panel in panels(context.system, context.state, TABLE):
        if panel.title and panel.key not in ("pins", "known_people", "known_places"):
            lines += [panel.title, *panel.lines]
    return [line for line in lines if line]


def _cues(text: str, nearby: str, cast: Iterable[str], lang: Lang) -> list[str]:
    """The words to search older turns for: known names first, then other capitalised words, then long common words."""
    common = lexicon.words(lang, "own") | lexicon.words(lang, "openers")
    words = [each for each in _WORD.findall(text[:4000]) if each.lower() not in common]
    folded = fold.__wrapped__(nearby)
    named = [name for name in cast if fold(name) in folded]
    proper = re.findall(r"(?<=[\w,] )[A-ZÀ-Ý][^\W\d_]{2,}", nearby)
    cues = [*named, *(each for each in words if each[0].isupper()), *proper, *(each for each in words if each[4:])]
    return list(dict.fromkeys(cues))[: search.MAX_WORDS]


def _names(text: str, cues: Iterable[str]) -> int:
    folded = fold.__wrapped__(text)
    return sum(bool(re.search(rf"(?<!\w){re.escape(fold(cue))}(?!\w)", folded)) for cue in cues)


def _fitted(lines: list[str], cues: list[str], room: int) -> list[str]:
    """The lines that fit, in their original order so that the prompt stays cacheable.

    If some must go, those about the present turn are kept first, then the newest.
    """
    if budget.cost(lines) <= room:
        return lines
    ranked = sorted(range(len(lines)), key=lambda at: (not _names(lines[at][:2000], cues), -at))
    kept = dict(zip(ranked, budget.squeezed([lines[at] for at in ranked], room), strict=False))
    return [kept[at] for at in sorted(kept)]


def _facts(passage: Passage) -> Iterator[str]:
    for event in passage.events:
        if event.tag not in _ARITHMETIC and not (event.tag == "action" and passage.narration):
            yield event.text


def _told(passage: Passage) -> str:
    return " ".join([*_facts(passage), *([passage.narration.text] if passage.narration else [])])


def _excerpt(passage: Passage, cues: list[str]) -> str:
    """A short turn in full. For a long one, only the sentences that contain a searched word."""
    whole = _told(passage)
    if budget.tokens(whole) <= _LINE:
        return whole if _names(whole, cues) else ""
    sentences = re.split(r"(?<=[.!?])\s+(?!»)", whole)
    scores = {sentence: _names(sentence, cues) for sentence in sentences}
    best = sorted(filter(scores.__getitem__, scores), key=lambda sentence: -scores[sentence])[:3]
    return " ".join(sentence for sentence in scores if sentence in best)


def _summary(journal: Journal, before: int, said: set[str], room: int) -> list[str]:
    """How the story began, then its latest scenes, endings and notes."""

    def gists(newest_first: bool, count: int) -> list[str]:
        found = (" ".join(each) for each in landmarks.gists(journal, before, count, newest_first=newest_first))
        return [gist for gist in dict.fromkeys(found) if gist and gist not in said]

    opening = budget.first(gists(False, 3), room // 3, _LINE)
    later = [gist for gist in gists(True, 40) if budget.clipped(gist, _LINE) not in opening]
    return opening + budget.first(later, room - budget.cost(opening), _LINE)[::-1]
