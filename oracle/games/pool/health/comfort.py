"""Helping an ally with their Stress: comforting them, or bringing them out of a Rupture."""

from typing import Annotated

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.engine.command import Action, Arg, Usage
from oracle.games.pool.arguments import Actor, Ally
from oracle.games.pool.characters import roster, sway
from oracle.games.pool.characters.roster import clear_headed, once_a_scene
from oracle.games.pool.checks import misses, rolls
from oracle.games.pool.checks.options import Options
from oracle.games.pool.combat.rounds import take_turn
from oracle.games.pool.health import stress
from oracle.games.pool.state import Pc, PoolTurn
from oracle.story.attempts import Consequence


class Comfort(Action):
    usage = Usage(
        "comfort",
        "réconforter",
        "Lower an ally's Stress, once a scene",
        "Baisser le Stress d'un allié, une fois par scène",
        acts="pc",
    )
    pc: Annotated[Name, Arg("A PC or an allied NPC", "Un PJ ou un PNJ allié", "nom", "anyone")]
    ally: Ally

    def run(self, t: PoolTurn) -> None:
        state = t.state
        friend, ally = roster.anyone(state, self.pc), names.find(self.ally, state.pcs)
        if not state.rules.comfort:
            raise Refusal("pool.care.no_comfort")
        if friend is ally:
            raise Refusal("pool.checks.helps_self", pc=ally.name)
        if state.peaked(ally) or not ally.stress:
            raise Refusal("pool.care.beyond_comfort" if ally.stress else "pool.care.calm", pc=ally.name)
        once_a_scene(ally, "comfort")
        if isinstance(friend, Pc):
            take_turn(t, clear_headed(state, friend.name))
        elif friend.rank != "ally" or not friend.standing:
            raise Refusal("pool.tactics.no_ally", npc=friend.name)
        t.tell("pool.care.comforting", pc=friend.name, ally=ally.name)
        stress.move_stress(t, ally, -state.rules.comfort)


class Rally(Options):
    usage = Usage(
        "rally",
        "ramener",
        "Bring an ally out of a Rupture or a possession",
        "Tirer un allié d'une Rupture ou d'une possession",
        acts="pc",
    )
    pc: Actor
    ally: Ally

    def run(self, t: PoolTurn) -> None:
        pc, ally = clear_headed(t.state, self.pc), names.find(self.ally, t.state.pcs)
        if not (t.state.broken(ally) or ally.sway):
            raise Refusal("pool.care.not_lost", pc=ally.name)
        rolls.roll(t, self.plan(t, pc, "CHA"), Rallied(ally=ally.name))


class Rallied(Consequence):
    step = "pool.rallied"
    ally: str

    def run(self, t: PoolTurn) -> None:
        ally, worked = names.find(self.ally, t.state.pcs), self.outcome != "failure"
        t.tell("pool.care.rallying" if worked else "pool.care.unheard", pc=self.pc, ally=ally.name)
        if worked and ally.sway:
            sway.release(t, ally)
        elif worked:
            stress.put_stress(t, ally, t.state.rules.rally_stress)
        misses.follow_up(t, self)
