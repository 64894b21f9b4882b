"""The stored state of a pool campaign. Field names are saved in users' files, so they never change."""

from typing import Literal

from oracle.core.model import Model
from oracle.core.tracks import Approach, Track
from oracle.engine.turn import Turn
from oracle.games.pool.figures import Rules
from oracle.story.state import StoryState

Stat = Literal["FOR", "DEX", "CON", "INT", "PER", "CHA"]
Purpose = Literal["attack", "flee", "sneak", "persuade", "charm", "resist"]
Shock = Literal["shock", "horror", "unspeakable"]
Rank = Literal["minion", "group", "npc", "boss", "calamity", "ally"]
Scale = Literal["local", "regional", "cosmic"]
Kind = Literal[
    "gear", "supply", "vehicle", "companion", "summon", "form", "effect", "veil", "foresight", "corruption", "favour"
]

STATS: dict[Approach, Stat] = {
    "force": "FOR",
    "agility": "DEX",
    "endurance": "CON",
    "wits": "INT",
    "notice": "PER",
    "charm": "CHA",
}
APPROACHES = {stat: approach for approach, stat in STATS.items()}
LADDER = (0, 4, 6, 8, 10, 12)  # a Resource's steps, from empty
SWITCHED: tuple[Kind, ...] = ("vehicle", "summon", "form", "effect", "veil")  # these have no effect until started


class Item(Model):
    """Gear, or anything else that the rules treat as an item: a mount, a power, a second shape, a Favour."""

    name: str
    kind: Kind = "gear"
    text: str = ""
    bonus: int = 0
    stat: Stat | None = None  # the characteristic that it helps
    also_helps: list[Stat] = []
    focus: str | None = None  # the owner's item whose Resource it uses; `die` and `most` are then copies of that one's
    mounted: str | None = None  # the owner's vehicle that it is part of, so that the whole crew may use it
    die: int | None = None  # its Resource: 0 is empty
    most: int | None = None  # the Resource's maximum
    damage: int | None = None
    protection: int = 0
    area: bool = False
    once: bool = False
    crafted: bool = False
    faulty: bool = False  # a single-use item, crafted on a partial: using it brings a complication
    faction: str | None = None  # whose Favour it is
    forced: bool = False  # a shape that starts by itself with a Coup d'éclat or a Rupture
    forbids: list[Purpose] = []
    price: Shock | None = None
    corrupts: str | None = None
    active: bool = False
    on: str | None = None  # the PC who benefits from it, if not its owner

    @property
    def empty(self) -> bool:
        return self.die == 0

    @property
    def helps(self) -> list[Stat]:
        return [self.stat, *self.also_helps] if self.stat else []


class Speciality(Model):
    name: str
    stat: Stat | None = None


class Wound(Model):
    name: str
    tier: int = 0
    named: bool = False
    lasting: bool = False
    stat: Stat | None = None  # the rolls that it always hampers


class Affliction(Model):
    name: str
    difficulty: int = 1
    course: Track


class Sway(Model):
    """The state of a character who is charmed or possessed."""

    by: str
    possessed: bool = False
    until: int | None = None  # its last round; if None, a charm lasts the scene and a possession until it is ended


class Pc(Model):
    name: str
    concept: str = ""
    stats: dict[Stat, int]
    specialities: list[Speciality] = []
    health: int
    stress: int = 0
    inspiration: int = 0
    items: list[Item] = []
    wounds: list[Wound] = []
    afflictions: list[Affliction] = []
    cover: int = 0
    sway: Sway | None = None
    vision: str = ""  # the action that a vision has prepared
    staked: list[str] = []  # the items used in their last roll, which its complication cannot damage
    off_balance: bool = False
    had: list[str] = []  # what has already happened in this scene, such as first aid or a pause


class Trait(Model):
    """Sets an NPC's Threat for one kind of roll. It may be a flaw or a strength."""

    name: str
    threat: int = 1
    when: Stat | Purpose | Literal["always"] | None = None  # if None, a roll must name the trait
    hidden: bool = False


class Manifestation(Model):
    """One way in which a calamity strikes the PCs."""

    name: str
    trigger: str = ""
    stat: Stat = "DEX"
    difficulty: int = 1
    damage: int
    shock: Shock | None = None


class Calamity(Model):
    """A threat that cannot be attacked. It wins when `losses` is complete, and loses when `objectives` is."""

    scale: Scale = "local"
    battle: bool = False
    wants: str = ""
    losses: Track
    objectives: Track
    guard: str | None = None  # who guards the last objective
    guards: dict[str, list[str]] = {}  # who guards each objective, by its name
    manifestations: list[Manifestation] = []
    seen_by: list[str] = []

    @property
    def over(self) -> bool:
        return self.losses.complete or self.objectives.complete


class Natural(Model):
    """An adversary as it was before a change of scale."""

    rank: Rank
    most: int
    phases: int
    giant: bool
    protection: int


class Npc(Model):
    name: str
    text: str = ""
    rank: Rank = "npc"
    threat: int = 1
    health: int  # for minions, how many are standing
    most: int  # full Health, for one phase
    phases: int = 1
    phase: int = 1
    damage: int = 2
    protection: int = 0
    cover: int = 0
    giant: bool = False
    charms: bool = False
    traits: list[Trait] = []
    items: list[Item] = []
    calamity: Calamity | None = None
    called_by: str | None = None  # the PC whose summon or companion this ally is
    held_by: str | None = None  # the ally who keeps this foe away from the PCs
    hindered: int | None = None  # the last round of a manoeuvre against it
    sway: Sway | None = None
    natural: Natural | None = None

    @property
    def standing(self) -> bool:
        return self.health > 0

    def is_flaw(self, trait: Trait) -> bool:
        """A flaw lowers the Threat. Threat 1 always counts as one, since nothing is lower."""
        return trait.threat < self.threat or trait.threat == 1

    @property
    def armour(self) -> int:
        """The highest Protection: its own, or an item's."""
        return max([self.protection, *(item.protection for item in self.items)])


class Conflict(Model):
    foes: list[str] = []
    chase: bool = False
    fought: bool = False  # it began as a fight
    round: int = 1
    acted: list[str] = []
    exposed: list[str] = []  # the PCs whose last action was against an NPC
    guards: dict[str, str] = {}  # for each protected PC, the ally who will take the blow
    ambush: bool = False  # the next action opens no breach
    safe: bool = False  # the present action opens no breach


class PoolState(StoryState):
    rules: Rules
    pcs: list[Pc] = []
    npcs: list[Npc] = []
    conflict: Conflict | None = None
    guards: str | None = None  # the NPC who watches the place of an infiltration
    noticed: bool = False  # a complication has cost the PCs any ambush in this scene

    def npc(self, name: str | None) -> Npc | None:
        """The NPC with exactly this name. For a name that a user typed, use `names.find`."""
        return next((npc for npc in self.npcs if npc.name == name), None)

    def foes(self) -> list[Npc]:
        """The foes of the conflict who are still standing."""
        named = self.conflict.foes if self.conflict else []
        return [npc for name in named if (npc := self.npc(name)) and npc.standing and npc.rank != "calamity"]

    def guards_of(self, calamity: Calamity, objective: str) -> list[Npc]:
        """The NPCs who guard this objective, standing or beaten."""
        last = [calamity.guard] if objective == calamity.objectives.steps[-1].name else []
        named = dict.fromkeys([*calamity.guards.get(objective, []), *last])
        return [npc for name in named if (npc := self.npc(name)) and npc.rank not in ("ally", "calamity")]

    def guard_of(self, calamity: Calamity) -> Npc | None:
        """A guard of the next objective: one who still stands, if any does."""
        guards = self.guards_of(calamity, calamity.objectives.ahead.name)
        return max(guards, key=lambda npc: npc.standing, default=None)

    def circumstances(self) -> set[str]:
        return super().circumstances() | {"conflict" if self.conflict else "no conflict"}

    def peaked(self, pc: Pc) -> bool:
        """Whether the PC's Stress is at its maximum."""
        return pc.stress >= self.rules.stress_max

    def broken(self, pc: Pc) -> bool:
        """Whether the PC is in Rupture."""
        return self.peaked(pc) and not self.rules.eclat

    def fit(self, pc: Pc) -> bool:
        """Whether the PC is conscious and in control: not in Rupture, charmed or possessed."""
        return pc.health > 0 and not self.broken(pc) and pc.sway is None


PoolTurn = Turn[PoolState]
