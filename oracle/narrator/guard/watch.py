"""The guard itself: it runs every check on a model's reply, whole or as it streams."""

from oracle.core import topics
from oracle.core.names import fold
from oracle.core.text import printable
from oracle.narrator.guard import checks, lexicon
from oracle.narrator.guard.expectation import Expectation, Fault, Kind
from oracle.narrator.guard.outcome import Judge
from oracle.narrator.guard.sentences import WORD, Reader, Sentence, first_end, is_finished

MAX_SENTENCE = 2000
_MAX_EVIDENCE = 160
_WORDS_OF_A_LOOP = 6  # a shorter sentence may be said three times, for effect


class Guard:
    """Takes chunks and gives back only whole, checked sentences. After a `fault` it gives nothing.

    The verdict does not depend on where the chunks were cut.
    """

    def __init__(self, expectation: Expectation) -> None:
        self.expectation = expectation
        self.fault: Fault | None = None
        self.text = ""  # all that has been released
        self._unread = ""
        self._held = ""
        self._read: list[Sentence] = []
        self._reader = Reader(expectation.lang, expectation.pcs)
        self._judge = Judge(expectation)

    def feed(self, chunk: str) -> str:
        """The text that may now be shown, with its spacing; often none."""
        start = len(self.text)
        self._unread += "" if self.fault else printable(chunk)
        while not self.fault and (end := first_end(self._unread[:MAX_SENTENCE])):
            sentence, self._unread = self._unread[:end], self._unread[end:]
            self._take(sentence)
            # A line that ends in a colon is either a preamble or the start of a speech. Wait for what follows to know
            # which.
            if not (self._judge.doubt or sentence.rstrip().endswith(":")):
                self._release()
        if not self.fault and len(self._unread) > MAX_SENTENCE:
            self._fail("cut_off" if self._unread.strip() else "empty")
        return self.text[start:]

    def close(self, *, truncated: bool = False) -> str:
        """The remaining text, once the reply has ended. `truncated` means that the provider reported it unfinished."""
        start, last, self._unread = len(self.text), self._unread.rstrip(), ""
        if last and not self.fault:
            self._take(last)
        if not self.fault:
            self._check_whole(truncated)
        self._release()
        return self.text[start:]

    def _take(self, written: str) -> None:
        sentence = self._reader.read(written)
        self.fault = self._fault_in(sentence)
        self._held += written
        if WORD.search(written):
            self._read.append(sentence)

    def _fault_in(self, sentence: Sentence) -> Fault | None:
        expected, lang = self.expectation, self.expectation.lang
        if checks.leaks(sentence, lang) or self._loops(sentence):
            return _fault("leak", sentence.written)
        if checks.foreign(sentence, lang):
            return _fault("language", sentence.written)
        if checks.invents_mechanics(sentence, expected):
            return _fault("mechanics", sentence.written)
        if topic := topics.mentions(sentence.written, expected.excluded, lang):
            return Fault("topic", topic)
        if checks.usurps(sentence, self._read[-1] if self._read else None, expected):
            return _fault("agency", sentence.written)
        if self._judge.contradicts(sentence):
            return _fault("contradiction", sentence.written)
        return None

    def _loops(self, sentence: Sentence) -> bool:
        long = len(sentence.plain.split()) >= _WORDS_OF_A_LOOP
        return sum(each.plain == sentence.plain for each in self._read) >= (1 if long else 3)

    def _check_whole(self, truncated: bool) -> None:
        lang, whole = self.expectation.lang, self.text + self._held
        own, other = checks.tongues(whole, lang)
        if not self._read or lexicon.holds(lang, "leak.nothing", " ".join(WORD.findall(fold(whole)))):
            self._fail("empty")
        elif other > max(1, own):
            self._fail("language")
        elif truncated or not is_finished(self._read[-1].written, lang):
            self._fail("cut_off", self._read[-1].written)
        elif doubt := self._judge.doubt:
            self._fail("contradiction", doubt)

    def _release(self) -> None:
        if not self.fault and self._read:
            self.text, self._held = (self.text + self._held).lstrip(), ""

    def _fail(self, kind: Kind, evidence: str = "") -> None:
        self.fault = _fault(kind, evidence)


def check(text: str, expectation: Expectation, *, truncated: bool = False) -> Fault | None:
    """The first fault of a whole passage."""
    guard = Guard(expectation)
    guard.feed(text)
    guard.close(truncated=truncated)
    return guard.fault


def _fault(kind: Kind, evidence: str) -> Fault:
    return Fault(kind, evidence if len(evidence) <= _MAX_EVIDENCE else evidence[: _MAX_EVIDENCE - 1] + "…")
