"""The one scene that the director has in a written adventure: its dilemma."""

from oracle.engine.state import Step
from oracle.games.contract import StoryTurn
from oracle.story.adventure import progress
from oracle.story.director import casting, dealing, scenes
from oracle.story.known import remember
from oracle.story.living import briefed, present
from oracle.story.state import Direction


class Dilemma(Step):
    """The written cast stands in for the director's. If no dilemma fits it, the adventure is left as it was."""

    step = "director.dilemma"

    def run(self, t: StoryTurn) -> None:
        quest = progress.quest_of(t)
        plot = quest.plot
        present.link_sheets(t)
        cast = {
            "villain": briefed.cast_adversary(t, "villain", arrives=False),
            "foes": briefed.cast_adversary(t, "foes", arrives=False),
            "ally": remember(t, "people", plot.patron.name),
            "lair": remember(t, "places", plot.lair.name, plot.lair.text),
        }
        casting.recognise(t, cast["villain"])
        patron = briefed.entry_of(t, cast["ally"])
        unfit = {"foes": not cast["foes"].plural, "ally": getattr(patron, "where", "") == "away"}
        roles = {role: one.id for role, one in cast.items() if not unfit.get(role)}
        ats = {cast["lair"].id: plot.lair.at}
        if found := briefed.briefing(t):  # a scene that could be anywhere is where the case was
            roles["anywhere"] = briefed.entity(t, found.case).id
            ats[roles["anywhere"]] = found.case.at
        quest.direction = Direction(kind="", cast=roles, ats=ats, guest=True)
        if dealt := dealing.deal(t, "dilemma"):
            quest.villain_known = True
            scenes.stage(t, *dealt)
        else:
            quest.direction = None
