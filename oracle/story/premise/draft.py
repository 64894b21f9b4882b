"""A premise while its questions are being asked. It waits in the pending decision, so undo takes it back too."""

from pydantic import Field

from oracle.content.premise import Figure, GoalKind, Premise
from oracle.core.grammar import Gender
from oracle.core.model import Model


class Draft(Model):
    premise: Premise = Field(default_factory=Premise)
    kind: GoalKind | None = None
    aim: str = ""  # the goal in the player's own verb, with a slot for its object
    aim_kind: GoalKind | None = None  # what that verb says, before the wrongs are weighed
    aim_role: str = ""  # the role of that object,
    topic: Figure | None = None  # or the object itself, if it has no role
    victim: Figure | None = None  # who or what is dead, and so can neither help nor be lost
    region: Figure | None = None  # a city or a wilderness, in which the home is
    villain_gender: Gender | None = None
    guesses: dict[str, Figure] = {}  # by role, a doubtful reading, which is suggested first
    spare: list[Figure] = []  # those that the text names and gives no role
    dated: bool = False  # it says when it is set, or what cannot exist
    asked: list[str] = []
    # The hero
    name: str = ""
    gender: Gender | None = None
    concept: str = ""
    trade: str = ""  # a motif
    band: str = ""  # if the player described several people, their name
