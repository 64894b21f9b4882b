"""How a character is marked on the map and the timeline: a letter, and a list of conditions."""

from string import ascii_lowercase, digits

from oracle.core import names
from oracle.games.segments.characters.bands import ARTICLES
from oracle.games.segments.health.status import status_of
from oracle.games.segments.state import Character, SegmentsState


def conditions(state: SegmentsState, who: Character) -> list[str]:
    """The keys of every condition that the character is in, such as dying, surprised or grappled."""
    fighter, status = state.fighter(who), status_of(state.rules, who)
    found: list[str] = [] if status == "fit" else [status]
    found += ["stable"] * (status == "dying" and who.stable)
    found += ["surprised"] * bool(fighter and fighter.surprised) + ["grappled"] * bool(state.grappling(who))
    return list(dict.fromkeys([*found, *(each.kind for each in who.conditions)]))


def letters(state: SegmentsState) -> dict[str, str]:
    """A letter or digit for each character in play, taken from the name if possible. The party has capitals."""
    found: dict[str, str] = {}
    present = {each.name for each in state.fight.fighters} if state.fight else set()
    for who in state.characters:
        if who.square or who.name in present:
            words = [each for each in names.fold(who.name).replace("'", " ").split() if each not in ARTICLES]
            number = [each for each in words[-1:] if len(each) == 1 and each in digits]
            signs = number + [each[0] for each in words] + list("".join(words) + ascii_lowercase + digits)
            signs = [sign for sign in signs if sign.isascii() and sign.isalnum()]
            signs = [sign.upper() for sign in signs] if _side(state, who) == "pc" else signs
            found[who.name] = next((sign for sign in signs if sign not in found.values()), "?")
    return found


def _side(state: SegmentsState, who: Character) -> str:
    return next(
        (each.side for each in (state.fight.fighters if state.fight else ()) if each.name == who.name), who.side
    )
