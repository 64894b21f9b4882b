"""The pool game's command for each intent of the story, and the reverse."""

from oracle.engine.command import Action, Command
from oracle.games import intents
from oracle.games.pool.checks.reroll import Reroll
from oracle.games.pool.combat.attack import Attack
from oracle.games.pool.combat.commands import StartConflict
from oracle.games.pool.combat.tactics import Manoeuvre, Protect, Study
from oracle.games.pool.health.comfort import Comfort, Rally
from oracle.games.pool.health.first_aid import Aid
from oracle.games.pool.health.rest import Rest
from oracle.games.pool.situations.short_chase import Flee

_CARE: dict[intents.CareKind, type[Aid | Comfort | Rally | Protect]] = {
    "first_aid": Aid,
    "comfort": Comfort,
    "rally": Rally,
    "protect": Protect,
}


def command_for(intent: intents.OptionalIntent) -> Action | None:
    match intent:
        case intents.Attack(pc, foe, weapon, skill, ranged, barehanded):
            use = [weapon] if weapon and not barehanded else []
            return Attack.of(pc=pc, npc=foe, stat="DEX" if ranged else "FOR", speciality=skill, use=use)
        case intents.Care(pc, kind, ally):
            return _CARE[kind].of_fields({"pc": pc, "ally": ally})
        case intents.Tactic(pc, "flee", str(foe)):
            return Flee.of(pc=pc, npc=foe)
        case intents.Tactic(pc, "manoeuvre", str(foe)):
            return Manoeuvre.of(pc=pc, npc=foe)
        case intents.Tactic(pc, "study", str(foe)):
            return Study.of(pc=pc, npc=foe)
        case intents.Rest(night):
            return Rest.of(length="night") if night else Rest.of()
        case intents.Reroll():
            return Reroll.of()
        case intents.StartFight(foes):
            return StartConflict.of(npcs=list(foes))
    return None


def intent_of(command: Command) -> intents.Attack | intents.Care | None:
    if isinstance(command, Attack):
        return intents.Attack(command.pc, command.npc)
    for kind, care in _CARE.items():
        if isinstance(command, care):
            return intents.Care(command.pc, kind, command.ally or command.pc)
    return None
