"""The moves suggested in a fight, a trial or a calamity. They depend only on what the players know."""

from typing import TypedDict

from oracle.engine.command import Action
from oracle.engine.grammar import with_options
from oracle.games.pool.checks import pools
from oracle.games.pool.checks.options import RollOptions
from oracle.games.pool.checks.pools import Plan
from oracle.games.pool.combat.attack import Attack
from oracle.games.pool.combat.commands import EndConflict, StartConflict
from oracle.games.pool.combat.tactics import Manoeuvre, Study, Wait
from oracle.games.pool.health.comfort import Rally
from oracle.games.pool.health.first_aid import Aid
from oracle.games.pool.items import reach
from oracle.games.pool.items.crafting import Repair
from oracle.games.pool.situations.calamities import ActOnCalamity, AdvanceCalamity, FaceCalamity
from oracle.games.pool.situations.short_chase import Flee
from oracle.games.pool.situations.trials import PURPOSES, opponent
from oracle.games.pool.state import STATS, Item, Npc, Pc, PoolState, Purpose, Stat
from oracle.story import skill_uses
from oracle.story.challenges.commands import ENDS, RUNS
from oracle.story.state import Trial

_USUAL: dict[str, tuple[Stat, ...]] = {
    "chase": ("DEX",),
    "journey": ("CON", "PER"),
    "infiltration": ("DEX", "CHA", "CON"),
    "negotiation": ("CHA",),
}
_FIGHTING: tuple[Stat, ...] = ("DEX", "FOR", "PER")


def moves(state: PoolState) -> list[Action]:
    trial = state.story.trial
    if trial and trial.status == "running" and (trial.kind == "chase" or not state.conflict):
        return _trial_moves(state, trial)
    if state.conflict:
        return _fight_moves(state)
    return _calamity_moves(state)


class _Helps(TypedDict):
    speciality: str | None
    use: list[str]
    eclat: bool


def _helps(plan: Plan) -> _Helps:
    return _Helps(speciality=plan.speciality, use=[item.name for item in plan.items[:1]], eclat=plan.eclat)


def _step(trial: Trial, plan: Plan, helper: Pc | None = None) -> Action:
    fields = {"pc": plan.pc.name, "stat": plan.stat, "with_": [helper.name] if helper else [], **_helps(plan)}
    return with_options(RUNS[trial.kind], RollOptions).of_fields(fields)


def _ready(state: PoolState, purpose: Purpose | None) -> list[Pc]:
    """Those who can act now; in a fight, those who have not yet had their turn."""
    fit = [
        pc
        for pc in state.pcs
        if state.fit(pc) and not any(purpose in item.forbids for item in reach.in_force(state, pc))
    ]
    acted = state.conflict.acted if state.conflict and not state.conflict.chase else []
    return [pc for pc in fit if pc.name not in acted] or fit


def _odds(state: PoolState, plan: Plan) -> float:
    odds = pools.chances(pools.compose(state, plan)[0], plan.difficulty, state.rules.success_from)
    return odds["success"] + odds["partial"] / 2


def _plan(state: PoolState, pc: Pc, stat: Stat, npc: Npc | None, purpose: Purpose | None) -> Plan:
    plan = pools.best_plan(state, pc, stat, "fight" if purpose == "attack" else skill_uses.doing(state))
    plan.purpose = purpose
    plan.eclat = state.rules.eclat and state.peaked(pc) and not any(item.forced for item in pc.items)
    if npc:
        pools.oppose(plan, npc)
    return plan


def _trial_moves(state: PoolState, trial: Trial) -> list[Action]:
    purpose, npc, ahead = PURPOSES.get(trial.kind), opponent(state, trial), trial.path.ahead.approach
    stats = dict.fromkeys([*([STATS[ahead]] if ahead else []), *_USUAL[trial.kind]])
    if trial.kind == "chase" and trial.on_foot and trial.path.done:
        stats = {"CON": None}
    plans = [_plan(state, pc, stat, npc, purpose) for pc in _ready(state, purpose) for stat in stats]
    rides = [item for pc in state.pcs for item in pc.items if item.kind == "vehicle" and not item.empty]
    for plan in plans:
        if rides and trial.kind == "chase" and not (trial.on_foot or reach.shape(plan.pc)):
            plan.items = [max(rides, key=lambda item: item.active)]
    plans.sort(key=lambda plan: (plan.stat != next(iter(stats)), -_odds(state, plan)))  # what the step calls for, first
    runs = [_step(trial, plan) for plan in plans[:2]]
    aboard = _passenger_moves(state, trial, plans[0], npc) if trial.kind == "chase" and plans and npc else []
    return [*runs, *aboard, *_care(state), ENDS[trial.kind].of()]


def _passenger_moves(state: PoolState, trial: Trial, driver: Plan, npc: Npc) -> list[Action]:
    """What another PC can do during a chase: help, shoot if they are armed, or repair the vehicle."""
    others = [pc for pc in _ready(state, None) if pc is not driver.pc]
    armed = [pc for pc in _ready(state, "attack") if pc in others and _weapon(state, pc)]
    hulls = [
        item.name
        for owner in state.pcs
        for item in owner.items
        if item.kind == "vehicle" and item.active and item.die != item.most and not item.crafted
        if f"repair {item.name}" not in owner.had
    ]
    return [
        *(_step(trial, driver, pc) for pc in others[:1]),
        *(_attack(state, pc, npc) for pc in armed[:1]),
        *(Repair.of(pc=pc.name, item=hull) for pc in others[:1] for hull in hulls),
    ]


def _weapon(state: PoolState, pc: Pc) -> list[Item]:
    held = [] if reach.shape(pc) else [item for item in pc.items if item.kind == "gear" and not item.corrupts]
    arms = [item for item in held if item.damage and not reach.why_unusable(state, pc, item)]
    return sorted(arms, key=lambda item: (-(item.damage or 0), -item.bonus))[:1]


def _attack(state: PoolState, pc: Pc, npc: Npc) -> Attack:
    weak = [stat for stat in pc.stats if any(each.when == stat and not each.hidden for each in npc.traits)]
    plans = [_plan(state, pc, stat, npc, "attack") for stat in dict.fromkeys([*_FIGHTING, *weak])]
    for plan in plans:
        plan.items = _weapon(state, pc)
        if plan.stat == "PER" and plan.stat not in weak:  # a keen eye aims well, but tracking is no way to fight
            plan.speciality = None
    best = max(plans, key=lambda plan: _odds(state, plan))
    return Attack.of(pc=pc.name, npc=npc.name, stat=best.stat, **_helps(best))


def _fight_moves(state: PoolState) -> list[Action]:
    foes, ready = state.foes(), _ready(state, "attack")
    if not foes or not ready:
        charmed = [pc for pc in state.pcs if foes and pc.health and pc.sway and pc.sway.until]
        return [*(Wait.of(pc=pc.name) for pc in charmed), EndConflict.of()]
    pc = ready[0]
    foes.sort(key=lambda npc: npc.held_by is not None)
    attacks = [_attack(state, pc, npc) for npc in foes[:2]]
    others: list[Action] = [Manoeuvre.of(pc=pc.name, npc=foes[0].name), Study.of(pc=pc.name, npc=foes[0].name)]
    others += [Flee.of(pc=pc.name, npc=foes[0].name)] if pc in _ready(state, "flee") else []
    found = [*attacks, *_care(state), *others]
    # A fight in which neither side can do harm would never end.
    hopeless = (
        foes[0].armour > max([state.rules.weapons["unarmed"], *(item.damage or 0 for item in _weapon(state, pc))]) + 1
    )
    return [EndConflict.of(), *found] if hopeless and not attacks[0].eclat else [*found, EndConflict.of()]


def _care(state: PoolState) -> list[Action]:
    helper = next(iter(_ready(state, None)), None)
    if helper is None:
        return []
    down = [Aid.of(pc=helper.name, ally=pc.name) for pc in state.pcs if not pc.health and "aid" not in pc.had]
    lost = [pc for pc in state.pcs if state.broken(pc) or (pc.sway and pc.sway.possessed)]
    return [*down[:1], *(Rally.of(pc=helper.name, ally=pc.name) for pc in lost[:1])]


def _calamity_moves(state: PoolState) -> list[Action]:
    raging = [(npc, npc.calamity) for npc in state.npcs if npc.rank == "calamity" and npc.calamity]
    npc, calamity = next((pair for pair in raging if not pair[1].over), (None, None))
    if npc is None or calamity is None:
        return []
    ready, guard = _ready(state, None), state.guard_of(calamity)
    if not ready:
        return [AdvanceCalamity.of(calamity=npc.name)]
    first: Action
    if guard and guard.standing:
        first = (
            StartConflict.of(npcs=[guard.name]) if _ready(state, "attack") else AdvanceCalamity.of(calamity=npc.name)
        )
    else:
        pc = ready[0]
        first = ActOnCalamity.of(pc=pc.name, calamity=npc.name, stat=max(pc.stats, key=pc.stats.__getitem__))
    return [first, FaceCalamity.of(pc=ready[0].name, calamity=npc.name), *_care(state)]
