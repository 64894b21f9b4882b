"""The optional catastrophe: a roll whose kept dice all show 1 fails whatever its total, and something worse follows."""

from oracle.engine.state import Step
from oracle.games.conspirations.state import GameTurn, Person
from oracle.story.complications import Complicate


def suffer(t: GameTurn, person: Person, foe: Person | None = None) -> None:
    """Apply the effects: a fighter loses their balance, and a PC meets a complication that costs health or psyche."""
    unbalance(t, person)
    if person.side == "pc":
        t.then(Disaster(pc=person.name, foe=foe.name if foe else None))


def unbalance(t: GameTurn, person: Person) -> bool:
    """Put a penalty die on a fighter's next roll. Returns False outside a fight, or if they are already down."""
    fighter = t.state.fighter(person)
    if fighter is None or not person.fit:
        return False
    fighter.off_balance = True
    t.say("conspirations.blows.off_balance", name=person.name)
    return True


class Disaster(Step):
    """A step of its own, so that two catastrophes in one exchange each get their complication."""

    step = "conspirations.disaster"
    pc: str
    foe: str | None = None

    def run(self, t: GameTurn) -> None:
        t.state.disaster = self.pc
        t.then(Complicate(pc=self.pc, situation="fight" if self.foe else None, foe=self.foe))
