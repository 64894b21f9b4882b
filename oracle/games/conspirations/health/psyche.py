"""The psychic reserve, which pays for powers and also measures sanity."""

from oracle.games.conspirations.state import GameTurn, Person


def drain(t: GameTurn, person: Person, points: int) -> None:
    before = person.psyche
    person.psyche = after = max(0, before - points)
    t.say("conspirations.health.psyche_changed", name=person.name, before=before, after=after)
    if after == 0 < before:
        t.say("conspirations.health.breakdown", name=person.name)
    elif 2 * after <= person.max_psyche < 2 * before:
        t.say("conspirations.health.shaken", name=person.name)


def refill(t: GameTurn, person: Person, hours: int) -> None:
    """Regain psyche as hours pass. Hours too few to give a whole point are remembered for next time."""
    gained, person.refill = divmod(person.refill + hours * person.max_psyche, t.state.rules.refill_hours)
    before, person.psyche = person.psyche, min(person.max_psyche, person.psyche + gained)
    if person.psyche == person.max_psyche:
        person.refill = 0
    if person.psyche != before:
        t.say("conspirations.health.psyche_changed", name=person.name, before=before, after=person.psyche)
