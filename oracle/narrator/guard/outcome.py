"""Whether a passage tells another outcome than the one rolled.

A story may swerve ("The pick turns. Then it snaps."), so most cues raise only a doubt, which a later
cue can lift. A doubt that is left at the end is the fault.
"""

from typing import NamedTuple

from oracle.narrator.guard import echo, lexicon
from oracle.narrator.guard.drift import Drift
from oracle.narrator.guard.expectation import Expectation
from oracle.narrator.guard.sentences import WORD, Sentence


class _Rule(NamedTuple):
    cues: str  # the list that raises the doubt
    side: str  # the side of the story that lifts it
    firm: bool  # lifted only by a real turn after the cue, and not by any hint in the passage


_TELLING = 2  # of drift: one firm cue
_DOUBT_WEIGHT = 1.25  # what agrees with the dice counts for more than what seems not to
_ONE_SIDED = 4
_FROM_THE_BRIEF = 4  # long words shared: the sentence tells what it was asked to, such as the next obstacle

_RULES = {
    "success": [_Rule("lost.likely", "won", True), _Rule("lost.faint", "won", False)],
    "failure": [_Rule("won.likely", "lost", True), _Rule("won.faint", "lost", False)],
    "partial": [
        _Rule("lost.plain", "won", False),
        _Rule("lost.likely", "won", False),
        _Rule("won.free", "cost", False),
        _Rule("won.easy", "cost", False),
    ],
}
_SIGNS = {
    "won": ("won.plain", "won.likely", "won.faint", "won.hint"),
    "lost": ("lost.plain", "lost.likely", "lost.faint", "lost.hint"),
    "cost": ("lost.likely", "lost.hint", "lost.cost"),
}


class Judge:
    def __init__(self, expectation: Expectation) -> None:
        self._lang = expectation.lang
        self._outcome = expectation.outcome
        self._question = echo.question_of(expectation)
        self._drift = Drift(expectation.lang)
        self._adrift: str | None = None  # the sentence since which the passage leans the wrong way
        self._settled = False
        self._briefed = _long_words(" ".join(expectation.facts))
        self._doubts: dict[_Rule, str] = {}
        self._hinted: set[str] = set()
        self._first = True

    @property
    def doubt(self) -> str | None:
        """The sentence that seems to contradict the outcome, so far."""
        return next(iter(self._doubts.values()), self._adrift)

    def contradicts(self, sentence: Sentence) -> bool:
        """True when this sentence settles it; otherwise see `doubt`."""
        first, self._first = self._first, False
        if self._outcome in ("yes", "no"):
            other = "no" if self._outcome == "yes" else "yes"
            opens = first and lexicon.holds(self._lang, f"answer.opens_{other}", sentence.told)
            return opens or lexicon.holds(self._lang, f"answer.{other}", sentence.told) or self._echoes(sentence, other)
        if self._outcome:
            self._lean(sentence)
        for rule in _RULES.get(self._outcome or "", []):
            self._weigh(sentence, rule)
        if self._outcome not in ("success", "failure"):
            return False
        wrong, right = ("lost", "won") if self._outcome == "success" else ("won", "lost")
        stated = lexicon.asserted(self._lang, f"{wrong}.plain", sentence.told)
        return bool(stated) and not self._turns(sentence.told[stated[-1].end() :], right)

    def _echoes(self, sentence: Sentence, other: str) -> bool:
        """Only the first answer counts: what follows it may be its twist."""
        if self._settled or lexicon.holds(self._lang, f"answer.opens_{self._outcome}", sentence.told):
            self._settled = True
            return False
        answer = echo.answer_in(sentence.plain, self._question, self._lang)
        self._settled = answer is not None or lexicon.holds(self._lang, f"answer.{self._outcome}", sentence.told)
        return answer == other

    def _lean(self, sentence: Sentence) -> None:
        drift = self._drift
        if len(_long_words(sentence.plain) & self._briefed) < _FROM_THE_BRIEF:
            drift.add(sentence)
        if self._outcome == "partial":
            self._settled |= lexicon.holds(self._lang, "doubt.turn", sentence.told) and drift.towards(1) > 0
            costless = drift.firmly(1) >= _ONE_SIDED and not drift.towards(-1) and "cost" not in self._hinted
            adrift = costless or (drift.firmly(-1) >= _ONE_SIDED - 1 and not drift.towards(1))
        else:
            side = 1 if self._outcome == "success" else -1
            right, wrong = drift.towards(side), drift.firmly(-side)
            # Once a success is told, the turn may go on to the next danger.
            self._settled |= side == 1 and right >= max(_TELLING, wrong + 1) + 1
            adrift = wrong >= _TELLING + _DOUBT_WEIGHT * right
        self._adrift = (self._adrift or sentence.written) if adrift and not self._settled else None

    def _weigh(self, sentence: Sentence, rule: _Rule) -> None:
        lang, told = self._lang, sentence.told
        cues = lexicon.asserted(lang, rule.cues, told)
        if rule.firm:
            rest = told[cues[-1].end() :] if cues else told
            lifted = self._turns(rest, rule.side) or bool(cues and lexicon.holds(lang, "doubt.turn", rest))
        else:
            # The cue's own words are no hint: "you fail to open it".
            rest = lexicon.pattern(lang, "doubt.aim").sub("", told) if cues else told
            if lexicon.holds(lang, "doubt.turn", told) or self._shows(rest, _SIGNS[rule.side]):
                self._hinted.add(rule.side)
            lifted = rule.side in self._hinted
        if lifted:
            self._doubts.pop(rule, None)
        elif cues:
            self._doubts.setdefault(rule, sentence.written)

    def _turns(self, text: str, side: str) -> bool:
        if self._shows(text, _SIGNS[side][:2]) or lexicon.holds(self._lang, "doubt.reversal", text):
            return True
        pivots = (lexicon.pattern(self._lang, f"doubt.{name}").search(text) for name in ("turn", "next"))
        return any(pivot and self._shows(text[pivot.end() :], _SIGNS[side][2:]) for pivot in pivots)

    def _shows(self, text: str, lists: tuple[str, ...]) -> bool:
        return any(lexicon.asserted(self._lang, key, text) for key in lists)


def _long_words(text: str) -> set[str]:
    return {word for word in WORD.findall(text.lower()) if len(word) > 4}
