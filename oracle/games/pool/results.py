"""What the commands of the pool game answer."""

from typing import Literal

from oracle.engine.results import OPTIONAL, Fields, Nothing, Results
from oracle.games.pool.state import Kind, Rank, Stat, Trait
from oracle.story.attempts import Outcome
from oracle.story.results import CharacterView, Chosen, StoryConsequences, TableView


class Consequences(StoryConsequences):
    """What any action may add."""


class FromStory(Fields):
    """What a shared command adds when it brings in a character."""

    name: str = OPTIONAL


class Roll(Fields):
    pool: int
    difficulty: int
    successes: int
    outcome: Outcome
    odds: dict[Outcome, float]


class Attacked(Roll):
    damage: int


class Endangered(Roll):
    damage_taken: int = OPTIONAL


class MaybeRoll(Fields):
    pool: int = OPTIONAL
    difficulty: int = OPTIONAL
    successes: int = OPTIONAL
    outcome: Outcome = OPTIONAL
    odds: dict[Outcome, float] = OPTIONAL


class FirstBlow(MaybeRoll):
    damage: int = OPTIONAL


class Settled(Chosen, MaybeRoll):
    """The fields of the roll that was waiting, or of the one that the choice led to."""

    damage: int = OPTIONAL
    damage_taken: int = OPTIONAL


class Rerolled(Roll, Settled):
    pass


class Opposed(Fields):
    successes: int
    rival_successes: int
    winner: str | None


class Charmed(MaybeRoll):
    """A roll against an NPC, or a contest between two PCs."""

    rival_successes: int = OPTIONAL
    winner: str | None = OPTIONAL


class Named(Fields):
    name: str


class Hurt(Named):
    health: int
    stress: int = OPTIONAL


class Corrected(Named):
    """The figure that was set stands under its own name."""

    health: int = OPTIONAL
    stress: int = OPTIONAL
    inspiration: int = OPTIONAL
    cover: int = OPTIONAL
    threat: int = OPTIONAL
    damage: int = OPTIONAL
    protection: int = OPTIONAL
    FOR: int = OPTIONAL
    DEX: int = OPTIONAL
    CON: int = OPTIONAL
    INT: int = OPTIONAL
    PER: int = OPTIONAL
    CHA: int = OPTIONAL


class ItemView(Named):
    """`die` is such as `d6`, or `empty`, or null for an item that never runs out."""

    die: str | None
    max: str | None
    kind: Kind
    bonus: int
    damage: int | None
    protection: int
    active: bool


class WoundView(Named):
    lasting: bool


class AfflictionView(Named):
    steps: list[str]


class PcView(CharacterView):
    health: int
    stress: int
    tier: str
    inspiration: int
    stats: dict[Stat, int]
    specialities: list[str]
    items: list[ItemView]
    wounds: list[WoundView]
    afflictions: list[AfflictionView]


class NpcView(CharacterView):
    health: int
    rank: Rank
    threat: int
    damage: int
    protection: int
    phase: int
    phases: int
    traits: list[Trait]
    items: list[ItemView]


class Objective(Fields):
    text: str
    done: bool


class CalamityView(CharacterView):
    health: None
    rank: Literal["calamity"]
    status: Literal["raging", "repelled", "prevailed"]
    losses: list[str]
    objectives: list[Objective]


class ConflictView(Fields):
    round: int
    foes: list[str]
    acted: list[str]


class View(TableView):
    pcs: list[PcView]
    npcs: list[NpcView | CalamityView]
    conflict: ConflictView | None


RESULTS: Results = {
    "show": (View, PcView, NpcView, CalamityView),
    "peek": View,
    "choose": Settled,
    "keep": Settled,
    "reroll": Rerolled,
    "attack": Attacked,
    "oppose": Opposed,
    "charm": Charmed,
    "hurt": Hurt,
    "set": Corrected,
    "check": Roll,
    "manoeuvre": Roll,
    "study": Roll,
    "aid": Roll,
    "rally": Roll,
    "affliction treat": Roll,
    "calamity act": MaybeRoll,
    "resist": Roll,
    "craft": Roll,
    "repair": Roll,
    "divine": Roll,
    "faction foil": Roll,
    "flee": Roll,
    "danger": Endangered,
    "disarm": Endangered,
    "calamity face": Endangered,
    "pc add": Named,
    "npc add": Named,
    "calamity add": Named,
    "faction add": Named,
    "remove": Nothing,
    "npc trait": Nothing,
    "trait add": Nothing,
    "trait remove": Nothing,
    "speciality add": Nothing,
    "speciality remove": Nothing,
    "item add": Nothing,
    "item use": Nothing,
    "item stop": Nothing,
    "item refill": Nothing,
    "item drop": Nothing,
    "conflict start": Nothing,
    "conflict end": Nothing,
    "protect": Nothing,
    "wait": Nothing,
    "hold": Nothing,
    "wound": Nothing,
    "stress": Nothing,
    "comfort": Nothing,
    "rest": Nothing,
    "affliction add": Nothing,
    "affliction advance": Nothing,
    "calamity guard": Nothing,
    "calamity manifestation": Nothing,
    "calamity advance": Nothing,
    "release": Nothing,
    "scale": Nothing,
    "faction advance": Nothing,
    "faction block": Nothing,
    "faction favour": Nothing,
    "faction betray": Nothing,
}
