"""The answers that every pending decision shares, and the way back."""

from typing import Annotated

from oracle.core.errors import Refusal
from oracle.engine.command import Action, Arg, Command, Faces, Usage
from oracle.engine.run import undecided
from oracle.engine.state import State
from oracle.engine.turn import Turn


class Choose(Action):
    usage = Usage(
        "choose",
        "choisir",
        "Take one of the numbered options",
        "Prendre l'une des options numérotées",
        answers=True,
    )
    number: Annotated[int, Arg("Its number, from 1", "Son numéro, à partir de 1", "numéro")]
    dice: Faces = []

    def run(self, t: Turn[State]) -> None:
        state = t.state
        decision = state.pending or state.offer
        if decision is None:
            raise Refusal("engine.nothing_to_choose")
        if not decision.options:
            raise undecided(t)
        if not 1 <= self.number <= len(decision.options):
            raise Refusal("engine.no_such_option", number=self.number, count=len(decision.options))
        if not (state.pending and state.offer and state.offer.lasting):
            state.offer = None
        state.pending = None
        t.then(decision.options[self.number - 1].then)


class Keep(Action):
    usage = Usage("keep", "garder", "Keep the roll as it stands", "Garder le jet tel quel", answers=True)

    def run(self, t: Turn[State]) -> None:
        pending = t.state.pending
        if pending is None:
            t.show("engine.nothing_to_keep")
        elif pending.lapse is None:
            raise undecided(t)
        else:
            t.state.pending = None
            t.then(pending.lapse)


class Undo(Command):
    usage = Usage("undo", "annuler", "Take back the last turn", "Annuler le dernier tour")


class Redo(Command):
    usage = Usage("redo", "rétablir", "Play again the turn just taken back", "Rétablir le tour annulé")
