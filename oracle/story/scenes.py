"""Scenes: what "once per scene" and "for a scene" count. In solo play, the tension may upset one."""

from typing import Annotated

from oracle.core import names
from oracle.core.model import Name, Text
from oracle.engine.command import Action, Arg, Flag, Usage
from oracle.games.contract import StoryTurn
from oracle.story import surprises
from oracle.story.living import effects, situations
from oracle.story.scene_change import open_scene


class NewScene(Action):
    usage = Usage("scene", "scène", "End this scene and open the next", "Clore cette scène et ouvrir la suivante")
    goal: Annotated[Text | None, Arg("What it is about", "Son enjeu", "enjeu", rest=True)] = None
    place: Annotated[Name | None, Flag("Where it happens", "Où elle se passe", "lieu")] = None
    surprise: Annotated[
        bool, Flag("Alter or interrupt it, whatever the tension", "La bousculer, quelle que soit la tension")
    ] = False

    def run(self, t: StoryTurn) -> None:
        known = names.match(self.place or "", [each.name for each in t.state.listed("places", t.audience, 200)])
        effects.leave_situation(t)
        open_scene(t, self.goal or "", known[0] if len(known) == 1 else self.place or "")
        came_due = t.solo and situations.open_due(t, new_scene=False)
        surprise = surprises.roll_for_scene(t) if t.solo and not came_due else None
        if self.surprise and not surprise:
            surprise = ("altered", "interrupted")[t.state.decks.number(t.state.setup.seed, 2)]
        t.fields.update(scene=t.state.story.scene.model_dump(), tension=t.state.story.tension, surprise=surprise)
        if surprise:
            said = surprises.twist(t) if surprise == "altered" else surprises.event(t).text
            t.say(f"story.scenes.{surprise}", text=said)
            t.tell("story.generators.told", text=said)
