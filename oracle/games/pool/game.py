"""The pool game, as the engine and the story see it. A hook imports its rules when called, to start fast."""

from typing import Any

from oracle.content.cast import Adversary, Hero
from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.lines import line
from oracle.core.text import word
from oracle.core.tracks import Approach
from oracle.engine.command import Action, Names
from oracle.engine.run import play
from oracle.engine.turn import Context
from oracle.games.contract import Card, Cost, Game, Panel, Skill
from oracle.games.pool.checks import pools
from oracle.games.pool.checks.options import Options, RollOptions
from oracle.games.pool.state import APPROACHES, STATS, PoolState, PoolTurn
from oracle.story import knacks
from oracle.story.attempts import tries_a_way
from oracle.story.features import SHARED
from oracle.story.state import TrialKind

_FEATURES = {
    "checks.check": "check jet",
    "checks.reroll": "reroll relance",
    "characters.commands": "pc pj npc pnj remove retirer set fixer",
    "characters.traits": "npc pnj trait",
    "characters.specialities": "speciality specialite",
    "items.commands": "item objet",
    "combat.conflict": "conflict conflit",
    "combat.attack": "attack attaque",
    "combat.tactics": "manoeuvre study etudier protect proteger wait souffler hold retient",
    "checks.opposition": "oppose opposer",
    "health.commands": "hurt blesser wound blessure stress",
    "health.first_aid": "aid soigner",
    "health.comfort": "comfort reconforter rally ramener",
    "health.rest": "rest repos",
    "situations.dangers": "danger disarm desamorcer",
    "health.afflictions": "affliction",
    "situations.calamities": "calamity calamite",
    "situations.charm": "charm charmer resist resister release liberer",
    "items.crafting": "craft fabriquer repair reparer",
    "situations.visions": "divine presager",
    "situations.scale": "scale echelle",
    "situations.factions": "faction",
    "situations.trials": "chase poursuite flee semer journey voyage infiltration negotiation negociation",
}


class Pool(Game[PoolState]):
    name = "pool"
    variants = ("blockbuster", "raw")
    state_model = PoolState
    roll_options = RollOptions
    features = {**{f"oracle.games.pool.{module}": words for module, words in _FEATURES.items()}, **SHARED}

    def cards(self, state: PoolState, audience: str) -> list[Card]:
        from oracle.games.pool.characters.cards import npc_card, pc_card

        return [
            *(pc_card(state, pc, audience) for pc in state.pcs),
            *(npc_card(state, n, audience) for n in state.npcs),
        ]

    def panels(self, state: PoolState, audience: str) -> list[Panel]:
        from oracle.games.pool.characters.cards import conflict_panel

        return [conflict_panel(state)]

    def names(self, state: PoolState, kind: Names) -> list[str]:
        pcs = [pc.name for pc in sorted(state.pcs, key=lambda pc: (not pc.health, not state.fit(pc)))]
        npcs = [npc.name for npc in state.npcs]
        items = [item.name for pc in state.pcs for item in pc.items]
        skills = [each.name for pc in state.pcs for each in pc.specialities]
        return {"pc": pcs, "npc": npcs, "anyone": pcs + npcs, "item": items, "skill": skills}.get(kind, [])

    def moves(self, state: PoolState) -> list[str]:
        trial = state.story.trial
        if state.conflict or (trial and trial.status == "running") or any(npc.calamity for npc in state.npcs):
            from oracle.games.pool.moves import moves

            if found := moves(state):
                return found
        return ["rest night"] if state.pcs and not any(pc.health for pc in state.pcs) else []

    def check_line(
        self, state: PoolState, pc: str, approach: Approach, difficulty: int, skill: str | None = None
    ) -> str:
        who = names.find(pc, state.pcs)
        riding = "ride" in knacks.listed_in(skill or "")
        plan = pools.best_plan(state, who, STATS[approach], "ride" if riding else knacks.doing(state))
        speciality = next(iter(names.match(skill or "", (each.name for each in who.specialities))), plan.speciality)
        tool = plan.items[0].name if plan.items else None
        return line("check", who.name, plan.stat, difficulty=min(3, difficulty), speciality=speciality, use=tool)

    def skills(self, state: PoolState, pc: str) -> list[Skill]:
        specialities = names.find(pc, state.pcs).specialities
        return [Skill(each.name, APPROACHES[each.stat] if each.stat else None) for each in specialities]

    def chances(self, state: PoolState, line: str) -> dict[str, float] | None:
        """The line is rehearsed on a copy, so the odds are those that its roll would announce."""
        try:
            command = self.grammar.parse(line)
            if not (isinstance(command, Options) or command.usage.name == "reroll" or tries_a_way(state, command)):
                return None
            assert isinstance(command, Action)
            rehearsal = command.model_copy(update={"dice": []})
            t = play(self, self.load(state.model_dump(mode="json")), rehearsal, Context(quiet=True))
        except Refusal:
            return None
        return t.fields.get("odds")

    def add_hero(self, t: PoolTurn, hero: Hero) -> None:
        from oracle.games.pool.characters.ready_made import add_hero

        add_hero(t, hero)

    def add_adversary(self, t: PoolTurn, adversary: Adversary) -> None:
        from oracle.games.pool.characters.ready_made import add_adversary

        add_adversary(t, adversary)

    def start_fight(self, t: PoolTurn, foe: str) -> None:
        from oracle.games.pool.characters import roster
        from oracle.games.pool.combat import rounds

        rounds.begin(t, [roster.sheet_for(t, foe)])

    def start_trial(self, t: PoolTurn, kind: TrialKind, against: str, *, on_foot: bool = False) -> None:
        from oracle.games.pool.characters import roster
        from oracle.games.pool.situations import trials

        if kind in ("chase", "negotiation"):
            npc = roster.sheet_for(t, against or word(f"story.{kind}.unnamed", t.lang))
            npc.health, against = npc.health or npc.most, npc.name
        trials.begin(t, kind, against, on_foot=on_foot)

    def grant_edge(self, t: PoolTurn, foe: str, lever: str) -> None:
        from oracle.games.pool.characters.traits import grant_edge

        grant_edge(t, foe, lever)

    def costs(self, state: PoolState, pc: str) -> list[Cost]:
        from oracle.games.pool.situations.complications import costs

        return costs(state, pc)

    def can_pay(self, state: PoolState, pc: str, cost: Cost) -> bool:
        if cost == "harm":  # the story's harm never fells a PC
            return names.find(pc, state.pcs).health > state.rules.complication_damage
        return cost == "stress" or cost in self.costs(state, pc)

    def pay(self, t: PoolTurn, pc: str, cost: Cost) -> None:
        from oracle.games.pool.situations.complications import pay

        pay(t, pc, cost)

    def end_scene(self, t: PoolTurn) -> None:
        from oracle.games.pool.situations.scenes import end_scene

        end_scene(t)

    def respite(self, t: PoolTurn) -> None:
        from oracle.games.pool.health.rest import respite

        respite(t)

    def export_sheet(self, state: PoolState, name: str, audience: str) -> dict[str, Any]:
        from oracle.games.pool.characters.sheets import export

        return export(state, name, audience)

    def import_sheet(self, t: PoolTurn, sheet: dict[str, Any]) -> None:
        from oracle.games.pool.characters.sheets import bring_in

        bring_in(t, sheet)

    def veil(self, state: PoolState) -> None:
        for npc in state.npcs:
            npc.traits = [each for each in npc.traits if not each.hidden]

    def fight_round(self, state: PoolState) -> int | None:
        return state.conflict.round if state.conflict else None

    def health(self, state: PoolState) -> dict[str, int]:
        return {pc.name: pc.health for pc in state.pcs}


GAME = Pool()
