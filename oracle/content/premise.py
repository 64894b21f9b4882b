"""What an adventure is about: read from the player's own sentence, or built from the last adventure's loose ends."""

from typing import Literal, get_args

from oracle.content.cast import Hero
from oracle.content.manifest import Period
from oracle.core.grammar import Gender, Noun
from oracle.core.model import Model

GoalKind = Literal["revenge", "clear_name", "rescue", "recover", "protect", "escape", "heist", "hunt", "discover"]
CastRole = Literal["villain", "foes", "ally", "home", "stake", "token", "lair"]
CAST_ROLES: tuple[CastRole, ...] = get_args(CastRole)


class Figure(Model):
    """Someone or something to cast. If the world already has an entity of this name, it is that entity."""

    name: str  # as it stands in the middle of a sentence: "the wreckers", « le phare », "Mara Voss"
    kind: Literal["person", "place", "thing", "faction"]
    gender: Gender = "n"
    plural: bool = False
    text: str = ""  # who or what it is, if its name does not say
    motif: str = ""
    at: str = ""  # a place's name with its preposition: "at the lighthouse", « au phare »

    @property
    def noun(self) -> Noun:
        return Noun(self.name, self.gender, self.plural)


class Premise(Model):
    """Whatever is left empty is filled from the world and the universe when the adventure is cast."""

    text: str = ""  # the player's own words
    goal: str = ""  # starts with a capital and a verb, and has no full stop
    title: str = ""
    kind: GoalKind = "discover"
    villain: Figure | None = None  # who wronged the hero; a group if `plural`
    foes: Figure | None = None  # the villain's people, who may be the same group
    ally: Figure | None = None
    home: Figure | None = None
    stake: Figure | None = None  # what the hero could lose; in a rescue, whoever is to be rescued
    token: Figure | None = None  # the thing or the proof that it turns on
    lair: Figure | None = None
    angle: str = ""  # a table of rules/director/angles.toml, which words the summary and the endings
    about: Figure | None = None  # what that angle is about, if it has no role: the dead, a beast, an event
    motifs: list[str] = []
    period: Period | None = None  # None leaves the universe's own
    banned: list[str] = []  # what cannot exist here, as the player named it: "cars", « magie »
    hero: Hero | None = None  # joins the campaign if it has no PC who can play

    def cast(self) -> dict[CastRole, Figure]:
        """The roles that are filled."""
        return {role: figure for role in CAST_ROLES if (figure := getattr(self, role))}
