"""The command of Conspirations for each intent of the story, and the reverse."""

from oracle.engine.command import Action, Command
from oracle.games import intents
from oracle.games.conspirations.combat import conflict
from oracle.games.conspirations.combat.attack import Attack
from oracle.games.conspirations.health.first_aid import Treat
from oracle.games.conspirations.health.rest import Rest

_HOURS_IN_A_NIGHT = 8


def command_for(intent: intents.OptionalIntent) -> Action | None:
    match intent:
        case intents.Attack(pc, foe, barehanded=True):
            return Attack.of(attacker=pc, target=foe, use="fist")
        case intents.Attack(pc, foe, weapon, skill):
            return Attack.of(attacker=pc, target=foe, trait=skill, use=weapon)
        case intents.Care(pc, "first_aid", ally):
            return Treat.of(healer=pc, patient=ally)
        case intents.Tactic(pc, "flee"):
            return conflict.Flee.of(name=pc)
        case intents.Tactic(pc, "defend"):
            return conflict.Defend.of(name=pc)
        case intents.Tactic(pc, "cover"):
            return conflict.TakeCover.of(name=pc)
        case intents.Tactic(_, "wait"):
            return conflict.Next.of()
        case intents.Rest(night):
            return Rest.of(hours=_HOURS_IN_A_NIGHT if night else 1)
        case intents.StartFight(foes):
            return conflict.Start.of(npcs=list(foes))
    return None


def intent_of(command: Command) -> intents.Attack | intents.Care | None:
    if isinstance(command, Attack):
        return intents.Attack(command.attacker, command.target)
    if isinstance(command, Treat):
        return intents.Care(command.healer, "first_aid", command.patient)
    return None
