"""The complication that belongs to a failed deed: from the motif of the deed, of its target or of its place."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from oracle.content import motifs
from oracle.core.grammar import capitalised
from oracle.games.contract import StoryTurn
from oracle.story.generators.draws import deal
from oracle.story.living import furnishing, present, telling


class Mishap(NamedTuple):
    kind: str
    text: str
    thread: str
    due: str


def draw(t: StoryTurn, about: Mapping[str, str], kinds: Collection[str]) -> Mishap | None:
    """`about` maps each motif to the id of its entity. The first motif that has a fitting entry gives it."""
    in_play = {each.id for id_ in about for each in motifs.lineage(id_)}
    for id_, entity in about.items():
        for motif in motifs.lineage(id_):
            listed = furnishing.suitable(t, motifs.entries(motif.id, t.lang).complications)
            fitting = {
                each.text: each
                for each in listed
                if each.kind in kinds
                and (not each.needs or in_play & set(each.needs))
                and ("{it" not in each.text + each.due or motifs.stands_for(motifs.get(id_), motif, t.lang))
            }
            if fitting:
                entry, one = fitting[deal(t, "mishaps", list(fitting))], t.state.world.get(entity)
                said = (furnishing.filled(t, each, one) for each in (entry.text, entry.thread, entry.due))
                return Mishap(entry.kind, *said)
    return None


def plain(t: StoryTurn, cost: str) -> str:
    """A cost that supposes nothing but the adventure, and the foes if they are there."""
    quest, foes = t.state.story.quest, present.foes(t)
    if quest is None or not t.solo:
        return ""
    key = f"mishaps.{'faced' if foes else 'alone'}_{cost}"
    return capitalised(telling.line(t, key, foe=foes[0] if foes else "", patron=quest.plot.patron.name))
