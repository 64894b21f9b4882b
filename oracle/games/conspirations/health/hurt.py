"""The commands that inflict a wound or a mental shock."""

from typing import Annotated

from pydantic import Field

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.engine.command import Action, Arg, Flag, Usage
from oracle.games.conspirations.characters import sheets
from oracle.games.conspirations.combat import rounds
from oracle.games.conspirations.figures import MAX_POINTS, Part
from oracle.games.conspirations.health import psyche, wounds
from oracle.games.conspirations.health.body_parts import PART_NAMES
from oracle.games.conspirations.state import Flaw, GameTurn

Who = Annotated[Name, Arg("Who", "Qui", "nom", "anyone")]
Loss = Annotated[int, Field(ge=0, le=MAX_POINTS), Arg("Points lost", "Points perdus")]


class Hurt(Action):
    usage = Usage("hurt", "blesser", "Inflict one wound", "Infliger une blessure")
    name: Who
    points: Loss
    part: Annotated[
        Part | None,
        Flag(
            "Make it a serious wound to this body part",
            "En faire une blessure grave, à cette partie du corps",
            "partie",
            values=PART_NAMES,
        ),
    ] = None
    critical: Annotated[
        Name | None,
        Flag(
            "The body part is lost: name the flaw that results",
            "La partie du corps est perdue : nommez le défaut qui en résulte",
            "critique",
        ),
    ] = None

    def run(self, t: GameTurn) -> None:
        person = t.state.person(self.name)
        if self.critical and self.part is None:
            raise Refusal("conspirations.health.critical_needs_part")
        wounds.wound(t, person, self.points, self.part)
        if self.critical and self.part:
            names.require_free(self.critical, person.flaws)
            sheets.append(person, person.flaws, Flaw(name=self.critical, part=self.part))
            t.say(
                "conspirations.health.critical", name=person.name, part=wounds.part_name(self.part), flaw=self.critical
            )
        t.fields.update(name=person.name, health=person.health)
        if t.state.fight:
            t.then(rounds.Proceed())


class Shock(Action):
    usage = Usage(
        "shock",
        "choc",
        "Inflict a mental shock, which costs psyche",
        "Infliger un choc mental, qui coûte des points de psy",
    )
    name: Who
    points: Loss

    def run(self, t: GameTurn) -> None:
        person = t.state.person(self.name)
        psyche.drain(t, person, self.points)
        if person.side == "pc" and self.points:
            t.tell("conspirations.prose.shock" if person.psyche else "conspirations.prose.breakdown", name=person.name)
        t.fields.update(name=person.name, psyche=person.psyche)
        if t.state.fight:
            t.then(rounds.Proceed())
