"""Takes inline reasoning out of a reply, however its tags are split between chunks."""

import re

_NAMES = ("think", "thinking", "thought", "reasoning", "reflection")
_OPENERS = (*(f"<{name}>" for name in _NAMES), "[think]")
_CLOSERS = (*(f"</{name}>" for name in _NAMES), "[/think]")
_TAG = re.compile("|".join(map(re.escape, _OPENERS + _CLOSERS)), re.IGNORECASE)
# Some chat templates put the opening tag in the prompt. The reply then starts like this.
_MUSINGS = ("okay", "ok,", "alright", "hmm", "the user", "we need", "let me", "let's", "i need", "first,")
_SHORTEST_SECRET = 12  # a local server's placeholder key may be an ordinary word


class Sieve:
    """Feed it chunks, then `close` it. `text` is the whole reply without its reasoning.

    A closing tag with no opener makes reasoning of all that came before. If some of that has been
    released, the tag is released too, so that the guard rejects the passage.
    """

    def __init__(self, secret: str | None = None) -> None:
        self.text = ""
        self._held = ""
        self._inside = False
        self._musing = True  # the reply may be reasoning, until its first words show otherwise
        self._released = False
        self._secret = secret if secret and len(secret) >= _SHORTEST_SECRET else None

    def feed(self, chunk: str) -> str:
        self._held += chunk
        if self._secret:
            self._held = self._held.replace(self._secret, "[…]")
        out = ""
        while tag := _TAG.search(self._held):
            before, self._held = self._held[: tag.start()], self._held[tag.end() :]
            if tag[0].lower() in _OPENERS:
                out += self._keep(before)
            elif not self._inside:
                self.text, out = "", tag[0] if self._released else ""
            self._inside, self._musing = tag[0].lower() in _OPENERS, False
        if self._musing:
            start = self._held.lstrip()[:20].lower()
            self._musing = any(start.startswith(each) or each.startswith(start) for each in _MUSINGS)
        safe = 0 if self._musing else self._undecided_from()
        out += self._keep(self._held[:safe])
        self._held = self._held[safe:]
        self._released |= bool(out)
        return out

    def close(self) -> str:
        held, self._held = self._held, ""
        return self._keep(held)

    def _keep(self, text: str) -> str:
        kept = "" if self._inside else text if self.text else text.lstrip()
        self.text += kept
        return kept

    def _undecided_from(self) -> int:
        """Where to stop releasing text, because the next chunk could complete a tag or the API key from there."""
        secret, held = self._secret or "", self._held
        for at in range(max(0, len(held) - max(len(secret), 16)), len(held)):
            tail = held[at:]
            if secret.startswith(tail) or any(tag.startswith(tail.lower()) for tag in _OPENERS + _CLOSERS):
                return at
        return len(held)
