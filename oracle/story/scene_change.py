"""Ending one scene and opening the next."""

from oracle.games.contract import StoryTurn, game
from oracle.story.known import remember
from oracle.story.living import placing
from oracle.story.state import Scene


def open_scene(t: StoryTurn, goal: str, place: str = "", *, first: bool = False) -> None:
    """With `first`, a campaign's blank opening scene is given the goal instead of being left behind."""
    game(t).end_scene(t)
    story, world = t.state.story, t.state.world
    number = 1 if first and story.scene == Scene() else story.scene.number + 1
    story.scene = Scene(number=number, goal=goal, place=place)
    world.failed, world.edges, world.dawdled = [], [], 0
    t.say("story.scenes.opens" if goal else "story.scenes.opens_bare", number=number, goal=goal)
    if place:
        placing.enter(t, remember(t, "places", place))
