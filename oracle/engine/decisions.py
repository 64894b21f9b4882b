"""The commands that answer a decision or an offer, and those that take a turn back."""

from typing import Annotated, Literal

from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.engine.command import Action, Arg, Command, Faces, Flag, Usage
from oracle.engine.run import undecided
from oracle.engine.state import Pending, State
from oracle.engine.turn import Turn

# The usual kinds of offer are listed for completion and French. A generator may use any other word.
OfferKind = Literal["story", "complication", "obstacle", "clue", "npc", "place", "faction", "adventure"] | Name
_FRENCH_KINDS = {"histoire": "story", "indice": "clue", "pnj": "npc", "lieu": "place", "aventure": "adventure"}


class Choose(Action):
    usage = Usage(
        "choose",
        "choisir",
        "Take one of the numbered options",
        "Prendre l'une des options numérotées",
        answers=True,
    )
    number: Annotated[int, Arg("Its number, from 1", "Son numéro, à partir de 1", "numéro")]
    among: Annotated[
        OfferKind | None,
        Flag(
            "An earlier list, in place of the newest",
            "Une liste antérieure à la dernière",
            "parmi",
            None,
            _FRENCH_KINDS,
        ),
    ] = None
    dice: Faces = []

    def answers(self, state: State) -> bool:
        """A reroll has no numbered options, so while one is on offer `choose` may still take an offer's."""
        return bool(state.pending and (not state.offers or (state.pending.options and not self.among)))

    def decision(self, state: State, audience: str) -> Pending | None:
        """The list to choose from: the pending decision's, or else the newest offer that this audience can see."""
        return state.pending if self.answers(state) else state.offer_for(audience, self.among)

    def run(self, t: Turn[State]) -> None:
        decision = self.decision(t.state, t.audience)
        if decision is None:
            raise Refusal("engine.nothing_to_choose")
        if not decision.options:
            raise undecided(t)
        if not 1 <= self.number <= len(decision.options):
            raise Refusal("engine.no_such_option", number=self.number, count=len(decision.options))
        if decision is t.state.pending:
            t.state.pending = None
        else:
            t.state.withdraw(decision)
        t.then(decision.options[self.number - 1].then)


class Dismiss(Action):
    usage = Usage("dismiss", "écarter", "Put away the options drawn", "Écarter les options tirées", aside=True)
    kind: Annotated[
        OfferKind | None,
        Arg("Which list; by default the newest", "Quelle liste ; la dernière par défaut", "liste", None, _FRENCH_KINDS),
    ] = None

    def run(self, t: Turn[State]) -> None:
        optional = [each for each in t.state.offers_for(t.audience) if not each.lasting]
        if offer := next((each for each in optional if self.kind in (None, each.label)), None):
            t.state.withdraw(offer)
        t.show("engine.dismissed" if offer else "engine.nothing_to_dismiss")
        show_offer(t)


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


def show_offer(t: Turn[State]) -> None:
    """List the options that `choose` now refers to."""
    if offer := t.state.offer_for(t.audience):
        for number, option in enumerate(offer.options, 1):
            t.show("story.generators.option", number=number, text=option.text)
