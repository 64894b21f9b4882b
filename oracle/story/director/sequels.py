"""The premise of the next adventure, grown from how the last one ended."""

from dataclasses import dataclass, field
from typing import get_args

from oracle.content.premise import Figure, GoalKind, Premise
from oracle.games.contract import StoryTurn
from oracle.story.adventure import legacy
from oracle.story.generators.draws import deal
from oracle.story.state import Past
from oracle.world.entities import Entity


@dataclass
class Sequel:
    premise: Premise
    link: str = ""  # the entry of rules/director/links.toml that says how it follows
    own: list[str] = field(default_factory=list)  # the roles that still come from the player's premise
    reckoning: bool = False


def grow(t: StoryTurn) -> Sequel:
    kept, world = t.state.story.legacy, t.state.world
    premise = Premise(kind=deal(t, "goal_kinds", get_args(GoalKind)))
    if not kept.past:
        return Sequel(premise)
    last = kept.past[-1]
    before = {role: world[id_] for role, id_ in last.cast.items()}
    for role in ("ally", "home"):
        if (one := before.get(role)) and _is_free(one):
            setattr(premise, role, figure(t, one))
    link = _follow(t, last, before, premise) if "villain" in before and last.how != "dropped" else ""
    theirs = {id_ for past in kept.past for role, id_ in past.cast.items() if role in past.own}
    names = {world[id_].name for id_ in theirs}
    return Sequel(premise, link, [role for role, each in premise.cast().items() if each.name in names])


def figure(t: StoryTurn, one: Entity) -> Figure:
    at = t.state.story.legacy.ats.get(one.id, "")
    return Figure.model_validate(one.model_dump(include={"name", "kind", "gender", "plural", "text"}) | {"at": at})


def _is_free(one: Entity) -> bool:
    unfit = one.gone or one.status == "dead" or (one.attitude or 0) < 0
    return not unfit and not {"lost", "captive"} & {*one.properties}


def _follow(t: StoryTurn, last: Past, before: dict[str, Entity], premise: Premise) -> str:
    """A villain who was not beaten is still there, with whatever they took."""
    if last.how == "victory":
        return "successor"
    for role in ("villain", "foes", "lair"):
        setattr(premise, role, figure(t, before[role]) if role in before else None)
    losses = [t.state.world[each.id] for each in legacy.marks(t, "loss")]
    taken = next((each for each in reversed(losses) if each.kind != "place"), None)
    if taken and taken.kind == "person":
        premise.kind, premise.stake = "rescue", figure(t, taken)
    elif taken:
        premise.kind, premise.token = "recover", figure(t, taken)
    else:
        premise.kind = "revenge"
    return last.how
