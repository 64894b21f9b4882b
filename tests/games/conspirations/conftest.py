import pytest

from tests.support import Sandbox

ANA = "pc add Ana --trait Boxing=4 --trait Shadowing=3 --trait Medicine=2 --physical Boxing --flaw Reckless"
BOB = "npc add Bob --trait Brawling=3 --trait Bulk=10 --physical Bulk --fighting Brawling"


class Play(Sandbox):
    """A game in memory. Calling it gives the last line's fields; complications are chosen as they come."""

    def __call__(self, *lines):
        for line in lines:
            self.turn = super().__call__(line)
            while self.state.pending and self.state.pending.kind == "complication":
                super().__call__("choose 1")
        return self.turn.fields

    def __getitem__(self, name):
        return self.state.person(name)

    @property
    def said(self):
        return "\n".join(event.text for event in self.turn.events)

    @property
    def thrown(self):
        """How many dice each roll of the last line took."""
        return [len(roll.faces) for roll in self.turn.rolled]


@pytest.fixture
def game():
    """Ana (Boxing 4, health 28) and Bob (Brawling 3, health 70), then these lines."""

    def make(*lines, mode="gm", **setup):
        play = Play("conspirations", "gm" if mode == "gm" else "table", mode=mode, universe="noir", **setup)
        play(ANA, BOB, *lines)
        return play

    return make
