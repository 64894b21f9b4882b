"""Conspirations, as the engine and the story see it."""

from typing import Any

from oracle.content.cast import Adversary, Hero
from oracle.core import names
from oracle.core.errors import Refusal
from oracle.core.lines import line
from oracle.core.tracks import Approach
from oracle.engine.command import Action, Names
from oracle.engine.run import play
from oracle.engine.turn import Context
from oracle.games.conspirations.characters import cards, generated, interview, sheets, traits
from oracle.games.conspirations.checks.check import RollOptions, story_total
from oracle.games.conspirations.combat import moves, rounds
from oracle.games.conspirations.health import psyche, wounds
from oracle.games.conspirations.health.body_parts import PARTS_USED
from oracle.games.conspirations.state import ConspirationsState, GameTurn
from oracle.games.contract import Card, Cost, Game, Panel, Skill
from oracle.story import knacks
from oracle.story.features import SHARED

_HERE = "oracle.games.conspirations"
_STANDOFF = 15.0  # metres between the sides when the story opens a fight


class Conspirations(Game[ConspirationsState]):
    name = "conspirations"
    state_model = ConspirationsState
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
        return [cards.card(state, person, audience) for person in state.pcs + state.npcs]

    def panels(self, state: ConspirationsState, audience: str) -> list[Panel]:
        return cards.fight_panel(state) + interview.panel(state)

    def names(self, state: ConspirationsState, kind: Names) -> list[str]:
        pcs = sorted(state.pcs, key=lambda pc: not pc.fit)
        if kind == "item":
            return list(dict.fromkeys(item.name for person in state.people for item in person.items))
        if kind == "skill":
            return list(dict.fromkeys(trait.name for pc in pcs for trait in pc.traits))
        return [each.name for each in {"pc": pcs, "npc": state.npcs, "anyone": pcs + state.npcs}.get(kind, [])]

    def fit(self, state: ConspirationsState, pc: str) -> bool:
        return state.person(pc).fit

    def moves(self, state: ConspirationsState) -> list[str]:
        if state.fight:
            return moves.suggested(state)
        return interview.moves(state)

    def check_line(
        self, state: ConspirationsState, pc: str, approach: Approach, difficulty: int, skill: str | None = None
    ) -> str:
        person = state.person(pc)
        named = names.match(skill, [each.name for each in person.traits]) if skill else []
        trait = names.find(named[0], person.traits) if named else traits.suited(state, person, approach)
        helping = [each.name for each in traits.fitting(person, approach, knacks.doing(state)) if each is not trait]
        return line(
            "check",
            person.name,
            trait.name,
            difficulty=story_total(state.rules, trait, difficulty),
            tangent=next(iter(helping), None),
            part=min(wounds.hurt_parts(person) & set(PARTS_USED.get(approach, ())), default=None),
        )

    def skills(self, state: ConspirationsState, pc: str) -> list[Skill]:
        return [Skill(each.name, next(iter(traits.approaches(each)), None)) for each in state.person(pc).traits]

    def chances(self, state: ConspirationsState, line: str) -> dict[str, float] | None:
        """Every roll reports its odds, so the line is rehearsed on a copy."""
        try:
            command = self.grammar.parse(line)
            if not isinstance(command, Action):
                return None
            found: dict[str, float] | None = play(
                self, self.load(state.model_dump(mode="json")), command, Context(quiet=True)
            ).fields.get("odds")
        except Refusal:
            return None
        return found

    def add_hero(self, t: GameTurn, hero: Hero) -> None:
        generated.add_hero(t, hero)

    def add_adversary(self, t: GameTurn, adversary: Adversary) -> None:
        generated.add_adversary(t, adversary)

    def start_fight(self, t: GameTurn, foe: str) -> None:
        rounds.begin(t, [names.find(foe, t.state.npcs)], distance=_STANDOFF, cover=int(generated.has_firearms(t.state)))

    def grant_edge(self, t: GameTurn, foe: str, lever: str) -> None:
        generated.grant_edge(t, foe, lever)

    def costs(self, state: ConspirationsState, pc: str) -> list[Cost]:
        """The text gives a plain failure no price in points: a catastrophe, a trial or an adventure may take some."""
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
        # Half a gauge is a penalty die on every roll, and so more failures: they must not feed on themselves.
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
        return sheets.export(state.person(name), audience)

    def import_sheet(self, t: GameTurn, sheet: dict[str, Any]) -> None:
        sheets.load(t, sheet)

    def fight_round(self, state: ConspirationsState) -> int | None:
        return state.fight.round if state.fight else None

    def health(self, state: ConspirationsState) -> dict[str, int]:
        return {pc.name: max(0, pc.health) for pc in state.pcs}


GAME = Conspirations()
