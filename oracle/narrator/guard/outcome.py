"""Whether a passage contradicts the outcome that was rolled.

A story may change direction ("The pick turns. Then it snaps."), so most words that disagree with the dice only raise a
doubt. The doubt shrinks with each sentence, and faster after a word such as "then" or "but". If enough is left at the
end, the passage is rejected.
"""

from oracle.narrator.guard import echo, lexicon
from oracle.narrator.guard.drift import Drift
from oracle.narrator.guard.expectation import Expectation
from oracle.narrator.guard.sentences import WORD, Sentence

_DOUBTFUL = 2.0  # the weight of one clear sign
_STOCK_PHRASE = 2.0  # added to the weight of the phrase's own words
# How much doubt a sentence leaves: a success often starts with a setback, but a failure seldom with a triumph.
_AFTER_A_SENTENCE = {1: 0.7, -1: 1.0}
_AFTER_A_TURN = 0.3
_ONE_SIDED = 5.0  # a partial success may hold this much more good news than bad, or the reverse
_FROM_THE_BRIEF = 4  # a sentence that shares this many long words with the brief is telling what it was asked to
_SIDES = {1: "won", -1: "lost"}


class Judge:
    def __init__(self, expectation: Expectation) -> None:
        self.doubt: str | None = None  # the sentence since which the passage seems to contradict the outcome
        self._lang = expectation.lang
        self._outcome = expectation.outcome
        self._question = echo.question_of(expectation)
        self._briefed = _long_words(" ".join(expectation.facts))
        self._drift = Drift(expectation.lang)
        self._told = {1: 0.0, -1: 0.0}  # the good news and the bad
        self._firm: set[int] = set()  # the directions that had a clear sign, since weak signs alone prove nothing
        self._settled = False
        self._first = True
        self._priced = self._denied = False  # for a partial success: whether its cost was told, or denied

    def contradicts(self, sentence: Sentence) -> bool:
        """True if this sentence alone proves a contradiction. A weaker sign only sets `doubt`."""
        first, self._first = self._first, False
        if self._outcome in ("yes", "no"):
            return self._answers_wrongly(sentence, first)
        if self._outcome == "partial":
            self._weigh_partial(sentence)
        elif self._outcome:
            side = 1 if self._outcome == "success" else -1
            self._weigh(sentence, side)
            stated = lexicon.asserted(self._lang, f"{_SIDES[-side]}.plain", sentence.told)
            return bool(stated) and not first and not self._settled and self._ends(sentence, stated[-1].end())
        return False

    def _answers_wrongly(self, sentence: Sentence, first: bool) -> bool:
        """Whether a yes-or-no question gets the wrong answer.

        Only the first answer counts, since a twist may follow it.
        """
        lang, told = self._lang, sentence.told
        other = "no" if self._outcome == "yes" else "yes"
        if self._settled:
            return False
        if lexicon.holds(lang, f"answer.{other}", told) or (first and self._holds(f"answer.opens_{other}", told)):
            return True
        answer = echo.answer_in(sentence.plain, self._question, lang)
        stated = self._holds(f"answer.opens_{self._outcome}", told) or self._holds(f"answer.{self._outcome}", told)
        self._settled = stated or answer == self._outcome
        if self._settled or self._holds("doubt.reversal", told):
            self.doubt = None
        elif answer == other:
            self.doubt = self.doubt or sentence.written
        return False

    def _weigh(self, sentence: Sentence, side: int) -> None:
        turns = self._holds("doubt.swerve", sentence.told)
        self._told[-side] *= _AFTER_A_TURN if turns else _AFTER_A_SENTENCE[side]
        self._add(sentence)
        right, wrong = self._told[side], self._told[-side]
        # Once the outcome is told, the passage may move on to the next danger, or to a consolation.
        self._settled |= side in self._firm and right >= wrong + _DOUBTFUL + 1
        self._suspect(sentence, -side in self._firm and wrong >= _DOUBTFUL + right)

    def _weigh_partial(self, sentence: Sentence) -> None:
        told, before = sentence.told, self._told[1]
        self._add(sentence)
        good, bad = self._told[1], self._told[-1]
        priced = lexicon.pattern(self._lang, "won.free").sub("", told)
        self._priced |= self._holds("doubt.turn", told) or bool(lexicon.asserted(self._lang, "lost.cost", priced))
        self._settled |= self._priced and good > 0
        # A cost can be told in too many ways to detect, so it counts as missing only if the passage ends on good news.
        rosy = good - before >= _DOUBTFUL and good >= _ONE_SIDED and not bad
        self._denied = priced != told or (self._denied and good > before)
        costless = not self._priced and bad < _DOUBTFUL + 1 and (self._denied or rosy)
        self._suspect(sentence, costless or (-1 in self._firm and bad >= _ONE_SIDED - 1 + 2 * good))

    def _add(self, sentence: Sentence) -> None:
        if len(_long_words(sentence.plain) & self._briefed) >= _FROM_THE_BRIEF:
            return
        for weight in self._drift.weights(sentence):
            side = 1 if weight > 0 else -1
            self._told[side] += abs(weight)
            if abs(weight) >= _DOUBTFUL:
                self._firm.add(side)
        for side, name in _SIDES.items():
            for kind, weight in (("plain", 3 * _STOCK_PHRASE), ("likely", _STOCK_PHRASE)):
                cues = lexicon.asserted(self._lang, f"{name}.{kind}", sentence.told)
                if cues and self._ends(sentence, cues[-1].end()):
                    self._told[side] += weight
                    self._firm.add(side)

    def _suspect(self, sentence: Sentence, suspect: bool) -> None:
        self.doubt = (self.doubt or sentence.written) if suspect and not self._settled else None

    def _ends(self, sentence: Sentence, cue_end: int) -> bool:
        """Whether the sentence keeps its direction after a scored word, with no "but" or "then"."""
        return not self._holds("doubt.turn", sentence.told[cue_end:])

    def _holds(self, key: str, text: str) -> bool:
        return lexicon.holds(self._lang, key, text)


def _long_words(text: str) -> set[str]:
    return {word for word in WORD.findall(text.lower()) if len(word) > 4}
