"""The `pace` command: keeping up a pace outside a fight. The rules are in endurance.py."""

from typing import Annotated

from pydantic import Field

from oracle.core.errors import Refusal
from oracle.engine.command import Action, Arg, Faces, Usage
from oracle.games.segments import spellings
from oracle.games.segments.combat import turn_order
from oracle.games.segments.movement.endurance import duration, push, report_pace, require_pace
from oracle.games.segments.spellings import Who
from oracle.games.segments.state import Effort, Pace, SegmentsTurn


class KeepPace(Action):
    usage = Usage("pace", "allure", "Keep up a pace, outside a fight", "Tenir une allure, hors combat", acts="name")
    name: Who
    pace: Annotated[Pace, Arg("The pace", "L'allure", "allure", values=spellings.PACE)]
    length: Annotated[
        int,
        Field(ge=1, le=200),
        Arg(
            "Hours of walk or hustle, rounds of run or sprint",
            "Heures de marche ou de trot, tours de course ou de sprint",
            "durée",
        ),
    ] = 1
    dice: Faces = []

    def run(self, t: SegmentsTurn) -> None:
        who, pace = t.state.find(self.name), self.pace
        if t.state.fighter(who):
            raise Refusal("segments.conflict.not_in_a_fight")
        turn_order.require_able(t.state, who)
        require_pace(t.state.rules, who, pace)
        effort, free = who.efforts.setdefault(pace, Effort()), duration(t.state.rules, who, pace)
        wanted = effort.kept + self.length
        while effort.kept < wanted and (effort.kept < free or push(t, who, pace)):
            effort.kept += 1
        report_pace(t, who, pace)
        t.fields.update(
            outcome="failure" if effort.barred else "success", kept=effort.kept, free=free, tries=effort.tries
        )
