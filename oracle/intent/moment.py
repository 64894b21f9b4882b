"""The state of play as one audience knows it, and the commands that it allows."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from oracle.core.audience import TABLE, sees
from oracle.core.errors import Refusal
from oracle.core.text import Lang
from oracle.engine.command import Action, Command
from oracle.engine.run import rehearse
from oracle.engine.state import Pending
from oracle.engine.turn import Context
from oracle.engine.writing import write
from oracle.games import intents
from oracle.games.contract import Game
from oracle.story.challenges.trials import under_way
from oracle.story.next_moves import next_commands
from oracle.story.state import StoryState, TrialKind
from oracle.story.views import view


@dataclass
class Moment:
    game: Game[Any]
    state: StoryState
    audience: str

    @property
    def lang(self) -> Lang:
        return self.state.setup.lang

    @cached_property
    def pcs(self) -> list[str]:
        return self.game.names(self.state, "pc")

    @cached_property
    def npcs(self) -> list[str]:
        return self.game.names(self.state, "npc")

    @cached_property
    def next(self) -> list[Command]:
        return next_commands(self.game, self.state, self.audience)

    @cached_property
    def moves(self) -> list[Command]:
        """Those of the fight or the procedure under way, and else the likely ones."""
        return distinct([*self.game.moves(self.state), *self.next])

    @property
    def decision(self) -> Pending | None:
        decision = self.state.pending or self.state.offer_for(self.audience)
        return decision if decision and sees(self.audience, decision.audience) else None

    @property
    def trial(self) -> TrialKind | None:
        trial = under_way(self.state)
        return trial.kind if trial and (trial.kind == "chase" or not self.fighting) else None

    @property
    def fighting(self) -> bool:
        return self.game.fighting(self.state)

    @cached_property
    def case(self) -> dict[str, Any] | None:
        """The open case, as the table knows it."""
        case = view(self.game, self.state, TABLE).get("case")
        return case if case and case["status"] == "open" else None

    @cached_property
    def has_map(self) -> bool:
        return any(panel.key == "map" for panel in self.game.panels(self.state, TABLE))

    def items(self, pc: str) -> list[str]:
        return self.game.belongings(self.state, pc)

    def action(self, name: str, /, **values: object) -> Command:
        """A command by its English name, whose module is then imported only by a line that needs it."""
        return self.game.grammar.action(name, **values)

    def commands(self, *wanted: intents.Intent) -> list[Command]:
        """The game's command for each of these intents, if it has one."""
        return [command for each in wanted if (command := self.game.command_for(self.state, each))]

    @cached_property
    def offers(self) -> list[tuple[Command, intents.Attack | intents.Care | intents.Move]]:
        """The suggested moves that attack, give care or move, each with who does what to whom."""
        return [(move, intent) for move in self.moves if (intent := self.game.intent_of(move))]

    @property
    def trial_steps(self) -> list[Command]:
        """The suggested ways to take the next step of the trial under way."""
        return [move for move in self.moves if self.is_trial_step(move)]

    def is_trial_step(self, command: Command) -> bool:
        if not self.trial:
            return False
        from oracle.story.challenges.commands import RUNS  # slow to import, and most lines do without

        return isinstance(command, RUNS[self.trial])

    def refusal(self, command: Command) -> Refusal | None:
        """Why the command cannot be played now. It is rehearsed on a copy, and nothing else is learnt from that."""
        try:
            if isinstance(command, Action):
                rehearse(self.game, self.state, command, Context(self.audience))
        except Refusal as refusal:
            return refusal
        return None

    def chances(self, command: Command) -> dict[str, float] | None:
        if command.usage.name in ("choose", "keep", "next", "ask", "case accuse"):
            return None  # what these lead to is not for the player to know yet
        try:
            return self.game.chances(self.state, command)
        except Refusal:
            return None


def distinct(commands: Iterable[Command]) -> list[Command]:
    """Each command once, in order."""
    return list({write(command): command for command in commands}.values())
