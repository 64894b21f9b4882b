"""Initiative and rounds: whose turn it is, when a fight ends, and how Oracle plays the opponents in solo mode."""

from oracle.core.errors import Refusal
from oracle.engine.state import Step
from oracle.games.conspirations.characters import traits
from oracle.games.conspirations.checks.dice import throw
from oracle.games.conspirations.checks.modifiers import handful_of, require_fit
from oracle.games.conspirations.combat import blows
from oracle.games.conspirations.health import wounds
from oracle.games.conspirations.health.body_parts import STRIKING
from oracle.games.conspirations.items import weapons
from oracle.games.conspirations.state import ConspirationsState, Fight, Fighter, GameTurn, Person, Side
from oracle.games.contract import conclude


def running(state: ConspirationsState) -> Fight:
    if state.fight is None:
        raise Refusal("conspirations.fights.no_fight")
    return state.fight


def require_no_fight(state: ConspirationsState) -> None:
    if state.fight:
        raise Refusal("conspirations.fights.not_in_a_fight")


def standing(state: ConspirationsState, side: Side) -> list[Person]:
    people = (state.person(each.name) for each in running(state).fighters if not each.fled)
    return [person for person in people if person.side == side and person.fit]


def up(state: ConspirationsState) -> list[Person]:
    """The fighters whose turn it is. Equal initiatives act together, so one who was just struck down still acts."""
    fight = running(state)
    due = (state.person(f.name) for f in fight.fighters if f.initiative == fight.at and f.left and not f.fled)
    return [person for person in due if state.acting_health(person) > 0 and person.psyche > 0]


def enlist(t: GameTurn, person: Person, *, simultaneous: bool = False, cover: int = 0) -> Fighter:
    fighter = Fighter(name=person.name, cover=cover)
    if not simultaneous:
        trait = next((each for each in person.traits if each.name == person.initiative), None)
        trait = trait or traits.untrained(t.state).model_copy(update={"dice": t.state.rules.initiative_dice})
        fighter.initiative = throw(t, handful_of(t.state, person, trait), f"initiative {person.name}").total
    return fighter


def begin(
    t: GameTurn,
    foes: list[Person],
    *,
    distance: float | None = None,
    darkness: int = 0,
    cover: int = 0,
    simultaneous: bool = False,
) -> None:
    state = t.state
    if state.fight:
        raise Refusal("conspirations.fights.already_fighting")
    if not any(pc.fit for pc in state.pcs):
        raise Refusal("conspirations.fights.nobody_fit")
    for foe in foes:
        require_fit(state, foe)
    people = [pc for pc in state.pcs if pc.fit] + foes
    fighters = [enlist(t, person, simultaneous=simultaneous, cover=cover) for person in people]
    fighters.sort(key=lambda each: -each.initiative)
    state.fight = Fight(fighters=fighters, at=fighters[0].initiative, distance=distance, darkness=darkness)
    state.story.verdict = None
    t.say("conspirations.fights.begins", foes=[foe.name for foe in foes])
    if simultaneous:
        t.say("conspirations.fights.all_at_once")
    else:
        t.say("conspirations.fights.initiative", order=[f"{each.name} {each.initiative}" for each in fighters])
    t.tell("conspirations.prose.fight_begins", foe=foes[0].name)
    t.then(Proceed())


def use_action(t: GameTurn, person: Person, declared: int | None = None) -> None:
    """Use one of a fighter's actions. The first may declare how many they take. The caller then queues `Proceed`."""
    require_fit(t.state, person)
    if t.state.fight is None:
        return
    fighter, due = t.state.fighter(person), up(t.state)
    if fighter is None:
        raise Refusal("conspirations.fights.not_fighting", name=person.name)
    if person not in due:
        if not due:
            raise Refusal("conspirations.fights.nobody_up")
        raise Refusal("conspirations.fights.not_your_turn", name=person.name, up=[each.name for each in due])
    if declared and fighter.acted and declared != fighter.actions:
        raise Refusal("conspirations.fights.already_declared", name=person.name, actions=fighter.actions)
    if declared and not fighter.acted:
        fighter.actions = fighter.left = declared
    fighter.acted = True
    fighter.left -= 1


def defend_desperately(t: GameTurn, person: Person) -> None:
    """Give up this round's attack, even before one's turn."""
    fighter = t.state.fighter(person)
    require_fit(t.state, person)
    if fighter is None:
        raise Refusal("conspirations.fights.not_fighting", name=person.name)
    if fighter.acted or not fighter.left:
        raise Refusal("conspirations.fights.too_late_to_defend", name=person.name)
    fighter.left, fighter.actions, fighter.desperate = 0, 1, True
    t.say("conspirations.fights.defends", name=person.name, dice=t.state.rules.desperate_dice)


class Proceed(Step):
    """Move the fight on until a player or the GM must act, or until it is over."""

    step = "conspirations.proceed"

    def run(self, t: GameTurn) -> None:
        state = t.state
        while state.fight:
            due = up(state)
            pcs, foes = standing(state, "pc"), standing(state, "npc")
            if not (pcs and foes) and all(person.fit for person in due):
                end(t)
            elif not due:
                _next_initiative(t, state.fight)
            elif state.setup.mode == "solo" and (npc := next((p for p in due if p.side == "npc"), None)):
                _play(t, npc)
                if t.queued:  # a catastrophe's complication comes before the next fighter's turn
                    t.then(Proceed())
                    return
            else:
                t.show("conspirations.fights.up", round=state.fight.round, names=[each.name for each in due])
                t.fields["conflict"] = {"status": "running", "round": state.fight.round, "up": [p.name for p in due]}
                return


def end(t: GameTurn, *, won: bool | None = None) -> None:
    state, fight = t.state, running(t.state)
    pcs, foes = standing(state, "pc"), standing(state, "npc")
    fled = any(each.fled and state.person(each.name).side == "pc" for each in fight.fighters)
    if won is None:
        status = "won" if pcs and not foes else "stopped" if pcs else "fled" if fled else "lost"
    else:
        status = "won" if won else "lost"
    state.fight = None
    t.say(f"conspirations.fights.{status}")
    t.tell(f"conspirations.prose.fight_{status}")
    if state.rules.half_recovery:
        _recover_half(t, fight)
    t.fields["conflict"] = {"status": status, "round": fight.round, "up": []}
    conclude(t, "fight", won=status == "won", fled=status == "fled")


def _recover_half(t: GameTurn, fight: Fight) -> None:
    """Give back half of the health lost in this fight, rounded up. A defeated NPC stays down."""
    hurt = [(t.state.person(each.name), each.lost) for each in fight.fighters if each.lost]
    if recovering := [(person, lost) for person, lost in hurt if person.side == "pc" or person.health > 0]:
        t.say("conspirations.fights.half_recovery")
        for person, lost in recovering:
            wounds.regain(t, person, (lost + 1) // 2)


def _next_initiative(t: GameTurn, fight: Fight) -> None:
    later = [each.initiative for each in fight.fighters if each.initiative < fight.at]
    fight.at = max(later or [each.initiative for each in fight.fighters])
    fight.round += not later
    for each in fight.fighters:
        each.before = None
        if not later:
            each.left, each.acted, each.attacked_with, each.defended_with = 1, False, [], []
        if each.initiative == fight.at and each.left:
            each.actions, each.desperate = 1, False


def targets(state: ConspirationsState, person: Person) -> list[Person]:
    """The opponents still standing or, if there are none, those struck down in this same simultaneous turn."""
    fight = running(state)
    other: Side = "pc" if person.side == "npc" else "npc"
    falling = [state.person(each.name) for each in fight.fighters if each.before is not None and each.before > 0]
    return standing(state, other) or [each for each in falling if each.side == other]


def _play(t: GameTurn, npc: Person) -> None:
    state, rules = t.state, t.state.rules
    marks, failing = targets(state, npc), 2 * npc.health <= npc.max_health
    whim = t.dice.pick(("special", "desperate", "plain", "plain"), "tactics")
    if whim == "desperate" and rules.desperate_defence and failing and npc.fit:
        defend_desperately(t, npc)
        return
    use_action(t, npc)
    if not marks:
        return
    weapon = weapons.best_weapon(state, npc)
    trait = blows.attack_trait(state, npc, weapon)
    blows.reserve_for_round(state, npc, trait, attacking=True)
    blow = blows.Blow(npc, t.dice.pick(marks, "target"), weapon, screen=running(state).darkness)
    blow.special = whim == "special" and rules.special_attack
    blow.strike(t, handful_of(state, npc, trait, bodily=True, parts=STRIKING))
