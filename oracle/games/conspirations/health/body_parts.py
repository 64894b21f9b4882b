"""The parts of the body that a serious wound can disable, and the actions that use each."""

from oracle.core.tracks import Approach
from oracle.games.conspirations.figures import Part

PART_NAMES = {"tête": "head", "torse": "torso", "bras": "arm", "main": "hand", "jambe": "leg"}
# What an action calls on, where the engine and not the table describes it.
PARTS_USED: dict[Approach, tuple[Part, ...]] = {
    "force": ("arm", "hand", "torso"),
    "agility": ("leg", "hand"),
    "endurance": ("torso", "leg"),
    "notice": ("head",),
}
STRIKING: tuple[Part, ...] = ("arm", "hand", "head")
PARRYING: tuple[Part, ...] = ("leg", "torso")
