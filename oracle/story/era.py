"""The campaign's period and magic: those of its universe, unless a premise has said otherwise."""

import re
from typing import NamedTuple

from oracle.content import motifs, packs
from oracle.content.manifest import Period
from oracle.core.inflections import singular
from oracle.core.names import fold
from oracle.story.state import StoryState


class Age(NamedTuple):
    period: Period
    magic: bool


def of(state: StoryState) -> Age:
    pack, era = packs.load(state.setup.universe), state.story.era
    if era is None:
        return Age(pack.period, pack.magic)
    return Age(era.period or pack.period, pack.magic if era.magic is None else era.magic)


def rules_out(state: StoryState, text: str) -> bool:
    """Whether a text in the campaign's language names something that cannot exist here."""
    return state.story.era is not None and state.story.era.rules_out(text, state.setup.lang)


def has_firearms(state: StoryState) -> bool:
    return not rules_out(state, motifs.get("gun").words(state.setup.lang)[0][0])


def lacking(state: StoryState, typed: str) -> str:
    """The first of a player's words that names what cannot exist here, unless the story has such a thing anyway."""
    if not rules_out(state, typed):
        return ""
    words = (each for each in re.findall(r"[^\W\d_]+", typed) if rules_out(state, each))
    return next((each for each in words if not state.world.find(f"word:{singular(fold(each), state.setup.lang)}")), "")
