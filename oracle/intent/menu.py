"""When a line means one of the moves already on offer: an option of the scene, a lead or an accusation."""

from oracle.engine.command import Command
from oracle.engine.decisions import Choose
from oracle.games import intents
from oracle.intent import moves
from oracle.intent.deed import Deed
from oracle.intent.deeds.ruling import Ruling
from oracle.intent.matching import accusing, leads, options, scenes
from oracle.story.state import SEARCHES


def meant(deed: Deed, pc: str, rulings: list[Ruling]) -> Command | None:
    moment, last = deed.moment, rulings[-1] if rulings else None
    if moment.fighting or moment.trial:
        return None
    if name := accusing.accused(deed):
        return deed.moment.action("case accuse", name=name)
    case = moment.state.story.open_case
    if case and case.ahead and (lead := leads.named(deed, pc) or (last.way.lead if last else None)):
        approach = SEARCHES[lead]
        sense = deed.sense(pc)
        check = moves.check(deed, pc, sense) if sense and sense.approach == approach else None
        return moment.game.search(
            moment.state, intents.Search(pc, lead, check or intents.Check(pc, approach, unaided=True))
        )
    number = options.chosen(deed, pc) or scenes.played_out(deed, pc, rulings)
    return Choose.of(number=number) if number else None


def alike(deed: Deed, ruling: Ruling) -> list[Command]:
    """The scene's options that take the same approach, as other readings of an attempt."""
    decision = deed.moment.decision
    offered = decision.options if decision and decision.lasting else []
    return [
        Choose.of(number=at) for at, each in enumerate(offered, 1) if each.then.args.get("play") == ruling.cast.approach
    ]
