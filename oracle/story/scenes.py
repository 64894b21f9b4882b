"""Scenes: what "once per scene" and "for a scene" count."""

from typing import Annotated

from oracle.core.model import Text
from oracle.engine.command import Action, Arg, Usage
from oracle.story.game import StoryTurn, game
from oracle.story.state import Scene


class NewScene(Action):
    usage = Usage("scene", "scène", "End this scene and open the next", "Clore cette scène et ouvrir la suivante")
    goal: Annotated[Text | None, Arg("What it is about", "Son enjeu", "enjeu", rest=True)] = None

    def run(self, t: StoryTurn) -> None:
        open_scene(t, self.goal or "")


def open_scene(t: StoryTurn, goal: str, place: str = "") -> None:
    game(t).end_scene(t)
    story = t.state.story
    story.scene = Scene(number=story.scene.number + 1, goal=goal, place=place)
    t.say("story.scenes.opens" if goal else "story.scenes.opens_bare", number=story.scene.number, goal=goal)
