"""The base of every command after which a fight goes on."""

from abc import abstractmethod

from oracle.engine.command import Action
from oracle.engine.state import Call
from oracle.games.segments.state import SegmentsTurn

# The step of rounds.py that moves the fight on. It plays these actions for NPCs, so they cannot import it.
PROCEED = "segments.proceed"


class FightAction(Action):
    @abstractmethod
    def perform(self, t: SegmentsTurn) -> None:
        """Do the action itself, without moving the fight on."""

    def run(self, t: SegmentsTurn) -> None:
        self.perform(t)
        if t.state.fight:
            t.then(Call(step=PROCEED))
