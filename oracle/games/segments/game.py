"""The segments game, as the engine and the story see it. Methods import their rules when called, to start fast."""

from typing import Any, get_args

from oracle import bundled
from oracle.content import packs
from oracle.content.cast import Adversary, Hero
from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.text import word
from oracle.engine.command import Action, Command, Names
from oracle.games import intents
from oracle.games.contract import Cost, Fights, Game, Prepared, Sheets, Skill
from oracle.games.display import Card, Panel
from oracle.games.segments.checks import sums
from oracle.games.segments.checks.commands import Check, RollOptions, difficulty_of
from oracle.games.segments.health.status import able
from oracle.games.segments.state import APPROACHES, STATS, Effect, Item, Nature, SegmentsState, SegmentsTurn, Stat
from oracle.story.attempts import tries_a_way
from oracle.story.features import SHARED

_FEATURES = {
    "combat.rounds": "",
    "checks.commands": "check jet",
    "checks.saves": "save sauvegarde",
    "characters.creation": "pc pj npc pnj",
    "characters.editing": "remove retirer set fixer",
    "characters.feats": "feat don",
    "characters.traits": "speciality specialite trait",
    "characters.roster": "roster catalogue",
    "items.commands": "item objet",
    "combat.conflict": "conflict conflit auto",
    "combat.attacks": "attack attaque finish achever",
    "movement.moves": "move deplacer step pas flee fuir",
    "combat.other_actions": "pass passer wait attendre act agir quick rapide react reagir wield degainer",
    "combat.grapple": "grapple empoigner escape degager release lacher",
    "movement.athletics": "climb grimper swim nager jump sauter",
    "map.commands": "map carte place placer timeline frise",
    "effects.commands": "effect effet",
    "effects.conditions": "condition etat",
    "health.healing": "hurt blesser heal soigner",
    "health.first_aid": "aid secourir",
    "health.rest": "rest repos",
    "movement.pace": "pace allure",
}
_A_SCENE = 10_000  # rounds: whatever is counted in rounds ends with the scene
_SETBACK_ROUNDS = 20
_MOST_EDGES = 20


class Segments(Game[SegmentsState], Fights[SegmentsState], Sheets[SegmentsState]):
    name = "segments"
    edge_bonus = 2
    head_starts = (5, 8)
    state_model = SegmentsState
    fields_without_characters = frozenset({"specialities", "board"})
    roll_options = RollOptions
    features = {**{f"oracle.games.segments.{name}": words for name, words in _FEATURES.items()}, **SHARED}

    def cards(self, state: SegmentsState, audience: str) -> list[Card]:
        from oracle.games.segments.characters.cards import card

        return [card(state, who, audience) for who in sorted(state.characters, key=lambda who: who.side != "pc")]

    def panels(self, state: SegmentsState, audience: str) -> list[Panel]:
        from oracle.games.segments.combat.timeline import timeline_panel
        from oracle.games.segments.map.drawing import map_panel

        return ([map_panel(state)] if state.board else []) + ([timeline_panel(state)] if state.fight else [])

    def names(self, state: SegmentsState, kind: Names) -> list[str]:
        if kind == "ready":
            from oracle.games.segments.characters.sheets import ready

            return [each["name"][state.setup.lang] for each in ready().values()]
        if kind == "item":
            return list(dict.fromkeys(item.name for who in state.characters for item in who.items))
        if kind == "skill":
            return list(
                dict.fromkeys([*get_args(Stat), *(name for who in state.characters for name in who.specialities)])
            )
        found = [who for who in state.characters if kind in (who.side, "anyone")]
        return [who.name for who in sorted(found, key=lambda who: (not able(who), who.health <= state.rules.dead_at))]

    def standing(self, state: SegmentsState, name: str) -> bool | None:
        """A band that a fight has split up stands as long as one of its members does."""
        if who := names.exactly(name, state.characters):
            return able(who)
        members = [who for who in state.characters if who.band and names.fold(who.band) == names.fold(name)]
        return any(map(able, members)) if members else None

    def moves(self, state: SegmentsState) -> list[Action]:
        if state.fight is None:
            return []
        from oracle.games.segments.combat.suggestions import suggested

        return suggested(state)

    def check(self, state: SegmentsState, check: intents.Check) -> Action:
        stat, options = self._best(state, check)
        difficulty = None if check.opponent else difficulty_of(state, check.difficulty)
        return Check.of(pc=check.pc, stat=stat, difficulty=difficulty, against=check.opponent, **options.given())

    def prepare(self, state: SegmentsState, check: intents.Check) -> Prepared:
        return Prepared(*self._best(state, check))

    def _best(self, state: SegmentsState, check: intents.Check) -> tuple[Stat, RollOptions]:
        """With no skill named, a speciality of that characteristic helps. A tool helps only if it is named."""
        who, stat, skill = state.find(check.pc), STATS[check.approach], check.skill
        stat = next((each for each in get_args(Stat) if skill in (each, self._stat_name(state, each))), stat)
        fitting = [name for name, its in who.specialities.items() if its == stat and skill is None]
        speciality = next(iter(names.match(skill or "", who.specialities) or fitting), None)
        tool = next((item.name for item in who.items if item.helps and item.name == skill), None)
        options = RollOptions.of(speciality=check.allows(speciality), use=check.item or check.allows(tool))
        return who.specialities[speciality] if speciality else stat, options

    def own_command(self, state: SegmentsState, intent: intents.OptionalIntent) -> Action | None:
        from oracle.games.segments.intents import command_for

        return command_for(state, intent)

    def intent_of(self, command: Command) -> intents.Attack | intents.Care | intents.Move | None:
        from oracle.games.segments.intents import intent_of

        return intent_of(command)

    def belongings(self, state: SegmentsState, pc: str) -> list[str]:
        return [item.name for item in state.find(pc).items]

    def take_item(self, t: SegmentsTurn, pc: str, item: str) -> dict[str, Any]:
        who = t.state.find(pc)
        who.items.remove(taken := names.find(item, who.items))
        if who.hand == taken.name:
            who.hand = None
        return taken.model_dump(mode="json", exclude_defaults=True)

    def put_item(self, t: SegmentsTurn, pc: str, figures: dict[str, Any]) -> None:
        from oracle.games.segments.items.commands import give

        who, item = t.state.find(pc), Item.model_validate(figures)
        names.require_free(item.name, who.items)  # `give` would rename it, and the caller knows it by this name
        give(who, item)

    def add_npc(self, t: SegmentsTurn, name: str) -> None:
        from oracle.games.segments.characters import sheets

        sheets.add_character(t, sheets.build(t, {"name": name, "side": "npc"}))

    def skills(self, state: SegmentsState, pc: str) -> list[Skill]:
        who = state.find(pc)
        found = [Skill(name, APPROACHES[stat]) for name, stat in who.specialities.items()]
        found += [Skill(item.name, APPROACHES[item.helps]) for item in who.items if item.helps]
        return found + [Skill(self._stat_name(state, stat), APPROACHES[stat]) for stat in get_args(Stat)]

    def chances(self, state: SegmentsState, command: Command) -> dict[str, float] | None:
        from oracle.games.segments.checks.saves import SavingThrow
        from oracle.games.segments.combat.attacks import Attack

        if isinstance(command, Attack):
            blow = command.foresee(state)
            hit, critical = blow.chance(), blow.critical_chance(state.rules)
            return {"critical": float(critical), "hit": float(hit - critical), "miss": float(1 - hit)}
        if isinstance(command, Check | SavingThrow):
            chance = command.chance(state) if isinstance(command, Check) else command.test(state).chance
            return {"success": chance, "failure": round(1 - chance, 10)}
        if isinstance(command, RollOptions) or tries_a_way(state, command):  # the story sets the difficulty
            return super().chances(state, command.model_copy(update={"dice": []}))
        return None

    def add_hero(self, t: SegmentsTurn, hero: Hero) -> None:
        from oracle.games.segments.characters import sheets

        sheets.add_character(t, sheets.build(t, sheets.hero_sheet(t.state, hero)))

    def add_adversary(self, t: SegmentsTurn, adversary: Adversary) -> None:
        from oracle.games.segments.characters import bands, sheets
        from oracle.games.segments.health.wounds import end_grapple

        for who in [] if t.state.fight else bands.members_of(t.state, adversary.name):  # a split band regroups
            end_grapple(t.state, who)
            t.state.characters.remove(who)
        known = [who for who in t.state.characters if names.fold(who.name) == names.fold(adversary.name)]
        for who in known:
            if not t.state.fighter(who):
                who.health, who.non_lethal, who.conditions, who.efforts = who.max_health, 0, [], {}
        if not known:
            sheets.add_character(t, sheets.build(t, sheets.adversary_sheet(t.state, adversary)))
            if lever := t.state.edges.pop(names.fold(adversary.name), None):
                self.grant_edge(t, adversary.name, lever)

    def start_fight(self, t: SegmentsTurn, foe: str) -> None:
        from oracle.games.segments.combat.conflict import start_story_fight

        maps = packs.load(t.state.setup.universe).hints(self.name).maps or bundled.load("segments/universes")["maps"]
        start_story_fight(t, foe, maps)

    def stop_fight(self, t: SegmentsTurn, *, won: bool) -> None:
        from oracle.games.segments.combat.rounds import end_fight

        end_fight(t, "won" if won else "lost")

    def after_a_miss(self, t: SegmentsTurn, pc: str, foe: str) -> None:
        """A shared roll has no cost in segments, so it takes the rest of the round."""
        from oracle.games.segments.combat import other_actions, turn_order

        if (now := turn_order.active(t.state)) and now.name == pc:
            other_actions.Pass.of(name=pc).run(t)
            t.fields.pop("cost", None)  # it is the roll that the command reports

    def grant_edge(self, t: SegmentsTurn, foe: str, lever: str) -> None:
        from oracle.games.segments.effects.commands import add_effect

        edge = -t.state.rules.edge
        for who in t.state.characters:
            if names.fold(who.name) == names.fold(foe):
                name = lever[:200].strip() or word("segments.effects.edge", t.lang)
                # Effects of one nature do not stack. With two natures, a second edge counts and a third does not.
                nature: Nature = "extraordinary" if any(each.nature == "gm" for each in who.effects) else "gm"
                add_effect(t, who, Effect(name=name, nature=nature, modifiers={"attack": edge, "ac": edge}))
                return
        t.state.edges = dict(list(t.state.edges.items())[-_MOST_EDGES:]) | {names.fold(foe): lever}

    def costs(self, state: SegmentsState, pc: str) -> list[Cost]:
        who = state.find(pc)
        harm: list[Cost] = ["harm"] if who.health_left > 1 else []
        return [*harm, "gear", "time", "attention", "position", "bond"]

    def pay(self, t: SegmentsTurn, pc: str, cost: Cost) -> None:
        """Harm never fells anyone; spoilt gear and a bad position are small penalties that wear off."""
        from oracle.games.segments.effects.commands import add_effect
        from oracle.games.segments.health.wounds import wound

        who = t.state.find(pc)
        if cost == "harm" and (spare := who.health_left - 1) > 0:
            wound(t, who, min(spare, t.dice.pick(range(t.state.rules.harm), "harm") + 1))
        elif cost in ("gear", "position"):
            effect = Effect(name=word(f"segments.effects.{cost}", t.lang), modifiers={}, rounds=_SETBACK_ROUNDS)
            effect.modifiers["checks" if cost == "gear" else "ac"] = -t.state.rules.setback
            add_effect(t, who, effect)

    def end_scene(self, t: SegmentsTurn) -> None:
        from oracle.games.segments.effects.duration import wear_off
        from oracle.games.segments.map.loading import put_away
        from oracle.games.segments.movement.endurance import catch_breath

        if t.state.fight:
            raise Refusal("segments.conflict.not_in_a_fight")
        put_away(t.state)
        for who in t.state.characters:
            who.held_by = None
            wear_off(t, who, _A_SCENE)
            catch_breath(who)

    def respite(self, t: SegmentsTurn) -> None:
        from oracle.games.segments.health.rest import rest

        for who in t.state.characters:
            if who.side == "pc":
                who.conditions = [each for each in who.conditions if each.kind == "fatigued"]
                rest(t, who, max(t.state.rules.night_hours, who.non_lethal), who.max_health - who.health)

    def export_sheet(self, state: SegmentsState, name: str, audience: str) -> dict[str, Any]:
        from oracle.games.segments.characters import sheets

        return sheets.export(state.find(name), audience)

    def import_sheet(self, t: SegmentsTurn, sheet: dict[str, Any]) -> None:
        from oracle.games.segments.characters import sheets

        sheets.add_character(t, sheets.build(t, sheet))

    def fight_round(self, state: SegmentsState) -> int | None:
        return state.fight.round if state.fight else None

    def health(self, state: SegmentsState) -> dict[str, int]:
        return {who.name: max(0, who.health_left) for who in state.characters if who.side == "pc"}

    def _stat_name(self, state: SegmentsState, stat: str) -> str:
        return sums.term(stat).word(state.setup.lang)


GAME = Segments()
