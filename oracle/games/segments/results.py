"""What the commands of the segments game answer."""

from typing import Literal

from oracle.engine.results import OPTIONAL, Fields, Nothing, Results
from oracle.games.segments.combat.rounds import Ending
from oracle.games.segments.figures import Size
from oracle.games.segments.health.status import Status
from oracle.games.segments.state import Effect, Feat, Item, Pace, Save, Side, Stat
from oracle.story.results import CharacterView, Chosen, StoryConsequences, TableView

Outcome = Literal["success", "failure"]
Window = tuple[int, int]


class FightStatus(Fields):
    """`active` is who acts now, and `left` is how many segments they have."""

    status: Literal["running"] | Ending
    round: int
    active: str | None
    left: int = OPTIONAL


class Consequences(StoryConsequences):
    """What any action may add."""

    conflict: FightStatus = OPTIONAL


class Named(Fields):
    name: str


class Initiative(Named):
    initiative: int


class FightStarted(Fields):
    order: list[Initiative]
    surprised: list[str] = OPTIONAL


class FromStory(Fields):
    """What a shared command adds when it brings in a character or starts a fight."""

    name: str = OPTIONAL
    window: Window = OPTIONAL
    attack_cost: int = OPTIONAL
    order: list[Initiative] = OPTIONAL
    surprised: list[str] = OPTIONAL


class Timed(Fields):
    """In a fight, `cost` is the number of segments spent. An action that a reaction interrupts has no more fields."""

    cost: int = OPTIONAL


class Checked(Fields):
    total: int
    difficulty: int
    outcome: Outcome


class Roll(Checked):
    """`total` is null when no roll could be made."""

    total: int | None  # type: ignore[assignment]
    odds: dict[Outcome, float]
    pace_kept: bool = OPTIONAL


class Moved(Timed):
    metres: float = OPTIONAL
    pace: Pace = OPTIONAL
    path: list[str] = OPTIONAL


class Blow(Fields):
    total: int
    hit: bool
    multiplier: int
    damage: int
    ac: int
    chance: float


class Attacked(Moved):
    """The fields of the first blow, except `damage`, which is the sum of them all."""

    total: int = OPTIONAL
    hit: bool = OPTIONAL
    multiplier: int = OPTIONAL
    damage: int = OPTIONAL
    ac: int = OPTIONAL
    chance: float = OPTIONAL
    blows: list[Blow] = OPTIONAL


class FirstBlow(Attacked):
    pass


class Finished(Moved):
    hit: bool = OPTIONAL
    multiplier: int = OPTIONAL
    damage: int = OPTIONAL
    difficulty: int = OPTIONAL
    saved: bool | None = OPTIONAL
    dead: bool = OPTIONAL


class Tried(Moved):
    total: int = OPTIONAL
    outcome: Outcome = OPTIONAL


class Climbed(Tried):
    fell: bool = OPTIONAL


class Grappled(Tried):
    opposed: int = OPTIONAL
    holder: str | None = OPTIONAL


class Released(Timed):
    holder: None = OPTIONAL


class Reacted(Fields):
    reactions: int


class Settled(Chosen, Attacked, Finished, Climbed, Grappled):
    """The fields of the action that was waiting, or of the roll that the choice led to."""

    total: int | None = OPTIONAL  # type: ignore[assignment]
    odds: dict[Outcome, float] = OPTIONAL


class Added(Named):
    window: Window
    attack_cost: int


class Corrected(Named):
    field: str
    value: float


class FeatsChanged(Fields):
    feats: list[Feat]
    window: Window


class SpecialitiesChanged(Named):
    specialities: dict[str, Stat]


class TraitsChanged(Named):
    size: Size
    active_defence: str | None
    fearless: bool


class Roster(Fields):
    heroes: list[str]
    foes: list[str]
    maps: list[str]
    items: list[str]


class Stacked(Fields):
    """The total that each modified figure gets from all its effects."""

    stacked: dict[str, int]
    window: Window = OPTIONAL


class Health(Fields):
    health: int
    non_lethal: int
    status: Status


class Paced(Fields):
    outcome: Outcome
    kept: int
    free: int
    tries: int


class Terrain(Fields):
    kind: str
    label: str


class Square(Fields):
    x: int
    y: int


class Token(Named, Square):
    letter: str
    side: Side
    squares: int
    down: bool
    active: bool


class MapMove(Square):
    cost: int
    line: str


class MapAttack(Named):
    chance: float
    line: str


class MapView(Fields):
    scale: float
    rows: list[str]
    legend: dict[str, Terrain]
    tokens: list[Token]
    moves: list[MapMove]
    attacks: list[MapAttack]


class MapShown(Fields):
    map: MapView


class TimelineRow(Named):
    side: Side
    window: Window
    at: int
    reactions: int
    conditions: list[str]
    active: bool


class TimelineView(Fields):
    round: int
    first: int
    last: int
    rows: list[TimelineRow]


class TimelineShown(Fields):
    timeline: TimelineView


class FighterView(CharacterView, Health):
    """Only the GM and the character's own player get `secret`."""

    level: int
    attack_bonus: int
    max_health: int
    window: Window
    attack_cost: int
    initiative: int
    reactions: int
    ac: int
    touch_ac: int
    flat_footed_ac: int
    stats: dict[Stat, int]
    saves: dict[Save, int]
    speed: float
    size: Size
    space: float
    reach: float
    square: str | None
    feats: list[Feat]
    conditions: list[str]
    effects: list[Effect]
    items: list[Item]
    hand: str | None
    count: int
    secret: str = OPTIONAL


class View(TableView):
    pcs: list[FighterView]
    npcs: list[FighterView]
    map: MapView = OPTIONAL
    timeline: TimelineView = OPTIONAL


RESULTS: Results = {
    "show": (View, FighterView),
    "peek": View,
    "choose": Settled,
    "check": Checked,
    "save": Checked,
    "pc add": Added,
    "npc add": Added,
    "set": Corrected,
    "feat add": FeatsChanged,
    "feat remove": FeatsChanged,
    "roster": Roster,
    "conflict start": FightStarted,
    "attack": Attacked,
    "finish": Finished,
    "move": Moved,
    "step": Moved,
    "flee": Moved,
    "act": Moved,
    "pass": Timed,
    "wait": Timed,
    "quick": Moved,
    "wield": Moved,
    "react": Reacted,
    "grapple": Grappled,
    "escape": Grappled,
    "release": Released,
    "climb": Climbed,
    "swim": Tried,
    "jump": Tried,
    "aid": Tried,
    "map": MapShown,
    "timeline": TimelineShown,
    "effect add": Stacked,
    "hurt": Health,
    "heal": Health,
    "pace": Paced,
    "keep": Nothing,
    "remove": Nothing,
    "speciality add": SpecialitiesChanged,
    "speciality remove": SpecialitiesChanged,
    "trait set": TraitsChanged,
    "trait remove": TraitsChanged,
    "item add": Nothing,
    "item drop": Nothing,
    "conflict join": Nothing,
    "conflict end": Nothing,
    "auto": Nothing,
    "map load": Nothing,
    "map clear": Nothing,
    "place": Nothing,
    "effect remove": Nothing,
    "condition add": Nothing,
    "condition remove": Nothing,
    "rest": Nothing,
}
