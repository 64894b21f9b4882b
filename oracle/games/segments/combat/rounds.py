"""What happens between two actions: the fight may end, a new round may start, or the engine may play an NPC."""

from typing import Literal

from oracle.engine.state import Step
from oracle.games.contract import conclude
from oracle.games.segments.combat import turn_order
from oracle.games.segments.combat.fight_action import PROCEED
from oracle.games.segments.combat.tactics import Tactics
from oracle.games.segments.effects.duration import wear_off
from oracle.games.segments.health.status import able, conscious, status_of
from oracle.games.segments.health.wounds import end_grapple, wound
from oracle.games.segments.map.drawing import draw
from oracle.games.segments.state import Fight, Fighter, SegmentsState, SegmentsTurn, Side

Ending = Literal["won", "lost", "fled", "standoff", "ended"]

MOST_ACTIONS = 1000  # the most actions that the engine plays after one command


class Proceed(Step):
    step = PROCEED
    budget: int = MOST_ACTIONS

    def run(self, t: SegmentsTurn) -> None:
        fight = t.state.fight
        if fight is None:
            return
        t.dice.finish()  # the engine's own rolls must not swallow a face given by mistake
        if (fighter := _advance(t, fight)) is None:
            return
        if not (self.budget and _engine_plays(t, fight, fighter)):
            _hand_back(t, fight, fighter)
        elif fight.lull >= t.state.rules.patience:
            end_fight(t, "standoff")
        else:
            fight.automatic = True
            Tactics(t.state, fighter).best().perform(t)
            if fight.handed == "one":
                fight.handed = ""
            t.then(Proceed(budget=self.budget - 1))


def standing(state: SegmentsState, side: Side) -> bool:
    """Whether that side still has someone in the fight."""
    return any(
        each.side == side and not each.gone and (each.falling is not None or conscious(state.find(each.name)))
        for each in turn_order.current_fight(state).fighters
    )


def end_fight(t: SegmentsTurn, ending: Ending) -> None:
    state, fight = t.state, turn_order.current_fight(t.state)
    for who in state.characters:
        end_grapple(state, who)
        if fight.own_map:
            who.square = None
    state.fight, state.board = None, None if fight.own_map else state.board
    t.say(f"segments.conflict.{ending}", round=fight.round)
    t.tell(f"segments.moments.{ending}")
    t.fields["conflict"] = {"status": ending, "round": fight.round, "active": None}
    conclude(t, "fight", won=ending == "won", fled=ending == "fled")


def _advance(t: SegmentsTurn, fight: Fight) -> Fighter | None:
    """Whoever acts next, after as many rounds as it takes; None if the fight is over."""
    state = t.state
    for fighter in fight.fighters:
        if fighter.falling is not None and (fighter.falling != fighter.at or able(state.find(fighter.name))):
            fighter.falling = None
    while True:
        if not standing(state, "pc"):
            end_fight(t, "fled" if any(each.gone and each.side == "pc" for each in fight.fighters) else "lost")
        elif not standing(state, "npc"):
            end_fight(t, "won")
        elif now := turn_order.active(state):
            return now
        elif fight.lull > 2 * state.rules.patience and not _anyone_able(state, fight):
            end_fight(t, "standoff")
        else:
            _next_round(t, fight)
            continue
        return None


def _anyone_able(state: SegmentsState, fight: Fight) -> bool:
    return any(not each.gone and able(state.find(each.name)) for each in fight.fighters)


def _next_round(t: SegmentsTurn, fight: Fight) -> None:
    state = t.state
    if not t.brief.beats and not t.context.quiet and not fight.lull:
        t.tell(f"segments.moments.{_who_is_ahead(state, fight)}")
    fight.round, fight.lull, fight.redraw = fight.round + 1, fight.lull + 1, True
    for who in state.characters:
        wear_off(t, who, 1)
    t.say("segments.conflict.round", round=fight.round)
    for fighter in fight.fighters:
        who = state.find(fighter.name)
        if state.rules.bleeding and status_of(state.rules, who) == "dying" and not who.stable:
            wound(t, who, state.rules.bleeding, said="bleeds")
        turn_order.open_window(state, fighter)
    turn_order.break_ties(t, physical=False)


def _who_is_ahead(state: SegmentsState, fight: Fight) -> str:
    shares = []
    for side in ("pc", "npc"):
        members = [state.find(each.name) for each in fight.fighters if each.side == side and not each.gone]
        left = sum(max(0, who.health_left) for who in members)
        shares.append(left / max(1, sum(who.max_health for who in members)))
    return "even" if abs(shares[0] - shares[1]) < 0.2 else "ahead" if shares[0] > shares[1] else "behind"


def _engine_plays(t: SegmentsTurn, fight: Fight, fighter: Fighter) -> bool:
    if fight.handed in ("one", "all"):
        return True
    return t.state.find(fighter.name).side == "npc" and (t.state.setup.mode == "solo" or fight.handed == "foes")


def _hand_back(t: SegmentsTurn, fight: Fight, fighter: Fighter) -> None:
    """Stop playing automatically, and tell the players who acts next."""
    if (fight.redraw or fight.moved) and not t.context.quiet:
        draw(t)
    fight.handed, fight.automatic, fight.redraw, fight.moved = "", False, False, False
    t.fields["conflict"] = {"status": "running", "round": fight.round, "active": fighter.name, "left": fighter.left}
    if fighter.free:
        t.show("segments.time.next_free", name=fighter.name)
    else:
        t.show("segments.time.next", name=fighter.name, at=fighter.at, left=fighter.left)
