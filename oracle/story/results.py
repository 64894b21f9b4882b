"""What scenes, lists and people answer, and the parts of a result that every game shares."""

from typing import Literal

from oracle.core.text import Lang
from oracle.engine.results import OPTIONAL, Fields, Nothing, Results, Told, WithGameRules
from oracle.engine.state import Mode
from oracle.story.adventure.results import AdventureView
from oracle.story.challenges.results import Trials
from oracle.story.mystery.results import CaseView
from oracle.story.state import Scene
from oracle.story.surprises import Surprise


class StoryConsequences(Trials):
    """What an action may add when it moves the story on, as when its blow ends an adventure's fight."""

    case: CaseView = OPTIONAL
    adventure: AdventureView = OPTIONAL
    options: list[Told] = OPTIONAL
    ending: Literal["victory", "costly_victory", "defeat"] = OPTIONAL
    ended_by: Literal["victory", "deal", "flight", "surrender", "defeat"] = OPTIONAL
    reply: str = OPTIONAL


class Chosen(WithGameRules):
    """`chosen` is the generator's option that was taken."""

    chosen: str = OPTIONAL
    discovery: str | None = OPTIONAL


class CampaignView(Fields):
    name: str
    system: str
    variant: str | None
    mode: Mode
    universe: str
    lang: Lang
    seed: str = OPTIONAL


class GaugeView(Fields):
    label: str
    value: int
    most: int


class SheetView(Fields):
    """The character in words: each row is a label and its text."""

    gauges: list[GaugeView]
    rows: list[tuple[str, str]]


class CharacterView(Fields):
    name: str
    sheet: SheetView


class PanelStep(Fields):
    name: str
    done: bool


class PanelView(Fields):
    """Something under way, in words."""

    key: str
    title: str
    lines: list[str]
    steps: list[PanelStep]
    art: str


class ListEntry(Fields):
    """Only the GM gets `secret` and `to_come`."""

    name: str
    text: str
    secret: str = OPTIONAL
    reached: list[str] = OPTIONAL
    to_come: list[str] = OPTIONAL


class TableView(Trials):
    """What `show` and `peek` answer. Each game adds `pcs`, `npcs` and its fight."""

    campaign: CampaignView
    scene: Scene
    tension: int
    case: CaseView | None
    adventure: AdventureView | None
    known_people: list[ListEntry]
    known_places: list[ListEntry]
    known_threads: list[ListEntry]
    known_factions: list[ListEntry]
    known_things: list[ListEntry]
    pins: list[str]
    secret_notes: list[str] = OPTIONAL
    panels: list[PanelView]


class SceneOpened(Fields):
    scene: Scene
    tension: int
    surprise: Surprise | None
    options: list[Told] = OPTIONAL


class Listed(Fields):
    people: list[ListEntry] = OPTIONAL
    places: list[ListEntry] = OPTIONAL
    threads: list[ListEntry] = OPTIONAL
    factions: list[ListEntry] = OPTIONAL
    things: list[ListEntry] = OPTIONAL


class Adopted(WithGameRules):
    name: str
    kind: Literal["npc", "place"]


RESULTS: Results = {
    "scene": SceneOpened,
    "list": Listed,
    "list add": Nothing,
    "list remove": Nothing,
    "adopt": Adopted,
    "surrender": WithGameRules,
    "parley": WithGameRules,
}
