"""What a segments campaign remembers."""

from typing import Annotated, Literal

from pydantic import Field

from oracle.core import names
from oracle.core.model import Model, Name, Text
from oracle.core.tracks import Approach
from oracle.engine.turn import Turn
from oracle.games.segments.figures import (
    Count,
    Critical,
    Damage,
    Explodes,
    Factor,
    Grip,
    Metres,
    Modifier,
    Positive,
    Rules,
    Shield,
    Size,
    Weight,
)
from oracle.story.state import StoryState

Side = Literal["pc", "npc"]
Stat = Literal["FOR", "AGI", "END", "RAP", "APP", "INT", "CHA"]
Save = Literal["fortitude", "reflex", "will"]
Feat = Literal["quick-fighter", "combat-endurance", "combat-mastery", "unarmed-combat"]
Nature = Literal["magic", "supernatural", "extraordinary", "divine", "gm", "cover"]
AcSource = Literal["natural", "deflection", "dodge"]
Modified = Literal[
    "attack",
    "damage",
    "ac",
    "armour",
    "shield",
    AcSource,
    "saves",
    Save,
    "checks",
    "initiative",
    "speed",
    "window",
    "early",
    Stat,
]
ConditionKind = Literal["disarmed", "bound", "helpless", "unconscious", "flat-footed", "fatigued"]
Pace = Literal["walk", "hustle", "run", "sprint"]
Square = tuple[int, int]  # x and y, from the top left

MOST_HEALTH = 1_000_000
MOST_CHARACTERS = 200
MOST_LISTED = 50
Health = Annotated[int, Field(ge=1, le=MOST_HEALTH)]
Members = Annotated[int, Field(ge=1, le=20)]
Rounds = Annotated[int, Field(ge=1, le=10_000)]


class Item(Model):
    """A weapon if it has `damage`, armour or a shield if it has `armour`, and otherwise a tool."""

    name: Name
    damage: Damage | None = None
    grip: Grip = "one-hand"
    critical: Critical = 2
    explodes: Explodes = 20
    range: Metres | None = None
    non_lethal: bool = False
    armour: Count | None = None
    cap: Count | None = None
    weight: Weight = "light"
    shield: Shield | None = None
    bonus: Modifier = 0
    helps: Stat | None = None
    nature: Nature | None = None  # with one, the bonus stacks as an effect does


class Effect(Model):
    name: Name
    nature: Nature = "gm"
    modifiers: dict[Modified, Modifier]
    rounds: Rounds | None = None


class Condition(Model):
    kind: ConditionKind
    rounds: Rounds | None = None


class Effort(Model):
    """How long a pace has been kept since the last rest."""

    kept: Annotated[int, Field(ge=0)] = 0
    tries: Annotated[int, Field(ge=0)] = 0
    barred: bool = False


class Sheet(Model):
    """What a TOML sheet holds. A characteristic that is left out is 10."""

    name: Name
    side: Side = "pc"
    level: Positive = 1
    attack_bonus: Modifier = 0
    max_health: Health
    health: Annotated[int, Field(ge=-MOST_HEALTH, le=MOST_HEALTH)]
    non_lethal: Annotated[int, Field(ge=0, le=2 * MOST_HEALTH)] = 0
    ac: Annotated[int, Field(ge=-100, le=1000)] | None = None  # a total that replaces the usual sum
    size: Size = "medium"
    speed: Factor | None = None
    active_defence: Damage | None = None
    fearless: bool = False
    count: Members = 1  # a band, with these figures for each member
    stable: bool = False
    hand: Name | None = None  # the weapon held
    concept: Text | None = None
    secret: Text | None = None
    feats: Annotated[list[Feat], Field(max_length=MOST_LISTED)] = Field(default_factory=list)
    stats: dict[Stat, Positive] = Field(default_factory=dict)
    saves: dict[Save, Modifier] = Field(default_factory=dict)
    defences: dict[AcSource, Modifier] = Field(default_factory=dict)
    specialities: Annotated[dict[Name, Stat], Field(max_length=MOST_LISTED)] = Field(default_factory=dict)
    items: Annotated[list[Item], Field(max_length=MOST_LISTED)] = Field(default_factory=list)
    effects: Annotated[list[Effect], Field(max_length=MOST_LISTED)] = Field(default_factory=list)
    conditions: Annotated[list[Condition], Field(max_length=MOST_LISTED)] = Field(default_factory=list)
    efforts: dict[Pace, Effort] = Field(default_factory=dict)


class Character(Sheet):
    square: Square | None = None  # the top left of its space
    held_by: str | None = None
    band: str | None = None  # the band that it came from

    @property
    def health_left(self) -> int:
        """Health less non-lethal damage. Below zero, the character is unconscious."""
        return self.health - self.non_lethal

    def has(self, kind: ConditionKind) -> bool:
        return bool(self.conditions) and any(condition.kind == kind for condition in self.conditions)


class Fighter(Model):
    """A character's place in the round."""

    name: str
    side: Side
    initiative: int = 0
    tie: list[int] = Field(default_factory=list)  # the d20s that settled an equal initiative
    first: int = 0
    last: int = 0
    at: int = 0  # the next segment to spend
    reactions: int = 0
    quick: bool = True  # the quick action is still to take
    free: bool = False  # an ambusher's free action is still to take
    surprised: bool = False
    gone: bool = False
    falling: int | None = None  # felled on this segment by a simultaneous blow, and still to act on it

    @property
    def left(self) -> int:
        return max(0, self.last - self.at + 1)


class Fight(Model):
    fighters: list[Fighter]
    round: int = 1
    simultaneous: bool = False
    moment: tuple[int, int] | None = None  # the segment and initiative of the action under way
    lull: int = 0  # rounds ended since anyone was hurt
    own_map: bool = False  # the map was laid out for this fight, and is put away after it
    handed: Literal["", "one", "foes", "all"] = ""  # what `auto` has handed to the engine
    automatic: bool = False  # the action under way is the engine's
    redraw: bool = True  # draw the timeline before a person next acts
    moved: bool = True  # draw the map before a person next acts


class Board(Model):
    name: str
    scale: float
    rows: list[str]
    starts: dict[Side, list[Square]] = {}


class SegmentsState(StoryState):
    rules: Rules
    characters: list[Character] = []
    board: Board | None = None
    fight: Fight | None = None
    pursuer: Character | None = None  # an ordinary runner, who stands in for a pursuer with no sheet
    edges: dict[str, str] = {}  # by foe, what a solved case has taught about it

    def find(self, name: str) -> Character:
        for character in self.characters:
            if character.name == name:
                return character
        return names.find(name, self.characters)

    def fighter(self, character: Character) -> Fighter | None:
        """The character's place in the current fight, or None if they are not in it or have fled."""
        for fighter in self.fight.fighters if self.fight else ():
            if fighter.name == character.name and not fighter.gone:
                return fighter
        return None

    def side_of(self, character: Character) -> Side:
        return (self.fighter(character) or character).side

    def grappling(self, character: Character) -> Character | None:
        """Whoever is holding the character, or is held by them."""
        if character.held_by:
            return self.find(character.held_by)
        return next((other for other in self.characters if other.held_by == character.name), None)


SegmentsTurn = Turn[SegmentsState]

STATS: dict[Approach, Stat] = {
    "force": "FOR",
    "agility": "AGI",
    "endurance": "END",
    "wits": "INT",
    "notice": "APP",
    "charm": "CHA",
}
APPROACHES: dict[Stat, Approach] = {stat: approach for approach, stat in STATS.items()} | {"RAP": "agility"}
