"""Factions: their hidden plans, and the Favour that the PCs hold with them."""

from typing import Annotated

from pydantic import Field

from oracle.content import universe
from oracle.core import names, text
from oracle.core.errors import Refusal
from oracle.core.model import Name, Text
from oracle.core.tracks import Mark, Track
from oracle.engine.command import Action, Arg, Flag, Usage
from oracle.games.pool.arguments import Actor, StatArg
from oracle.games.pool.characters.roster import able
from oracle.games.pool.checks import misses, rolls
from oracle.games.pool.checks.options import Opposed
from oracle.games.pool.items import design, reach, resources
from oracle.games.pool.state import Item, PoolState, PoolTurn, Purpose
from oracle.story import known
from oracle.story.attempts import Consequence
from oracle.story.mystery.gm_case import step_of
from oracle.story.state import Known

_Which = Annotated[Name, Arg("Which faction", "Quelle faction", rest=True)]


def _faction(state: PoolState, name: str) -> Known:
    if not state.story.factions:
        raise Refusal("pool.factions.none")
    return names.find(name, state.story.factions)


def _with_plan(state: PoolState, name: str) -> tuple[Known, Track]:
    faction = _faction(state, name)
    if faction.plan is None or faction.plan.complete:
        raise Refusal("pool.factions.no_plan", name=faction.name)
    return faction, faction.plan


def _favour(state: PoolState, faction: Known) -> Item | None:
    return next((item for pc in state.pcs for item in pc.items if item.faction == faction.name), None)


class AddFaction(Action):
    usage = Usage(
        "faction add", "faction ajouter", "Add a faction with a hidden plan", "Ajouter une faction et son plan caché"
    )
    name: Annotated[
        Name | None,
        Arg(
            "Its name; by default, one of the universe's factions",
            "Son nom ; par défaut, une faction de l'univers",
            "nom",
            rest=True,
        ),
    ] = None
    wants: Annotated[Text | None, Flag("What it is after", "Ce qu'elle veut", "veut")] = None
    step: Annotated[
        list[Text],
        Field(max_length=20),
        Flag(
            "A step of its plan, as NAME: WHAT THE PLAYERS SEE",
            "Une étape de son plan, sous la forme NOM : CE QUE VOIENT LES JOUEURS",
            "étape",
        ),
    ] = []

    def run(self, t: PoolTurn) -> None:
        state = t.state
        stock = universe.load(state.setup.universe, t.lang).factions
        if self.name:
            ready = next((each for each in stock if names.fold(each.name) == names.fold(self.name)), None)
        elif fresh := [each for each in stock if not any(each.name == one.name for one in state.story.factions)]:
            ready = t.dice.pick(fresh, "faction")
        else:
            raise Refusal("pool.factions.all_in_play")
        signs = [(step.name, step.sign) for step in ready.plan] if ready else _built_in_plan(t)
        steps = [step_of(each) for each in self.step] or [Mark(name=name, text=sign) for name, sign in signs]
        name, secret = (ready.name, ready.want) if ready else (self.name or "", "")
        faction = known.remember_faction(t, name, "", self.wants or secret, plan=Track(steps=steps), by_hand=True)
        faction.blocked = 0
        t.say("pool.factions.stirs", name=faction.name)
        t.secret("story.trials.perils", steps=[step.name for step in steps])
        t.fields["name"] = faction.name


def _built_in_plan(t: PoolTurn) -> list[tuple[str, str]]:
    *early, last = text.entry("pool.factions.plan")[t.lang]
    return [*early[: t.dice.pick([2, 3, 4], "plan")], last]


class AdvanceFactions(Action):
    usage = Usage(
        "faction advance",
        "faction avancer",
        "Advance a faction's plan by one step",
        "Faire avancer d'une étape le plan d'une faction",
    )
    faction: Annotated[
        Name | None, Arg("Which faction; by default all of them", "Quelle faction ; par défaut, toutes", rest=True)
    ] = None

    def run(self, t: PoolTurn) -> None:
        busy = [each.name for each in t.state.story.factions if each.plan and not each.plan.complete]
        if not (busy or self.faction):
            raise Refusal("pool.factions.none")
        for name in [self.faction] if self.faction else busy:
            advance(t, *_with_plan(t.state, name))


def advance(t: PoolTurn, faction: Known, plan: Track) -> None:
    """Move a plan on by one step. If the PCs have blocked a step, that step is wasted instead."""
    if faction.blocked:
        faction.blocked -= 1
        t.say("pool.factions.misfires", name=faction.name, step=plan.steps.pop(plan.done).name)
        t.tell("pool.factions.misfiring", name=faction.name)
        return
    step = plan.advance()
    t.say("pool.factions.advances", name=faction.name, step=step.name)
    sign = step.text or t.word("pool.factions.rumour", step=step.name)
    t.tell("pool.factions.showing", name=faction.name, step=step.name, text=sign)
    if plan.complete:
        t.say("pool.factions.triumphs", name=faction.name)


def block(t: PoolTurn, faction: Known, plan: Track) -> None:
    faction.blocked += 1
    t.say("pool.factions.blocked", name=faction.name)
    t.tell("pool.factions.blocking", name=faction.name)
    if plan.done + faction.blocked >= len(plan.steps):
        faction.blocked = 0
        t.say("pool.factions.ruined", name=faction.name, steps=[step.name for step in plan.steps[plan.done :]])
        del plan.steps[plan.done :]


class BlockFaction(Action):
    usage = Usage(
        "faction block",
        "faction bloquer",
        "Block one step of a faction's plan, without a roll",
        "Bloquer une étape du plan d'une faction, sans jet",
    )
    faction: _Which

    def run(self, t: PoolTurn) -> None:
        block(t, *_with_plan(t.state, self.faction))


class FoilFaction(Opposed):
    usage = Usage(
        "faction foil",
        "faction contrer",
        "Roll to block one step of a faction's plan",
        "Tenter de bloquer une étape du plan d'une faction",
        acts="pc",
    )
    pc: Actor
    faction: Annotated[Name, Arg("Which faction", "Quelle faction")]
    stat: StatArg

    def run(self, t: PoolTurn) -> None:
        faction, _ = _with_plan(t.state, self.faction)
        purpose: Purpose | None = "persuade" if self.stat == "CHA" else None
        plan = self.aimed(t, able(t.state, self.pc), self.stat, purpose, difficulty=t.state.rules.foil_difficulty)
        rolls.roll(t, plan, Foiled(name=faction.name, foe=plan.against.name if plan.against else None))


class Foiled(Consequence):
    step = "pool.foiled"
    name: str
    foe: str | None = None

    def run(self, t: PoolTurn) -> None:
        faction = next((each for each in t.state.story.factions if each.name == self.name), None)
        if faction is None or faction.plan is None or faction.plan.complete:
            return  # the faction was removed while a reroll was on offer
        if self.outcome == "failure":
            advance(t, faction, faction.plan)
        else:
            block(t, faction, faction.plan)
            misses.follow_up(t, self, self.foe)


class GrantFavour(Action):
    usage = Usage(
        "faction favour",
        "faction faveur",
        "Give the PCs a faction's Favour, or raise it a step",
        "Accorder aux PJ la Faveur d'une faction, ou la monter d'un cran",
    )
    faction: _Which
    die: Annotated[
        design.Die | None, Flag("Its die; d6 for a new Favour", "Son dé ; d6 pour une nouvelle Faveur", "dé")
    ] = None
    max: Annotated[
        design.Die | None, Flag("Its maximum; d10 for a new Favour", "Son maximum ; d10 pour une nouvelle Faveur")
    ] = None

    def run(self, t: PoolTurn) -> None:
        state, faction = t.state, _faction(t.state, self.faction)
        if not state.pcs:
            raise Refusal("pool.factions.no_pc")
        held = _favour(state, faction)
        if held and not (self.die or self.max):
            if held.die == held.most:
                raise Refusal("pool.items.unmoved", item=held.name, die=resources.shown(held.die))
            resources.shift(t, held, 1)
            return
        die = design.sides(self.die) or (held and held.die) or 6
        most = design.sides(self.max) or max(die, (held and held.most) or 10)
        name = text.word("pool.factions.favour", t.lang, name=faction.name)
        if self.die and die > most:
            raise Refusal("pool.items.bad_maximum", item=name)
        owner = reach.owner_of(state, held) if held else state.pcs[0]
        owner.items = [item for item in owner.items if item is not held]
        dice = state.rules.favour_dice
        design.give(
            t, owner, Item(name=name, kind="favour", bonus=dice, die=min(die, most), most=most, faction=faction.name)
        )


class BetrayFaction(Action):
    usage = Usage(
        "faction betray",
        "faction trahir",
        "Lower a faction's Favour after a betrayal",
        "Baisser la Faveur d'une faction après une trahison",
    )
    faction: _Which

    def run(self, t: PoolTurn) -> None:
        faction = _faction(t.state, self.faction)
        favour = _favour(t.state, faction)
        if favour is None or favour.empty:
            raise Refusal("pool.factions.no_favour", name=faction.name)
        t.tell("pool.factions.betraying", name=faction.name)
        resources.shift(t, favour, -1)
