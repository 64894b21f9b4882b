"""One command's calls to the model: inventing texts before the turn is saved, and narrating it afterwards."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from oracle.core.audience import TABLE
from oracle.core.errors import Refusal
from oracle.core.text import Lang, Phrase
from oracle.engine.events import Order
from oracle.engine.state import Brief
from oracle.journal import requests
from oracle.journal.records import Narration
from oracle.narrator.settings import Settings

if TYPE_CHECKING:
    from oracle.journal.store import Journal
    from oracle.narrator.memory import PromptContext
    from oracle.narrator.narrator import Narrator


class ModelCalls:
    """Calls the model and records the results.

    It is never used inside a transaction, so a failed call cannot undo a turn.
    """

    def __init__(self, settings: Settings, journal: Journal | None) -> None:
        self.settings = settings
        self.journal = journal
        self.interrupted = False
        self._notices: list[Phrase] = []
        self._saved = 0

    @cached_property
    def narrator(self) -> Narrator:
        """Created on first use, because that loads httpx and jinja2 and starts the timeout."""
        from oracle.narrator.narrator import Narrator

        narrator = Narrator(self.settings)
        narrator.notices = self._notices
        return narrator

    @property
    def offers(self) -> list[str]:
        return self.narrator.offers if "narrator" in vars(self) else []

    def notices(self, lang: Lang) -> list[str]:
        return list(dict.fromkeys(notice.word(lang) for notice in self._notices))

    def invent(self, context: PromptContext, orders: Sequence[Order], audience: str) -> dict[Order, Mapping[str, str]]:
        """Have the model fill these orders. Unless the players are asking, the prompts are marked secret."""
        hidden = {replace(order, secret=order.secret or audience != TABLE): order for order in orders}
        return {hidden[order]: texts for order, texts in self.narrator.invent(context, list(hidden)).items()}

    def tell(
        self,
        context: PromptContext,
        brief: Brief,
        show: Callable[[str], None],
        *,
        live: bool,
        wish: str = "",
        previous: str = "",
    ) -> Narration | None:
        """Narrate a turn and save the text.

        What is saved is what `show` received, even after Ctrl-C or a closed pipe.
        """
        from oracle.narrator.telling import Telling

        telling = Telling(show, live=live)
        try:
            try:
                self.narrator.tell(context, brief, telling, wish, previous)
            except KeyboardInterrupt:
                self.interrupted = True
                self._notices.append(Phrase("narrator.notices.interrupted"))
                telling.stop()
            except Refusal as refusal:  # the journal could not be read back
                self._notices.append(Phrase("narrator.notices.tables_tell", why=refusal.phrase))
            if telling.narration is None:
                telling.fall_back(brief.prose)
        finally:
            narration = telling.narration or (Narration(brief.prose, "tables") if brief.prose else None)
            self.save(context.turn, narration)
        return narration

    def save(self, turn: int | None = None, narration: Narration | None = None) -> None:
        """Save the narration and any requests not yet saved. By default they belong to the latest turn."""
        sent = self.narrator.requests[self._saved :] if "narrator" in vars(self) else []
        self._saved += len(sent)
        if self.journal is None or not (sent or narration):
            return
        try:
            with self.journal.writing():
                number = self.journal.head if turn is None else turn
                requests.add(self.journal, number, sent)
                if narration:
                    self.journal.add_narration(number, narration)
        except Refusal as refusal:
            self._notices.append(Phrase("narrator.notices.unsaved", why=refusal.phrase))
