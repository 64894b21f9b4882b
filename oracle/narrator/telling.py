"""One narration: a request, the guard's checks, at most one repair, and offline narration if that fails.

A sentence that has been shown is never taken back. After a fault, the model is asked to continue from it, and that
continuation is checked whole before any of it is shown. If it fails too, offline narration follows on a new line.
"""

from collections.abc import Callable
from contextlib import closing

from oracle.journal.records import Narration
from oracle.narrator.guard import Expectation, Fault, Guard, check
from oracle.narrator.providers import Message, Reply
from oracle.narrator.voice import Voice


class Telling:
    """Passes exactly the text of `narration` to `show`. It comes in pieces if `live`, and otherwise all at the end."""

    def __init__(self, show: Callable[[str], None], *, live: bool) -> None:
        self.faults: list[Fault] = []
        self.narration: Narration | None = None
        self.shown = ""
        self._show = show
        self._live = live

    def ask(
        self,
        voice: Voice,
        messages: list[Message],
        expectation: Expectation,
        most_words: int,
        repair: Callable[[Fault, str], str],
    ) -> None:
        """Ask the model, and once more after a fault. `narration` stays None if the guard rejects both replies."""
        text, fault = self._listen(voice, messages, Guard(expectation), most_words, live=self._live)
        if fault:
            self.faults.append(fault)
            again: Message = {"role": "user", "content": f"{messages[-1]['content']}\n\n{repair(fault, self.shown)}"}
            text, fault = self._listen(voice, [*messages[:-1], again], Guard(expectation), most_words, live=False)
            if self.shown and not fault:
                sequel = text.removeprefix(self.shown).strip()  # a model may start over
                text = f"{self.shown} {sequel}"
                fault = check(text, expectation) if sequel else Fault("empty")
        if fault:
            self.faults.append(fault)
        else:
            self._finish(Narration(text, "model"))

    def stop(self) -> None:
        """The player interrupted. Whatever was already shown becomes the narration."""
        if self.shown and not self.narration:
            self.narration = Narration(self.shown, "model")

    def fall_back(self, prose: str) -> None:
        if prose:
            self._finish(Narration(f"{self.shown}\n{prose}" if self.shown else prose, "tables"))
        self.stop()

    def _listen(
        self, voice: Voice, messages: list[Message], guard: Guard, most_words: int, *, live: bool
    ) -> tuple[str, Fault | None]:
        """Read one reply through the guard. Disconnect at the first fault, or once the reply is far too long."""
        with closing(voice.stream(messages)) as pieces:
            for piece in pieces:
                if isinstance(piece, Reply):
                    guard.close(truncated=piece.finish != "stop")
                elif guard.feed(piece) and live:
                    self._reveal(guard.text.rstrip())
                if guard.fault or guard.text.count(" ") > most_words:
                    break
        return guard.text.rstrip(), guard.fault

    def _finish(self, narration: Narration) -> None:
        self.narration = narration
        self._reveal(narration.text)

    def _reveal(self, text: str) -> None:
        fresh, self.shown = text[len(self.shown) :], text
        if fresh:
            self._show(fresh)
