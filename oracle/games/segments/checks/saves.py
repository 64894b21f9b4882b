"""Saving throws: Fortitude, Reflex and Will."""

from typing import Annotated

from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.engine.command import Action, Arg, Faces, Flag, Usage
from oracle.games.segments import spellings
from oracle.games.segments.characters import profile
from oracle.games.segments.checks import rolls
from oracle.games.segments.checks.commands import Bonus, Difficulty, Penalty, Test, difficulty_of
from oracle.games.segments.checks.sums import term
from oracle.games.segments.figures import Cover
from oracle.games.segments.map.ground import Ground
from oracle.games.segments.spellings import Who
from oracle.games.segments.state import Save, SegmentsState, SegmentsTurn


class SavingThrow(Action):
    usage = Usage("save", "sauvegarde", "Roll a saving throw", "Faire un jet de sauvegarde", acts="name")
    name: Who
    save: Annotated[Save, Arg("Which one", "Laquelle", "sauvegarde", values=spellings.SAVE)]
    difficulty: Difficulty = None
    cover: Annotated[
        Cover | None,
        Flag("Cover, for Reflex", "La couverture, pour les Réflexes", "couverture", values=spellings.COVER),
    ] = None
    from_: Annotated[
        Name | None,
        Flag(
            "The attacker, so that the map can give the cover",
            "L'attaquant, pour que la carte donne la couverture",
            "depuis",
            "anyone",
        ),
    ] = None
    bonus: Bonus = 0
    penalty: Penalty = 0
    dice: Faces = []

    def test(self, state: SegmentsState) -> Test:
        who = state.find(self.name)
        cover = self.cover or (Ground(state).cover(state.find(self.from_), who) if self.from_ else "none")
        if cover == "total":
            raise Refusal("segments.checks.sheltered", name=who.name)
        terms = [*profile.save_terms(state.rules, who, self.save, cover), ("situation", self.bonus - self.penalty)]
        return Test(who, profile.SAVES[self.save], terms, self.difficulty or difficulty_of(state, 2))

    def run(self, t: SegmentsTurn) -> None:
        test = self.test(t.state)
        total = rolls.roll_against(t, test.who, term(self.save), test.terms, test.difficulty)
        outcome = "success" if total >= test.difficulty else "failure"
        t.fields.update(total=total, difficulty=test.difficulty, outcome=outcome)
