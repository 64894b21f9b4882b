"""The state of play as one audience knows it, and the lines that it allows."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Self

from oracle.core import lines
from oracle.core.audience import TABLE, sees
from oracle.core.errors import Refusal
from oracle.core.text import Lang
from oracle.engine.command import Action
from oracle.engine.run import play
from oracle.engine.state import Pending
from oracle.engine.turn import Context
from oracle.games.contract import Game
from oracle.story.challenges.trials import under_way
from oracle.story.hints import next_moves
from oracle.story.state import StoryState
from oracle.story.views import view


@dataclass(frozen=True)
class Line:
    """A command line that can be amended."""

    command: str
    values: tuple[str, ...] = ()
    flags: dict[str, str | bool] = field(default_factory=dict)

    def __str__(self) -> str:
        return lines.line(self.command, *self.values, **self.flags)

    def having(self, **flags: str | None) -> Self:
        """With these flags; None takes one away."""
        return replace(self, flags={name: value for name, value in (self.flags | flags).items() if value})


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
    def next(self) -> list[str]:
        return next_moves(self.game, self.state, self.audience)

    @cached_property
    def moves(self) -> list[Line]:
        """Those of the fight or the procedure under way, and else the likely ones."""
        return [self.line(each) for each in dict.fromkeys([*self.game.moves(self.state), *self.next])]

    @property
    def decision(self) -> Pending | None:
        decision = self.state.pending or self.state.offer_for(self.audience)
        return decision if decision and sees(self.audience, decision.audience) else None

    @property
    def trial(self) -> str | None:
        trial = under_way(self.state)
        return trial.kind if trial and (trial.kind == "chase" or not self.fighting) else None

    @property
    def fighting(self) -> bool:
        return self.game.fight_round(self.state) is not None

    @cached_property
    def case(self) -> dict[str, Any] | None:
        """The open case, as the table knows it."""
        case = view(self.game, self.state, TABLE).get("case")
        return case if case and case["status"] == "open" else None

    @cached_property
    def has_map(self) -> bool:
        return any(panel.key == "map" for panel in self.game.panels(self.state, TABLE))

    def items(self, pc: str) -> list[str]:
        card = next(each for each in self.game.cards(self.state, TABLE) if each.name == pc)
        return [item["name"] for item in card.fields.get("items", [])]

    def line(self, written: str) -> Line:
        command, rest = self.game.grammar.find(lines.split(written))
        values: list[str] = []
        flags: dict[str, str | bool] = {}
        for word in rest:
            if word.startswith("--") and not isinstance(word, lines.Quoted):
                flags[word[2:]] = True
            elif flags:
                flags[next(reversed(flags))] = word
            else:
                values.append(word)
        return Line(command.usage.name, tuple(values), flags)

    def offers(self, command: str) -> list[Line]:
        return [move for move in self.moves if move.command == command]

    def refusal(self, line: Line | str) -> Refusal | None:
        """Why the line cannot be played now. It is rehearsed on a copy, and nothing else is learnt from that."""
        try:
            command = self.game.grammar.parse(str(line), self.lang)
            if isinstance(command, Action):
                play(self.game, self.state.model_copy(deep=True), command, Context(self.audience))
        except Refusal as refusal:
            return refusal
        return None

    def chances(self, line: Line) -> dict[str, float] | None:
        if line.command in ("choose", "keep", "next", "ask", "case accuse"):
            return None  # what these lead to is not for the player to know yet
        try:
            return self.game.chances(self.state, str(line))
        except Refusal:
            return None
