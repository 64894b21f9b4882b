"""The plain rules of a trial, for a game that has none of its own. Each step is one of that game's checks."""

from typing import Annotated, Any

from oracle.core import names
from oracle.core.model import Name
from oracle.engine.command import Arg, Attempt
from oracle.engine.state import Step
from oracle.games.contract import Game, Opening, StoryTurn, Trials, game
from oracle.story.attempts import Consequence, Rolling, Situation, Stakes
from oracle.story.challenges import trials
from oracle.story.complications import Complicate
from oracle.story.state import StoryState, Trial, TrialKind


def rules_of(t: StoryTurn) -> Trials[Any]:
    return game(t).trials() or PlainTrials(game(t))


def start_trial(t: StoryTurn, kind: TrialKind, against: str, *, on_foot: bool = False) -> None:
    """Start a trial for the story, by the rules of the game in play."""
    rules_of(t).start(t, Opening(kind, against, on_foot=on_foot))


class PlainStep(Rolling):
    """The arguments of a step under these rules."""

    pc: Annotated[Name, Arg("Who leads", "Qui mène", "pj", "pc")]
    using: Annotated[
        Name | None, Arg("Another characteristic or trait", "Une autre caractéristique, ou un trait", "avec", "skill")
    ] = None


class PlainTrials:
    def __init__(self, game: Game[Any]) -> None:
        self.game = game

    def opponent(self, state: StoryState, name: str, kind: TrialKind) -> str:
        """The opponent need not have a sheet."""
        known = names.match(name, self.game.names(state, "npc"))
        return known[0] if len(known) == 1 else name

    def start(self, t: StoryTurn, opening: Opening) -> None:
        trials.open_trial(t, opening)

    def take_step(self, t: StoryTurn, trial: Trial, command: Attempt) -> None:
        assert isinstance(command, PlainStep)
        opponent = trial.guards or trial.against
        against = opponent if opponent in self.game.names(t.state, "npc") else None
        command.attempt(t, Stakes(command.pc, trial.approach, 1, Ran(), _situation(trial), against, command.using))
        trials.report(t)

    def give_up(self, t: StoryTurn, trial: Trial) -> None:
        trials.drop(t, trial)


class Ran(Consequence):
    """A failure never stops a journey, but it brings a complication. In other trials it lets the danger gain a step."""

    step = "story.ran"

    def run(self, t: StoryTurn) -> None:
        if (trial := trials.under_way(t.state)) is None:
            return
        stopped = self.outcome == "failure" and trial.kind != "journey"
        stock = f"story.outcomes.{self.approach or trial.approach}_failure"
        if stopped:
            trials.stall(t, trial, stock, self.pc)
        elif self.outcome == "failure" and not t.brief.tells_the_deed:
            t.tell(stock, pc=self.pc)
        if self.outcome != "success" and not stopped and trial.kind != "chase":
            t.then(Complicate(pc=self.pc, approach=self.approach, situation=_situation(trial)), PassOn())
            return
        if not stopped:
            trials.clear_step(t, trial)
        if self.outcome != "success" and trial.status == "running":
            trials.lose_ground(t, trial)


class PassOn(Step):
    """Clear the step, once its complication has been settled."""

    step = "story.pass_on"

    def run(self, t: StoryTurn) -> None:
        if trial := trials.under_way(t.state):
            trials.clear_step(t, trial)


def _situation(trial: Trial) -> Situation:
    return "talk" if trial.kind == "negotiation" else trial.kind
