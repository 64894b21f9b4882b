"""`prompt` and `usage`: what was sent to the model, and how many tokens it took."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field

from oracle.api.result import Result
from oracle.api.rights import Player
from oracle.api.session import Session, SessionCommand
from oracle.core.audience import GM
from oracle.core.text import Phrase
from oracle.engine.command import Arg, Flag, Usage
from oracle.journal import requests


class ShowPrompt(SessionCommand):
    usage = Usage(
        "prompt", "prompt", "See exactly what the model was sent", "Voir ce que le modèle a reçu, mot pour mot"
    )
    turn: Annotated[
        int | None,
        Field(ge=0, le=10**9),
        Arg(
            "The turn; by default, the last that used the model", "Le tour ; par défaut, celui du dernier envoi", "tour"
        ),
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
            result.show("commands.model_usage.request", turn=turn, task=each.task, model=each.model, cost=_cost(each))
            for message in each.messages:
                result.show("commands.model_usage.message", role=message["role"], text=message["content"])
            if not each.messages:
                result.show("commands.model_usage.dropped", kept=requests.PROMPTS_KEPT)
        if len(seen) < len(sent):
            result.show("commands.model_usage.hidden", count=len(sent) - len(seen))
        return result if sent else result.show("commands.model_usage.nothing_sent")


class ShowUsage(SessionCommand):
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
            result.show("commands.model_usage.turn", turn=turn, requests=spent.requests, cost=_cost(spent))
        return result.show("commands.model_usage.total", requests=total.requests, cost=_cost(total))


def _cost(spent: requests.Request | requests.Spending) -> Phrase:
    return Phrase(
        "commands.model_usage.cost",
        prompt=spent.prompt_tokens,
        cached=spent.cached_tokens,
        completion=spent.completion_tokens,
        estimated=Phrase("commands.model_usage.estimated") if spent.estimated else "",
    )
