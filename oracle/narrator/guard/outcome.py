"""Whether a passage tells another outcome than the one rolled.

A story may swerve ("The pick turns. Then it snaps."), so most cues raise only a doubt, which a later
cue can lift. A doubt that is left at the end is the fault.
"""

from typing import NamedTuple

from oracle.core.text import Lang
from oracle.narrator.guard import lexicon
from oracle.narrator.guard.expectation import Outcome
from oracle.narrator.guard.sentences import Sentence


class _Rule(NamedTuple):
    cues: str  # the list that raises the doubt
    side: str  # the side of the story that lifts it
    firm: bool  # lifted only by a real turn after the cue, and not by any hint in the passage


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
    def __init__(self, lang: Lang, outcome: Outcome | None) -> None:
        self._lang = lang
        self._outcome = outcome
        self._doubts: dict[_Rule, str] = {}
        self._hinted: set[str] = set()
        self._first = True

    @property
    def doubt(self) -> str | None:
        """The sentence that seems to contradict the outcome, so far."""
        return next(iter(self._doubts.values()), None)

    def contradicts(self, sentence: Sentence) -> bool:
        """True when this sentence settles it; otherwise see `doubt`."""
        first, self._first = self._first, False
        if self._outcome in ("yes", "no"):
            other = "no" if self._outcome == "yes" else "yes"
            opens = first and lexicon.holds(self._lang, f"answer.opens_{other}", sentence.told)
            return opens or lexicon.holds(self._lang, f"answer.{other}", sentence.told)
        for rule in _RULES.get(self._outcome or "", []):
            self._weigh(sentence, rule)
        if self._outcome not in ("success", "failure"):
            return False
        wrong, right = ("lost", "won") if self._outcome == "success" else ("won", "lost")
        stated = lexicon.asserted(self._lang, f"{wrong}.plain", sentence.told)
        return bool(stated) and not self._turns(sentence.told[stated[-1].end() :], right)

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
