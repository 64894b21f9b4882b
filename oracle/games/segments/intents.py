"""The segments game's command for each intent of the story, and the reverse."""

from oracle.engine.command import Action, Command
from oracle.games import intents
from oracle.games.segments.combat.aim import FIST
from oracle.games.segments.combat.attacks import Attack
from oracle.games.segments.combat.conflict import Start
from oracle.games.segments.combat.grapple import Escape, Grapple
from oracle.games.segments.combat.other_actions import Pass
from oracle.games.segments.health.first_aid import Aid
from oracle.games.segments.health.rest import Rest
from oracle.games.segments.map.grid import label
from oracle.games.segments.map.ground import Ground
from oracle.games.segments.movement.moves import Flee, FreeStep, Move
from oracle.games.segments.state import SegmentsState, Square

_SQUARES_TRIED = 200  # more than a round of running covers


def command_for(state: SegmentsState, intent: intents.OptionalIntent) -> Action | None:
    match intent:
        case intents.Attack(pc, foe, weapon):
            return Attack.of(attacker=pc, target=foe, use=FIST if intent.barehanded else weapon)
        case intents.Care(pc, "first_aid", ally):
            return Aid.of(name=pc, target=ally)
        case intents.Tactic(pc, "flee"):
            return Flee.of(name=pc)
        case intents.Tactic(pc, "cover", str(foe)):
            return _to_cover(state, pc, foe)
        case intents.Tactic(pc, "grapple", str(foe)):
            return Grapple.of(name=pc, target=foe)
        case intents.Tactic(pc, "escape"):
            return Escape.of(name=pc)
        case intents.Tactic(pc, "wait"):
            return Pass.of(name=pc)
        case intents.Move(pc, to):
            return Move.of(name=pc, squares=[to])
        case intents.Rest():
            return Rest.of()  # this game knows only a night's rest
        case intents.StartFight(foes):
            return Start.of(foes=list(foes))
    return None


def _to_cover(state: SegmentsState, pc: str, foe: str) -> Action | None:
    """In this game cover is a matter of where one stands: this goes to the nearest square that has some."""
    who, threat = state.find(pc), state.find(foe)
    if not (state.board and who.square and threat.square):
        return None
    ground, seen_from = Ground(state), threat.square

    def sheltered(square: Square) -> bool:
        return ground.grid.cover(seen_from, ground.side(threat), square, ground.side(who)) != "none"

    path = ground.nearest(who, sheltered, _SQUARES_TRIED)
    if path is None:
        return None
    return Move.of(name=pc, squares=[label(path[-1])]) if path else Pass.of(name=pc)


def intent_of(command: Command) -> intents.Attack | intents.Care | intents.Move | None:
    match command:
        case Attack():
            return intents.Attack(command.attacker, command.target)
        case Aid():
            return intents.Care(command.name, "first_aid", command.target)
        case Move(squares=[*_, str(square)]) | FreeStep(square=str(square)):
            return intents.Move(command.name, square)
    return None
