"""Conspirations, as the engine and the story see it. Some methods import their rules when called, to start fast."""

from dataclasses import replace
from typing import Any

from oracle.content.cast import Adversary, Hero
from oracle.core import names
from oracle.engine.command import Action, Command, Names
from oracle.games import intents
from oracle.games.conspirations.characters import traits
from oracle.games.conspirations.checks.check import Check, RollOptions, story_total
from oracle.games.conspirations.combat import rounds
from oracle.games.conspirations.health import psyche, wounds
from oracle.games.conspirations.health.body_parts import PARTS_USED
from oracle.games.conspirations.state import ConspirationsState, GameTurn, Item, Person, Trait
from oracle.games.contract import Cost, Fights, Game, Prepared, Sheets, Skill
from oracle.games.display import Card, Panel
from oracle.story import skill_uses
from oracle.story.features import SHARED

_HERE = "oracle.games.conspirations"
_STANDOFF = 15.0  # metres between the sides when the story opens a fight


class Conspirations(Game[ConspirationsState], Fights[ConspirationsState], Sheets[ConspirationsState]):
    name = "conspirations"
    head_starts = (1, 3)
    state_model = ConspirationsState
    fields_without_characters = frozenset({"traits", "trait", "flaws", "initiative", "attacked_with", "defended_with"})
    roll_options = RollOptions
    features = {
        f"{_HERE}.characters.roster": "pc pj npc pnj set fixer",
        f"{_HERE}.characters.hidden": "npc pnj",
        f"{_HERE}.checks.check": "check jet",
        f"{_HERE}.combat.attack": "attack attaque",
        f"{_HERE}.combat.conflict": "conflict conflit defend defendre cover couvert flee fuir",
        f"{_HERE}.health.hurt": "hurt blesser shock choc",
        f"{_HERE}.health.first_aid": "treat soigner",
        f"{_HERE}.health.rest": "rest repos work travail wait attendre",
        f"{_HERE}.checks.group_effort": "group groupe",
        f"{_HERE}.characters.creation": "create creation",
        f"{_HERE}.characters.editing": "trait flaw defaut contact questionnaire",
        f"{_HERE}.items.possessions": "item objet",
        f"{_HERE}.characters.experience": "experience session seance contribution",
        **SHARED,
    }

    def cards(self, state: ConspirationsState, audience: str) -> list[Card]:
        from oracle.games.conspirations.characters import cards

        return [cards.card(state, person, audience) for person in state.pcs + state.npcs]

    def panels(self, state: ConspirationsState, audience: str) -> list[Panel]:
        from oracle.games.conspirations.characters import cards, interview

        return cards.fight_panel(state) + interview.panel(state)

    def names(self, state: ConspirationsState, kind: Names) -> list[str]:
        pcs = sorted(state.pcs, key=lambda pc: not pc.fit)
        if kind == "item":
            return list(dict.fromkeys(item.name for person in state.people for item in person.items))
        if kind == "skill":
            return list(dict.fromkeys(trait.name for pc in pcs for trait in pc.traits))
        return [each.name for each in {"pc": pcs, "npc": state.npcs, "anyone": pcs + state.npcs}.get(kind, [])]

    def standing(self, state: ConspirationsState, name: str) -> bool | None:
        person = names.exactly(name, state.people)
        return person.fit if person else None

    def moves(self, state: ConspirationsState) -> list[Action]:
        if state.fight:
            from oracle.games.conspirations.combat import moves as in_a_fight

            return in_a_fight.suggested(state)
        if state.draft and not state.pending:
            from oracle.games.conspirations.characters import moves as in_creation

            return in_creation.suggested(state, state.draft)
        return []

    def check(self, state: ConspirationsState, check: intents.Check) -> Action:
        trait, prepared = self._best(state, check)
        total = None if check.opponent else str(story_total(state.rules, trait, check.difficulty))
        helps = prepared.options.given()
        return Check.of(pc=check.pc, trait=prepared.using, difficulty=total, against=check.opponent, **helps)

    def prepare(self, state: ConspirationsState, check: intents.Check) -> Prepared:
        return self._best(state, check)[1]

    def search(self, state: ConspirationsState, search: intents.Search) -> Action:
        """A search rolls the trait that suits its lead, so what helps a check by another trait does not apply."""
        return super().search(state, replace(search, check=search.check and replace(search.check, unaided=True)))

    def _best(self, state: ConspirationsState, check: intents.Check) -> tuple[Trait, Prepared]:
        person, approach = state.person(check.pc), check.approach
        named = names.match(check.skill, [each.name for each in person.traits]) if check.skill else []
        trait = names.find(named[0], person.traits) if named else traits.suited(state, person, approach)
        helping = [each.name for each in traits.fitting(person, approach, skill_uses.doing(state)) if each is not trait]
        hurt = [] if check.unaided else sorted(wounds.hurt_parts(person) & set(PARTS_USED.get(approach, ())))
        options = RollOptions.of(tangent=[name for name in helping[:1] if check.allows(name)], part=hurt[:1])
        return trait, Prepared(traits.untrained(state).name if trait.name in check.unusable else trait.name, options)

    def own_command(self, state: ConspirationsState, intent: intents.OptionalIntent) -> Action | None:
        from oracle.games.conspirations.intents import command_for

        return command_for(intent)

    def intent_of(self, command: Command) -> intents.Attack | intents.Care | None:
        from oracle.games.conspirations.intents import intent_of

        return intent_of(command)

    def belongings(self, state: ConspirationsState, pc: str) -> list[str]:
        return [item.name for item in state.person(pc).items]

    def take_item(self, t: GameTurn, pc: str, item: str) -> dict[str, Any]:
        items = t.state.person(pc).items
        items.remove(taken := names.find(item, items))
        return taken.model_dump(mode="json", exclude_defaults=True)

    def put_item(self, t: GameTurn, pc: str, figures: dict[str, Any]) -> None:
        from oracle.games.conspirations.characters import sheets

        person, item = t.state.person(pc), Item.model_validate(figures)
        names.require_free(item.name, person.items)
        sheets.append(person, person.items, item)

    def skills(self, state: ConspirationsState, pc: str) -> list[Skill]:
        return [Skill(each.name, next(iter(traits.approaches(each)), None)) for each in state.person(pc).traits]

    def add_npc(self, t: GameTurn, name: str) -> None:
        from oracle.games.conspirations.characters import sheets

        sheets.add_to_campaign(t, Person(name=name, side="npc"))

    def add_hero(self, t: GameTurn, hero: Hero) -> None:
        from oracle.games.conspirations.characters import generated

        generated.add_hero(t, hero)

    def add_adversary(self, t: GameTurn, adversary: Adversary) -> None:
        from oracle.games.conspirations.characters import generated

        generated.add_adversary(t, adversary)

    def start_fight(self, t: GameTurn, foe: str) -> None:
        from oracle.games.conspirations.characters import generated

        rounds.begin(t, [names.find(foe, t.state.npcs)], distance=_STANDOFF, cover=int(generated.has_firearms(t.state)))

    def stop_fight(self, t: GameTurn, *, won: bool) -> None:
        rounds.end(t, won=won)

    def grant_edge(self, t: GameTurn, foe: str, lever: str) -> None:
        from oracle.games.conspirations.characters import generated

        generated.grant_edge(t, foe, lever)

    def costs(self, state: ConspirationsState, pc: str) -> list[Cost]:
        """A plain failure costs no health or psyche. A catastrophe may, and so may a trial or an adventure."""
        person, price = state.person(pc), state.rules.complication_cost
        gauges: dict[Cost, tuple[int, int]] = {
            "harm": (person.health, person.max_health),
            "stress": (person.psyche, person.max_psyche),
        }
        dear = [cost for cost, (left, _) in gauges.items() if left > price]
        if state.disaster == person.name and dear:
            return dear
        trial = state.story.trial
        perilous = state.story.quest or (trial and trial.status == "running")
        # At half a gauge every roll takes a penalty die. Stop short of that, or failures would breed failures.
        bearable = [cost for cost, (left, most) in gauges.items() if perilous and 2 * (left - price) > most]
        return ["gear", "time", "attention", "position", "bond", *bearable]

    def pay(self, t: GameTurn, pc: str, cost: Cost) -> None:
        person, price = t.state.person(pc), t.state.rules.complication_cost
        t.state.disaster = None
        if cost == "harm":
            wounds.wound(t, person, price)
        elif cost == "stress":
            psyche.drain(t, person, price)

    def end_scene(self, t: GameTurn) -> None:
        rounds.require_no_fight(t.state)

    def respite(self, t: GameTurn) -> None:
        """A day and a night of rest, in the care of someone discreet."""
        hours = t.state.rules.refill_hours
        if t.state.fight:
            rounds.end(t)
        t.say("conspirations.health.respite", hours=hours)
        for pc in t.state.pcs:
            wounds.regain(t, pc, max(0, 1 - pc.health) + hours * t.state.rules.healing_per_hour)
            psyche.refill(t, pc, hours)

    def export_sheet(self, state: ConspirationsState, name: str, audience: str) -> dict[str, Any]:
        from oracle.games.conspirations.characters import sheets

        return sheets.export(state.person(name), audience)

    def import_sheet(self, t: GameTurn, sheet: dict[str, Any]) -> None:
        from oracle.games.conspirations.characters import sheets

        sheets.load(t, sheet)

    def fight_round(self, state: ConspirationsState) -> int | None:
        return state.fight.round if state.fight else None

    def health(self, state: ConspirationsState) -> dict[str, int]:
        return {pc.name: max(0, pc.health) for pc in state.pcs}


GAME = Conspirations()
