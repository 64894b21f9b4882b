"""Builds the prompts for one command and sends them to the model. It reads the journal, and never writes to it."""

from collections.abc import Mapping, Sequence
from typing import cast

from oracle.core.text import Phrase
from oracle.engine.events import Order
from oracle.engine.state import Brief
from oracle.journal.requests import Request
from oracle.narrator import budget, invention, newcomers
from oracle.narrator.guard import Expectation, Fault
from oracle.narrator.guard.expectation import Outcome
from oracle.narrator.memory import Focus, PromptContext
from oracle.narrator.prompting import WORDS, Prompter
from oracle.narrator.providers import ProviderFailure
from oracle.narrator.providers.schema import M, described
from oracle.narrator.settings import Settings
from oracle.narrator.telling import Telling
from oracle.narrator.voice import Voice

_RAMBLING = 3  # a passage this many times longer than was asked for is ended at the next sentence
_REPAIR_SHARE = 0.1  # the share of the prompt's budget that is kept for a repair request
_WRITTEN_SHARE = 0.15
_ORDER_SHARE = 0.3
_TOKENS_PER_FIELD = 40
_OF_ONE_REPLY = ("invalid", "refused", "token_limit", "too_long", "too_big")


class Narrator:
    """No method raises for a model's failure: `notices` says what went wrong, and `requests` what was sent."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.voice = Voice(settings)
        self.notices: list[Phrase] = []
        self.requests: list[Request] = []
        self.failure: ProviderFailure | None = None
        self.faults: list[Fault] = []
        self.offers: list[str] = []  # the `adopt` commands for names that the model made up

    def tell(self, context: PromptContext, brief: Brief, telling: Telling, wish: str = "", previous: str = "") -> None:
        """For a retelling, `wish` is how to tell it this time, and `previous` how it was told."""
        if self._down:
            return
        prompter, task = Prompter(context, self.settings.prompt_budget), "talk" if brief.speaker else "narrate"
        share = int(prompter.tokens * _REPAIR_SHARE)
        again = {"wish": budget.clipped(wish, share // 2), "previous": budget.clipped(previous, share // 2)}
        about = " ".join([brief.intent, *brief.facts, *(beat.guide for beat in brief.beats)])
        messages = prompter.compose(task, prompter.of_brief(brief) | again, Focus(about, brief.speaker), share)

        def repair(fault: Fault, shown: str) -> str:
            known = {**prompter.common(), "fault": fault.kind, "outcome": brief.outcome}
            return prompter.templates.render("repair", known | {"shown": shown[-share:]})

        try:
            telling.ask(
                self.voice,
                messages,
                _expectation(context, brief),
                WORDS[context.state.style.length] * _RAMBLING,
                repair,
            )
            if telling.narration is None:
                why = Phrase(f"narrator.faults.{telling.faults[-1].kind}")
                self.notices.append(Phrase("narrator.notices.rejected", why=why))
            elif context.journal:
                known = " ".join([*(each["content"] for each in messages), *context.names]).replace(
                    again["previous"], ""
                )
                self.offers = newcomers.offers(telling.narration.text, known, context.lang)
        except ProviderFailure as failure:
            self._failed(failure, "tables_tell")
        finally:
            self.faults += telling.faults
            self._account(prompter, task)

    def invent(self, context: PromptContext, orders: Sequence[Order]) -> dict[Order, Mapping[str, str]]:
        """The orders that the model filled completely. After a failure, the rest come from built-in text."""
        invented: dict[Order, Mapping[str, str]] = {}
        prompter = Prompter(context, self.settings.prompt_budget)
        for order in dict.fromkeys(orders):
            try:
                invented[order] = self._fill(prompter, order)
            except ProviderFailure as failure:
                if order.secret:
                    failure.detail = ""  # a provider may quote what it was sent
                self._failed(failure, "tables_invent")
                break
            finally:
                self._account(prompter, "invent", secret=order.secret)
        return invented

    def consult(
        self, context: PromptContext, task: str, shape: type[M], variables: Mapping[str, object], *, secret: bool
    ) -> M | None:
        prompter = Prompter(context, self.settings.prompt_budget)
        try:
            schema = budget.tokens(described(shape.model_json_schema()))
            messages = prompter.compose(task, variables, Focus(), schema + _for_a_repair(prompter, shape))
            return self.voice.structured(messages, shape, context.lang, 0)
        except ProviderFailure as failure:
            self._failed(failure, "no_answer")
            return None
        finally:
            self._account(prompter, task, secret=secret)

    @property
    def _down(self) -> bool:
        return self.failure is not None and self.failure.kind not in _OF_ONE_REPLY

    def _fill(self, prompter: Prompter, order: Order) -> dict[str, str]:
        context, written = prompter.context, dict[str, str]()
        instruction = budget.clipped(order.instruction, int(prompter.tokens * _ORDER_SHARE))
        for fields in invention.batches(order):
            shape = invention.shape(fields, context.lang, context.state.style.excluded, written)
            so_far = budget.squeezed(
                [f"{key}: {text}" for key, text in written.items()], int(prompter.tokens * _WRITTEN_SHARE)
            )
            variables = {"instruction": instruction, "written": so_far, "fields": invention.legend(fields)}
            example = invention.example(context.lang)
            reserve = _for_a_repair(prompter, shape) + budget.cost(each["content"] for each in example)
            system, asked = prompter.compose("invent", variables, Focus(instruction), reserve)
            reply = self.voice.structured(
                [system, *example, asked], shape, context.lang, _TOKENS_PER_FIELD * len(fields), explained=True
            )
            written |= reply.model_dump(by_alias=True)
        return written

    def _failed(self, failure: ProviderFailure, instead: str) -> None:
        self.failure = failure
        self.notices.append(Phrase(f"narrator.notices.{instead}", why=failure.phrase))

    def _account(self, prompter: Prompter, task: str, *, secret: bool = False) -> None:
        log, model = self.voice.client.log, self.settings.model or self.settings.provider
        for messages, usage in log[len(self.requests) :]:
            spent = (usage.prompt, usage.completion, usage.cached, usage.estimated)
            self.requests.append(Request(task, secret, model, *spent, messages))
        if complaint := prompter.templates.complaint:
            self.notices.append(complaint)


def _for_a_repair(prompter: Prompter, shape: type[M]) -> int:
    """The tokens to reserve for a repair request, which quotes the faulty answer and says what is wrong with it."""
    return _TOKENS_PER_FIELD * len(shape.model_fields) + int(prompter.tokens * _REPAIR_SHARE)


def _expectation(context: PromptContext, brief: Brief) -> Expectation:
    stated = [*brief.facts, *(beat.guide for beat in brief.beats)]
    outcome = cast(Outcome | None, brief.outcome)
    return Expectation(context.lang, outcome, context.pcs, stated, context.state.style.excluded, brief.intent)
