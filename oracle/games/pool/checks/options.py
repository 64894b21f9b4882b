"""The options that every rolling command takes, and how they become the plan of a roll."""

from typing import Annotated, cast, get_args

from pydantic import Field

from oracle.core import names
from oracle.core.audience import GM
from oracle.core.errors import Refusal
from oracle.core.model import Name
from oracle.core.text import Phrase
from oracle.engine.command import Action, Attempt, Faces, Flag
from oracle.games.pool.arguments import STAT_WORDS, Actor, Difficulty, Several, StatArg, StatFlag
from oracle.games.pool.characters.roster import able, adversary, clear_headed
from oracle.games.pool.checks import pools, rolls
from oracle.games.pool.checks.pools import Plan
from oracle.games.pool.combat.rounds import lend_hand, take_turn
from oracle.games.pool.items import activation, reach
from oracle.games.pool.state import STATS, SWITCHED, Npc, Pc, PoolState, PoolTurn, Purpose, Stat
from oracle.story.attempts import Rolling, Stakes

_Dice = Annotated[int, Field(ge=0, le=100)]


class Options(Action):
    first_flags = ("stat", "difficulty", "with_")
    speciality: Annotated[Name | None, Flag("One speciality", "Une spécialité", "spécialité", "skill")] = None
    bonus: Annotated[_Dice, Flag("Bonus dice", "Dés de bonus")] = 0
    penalty: Annotated[_Dice, Flag("Penalty dice", "Dés de malus", "malus")] = 0
    use: Annotated[Several, Flag("An item, a power or a vision", "Objet, pouvoir ou vision", "utiliser", "item")] = []
    with_: Annotated[Several, Flag("An ally who helps", "Un allié qui aide", "avec", "anyone")] = []
    wound: Annotated[bool, Flag("A wound hampers this roll", "Une blessure gêne ce jet", "blessure")] = False
    flaw: Annotated[Name | None, Flag("A flaw of the NPC to exploit", "Une faille du PNJ à exploiter", "faille")] = None
    eclat: Annotated[bool, Flag("Declare the Coup d'éclat", "Déclarer le Coup d'éclat", "éclat")] = False
    dice: Faces = []

    def plan(
        self,
        t: PoolTurn,
        pc: Pc,
        stat: Stat,
        against: Npc | None = None,
        purpose: Purpose | None = None,
        *,
        difficulty: int = 1,
        turn: bool = True,
    ) -> Plan:
        """Turn the options into the plan of a roll. This takes the PC's action, unless `turn` is false."""
        state = t.state
        if turn:
            take_turn(t, pc, against)
        if self.eclat and not (state.rules.eclat and state.peaked(pc)):
            key = "pool.checks.eclat_not_ready" if state.rules.eclat else "pool.checks.no_eclat"
            raise Refusal(key, pc=pc.name, stress=pc.stress, top=state.rules.stress_max)
        if self.wound and not pc.wounds:
            raise Refusal("pool.checks.no_wound", pc=pc.name)
        plan = Plan(pc, stat, difficulty, purpose=purpose, wound=self.wound, eclat=self.eclat)
        plan.bonuses.append((Phrase("pool.checks.bonus"), self.bonus))
        plan.penalties.append((Phrase("pool.checks.penalty"), self.penalty))
        if self.speciality:
            if not pc.specialities:
                raise Refusal("pool.checks.no_speciality", pc=pc.name)
            plan.speciality = names.find(self.speciality, pc.specialities).name
        if self.use or self.eclat or reach.in_force(state, pc):
            self._equip(t, plan)
        _refuse_if_forbidden(state, plan, against)
        counted = [item.name for item in plan.items if item.kind in reach.CREATURES and item.bonus]
        helpers = dict.fromkeys(_helper(t, pc, name) for name in self.with_)
        plan.helpers = [name for name in helpers if name not in counted]  # a creature helps once, as an item or an ally
        self._face(t, plan, against)
        return plan

    def _equip(self, t: PoolTurn, plan: Plan) -> None:
        state, pc = t.state, plan.pc
        if self.eclat and (form := activation.force_shape(t, pc)):
            plan.started.append(form)
        for name in self.use:
            if pc.vision and names.fold(name) == "vision":
                pc.vision = ""
                plan.bonuses.append((Phrase("pool.checks.vision"), state.rules.vision_dice))
            elif (item := reach.within_reach(state, pc, name)) not in plan.items:
                plan.items.append(item)
                if item.kind in SWITCHED and not item.active:
                    activation.start(t, pc, item)
                    plan.started.append(item)
        lasting = [item for item in reach.in_force(state, pc) if item in plan.started or pools.serves(item, plan)]
        plan.items += [item for item in lasting if item not in plan.items]

    def _face(self, t: PoolTurn, plan: Plan, npc: Npc | None) -> None:
        trait = None
        if self.flaw:
            known = [each for each in (npc.traits if npc else []) if t.audience == GM or not each.hidden]
            if not known:
                raise Refusal("pool.checks.no_flaw")
            trait = names.find(self.flaw, known)
            if not pools.may_name(trait, plan):
                raise Refusal("pool.checks.flaw_elsewhere", trait=trait.name)
            trait.hidden = False
        if npc:
            pools.oppose(plan, npc, trait)


class Opposed(Options):
    difficulty: Difficulty = None
    against: Annotated[
        Name | None,
        Flag("The NPC whose Threat is the difficulty", "Le PNJ dont la Menace sert de difficulté", "contre", "npc"),
    ] = None

    def aimed(
        self,
        t: PoolTurn,
        pc: Pc,
        stat: Stat,
        purpose: Purpose | None = None,
        *,
        npc: Npc | None = None,
        difficulty: int = 1,
    ) -> Plan:
        """Plan a roll against `--against` or `--difficulty`, or else against the `npc` or `difficulty` given."""
        if self.difficulty and self.against:
            raise Refusal("pool.checks.both_targets")
        npc = adversary(t.state, self.against) if self.against else npc
        plan = self.plan(t, pc, stat, npc, purpose, difficulty=difficulty)
        if self.difficulty:
            plan.difficulty, plan.trait = self.difficulty, None
        return plan


class StepOptions(Opposed, Attempt):
    """The arguments of a step of a trial, such as `chase run`."""

    pc: Actor
    stat: StatArg


class RollOptions(Opposed, Rolling):
    """The options that this game adds to the shared commands that roll, such as `case search`."""

    trial_step = StepOptions
    stat: StatFlag = None

    def attempt(self, t: PoolTurn, stakes: Stakes) -> None:
        named = STAT_WORDS.get((stakes.using or "").upper(), (stakes.using or "").upper())
        stat = self.stat or (cast(Stat, named) if named in get_args(Stat) else STATS[stakes.approach])
        npc = t.state.npc(stakes.against)
        npc = npc if npc and npc.standing and npc.rank != "calamity" else None
        # Questioning a witness is talk, even when the witness has no sheet or another characteristic is rolled.
        talks = stakes.approach == "charm" or (stat == "CHA" and (npc or self.against))
        purpose: Purpose | None = "persuade" if talks else None
        plan = self.aimed(t, able(t.state, stakes.pc), stat, purpose, npc=npc, difficulty=min(3, stakes.difficulty))
        rolls.roll(t, plan, stakes.then)


def _helper(t: PoolTurn, pc: Pc, name: str) -> str:
    state = t.state
    allies = [npc.name for npc in state.npcs if npc.standing and (npc.rank == "ally" or npc.sway)]
    found = names.resolve(name, [*(other.name for other in state.pcs), *allies])
    if found == pc.name:
        raise Refusal("pool.checks.helps_self", pc=pc.name)
    if found not in allies:
        helper = clear_headed(state, found)
        if state.conflict:
            lend_hand(t, helper)
    elif held := next((npc for npc in state.foes() if npc.held_by == found), None):
        raise Refusal("pool.checks.ally_busy", ally=found, npc=held.name)
    return found


def _refuse_if_forbidden(state: PoolState, plan: Plan, against: Npc | None) -> None:
    """Refuse an action that an effect, a shape, a charm or a possession forbids."""
    pc = plan.pc
    for item in reach.in_force(state, pc):
        if plan.purpose in item.forbids:
            raise Refusal("pool.checks.forbidden_by", pc=pc.name, item=item.name)
    if pc.sway and against and against.name == pc.sway.by and plan.purpose != "resist":
        raise Refusal("pool.checks.swayed", pc=pc.name, npc=against.name)
