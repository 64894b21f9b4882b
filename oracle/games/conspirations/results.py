"""What the commands of Conspirations answer."""

from typing import Literal

from oracle.engine.results import OPTIONAL, Fields, Nothing, Results
from oracle.games.conspirations.state import Answer, Contribution, Flaw, Item, Trait, Wound
from oracle.story.results import CharacterView, Chosen, StoryConsequences, TableView

Outcome = Literal["success", "failure"]


class FightStatus(Fields):
    """`up` names those who may act now."""

    status: Literal["running", "won", "lost", "fled", "stopped"]
    round: int
    up: list[str]


class Consequences(StoryConsequences):
    """What any action may add."""

    conflict: FightStatus = OPTIONAL


class FromStory(Fields):
    """What a shared command adds when it brings in a character."""

    name: str = OPTIONAL
    health: int = OPTIONAL
    psyche: int = OPTIONAL


class Total(Fields):
    total: int
    outcome: Outcome
    odds: dict[Outcome, float]


class Roll(Total):
    """`difficulty` is the total to beat."""

    difficulty: int
    catastrophe: bool
    perfect_six: bool


class MaybeRoll(Fields):
    total: int = OPTIONAL
    outcome: Outcome = OPTIONAL
    odds: dict[Outcome, float] = OPTIONAL
    difficulty: int = OPTIONAL
    catastrophe: bool = OPTIONAL
    perfect_six: bool = OPTIONAL


class GroupRoll(Roll):
    odds: dict[Outcome, float] = OPTIONAL


class Attacked(Total):
    defence: int
    damage: int
    catastrophe: bool
    defence_catastrophe: bool = OPTIONAL  # a turn saved by the first release lacks it when it is redone
    perfect_six: bool


class FirstBlow(MaybeRoll):
    defence: int = OPTIONAL
    damage: int = OPTIONAL
    defence_catastrophe: bool = OPTIONAL


class Gestalt(Fields):
    """There is no roll if one side has nobody standing."""

    total: int = OPTIONAL
    defence: int = OPTIONAL
    outcome: Outcome = OPTIONAL
    odds: dict[Outcome, float] = OPTIONAL


class Treated(Roll):
    healed: int
    health: int


class Named(Fields):
    name: str


class Hurt(Named):
    health: int


class Shocked(Named):
    psyche: int


class Gauges(Hurt, Shocked):
    pass


class ReadyCharacter(Named):
    concept: str | None


class Ready(FromStory):
    """The list of `ready` characters, or the one that was taken."""

    ready: list[ReadyCharacter] = OPTIONAL


class CreationView(Named):
    asking: str | None
    left: int


class Creating(FromStory):
    """The next question of a guided creation or, after the last one, the new character."""

    creation: CreationView = OPTIONAL


class Settled(Chosen, MaybeRoll):
    """The fields of what the choice led to."""

    creation: CreationView = OPTIONAL


class Awarded(Fields):
    experience: int


class Improved(Awarded):
    cost: int


class SessionOpened(Fields):
    session: int


class PersonView(CharacterView):
    """Only the GM and the character's own player get `secret`."""

    concept: str | None
    motivation: str | None
    matters: str | None
    background: str | None
    finances: str | None
    contacts: list[str]
    initiative: str | None
    max_health: int
    health: int
    max_psyche: int
    psyche: int
    experience: int
    experience_used: int
    traits: list[Trait]
    flaws: list[Flaw]
    items: list[Item]
    wounds: list[Wound]
    questionnaire: list[Answer]
    contribution: Contribution | None
    conditions: list[str]
    secret: str = OPTIONAL


class Initiative(Named):
    initiative: int


class FightView(FightStatus):
    order: list[Initiative]


class View(TableView):
    pcs: list[PersonView]
    npcs: list[PersonView]
    conflict: FightView = OPTIONAL
    creation: CreationView = OPTIONAL


RESULTS: Results = {
    "show": (View, PersonView),
    "peek": View,
    "choose": Settled,
    "check": Roll,
    "group": GroupRoll,
    "flee": MaybeRoll,
    "attack": Attacked,
    "conflict gestalt": Gestalt,
    "treat": Treated,
    "hurt": Hurt,
    "shock": Shocked,
    "pc add": Gauges,
    "npc add": Gauges,
    "set": Gauges,
    "pc ready": Ready,
    "create start": Creating,
    "create answer": Creating,
    "create suggest": Creating,
    "create skip": Creating,
    "experience award": Awarded,
    "experience spend": Improved,
    "session": SessionOpened,
    "keep": Nothing,
    "pc remove": Nothing,
    "npc remove": Nothing,
    "npc reveal": Nothing,
    "conflict start": Nothing,
    "conflict join": Nothing,
    "conflict next": Nothing,
    "conflict end": Nothing,
    "defend": Nothing,
    "cover": Nothing,
    "rest": Nothing,
    "work": Nothing,
    "wait": Nothing,
    "create cancel": Nothing,
    "trait add": Nothing,
    "trait set": Nothing,
    "trait remove": Nothing,
    "flaw add": Nothing,
    "flaw remove": Nothing,
    "contact add": Nothing,
    "contact remove": Nothing,
    "questionnaire": Nothing,
    "item add": Nothing,
    "item remove": Nothing,
    "contribution pledge": Nothing,
    "contribution done": Nothing,
}
