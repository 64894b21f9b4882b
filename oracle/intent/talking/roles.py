"""What a listener is to the hero just now, which decides how they take a speech and how they answer it."""

from oracle.games.contract import StoryTurn, game
from oracle.story.challenges.trials import under_way
from oracle.story.living import obstacle, present, telling
from oracle.world.entities import Entity

OPPONENTS = ("foes", "villain")


def role(t: StoryTurn, person: Entity | None) -> str:
    """A `contact` has yet to be won over, and is an `ally` afterwards. A `suspect` of a closed case is `cleared`."""
    if person is None:
        return ""
    case = t.state.story.case
    if case and case.status == "solved" and case.culprit == person.name:
        return "culprit"
    if person.side == "villain":
        return "villain"
    if present.is_foe(person):
        return "foes" if person in present.foes(t) or not is_willing(person) else "beaten"
    if "contact" in person.properties:
        return "contact" if "person" in obstacle.kinds(t) else "ally"
    if person.side == "suspect" and not t.state.story.open_case:
        return "cleared"
    return person.side or "stranger"


def is_willing(person: Entity) -> bool:
    return telling.mood(person) != "cold"


def is_busy(t: StoryTurn) -> bool:
    """Nobody has time to talk during a fight or a chase."""
    trial = under_way(t.state)
    return game(t).fighting(t.state) or bool(trial and trial.kind == "chase")
