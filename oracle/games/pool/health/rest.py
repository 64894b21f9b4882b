"""Rest: what a pause, a scene of rest or a night gives back."""

from collections.abc import Sequence
from typing import Annotated, Literal

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.engine.command import Action, Arg, Flag, Usage
from oracle.games.pool.arguments import Several
from oracle.games.pool.characters import sway
from oracle.games.pool.characters.roster import once_a_scene
from oracle.games.pool.combat import conflicts
from oracle.games.pool.health import healing, stress
from oracle.games.pool.items import resources
from oracle.games.pool.situations import scenes
from oracle.games.pool.situations.scenes import end_scene
from oracle.games.pool.state import LADDER, Pc, PoolTurn
from oracle.story.scene_change import open_scene

Length = Literal["pause", "scene", "night"]


def rest(t: PoolTurn, pcs: Sequence[Pc], length: Length, *, safe: bool = True, refill: bool = True) -> None:
    """Apply a rest. Only a night ends a Rupture. Corruption, Favour, supplies and crafted items are not refilled."""
    rules = t.state.rules
    steps = {"pause": rules.pause_refill, "scene": rules.scene_refill, "night": len(LADDER)}[length]
    for pc in pcs:
        if safe and length == "night":
            stress.put_stress(t, pc, 0)
            healing.heal(t, pc, max(rules.night_healing, 1 - pc.health))  # nobody stays at 0, whatever the house rule
        elif safe and not t.state.broken(pc):
            stress.put_stress(t, pc, pc.stress - rules.rest_stress)
        for item in pc.items:
            if refill and not (item.crafted or item.focus) and item.kind not in ("corruption", "favour", "supply"):
                resources.shift(t, item, steps)


def respite(t: PoolTurn) -> None:
    """The safe night between two parts of an adventure, after which every PC can act."""
    conflicts.finish(t, won=not t.state.foes())
    end_scene(t)
    rest(t, t.state.pcs, "night")
    for pc in t.state.pcs:
        sway.release(t, pc)


class Rest(Action):
    usage = Usage(
        "rest", "repos", "Rest for a moment, a scene or a night", "Se reposer un moment, une scène ou une nuit"
    )
    length: Annotated[Length, Arg("How long", "Sa durée", "durée", values={"scène": "scene", "nuit": "night"})] = (
        "pause"
    )
    only: Annotated[
        Several, Flag("A PC who rests; by default they all do", "Un PJ qui se repose ; par défaut, tous", "seul", "pc")
    ] = []
    unsafe: Annotated[
        bool,
        Flag(
            "The place is unsafe: only Resources come back",
            "Le lieu n'est pas sûr : seules les Ressources remontent",
            "exposé",
        ),
    ] = False
    no_refill: Annotated[
        bool, Flag("Resources cannot be refilled here", "Impossible de recharger les Ressources ici", "sans-recharge")
    ] = False

    def run(self, t: PoolTurn) -> None:
        state = t.state
        if state.conflict:
            raise Refusal("pool.conflict.under_way")
        chosen = [names.find(name, state.pcs).name for name in self.only]
        pcs = [pc for pc in state.pcs if pc.name in chosen or not chosen]
        if self.length == "pause":
            for pc in pcs:
                once_a_scene(pc, "pause")
        else:
            open_scene(t, state.story.scene.goal, state.story.scene.place)
        t.say(f"pool.care.{self.length}")
        t.tell(f"pool.care.resting_{self.length}")
        rest(t, pcs, self.length, safe=not self.unsafe, refill=not self.no_refill)
        if self.length != "pause":
            t.then(scenes.TimePasses())
