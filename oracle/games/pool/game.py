"""The pool game, as the engine and the story see it. Methods import their rules when called, to start fast."""

from typing import Any

from oracle.content.cast import Adversary, Hero
from oracle.core import names
from oracle.engine.command import Action, Command, Names
from oracle.games import intents
from oracle.games.contract import Cost, Fights, Game, Prepared, Sheets, Skill, Trials
from oracle.games.display import Card, Panel
from oracle.games.pool.checks import pools
from oracle.games.pool.checks.check import Check
from oracle.games.pool.checks.options import Options, RollOptions
from oracle.games.pool.state import APPROACHES, STATS, Item, PoolState, PoolTurn, Stat
from oracle.story import skill_uses
from oracle.story.attempts import tries_a_way
from oracle.story.features import SHARED

_FEATURES = {
    "checks.check": "check jet",
    "checks.reroll": "reroll relance",
    "characters.commands": "pc pj npc pnj remove retirer set fixer",
    "characters.traits": "npc pnj trait",
    "characters.specialities": "speciality specialite",
    "items.commands": "item objet",
    "combat.commands": "conflict conflit",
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
    "situations.short_chase": "flee semer",
    "situations.trials": "",
}


class Pool(Game[PoolState], Fights[PoolState], Sheets[PoolState]):
    name = "pool"
    variants = ("blockbuster", "raw")
    head_starts = (1, 3)
    state_model = PoolState
    fields_without_characters = frozenset({"specialities", "traits"})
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

    def moves(self, state: PoolState) -> list[Action]:
        trial = state.story.trial
        if state.conflict or (trial and trial.status == "running") or any(npc.calamity for npc in state.npcs):
            from oracle.games.pool.moves import moves

            if found := moves(state):
                return found
        return (
            [self.grammar.action("rest", length="night")]
            if state.pcs and not any(pc.health for pc in state.pcs)
            else []
        )

    def standing(self, state: PoolState, name: str) -> bool | None:
        who = names.exactly(name, state.pcs) or names.exactly(name, state.npcs)
        return None if who is None else who.health > 0

    def check(self, state: PoolState, check: intents.Check) -> Action:
        stat, options = self._best(state, check)
        difficulty = None if check.opponent else min(3, check.difficulty)
        return Check.of(pc=check.pc, stat=stat, difficulty=difficulty, against=check.opponent, **options.given())

    def prepare(self, state: PoolState, check: intents.Check) -> Prepared:
        return Prepared(*self._best(state, check))

    def trial_step(self, state: PoolState, step: intents.TrialStep) -> Action:
        """In this game, the command for a step always names its characteristic."""
        stat, options = self._best(state, step.planned(state))
        return self.grammar.action(f"{step.kind} run", pc=step.pc, stat=stat, **options.given())

    def _best(self, state: PoolState, check: intents.Check) -> tuple[Stat, RollOptions]:
        who, skill = names.find(check.pc, state.pcs), check.skill or ""
        riding = "ride" in skill_uses.listed_in(skill)
        plan = pools.best_plan(state, who, STATS[check.approach], "ride" if riding else skill_uses.doing(state))
        speciality = next(iter(names.match(skill, (each.name for each in who.specialities))), plan.speciality)
        tool = check.item or check.allows(plan.items[0].name if plan.items else None)
        return plan.stat, RollOptions.of(speciality=check.allows(speciality), use=[tool] if tool else [])

    def own_command(self, state: PoolState, intent: intents.OptionalIntent) -> Action | None:
        from oracle.games.pool.intents import command_for

        return command_for(intent)

    def intent_of(self, command: Command) -> intents.Attack | intents.Care | None:
        from oracle.games.pool.intents import intent_of

        return intent_of(command)

    def belongings(self, state: PoolState, pc: str) -> list[str]:
        return [item.name for item in names.find(pc, state.pcs).items]

    def take_item(self, t: PoolTurn, pc: str, item: str) -> dict[str, Any]:
        from oracle.games.pool.items.activation import stop

        owner = names.find(pc, t.state.pcs)
        taken = names.find(item, owner.items)
        stop(t, owner, taken)
        owner.items.remove(taken)
        return taken.model_dump(mode="json", exclude_defaults=True)

    def put_item(self, t: PoolTurn, pc: str, figures: dict[str, Any]) -> None:
        from oracle.games.pool.items.design import give

        give(t, names.find(pc, t.state.pcs), Item.model_validate(figures))

    def skills(self, state: PoolState, pc: str) -> list[Skill]:
        specialities = names.find(pc, state.pcs).specialities
        return [Skill(each.name, APPROACHES[each.stat] if each.stat else None) for each in specialities]

    def chances(self, state: PoolState, command: Command) -> dict[str, float] | None:
        if isinstance(command, Options) or command.usage.name == "reroll" or tries_a_way(state, command):
            return super().chances(state, command.model_copy(update={"dice": []}))
        return None

    def add_npc(self, t: PoolTurn, name: str) -> None:
        from oracle.games.pool.characters.commands import AddNpc

        AddNpc.of(name=name).run(t)

    def add_hero(self, t: PoolTurn, hero: Hero) -> None:
        from oracle.games.pool.characters.ready_made import add_hero

        add_hero(t, hero)

    def add_adversary(self, t: PoolTurn, adversary: Adversary) -> None:
        from oracle.games.pool.characters.ready_made import add_adversary

        add_adversary(t, adversary)

    def start_fight(self, t: PoolTurn, foe: str) -> None:
        from oracle.games.pool.characters import roster
        from oracle.games.pool.combat import conflicts

        conflicts.begin(t, [roster.sheet_for(t, foe)])

    def trials(self) -> Trials[PoolState]:
        from oracle.games.pool.situations.trials import PoolTrials

        return PoolTrials()

    def stop_fight(self, t: PoolTurn, *, won: bool) -> None:
        from oracle.games.pool.combat import conflicts

        conflicts.finish(t, won=won, conceded=True)

    def after_a_miss(self, t: PoolTurn, pc: str, foe: str) -> None:
        from oracle.games.pool.combat.breaches import Breach

        t.then(Breach(pc=pc, foe=foe))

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
