"""How many dice a roll gets, and its odds. Nothing here changes the state."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from oracle.core.text import Phrase
from oracle.games.pool.items.reach import shape, why_unusable
from oracle.games.pool.state import STATS, Item, Npc, Pc, PoolState, Purpose, Speciality, Stat, Trait
from oracle.notation import odds
from oracle.story import skill_uses
from oracle.story.attempts import Outcome

Term = tuple[str | Phrase, int]
_BODILY: tuple[Stat, ...] = ("FOR", "DEX", "CON")


@dataclass
class Plan:
    """All that goes into one roll."""

    pc: Pc
    stat: Stat
    difficulty: int = 1
    against: Npc | None = None
    purpose: Purpose | None = None
    trait: Trait | None = None  # the one that sets the Threat
    speciality: str | None = None
    items: list[Item] = field(default_factory=list)
    started: list[Item] = field(default_factory=list)  # those of them that this action starts
    helpers: list[str] = field(default_factory=list)
    bonuses: list[Term] = field(default_factory=list)
    penalties: list[Term] = field(default_factory=list)
    wound: bool = False
    eclat: bool = False


def outcome(successes: int, difficulty: int, *, eclat: bool = False) -> Outcome:
    """One success short is a partial, provided there is at least one. A Coup d'éclat never fails."""
    if successes >= difficulty:
        return "success"
    return "partial" if eclat or (successes and successes == difficulty - 1) else "failure"


@lru_cache(maxsize=512)
def chances(pool: int, difficulty: int, success_from: int, held: int = 0, eclat: bool = False) -> dict[str, float]:
    """The exact odds of each outcome, with `held` successes already in hand."""
    spread = odds.successes(pool, 6, success_from)
    weights = dict.fromkeys(("success", "partial", "failure"), 0)
    for count, weight in spread.weights.items():
        weights[outcome(held + count, difficulty, eclat=eclat)] += weight
    return {name: weight / spread.out_of for name, weight in weights.items()}


def label(stat: Stat) -> Phrase:
    return Phrase(f"pool.checks.{stat}")


def trait_for(npc: Npc, stat: Stat, purpose: Purpose | None) -> Trait | None:
    """Of the known traits that name this approach, the one that favours the PCs most."""
    fitting = [each for each in npc.traits if not each.hidden and each.when and each.when in (stat, purpose, "always")]
    return min(fitting, key=lambda each: each.threat, default=None)


def may_name(trait: Trait, plan: Plan) -> bool:
    """Whether `--flaw` may call on this trait. One that was written for another approach does not apply."""
    if trait.when in (None, "always", plan.stat, plan.purpose):
        return True
    if trait.when in STATS.values():
        return False
    # A plain check has no stated purpose, and the text plays a charm like persuasion.
    return plan.purpose is None or (trait.when, plan.purpose) == ("persuade", "charm")


def oppose(plan: Plan, npc: Npc, trait: Trait | None = None) -> None:
    plan.against = npc
    plan.trait = trait or trait_for(npc, plan.stat, plan.purpose)
    plan.difficulty = plan.trait.threat if plan.trait else npc.threat


def serves(item: Item, plan: Plan) -> bool:
    """Whether a shape, an effect or a veil counts in this roll without being named."""
    return item.kind in ("form", "effect", "veil") and (
        (item.bonus > 0 and plan.stat in item.helps)
        or (item.damage is not None and plan.purpose == "attack")
        or (item.kind == "veil" and plan.purpose == "sneak")
    )


def bonuses(state: PoolState, plan: Plan) -> list[Term]:
    rules, terms = state.rules, list(plan.bonuses)
    if plan.speciality:
        terms.insert(0, (plan.speciality, rules.speciality_dice))
    terms += [(item.name, item.bonus) for item in plan.items]
    terms += [(name, rules.help_dice) for name in plan.helpers]
    if plan.against and plan.against.hindered is not None:
        terms.append((Phrase("pool.checks.opening"), rules.opening_dice))
    return [term for term in terms if term[1]]


def penalties(state: PoolState, plan: Plan) -> list[Term]:
    rules, pc, terms = state.rules, plan.pc, list(plan.penalties)
    if plan.wound or any(wound.stat == plan.stat for wound in pc.wounds):
        terms.append((Phrase("pool.checks.wound"), rules.wound_penalty))
    if state.broken(pc):
        terms.append((Phrase("pool.checks.rupture"), rules.rupture_penalty))
    elif rules.stress_edge <= pc.stress < rules.stress_max:
        terms.append((Phrase("pool.checks.stress"), rules.stress_penalty))
    if pc.off_balance and state.conflict and not state.conflict.chase:
        terms.append((Phrase("pool.checks.off_balance"), rules.setback_dice))
    if plan.against and plan.purpose == "attack":
        terms.append((Phrase("pool.checks.cover"), plan.against.cover))
    return [term for term in terms if term[1]]


def compose(state: PoolState, plan: Plan) -> tuple[int, list[Phrase]]:
    """Characteristic + capped bonuses − penalties, at least 1; and that sum as a GM would write it."""
    rules, base = state.rules, plan.pc.stats[plan.stat]
    gains, losses = bonuses(state, plan), penalties(state, plan)
    free = rules.speciality_dice if plan.speciality and rules.speciality_outside_cap else 0
    if (excess := _total(gains) - free - rules.bonus_cap) > 0:
        losses.insert(0, (Phrase("pool.checks.over_cap"), excess))
    if plan.eclat:
        gains.append((Phrase("pool.checks.eclat"), rules.eclat_dice))
    size = base + _total(gains) - _total(losses)
    written = [
        Phrase("pool.checks.base", stat=label(plan.stat), dice=base),
        *(Phrase("pool.checks.plus", what=what, dice=dice) for what, dice in gains),
        *(Phrase("pool.checks.minus", what=what, dice=dice) for what, dice in losses),
    ]
    return max(1, size), written + ([Phrase("pool.checks.at_least_one")] if size < 1 else [])


def best_plan(state: PoolState, pc: Pc, stat: Stat, doing: skill_uses.Doing) -> Plan:
    """A roll with the speciality and the tool that could help: judged by their characteristic and names."""

    def fits(thing: Speciality | Item) -> bool:
        if thing.stat is None:
            return stat in _BODILY and doing in skill_uses.listed_in(thing.name)
        return stat in (thing.helps if isinstance(thing, Item) else [thing.stat]) and skill_uses.helps(
            thing.name, doing
        )

    tools = [
        item
        for item in pc.items
        if fits(item) and item.bonus and item.damage is None and not why_unusable(state, pc, item)
        if item.kind == "companion" or (item.kind == "gear" and not shape(pc))
    ]
    return Plan(pc, stat, speciality=next((each.name for each in pc.specialities if fits(each)), None), items=tools[:1])


def _total(terms: Sequence[Term]) -> int:
    return sum(dice for _, dice in terms)
