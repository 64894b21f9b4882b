"""After each turn, the world takes in what was told, so that the player can name any of it next."""

import re
from zlib import crc32

from oracle.core.audience import TABLE
from oracle.engine.state import Step
from oracle.games.contract import StoryTurn, game
from oracle.story.living import present

# A sentence ends outside quotation marks, so that what someone says stays in one piece.
_SENTENCE = re.compile(r'(?:"[^"]*"|“[^”]*”|«[^»]*»|[^.!?"“«])+[.!?]*')
_TOLD_IN_LINES = ("story.adventures.hook", "story.cases.premise", "story.cases.found", "story.complications.chosen")
_TOLD_IN_FAMILIES = ("story.generators.", "story.scenes.altered", "story.scenes.interrupted")
_LONGEST = 300  # characters of a sentence


class Notice(Step):
    step = "world.notice"

    def run(self, t: StoryTurn) -> None:
        _notice_sheets(t)
        if not game(t).fighting(t.state):  # blows name nothing new
            _notice_prose(t)


def _notice_sheets(t: StoryTurn) -> None:
    system, state = game(t), t.state
    sheets = [(name, system.standing(state, name)) for name in system.names(state, "anyone")]
    signature = crc32(repr([sheets, [system.belongings(state, pc) for pc in system.names(state, "pc")]]).encode())
    if signature != state.world.sheets and (sheets or state.world.sheets):
        state.world.sheets = signature
        present.link_sheets(t)


def _notice_prose(t: StoryTurn) -> None:
    lines = [
        each.text
        for each in t.events
        if each.fact and each.audience == TABLE and each.name.startswith((*_TOLD_IN_LINES, *_TOLD_IN_FAMILIES))
    ]
    passages = [*(each for each in lines if not each.startswith("•")), *(beat.prose for beat in t.brief.beats)]
    t.state.world.hear(
        [each.strip()[:_LONGEST] for passage in passages for each in _SENTENCE.findall(passage) if each[3:]]
    )
