"""What a campaign remembers of its story."""

from typing import Literal

from oracle.core.model import Model
from oracle.core.tracks import Track
from oracle.engine.state import State

TrialKind = Literal["chase", "journey", "infiltration", "negotiation"]


class Trial(Model):
    """Named steps to clear, against a peril that the GM counts in private."""

    kind: TrialKind
    against: str = ""
    path: Track
    peril: Track
    on_foot: bool = False
    status: Literal["running", "won", "lost", "dropped"] = "running"


class Verdict(Model):
    """How the last fight or trial ended."""

    kind: str
    won: bool


class Pin(Model):
    text: str
    secret: bool = False


class Scene(Model):
    number: int = 1
    goal: str = ""
    place: str = ""


class Known(Model):
    """Someone or somewhere that the table knows of."""

    name: str
    text: str = ""
    secret: str = ""


class Story(Model):
    scene: Scene = Scene.model_construct()
    tension: int = 4
    pins: list[Pin] = []
    people: list[Known] = []
    places: list[Known] = []
    trial: Trial | None = None
    verdict: Verdict | None = None


class StoryState(State):
    story: Story = Story.model_construct()
