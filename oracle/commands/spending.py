"""`prompt` and `usage`: what was sent to the model, and how many tokens it took."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from oracle.api.result import Result
from oracle.api.rights import Player
from oracle.commands import Tool
from oracle.core.audience import GM
from oracle.core.text import Phrase
from oracle.engine.command import Arg, Flag, Usage
from oracle.journal import requests

if TYPE_CHECKING:
    from oracle.api.session import Session


class ShowPrompt(Tool):
    usage = Usage(
        "prompt", "prompt", "See exactly what the model was sent", "Voir ce que le modèle a reçu, mot pour mot"
    )
    turn: Annotated[
        int | None, Field(ge=0, le=10**9), Arg("By default, the last to use it", "Sinon, le dernier envoi", "tour")
    ] = None
    secrets: Annotated[bool, Flag("The GM's prompts too", "Ceux du MJ aussi")] = False

    def use(self, session: Session) -> Result:
        journal = session.campaign.journal
        turn = requests.last_turn(journal) if self.turn is None else self.turn
        sent = [] if turn is None else requests.of_turn(journal, turn)
        behind_the_screen = session.audience == GM or (self.secrets and session.player == Player())
        seen = [each for each in sent if behind_the_screen or not each.secret]
        result = session.reply(prompts=[{"turn": turn, **each._asdict()} for each in seen])
        for each in seen:
            result.show("tools.spending.request", turn=turn, task=each.task, model=each.model, cost=_cost(each))
            for message in each.messages:
                result.show("tools.spending.message", role=message["role"], text=message["content"])
            if not each.messages:
                result.show("tools.spending.dropped", kept=requests.PROMPTS_KEPT)
        if len(seen) < len(sent):
            result.show("tools.spending.hidden", count=len(sent) - len(seen))
        return result if sent else result.show("tools.spending.nothing_sent")


class ShowUsage(Tool):
    usage = Usage("usage", "usage", "Tokens used, by turn and in all", "Jetons consommés, par tour et en tout")
    count: Annotated[
        int, Field(ge=1, le=1_000_000), Flag("How many turns to list", "Le nombre de tours listés", "nombre", short="n")
    ] = 10

    def use(self, session: Session) -> Result:
        journal = session.campaign.journal
        turns, total = requests.by_turn(journal, self.count), requests.total(journal)
        result = session.reply(
            turns=[{"turn": turn, **spent._asdict()} for turn, spent in turns.items()], total=total._asdict()
        )
        for turn, spent in turns.items():
            result.show("tools.spending.turn", turn=turn, requests=spent.requests, cost=_cost(spent))
        return result.show("tools.spending.total", requests=total.requests, cost=_cost(total))


def _cost(spent: requests.Request | requests.Spending) -> Phrase:
    return Phrase(
        "tools.spending.cost",
        prompt=spent.prompt_tokens,
        cached=spent.cached_tokens,
        completion=spent.completion_tokens,
        estimated=Phrase("tools.spending.estimated") if spent.estimated else "",
    )
