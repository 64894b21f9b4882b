"""What a campaign remembers of its story."""

from typing import Any, Literal, Self

from pydantic import Field

from oracle.content.eras import Era
from oracle.content.plot import Plot
from oracle.content.premise import Figure
from oracle.core.audience import TABLE
from oracle.core.model import Model
from oracle.core.rows import Rows
from oracle.core.tracks import Approach, Source, Track
from oracle.engine.state import Call, Pending, State
from oracle.world import making
from oracle.world.entities import Entity, Kind
from oracle.world.store import World

TrialKind = Literal["chase", "journey", "infiltration", "negotiation"]
AccessKind = Literal["place", "witness", "document", "divination"]
ListKind = Literal["people", "places", "threads", "factions", "things"]
KINDS: dict[ListKind, Kind] = {
    "people": "person",
    "places": "place",
    "threads": "thread",
    "factions": "faction",
    "things": "thing",
}

PROGRESS_NEEDED = 3  # for a directed adventure's finale to open
SEARCHES: dict[AccessKind, Approach] = {
    "place": "notice",
    "witness": "charm",
    "document": "wits",
    "divination": "notice",
}


class Trial(Model):
    """Named steps to clear, against a peril that the GM counts in private."""

    kind: TrialKind
    against: str = ""
    path: Track
    peril: Track
    on_foot: bool = False
    guards: str | None = None  # who watches the place of an infiltration
    paid: bool = False  # an obstacle of this chase has been passed with no roll, which works once
    status: Literal["running", "won", "lost", "dropped"] = "running"

    @property
    def approach(self) -> Approach:
        """What the step ahead calls for. On foot, running wears: after the first obstacle it takes endurance."""
        if self.kind == "chase":
            return "endurance" if self.on_foot and self.path.done else "agility"
        usual: dict[str, Approach] = {"journey": "endurance", "infiltration": "agility", "negotiation": "charm"}
        return (None if self.path.complete else self.path.ahead.approach) or usual[self.kind]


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
    """A person, place, thread or faction that the table knows of."""

    name: str
    text: str = ""
    secret: str = ""
    plan: Track | None = None  # a faction's; the table sees only the steps reached
    blocked: int = 0  # the coming steps of that plan which the heroes have undone
    by_hand: bool = False  # the user's own entry, never dropped to make room


class Suspect(Model):
    name: str
    role: str = ""
    habits: list[str] = []
    says: str = ""
    accused: bool = False


class Access(Model):
    kind: AccessKind
    lead: str = ""  # where to look: public once its discovery is the next one
    text: str  # what is found there


class Discovery(Model):
    question: str = ""  # none for the GM's own, whose text and alibis are then read out
    text: str
    clears: list[str] = []
    accesses: list[Access] = []
    found_by: AccessKind | None = None

    def access(self, kind: AccessKind) -> Access:
        return next(each for each in self.accesses if each.kind == kind)


class Case(Model):
    title: str
    hook: str
    truth: str
    culprit: str
    suspects: list[Suspect]
    discoveries: list[Discovery]
    plan: Track
    accomplice: bool = False  # the GM's truth may blame someone else, whom the culprit helped
    source: Source = "tables"
    status: Literal["open", "solved", "failed", "dropped"] = "open"

    @property
    def ahead(self) -> Discovery | None:
        return next((each for each in self.discoveries if not each.found_by), None)


class Prize(Model):
    """What winning a scene gives: something to tell and, if it has a name, an edge for the showdown."""

    told: str = ""
    name: str = ""
    use: str = ""  # how it serves in the showdown
    approach: Approach = "wits"


class Move(Model):
    """A way that a showdown offers of its own. With an approach it is an exchange, which can be tried once."""

    label: str
    then: Call
    approach: Approach | None = None


class Staged(Model):
    """The situation that a directed adventure is in."""

    id: str
    roles: dict[str, str]  # the id of each role's entity
    obstacle: str = ""
    way: int | None = None  # the one whose trial or fight is being played
    outcome: str = ""  # `success`, `failure` or `left`, once it is over
    fought: bool = False


class Direction(Model):
    """What the director keeps of an adventure that has no written route."""

    kind: str  # of goal
    angle: str = ""  # this and `about` are the premise's
    about: Figure | None = None
    cast: dict[str, str]
    ats: dict[str, str] = {}  # by id, a place's name with its preposition
    own: list[str] = []  # the roles that came from the player's premise
    motifs: list[str] = []
    plan: list[str] = []  # what each setback shows of the villain's plan; the last one completes it
    takes: str = ""  # the role that the completed plan takes from the heroes
    progress: int = 0
    beats: list[str] = []  # those played so far
    scene: Staged | None = None
    plan_shown: int = 0  # how many of those steps have been told
    delays: int = 0  # waits and rests, of which every second one is a setback
    guest: bool = False  # it directs one scene of a written adventure
    reckoning: bool = False  # this is the adventure that the hero's motivation has led to


class Mark(Model):
    """Something lasting that an adventure gave or took."""

    kind: Literal["bond", "scar", "gear", "loss"]
    name: str
    id: str = ""  # its entity's
    approach: Approach | None = None
    adventure: int = 0  # how many had ended by then


class Past(Model):
    """An adventure that is over."""

    title: str
    kind: str = ""
    how: str  # victory, deal, flight, surrender, defeat or dropped
    cast: dict[str, str] = {}
    own: list[str] = []
    reckoning: bool = False


class Legacy(Model):
    """What outlasts an adventure."""

    past: list[Past] = []
    marks: list[Mark] = []
    ended: int = 0  # adventures, of which `past` has the last
    motivation: str = ""  # the hero's
    nemesis: str = ""  # the id of whoever stands between the hero and that
    hints: int = 0  # how much has been learnt of them
    motifs: list[str] = []  # those of the campaign's premise
    ats: dict[str, str] = {}  # as in `Direction`


class Adventure(Model):
    plot: Plot
    direction: Direction | None = None  # none, if the adventure is a written one
    moves: list[Move] = []
    tried: list[Approach] = []  # in the showdown's exchanges
    torn: bool = False  # a written adventure has had its turn for a dilemma
    how: str = ""  # how it ends, once that is decided: victory, deal, flight, surrender or defeat
    parts: list[str] = []  # the scenes to come
    part: str = "hook"
    staged: dict[str, str] = {}  # the scenes of its briefing that have opened, each with the id of its place
    fork: Pending | None = None  # the choice that the player has yet to make
    playing: str = ""  # the trial, fight or case that the choice led to
    prize: Prize | None = None  # what winning it gives
    edges: list[Prize] = []
    setbacks: int = 0
    surprises: int = 0
    chased: bool = False
    exchanges: list[int] = [0, 0]  # won and lost, in the showdown
    deeds: list[str] = []
    villain_known: bool = False
    status: Literal["running", "won", "lost", "dropped"] = "running"

    @property
    def directed(self) -> bool:
        return self.direction is not None and not self.direction.guest

    def public(self) -> dict[str, Any]:
        return {
            "title": self.plot.title,
            "goal": self.plot.goal,
            "status": self.status,
            "part": self.part,
            "edges": [edge.name for edge in self.edges],
            "setbacks": self.setbacks,
            "villain": self.plot.villain.name if self.villain_known else None,
        }


class Story(Model):
    scene: Scene = Scene.model_construct()
    tension: int = 4
    pins: list[Pin] = []
    # Format 1 kept these three lists here. `StoryState.attach` empties them into the world.
    people: list[Known] = []
    places: list[Known] = []
    threads: list[Known] = []
    factions: list[Known] = []
    trial: Trial | None = None
    verdict: Verdict | None = None
    case: Case | None = None
    adventure: Adventure | None = None
    era: Era | None = None  # what a premise has said cannot exist
    legacy: Legacy = Field(default_factory=Legacy)

    @property
    def open_case(self) -> Case | None:
        return self.case if self.case and self.case.status == "open" else None

    @property
    def quest(self) -> Adventure | None:
        """The adventure under way."""
        return self.adventure if self.adventure and self.adventure.status == "running" else None


class StoryState(State):
    story: Story = Story.model_construct()
    world: World = Field(default_factory=World)

    def attach(self, rows: Rows) -> None:
        """Give the world its stored entities. An older campaign's lists become entities, which its next turn saves."""
        story, world, lang = self.story, self.world, self.setup.lang
        world.attach(rows)
        lists: dict[Kind, list[Known]] = {"person": story.people, "place": story.places, "thread": story.threads}
        lists["faction"] = [] if world.count else story.factions
        for kind, entries in lists.items():
            for entry in entries:
                one = world.add(making.entity(kind, entry.name, lang))
                one.properties = ["by_hand", "listed"] if entry.by_hand else ["listed"]
                if kind != "faction":
                    one.text, one.secret = entry.text, entry.secret
                if kind == "place" and entry.name == story.scene.place:
                    world.here = one.id
        if story.people or story.places or story.threads:
            story.people, story.places, story.threads = [], [], []

    def copy_for_rehearsal(self) -> Self:
        copy = super().copy_for_rehearsal()
        self.world.share_rows_with(copy.world)
        return copy

    def listed(self, kind: ListKind, audience: str = TABLE, most: int | None = 30) -> list[Entity]:
        """The most recently touched entries of a list, in the order in which they were added."""
        found = self.world.find(f"listed:{KINDS[kind]}", most)
        return sorted((each for each in found if each.shown_to(audience)), key=lambda each: each.born)

    def circumstances(self) -> set[str]:
        story, trial, quest = self.story, self.story.trial, self.story.quest
        found = {f"scene {story.scene.number} {story.scene.goal}"}
        if trial and trial.status == "running":
            found.add(f"{trial.kind} {trial.against}")
        if story.open_case:
            found.add(f"case {story.open_case.title}")
        if quest:
            found.add(f"adventure {quest.part} {'choosing' if quest.fork else 'playing'}")
        return found
