"""The parts of the body that a serious wound can disable, and the actions that use each."""

from oracle.core.tracks import Approach
from oracle.games.conspirations.characters import traits
from oracle.games.conspirations.figures import Part
from oracle.games.conspirations.state import Trait

PART_NAMES = {"tête": "head", "torse": "torso", "bras": "arm", "main": "hand", "jambe": "leg"}
PARTS_USED: dict[Approach, tuple[Part, ...]] = {
    "force": ("arm", "hand", "torso"),
    "agility": ("leg", "hand"),
    "endurance": ("torso", "leg"),
    "notice": ("head",),
}
STRIKING: tuple[Part, ...] = ("arm", "hand", "head")
PARRYING: tuple[Part, ...] = ("leg", "torso")


def used_by(trait: Trait) -> set[Part]:
    """The parts that a trait uses whatever is done with it, for a roll whose action Oracle was not told."""
    if trait.kind == "power":
        return set()
    if traits.uses(trait.name) & {"melee", "shooting"}:
        return set(STRIKING)
    by_approach = [set(PARTS_USED.get(approach, ())) for approach in traits.approaches(trait)]
    return set.intersection(*by_approach) if by_approach else set()
