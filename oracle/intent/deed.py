"""A sentence set against the sheets: who does it, to whom, and with what."""

import re
from dataclasses import dataclass
from functools import cached_property

from oracle.core.names import fold
from oracle.core.text import LANGS, Lang
from oracle.intent import cues, reading
from oracle.intent.cues import Sense
from oracle.intent.mentions import Mention, mentioned, overlap
from oracle.intent.moment import Moment
from oracle.intent.reading import Reading, uses
from oracle.intent.words import listed, split

_STATED_DIFFICULTY = re.compile(r"\bdifficult[ye] (?:of |de )?([123])\b")


@dataclass
class Deed:
    moment: Moment
    text: str
    reading: Reading
    people: list[Mention]

    @classmethod
    def of(cls, moment: Moment, text: str) -> "Deed":
        """Read in the campaign's language, unless the sentence is plainly in the other."""

        def fluency(lang: Lang) -> int:
            own = listed(lang, "small") | listed(lang, "determiners")
            return sum(word.text in own for word in split(text, lang)) + 2 * (lang == moment.lang)

        lang = max(LANGS, key=lambda each: (fluency(each), each == moment.lang))
        words = split(text, lang)
        people = mentioned(words, [*moment.pcs, *moment.npcs], lang)
        return cls(moment, text, reading.read(words, lang, [at for each in people for at in each.places]), people)

    @cached_property
    def actors(self) -> list[str]:
        """Who may be acting: more than one when it cannot be told."""
        moment = self.moment
        if named := [each.name for each in self._subjects if each.name in moment.pcs]:
            return named[:1]
        if (own := moment.audience.partition(":")[2]) in moment.pcs:
            return [own]
        fit = moment.game.fit_pcs(moment.state) or moment.pcs
        free = [pc for pc in fit if pc not in (each.name for each in self.people)] or fit
        due = [pc for move in moment.moves if move.usage.acts and (pc := getattr(move, move.usage.acts)) in free]
        if due and (moment.fighting or moment.trial):
            return due[:1]
        equipped = [pc for pc in free if self.item(pc) or self._named_skill(pc)]
        if len(equipped) == 1:
            return equipped
        return free[:1] if moment.state.setup.mode == "solo" else free

    @property
    def by_another(self) -> bool:
        """Whether the subject is an NPC: "the guard shoots"."""
        subjects = [each.name for each in self._subjects]
        return bool(subjects) and not self.reading.holds("subjects") and not set(subjects) & set(self.moment.pcs)

    @property
    def foes(self) -> list[str]:
        """The first NPC named; several if the words fit several."""
        named = [each for each in self.people if each.name in self.moment.npcs]
        return [each.name for each in named if each.places == named[0].places]

    def allies(self, pc: str) -> list[str]:
        return [each.name for each in self.people if each.name in self.moment.pcs and each.name != pc]

    @property
    def difficulty(self) -> int:
        if stated := _STATED_DIFFICULTY.search(fold(self.text)):
            return int(stated[1])
        return 2 if cues.says(self.reading.words, "hard", self.reading.lang) else 1

    def sense(self, pc: str) -> Sense | None:
        """What the words mean; failing that, what the speciality or the item that they name is good for."""
        if self.reading.sense or self.reading.denied:
            return self.reading.sense
        name = self._named_skill(pc) or self.item(pc)
        skills = self.moment.game.skills(self.moment.state, pc)
        approach = next((each.approach for each in skills if each.name == name), None)
        served = [sense for sense, _ in cues.senses(self.reading.lang) if name and sense.name in uses(name)]
        fitting = [sense for sense in served if approach in (None, sense.approach)]
        return next(iter(fitting), Sense(approach, "") if approach else None)

    def skill(self, pc: str, sense: Sense) -> str | None:
        """The speciality or trait that the words name, or one made for this kind of deed."""
        skills = self.moment.game.skills(self.moment.state, pc)
        named = self._named_skill(pc)
        if any(each.name == named and each.approach in (None, sense.approach) for each in skills):
            return named
        made = (each.name for one in self._kindred(sense) for each in skills if one in uses(each.name))
        return next(made, None)

    def serves(self, name: str, sense: Sense) -> bool:
        """Whether something on the sheet helps with this: a sports car is no help in sneaking."""
        hinted = {each.name for each in reading.of(name, self.moment.lang).scores}
        return not (uses(name) | hinted).isdisjoint(self._kindred(sense))

    def item(self, pc: str) -> str | None:
        found = mentioned(self.reading.words, self.moment.items(pc), self.reading.lang)
        return found[0].name if found else None

    def _kindred(self, sense: Sense) -> list[str]:
        names = [sense.name, *(each.name for each in self.reading.scores if each.approach == sense.approach)]
        return [*names, "drive", "ride"] if sense.name == "flee" and not self._on_foot else names

    @property
    def _on_foot(self) -> bool:
        trial = self.moment.state.story.trial
        if self.moment.trial == "chase" and trial:
            return trial.on_foot
        return not reading.of(self.text, self.reading.lang).has("drive")

    @property
    def _subjects(self) -> list[Mention]:
        verb = self.reading.verb_at
        return [each for each in self.people if each.places[0] < (2 if verb is None else min(verb, 4))]

    def _named_skill(self, pc: str) -> str | None:
        names = [each.name for each in self.moment.game.skills(self.moment.state, pc)]
        shared = {name: overlap(self.reading.words, name, self.reading.lang) for name in names}
        return max((name for name in names if shared[name]), key=shared.__getitem__, default=None)
