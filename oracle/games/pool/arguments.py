"""The arguments that many commands share."""

from typing import Annotated, Literal

from pydantic import Field

from oracle.core.model import Name
from oracle.engine.command import Arg, Flag
from oracle.games.pool.figures import WeaponClass
from oracle.games.pool.state import Stat

STAT_WORDS = {"STR": "FOR"}
LEVEL_WORDS = {"standard": "1", "difficile": "2", "hard": "2", "exploit": "3", "feat": "3"}
SHOCK_WORDS = {"choc": "shock", "horreur": "horror", "indicible": "unspeakable"}
PURPOSE_WORDS = {
    "attaquer": "attack",
    "semer": "flee",
    "infiltrer": "sneak",
    "convaincre": "persuade",
    "charmer": "charm",
    "résister": "resist",
}

Level = Annotated[int, Field(ge=1, le=3)]
Amount = Annotated[int, Field(ge=0, le=1000)]
Several = Annotated[list[Name], Field(max_length=20)]

Actor = Annotated[Name, Arg("Who acts", "Qui agit", "pj", "pc")]
WhichPc = Annotated[Name, Arg("Which PC", "Quel PJ", "pj", "pc")]
Ally = Annotated[Name, Arg("For which PC", "Pour quel PJ", "allié", "pc")]
Foe = Annotated[Name, Arg("Against whom", "Contre qui", "pnj", "npc")]
Anyone = Annotated[Name, Arg("A PC or an NPC", "Un PJ ou un PNJ", "nom", "anyone")]
Thing = Annotated[Name, Arg("The item", "L'objet", "objet", "item", rest=True)]
NewName = Annotated[Name, Arg("The name", "Le nom", "nom", rest=True)]
StatArg = Annotated[Stat, Arg("The characteristic", "La caractéristique", "carac", values=STAT_WORDS)]
StatFlag = Annotated[Stat | None, Flag("The characteristic", "La caractéristique", "carac", values=STAT_WORDS)]
Difficulty = Annotated[
    Level | None, Flag("Successes needed, 1 to 3", "Succès requis, de 1 à 3", "difficulté", values=LEVEL_WORDS)
]

Ram = Literal["car", "truck", "train"]
RAM_WORDS = {"voiture": "car", "camion": "truck"}
COLLISIONS: dict[Ram, WeaponClass] = {"car": "heavy", "truck": "very_heavy", "train": "devastating"}
