"""Whether a passage is good or bad news for the player. Each clause is scored as good or bad for its subject."""

import re
from collections.abc import Iterator

from oracle.core.text import Lang
from oracle.narrator.guard import lexicon
from oracle.narrator.guard.sentences import Sentence

_WEIGHTS = {"good": 2, "bad": -2, "feat": 2, "mishap": -2, "fair": 1, "poor": -1}
_OF_THE_SUBJECT = ("feat", "mishap")
_BEFORE_A_TURN = 0.5  # what comes before "but" counts less: "Your boot slips, but you hold on" is good news
_OURS, _THEIRS, _A_THING = 1.0, -1.0, 0.0


class Drift:
    def __init__(self, lang: Lang) -> None:
        self._lang = lang
        self._subject = _OURS
        self._by_name = False  # the passage is in the third person, so "she" and "her" mean the player's character

    def weights(self, sentence: Sentence) -> Iterator[float]:
        """The scores of the next sentence: positive for good news, negative for bad."""
        for speech in sentence.speech:
            yield 2 * lexicon.holds(self._lang, "tone.said_good", speech.lower())
            yield -1.5 * lexicon.holds(self._lang, "tone.said_bad", speech.lower())
        told = sentence.told
        breaks = [(0, 0), *(found.span() for found in lexicon.pattern(self._lang, "tone.breaks").finditer(told))]
        cues = self._cues(told)
        aside = lexicon.pattern(self._lang, "tone.aside").search(told)
        cues = [(name, found) for name, found in cues if not aside or found.start() < aside.start()]
        slight = any(lexicon.holds(self._lang, key, told) for key in ("tone.fleeting", "tone.far"))
        passing = _BEFORE_A_TURN if slight else 1
        for (start, opening), (end, _) in zip(breaks, [*breaks[1:], (len(told), 0)], strict=True):
            clause = told[opening:end].strip()
            if lexicon.holds(self._lang, "tone.weather", clause):
                continue  # "night falls" is not bad news for anyone
            self._follow(clause)
            inside = [(name, found) for name, found in cues if start <= found.start() < end]
            share = _BEFORE_A_TURN if lexicon.holds(self._lang, "tone.turn", told[end:]) else passing
            yield from (share * self._weigh(name, told[start : found.start()], found[0]) for name, found in inside)
            if not inside and lexicon.holds(self._lang, "tone.denial", re.sub("without|sans", "", clause)):
                thwarted = told[start:opening] in ("but", "mais") and not lexicon.holds(
                    self._lang, "tone.others", clause
                )
                yield 0.5 if self._subject == _THEIRS else -2 if thwarted else -1

    def _cues(self, told: str) -> list[tuple[str, re.Match[str]]]:
        """The scored words of a clause. Where two matches overlap, the longer one wins."""
        found = [
            (name, each) for name in _WEIGHTS for each in lexicon.pattern(self._lang, f"tone.{name}").finditer(told)
        ]
        kept: list[tuple[str, re.Match[str]]] = []
        for name, cue in sorted(found, key=lambda pair: -len(pair[1][0])):
            if all(cue.end() <= other.start() or other.end() <= cue.start() for _, other in kept):
                kept.append((name, cue))
        return kept

    def _follow(self, clause: str) -> None:
        """Track whom the clause is about. A clause with no subject of its own keeps the previous one."""
        if lexicon.holds(self._lang, "tone.ours", clause):
            self._subject, self._by_name = _OURS, clause.startswith(("PC", "HE"))
        elif lexicon.holds(self._lang, "tone.theirs", clause):
            own = self._by_name and clause.startswith(("his ", "her ", "son ", "sa ", "ses ")) and "NPC" not in clause
            self._subject, self._by_name = _OURS if own else _THEIRS, own
        elif lexicon.holds(self._lang, "tone.things", clause):
            self._subject = _A_THING

    def _weigh(self, name: str, before: str, cue: str) -> float:
        weight: float = _WEIGHTS[name]
        if name in _OF_THE_SUBJECT:
            weight *= self._subject or (0.5 if name == "mishap" else 0.25)
        elif name == "bad" and self._subject == _THEIRS and lexicon.holds(self._lang, "tone.vain", cue):
            weight = -weight / 2  # as in "the patrol comes too late", which is good news
        if lexicon.holds(self._lang, "tone.denial", before):
            # "It does not budge an inch" is one setback. In "no alarm" and "does not open", the negation reverses the
            # score.
            if lexicon.holds(self._lang, "tone.denial", cue) or lexicon.holds(self._lang, "tone.stressed", cue):
                return weight
            return -weight / 2 if name == "feat" else -weight  # finding no trap is not a failure
        return 0 if lexicon.holds(self._lang, "tone.unreal", before) else weight
