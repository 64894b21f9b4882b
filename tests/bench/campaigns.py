"""Simulated campaigns: who wins, what it costs, how much is read twice, and whether a premise is kept to."""

import re
from contextlib import contextmanager
from dataclasses import dataclass, field
from unittest.mock import patch

from oracle.core import text
from tests.story.players import quickly
from tests.support import Sandbox

MOST_MOVES = 600  # in one adventure
_SENTENCE = re.compile(r"[^.!?]+")
_IS_PROSE = re.compile(r"[.!?]\W*$")


@dataclass
class Played:
    """One adventure."""

    directed: bool = False
    how: str = ""
    paid: bool = False  # a loss or a scar
    dilemma: bool = False
    sentences: list[str] = field(default_factory=list)
    scenes: list[bool] = field(default_factory=list)  # whether each is about one of the premise's own figures


def sentences(said):
    return [each for each in (part.strip(' "“”«»\xa0\u202f').lower() for part in _SENTENCE.findall(said)) if each]


@contextmanager
def templates():
    """Gives, for each sentence worded meanwhile, its template: the same with every name and ending left blank."""
    found, fill = {}, text.fill

    def blank(slot, args):
        value = args[slot[1]]
        if isinstance(value, str) and _IS_PROSE.search(value):  # whole sentences, which are templates of their own
            return ". ".join(found.get(each, each) for each in sentences(value)) + "."
        return "_"

    def noting(template, lang, args):
        said = fill(template, lang, args)
        filled, blanked = sentences(said), sentences(text.SLOT.sub(lambda slot: blank(slot, args), template))
        if len(filled) == len(blanked):
            found.update({one: other for one, other in zip(filled, blanked, strict=True) if one not in found})
        return said

    with patch.object(text, "fill", noting):
        yield found


def campaign(player, adventures, *, premise=None, **setup):
    box, played = Sandbox(**setup), [Played()]
    player, moves = player(setup.get("seed")), 0
    line = f'start "{premise}"' if premise else "start"
    with templates() as template_of:
        while True:
            scene = box.state.story.scene.number
            turn = quickly(box, line)
            player.hear(turn)
            _note(played[-1], box.state, turn, template_of, opened=box.state.story.scene.number != scene or not moves)
            moves += 1
            if "ending" in turn.fields:
                if len(played) == adventures:
                    return played
                played, moves = [*played, Played()], 0
            assert moves < MOST_MOVES, f"no ending in sight: {setup} {box.next}"
            line = player.move(box) if box.state.story.adventure else box.next[0]


def _note(adventure, state, turn, template_of, *, opened):
    told = [each.text for each in turn.events if each.name == "story.adventures.hook"]
    told += [beat.prose for beat in turn.brief.beats]
    adventure.sentences += [template_of.get(each, each) for said in told for each in sentences(said)]
    adventure.paid |= any(each.name in ("story.legacy.loss", "story.legacy.scar") for each in turn.events)
    adventure.how = turn.fields.get("ended_by", "")
    if quest := state.story.quest:
        adventure.directed, adventure.dilemma = quest.directed, adventure.dilemma or quest.part == "dilemma"
        began = any(each.name == "story.adventures.title" for each in turn.events)
        if (opened or began) and quest.directed:
            # The summary that repeats the premise is not counted, and neither is the scene's title.
            opening = " ".join(beat.prose for beat in turn.brief.beats).lower()
            names = [state.world[quest.direction.cast[role]].name.lower() for role in quest.direction.own]
            adventure.scenes.append(any(name.split(" ", 1)[-1] in opening for name in names))


def repeated(played, number):
    """How many sentences of that adventure, counted from 1, an earlier one had; and how many it has."""
    before = {each for adventure in played[: number - 1] for each in adventure.sentences}
    own = played[number - 1].sentences
    return sum(each in before for each in own), len(own)
