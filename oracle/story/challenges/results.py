"""What chases, journeys, infiltrations and negotiations answer."""

from typing import Literal

from pydantic import Field

from oracle.engine.results import OPTIONAL, Fields, Results, Told, WithGameRules


class TrialView(Fields):
    against: str
    cleared: int
    status: Literal[
        "running", "dropped", "escaped", "caught", "arrived", "lost", "inside", "alarm", "agreed", "refused"
    ]
    obstacles: list[Told]
    steps: list[str] = Field(description="The steps of the danger that have been reached; the GM is shown them all")


class Trials(Fields):
    """The latest trial stands under the name of its kind."""

    chase: TrialView = OPTIONAL
    journey: TrialView = OPTIONAL
    infiltration: TrialView = OPTIONAL
    negotiation: TrialView = OPTIONAL


class Chase(WithGameRules):
    chase: TrialView


class Journey(WithGameRules):
    journey: TrialView


class Infiltration(WithGameRules):
    infiltration: TrialView


class Negotiation(WithGameRules):
    negotiation: TrialView


RESULTS: Results = {
    f"{result.__name__.lower()} {verb}": result
    for result in (Chase, Journey, Infiltration, Negotiation)
    for verb in ("start", "run", "end")
} | {"chase pay": Chase}
