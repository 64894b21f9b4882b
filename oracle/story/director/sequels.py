"""The premise of the next adventure, grown from the loose ends of those before."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import get_args

from oracle.content.premise import Figure, GoalKind, Premise
from oracle.games.contract import StoryTurn
from oracle.story.adventure import legacy
from oracle.story.director import casting
from oracle.story.generators.draws import deal
from oracle.story.state import Past
from oracle.world import making
from oracle.world.entities import Entity

RECKONING = 5  # the adventure in which the hero's motivation comes to its finale
HINTS = 3  # that lead there
MOST_IN_A_ROW = 2  # adventures against one villain, before the story turns to something else


@dataclass
class Sequel:
    premise: Premise
    link: str = ""  # the entry of rules/director/links.toml that says how it follows
    hint: str = ""  # and the one that leads towards the reckoning
    about: dict[str, str] = field(default_factory=dict)  # whom those entries name, beside the new cast
    own: list[str] = field(default_factory=list)  # the roles that still come from the player's premise
    reckoning: bool = False


def grow(t: StoryTurn) -> Sequel:
    kept, world = t.state.story.legacy, t.state.world
    sequel = Sequel(Premise(kind=deal(t, "goal_kinds", get_args(GoalKind))))
    if not kept.past:
        return sequel
    last = kept.past[-1]
    sequel.about = {f"old_{role}": id_ for role, id_ in last.cast.items()}
    sequel.link = next(filter(None, (follow(t, last, sequel) for follow in _LOOSE_ENDS)), "")
    _keep_company(t, sequel.premise)
    if not sequel.reckoning:
        _hint(t, sequel)
    theirs = {world[id_].name for past in kept.past for role, id_ in past.cast.items() if role in past.own}
    sequel.own = [role for role, each in sequel.premise.cast().items() if each.name in theirs]
    sequel.premise.motifs = kept.motifs
    return sequel


def figure(t: StoryTurn, one: Entity) -> Figure:
    at = t.state.story.legacy.ats.get(one.id, "")
    return Figure.model_validate(one.model_dump(include={"name", "kind", "gender", "plural", "text"}) | {"at": at})


def _played(t: StoryTurn) -> list[Past]:
    return [each for each in t.state.story.legacy.past if each.how != "dropped"]


def _is_free(one: Entity) -> bool:
    unfit = one.gone or one.status == "dead" or (one.attitude or 0) < 0
    return not unfit and not {"lost", "captive"} & {*one.properties}


def _keep_company(t: StoryTurn, premise: Premise) -> None:
    """The ally, the home and the stake stay while they can. A bond takes the place of whoever cannot."""
    world, past = t.state.world, t.state.story.legacy.past
    bonds = [world[each.id] for each in reversed(legacy.marks(t, "bond"))]
    for role in ("ally", "home", "stake"):
        taken = [each.name for each in premise.cast().values()]
        before = [world[each.cast[role]] for each in reversed(past[-3:]) if role in each.cast and each.how != "dropped"]
        people = [] if role == "home" else [each for each in bonds if not each.plural]
        free = [each for each in (*before, *people) if _is_free(each) and each.name not in taken]
        if free and getattr(premise, role) is None:
            setattr(premise, role, figure(t, free[0]))


def _hint(t: StoryTurn, sequel: Sequel) -> None:
    """The three adventures before the reckoning each bring the hero nearer to whoever stands in their way."""
    kept = t.state.story.legacy
    step = len(_played(t))
    if kept.motivation and kept.hints < min(step, HINTS) and not any(each.reckoning for each in kept.past):
        kept.hints = min(step, HINTS)
        sequel.hint = f"hint_{kept.hints}"
        if kept.hints == HINTS:
            kept.nemesis = sequel.about["nemesis"] = _nemesis(t, sequel.premise).id


def _nemesis(t: StoryTurn, premise: Premise) -> Entity:
    """A villain who was never beaten, or else someone whom the heroes met and thought nothing of."""
    busy = [each.name for each in premise.cast().values()]
    met = [each for each in t.state.world.find("listed:person", 60) if each.name not in busy and each.shown_to("table")]
    met = [
        each for each in met if not (each.gone or each.plural or {"lost", "defeated", "by_hand"} & {*each.properties})
    ]
    at_large = [each for each in met if "former_villain" in each.properties]
    overlooked = [each for each in met if each.name[:1].isupper() and not each.attitude and each.side != "hero"]
    return next(iter([*at_large, *reversed(overlooked)]), None) or casting.stranger(t)


def _reckoning(t: StoryTurn, last: Past, sequel: Sequel) -> str:
    kept = t.state.story.legacy
    nemesis = t.state.world.get(kept.nemesis)
    if nemesis is None or len(_played(t)) < RECKONING - 1 or any(each.reckoning for each in kept.past):
        return ""
    sequel.reckoning = True
    sequel.premise.kind, sequel.premise.villain = "hunt", figure(t, nemesis)
    return "reckoning"


def _rematch(t: StoryTurn, last: Past, sequel: Sequel) -> str:
    """A villain who was not beaten is still there, with whatever they took."""
    world, premise = t.state.world, sequel.premise
    faced = [each.cast.get("villain") for each in t.state.story.legacy.past[-MOST_IN_A_ROW:]]
    if last.how in ("victory", "dropped") or faced[-1] is None or faced.count(faced[-1]) == MOST_IN_A_ROW:
        return ""
    for role in ("villain", "foes", "lair"):
        setattr(premise, role, figure(t, world[last.cast[role]]) if role in last.cast else None)
    sequel.reckoning = last.reckoning
    premise.kind = "hunt" if last.reckoning else "revenge"
    for taken in [] if last.reckoning else _losses(t, since=1)[:1]:
        _win_back(t, taken, premise)
    return last.how


def _something_lost(t: StoryTurn, last: Past, sequel: Sequel) -> str:
    """What the last adventure cost has fallen into new hands, unless that was itself spent winning something back."""
    lost = _losses(t, since=1)
    if not lost or last.kind in ("rescue", "recover", "revenge"):
        return ""
    _win_back(t, lost[0], sequel.premise)
    sequel.about["it"] = lost[0].id
    return f"lost_{lost[0].kind}"


def _losses(t: StoryTurn, since: int) -> list[Entity]:
    """People first."""
    ended = t.state.story.legacy.ended
    lost = [t.state.world[each.id] for each in legacy.marks(t, "loss") if each.adventure >= ended - since]
    return sorted(lost, key=lambda each: each.kind != "person")


def _win_back(t: StoryTurn, lost: Entity, premise: Premise) -> None:
    if lost.kind == "person":
        premise.kind, premise.stake = "rescue", figure(t, lost)
    elif lost.kind == "thing":
        premise.kind, premise.token = "recover", figure(t, lost)
    else:
        premise.kind, premise.lair = "revenge", figure(t, lost)


def _faction(t: StoryTurn, last: Past, sequel: Sequel) -> str:
    """One whose plan is complete is the next thing to fight."""
    world = t.state.world
    for known in t.state.story.factions:
        faction = making.called(world, known.name, t.lang, "faction")
        if faction and (seat := faction.fact("rules")) and "answered" not in faction.properties:
            legacy.tag(faction, "answered")
            sequel.premise.kind, sequel.premise.foes = "hunt", figure(t, faction)
            sequel.premise.lair, sequel.about["it"] = figure(t, world[seat.value]), faction.id
            return "faction"
    return ""


def _old_enemy(t: StoryTurn, last: Past, sequel: Sequel) -> str:
    """Someone whom the heroes wronged takes it up, or a beaten villain comes back. Each does so once."""
    kept = t.state.story.legacy
    aside = {kept.nemesis, *(each.cast.get("villain") for each in kept.past[-2:])}
    for person in t.state.world.find("listed:person", 60):
        named = person.name[:1].isupper() or "former_villain" in person.properties
        able = not (person.gone or person.plural or person.status == "dead" or person.id in aside)
        bitter = (person.attitude or 0) <= -2 and person.shown_to("table") and person.side != "hero"
        if named and able and bitter and not {"came_back", "lost"} & {*person.properties} and last.kind:
            if t.state.decks.number(t.state.setup.seed, 2):
                return ""
            beaten, faced = "defeated" in person.properties, "former_villain" in person.properties
            legacy.tag(person, "came_back", without=("defeated",))
            sequel.premise.villain = figure(t, person)
            return "returns" if beaten else "still_there" if faced else "grudge"
    return ""


def _successor(t: StoryTurn, last: Past, sequel: Sequel) -> str:
    if "villain" not in last.cast or last.how == "dropped":
        return ""
    return "successor" if last.how == "victory" else "elsewhere"


_LOOSE_ENDS: tuple[Callable[[StoryTurn, Past, Sequel], str], ...] = (
    _reckoning, _rematch, _something_lost, _faction, _old_enemy, _successor,
)  # fmt: skip
