"""What each kind of goal says of an adventure, and the plans that villains have. Both are in rules/director/."""

from typing import Any

from oracle import bundled
from oracle.content.premise import Figure
from oracle.games.contract import StoryTurn
from oracle.story.director import roles
from oracle.story.generators.draws import allowed, deal
from oracle.story.state import Direction
from oracle.world import making
from oracle.world.rules import Condition

# The role that each of these goals is about.
PRIZES = {"recover": "token", "heist": "token", "rescue": "stake", "protect": "stake"}


def written(t: StoryTurn, kind: str) -> dict[str, Any]:
    found: dict[str, Any] = bundled.load("director/goals")[kind][t.lang]
    return found


def of_the_angle(t: StoryTurn, direction: Direction) -> dict[str, Any]:
    """What the player's premise has to say in place of its kind of goal."""
    found: dict[str, Any] = bundled.load("director/angles")[direction.angle][t.lang] if direction.angle else {}
    return found


def said(t: StoryTurn, direction: Direction, part: str) -> str:
    """One of the wordings of a goal's title, brief or outcome. None comes back until all have been used."""
    kind = "reckoning" if direction.reckoning else direction.kind
    variants = (written(t, "any") | written(t, kind) | of_the_angle(t, direction))[part]
    chosen = variants if isinstance(variants, str) else deal(t, f"goals.{kind}.{part}", variants)
    return roles.fill(t, chosen, direction.cast)


def token(t: StoryTurn, kind: str) -> Figure:
    """A thing for the adventure to turn on, which no earlier one did."""
    listed = written(t, kind).get("tokens") or written(t, "any")["tokens"]
    unmet = [each for each in listed if not making.called(t.state.world, each[0], t.lang, "thing")]
    name, gender, text = deal(t, "tokens", unmet or listed)
    return Figure(name=name, kind="thing", gender=gender, text=text)


def draw_plan(t: StoryTurn, direction: Direction) -> str:
    """Give the villain a plan, and say what it aims at."""
    plans, tags = bundled.load("director/plans"), roles.tags(t, direction.cast)

    def fits(plan: dict[str, Any]) -> bool:
        conditions = [Condition.model_validate(each.strip()) for each in plan.get("when", "").split(";") if each]
        spared = plan["takes"] == "stake" and direction.kind == "rescue"
        spared |= "lost" in tags[plan["takes"]]
        spared |= direction.kind == "protect" and direction.cast[plan["takes"]] == direction.cast["stake"]
        return not spared and all(each.holds(tags) for each in conditions) and bool(allowed(t, [plan[t.lang]]))

    if not (fitting := [id_ for id_, plan in plans.items() if fits(plan)]):
        return ""
    plan = plans[deal(t, "plans", fitting)]
    direction.takes = plan["takes"]
    direction.plan = [roles.fill(t, each, direction.cast) for each in plan[t.lang]["steps"]]
    return roles.fill(t, plan[t.lang]["aim"], direction.cast)


def linked(t: StoryTurn, link: str, about: roles.Roles) -> str:
    """How an adventure follows from those before."""
    return roles.fill(t, deal(t, f"links.{link}", bundled.load("director/links")[link][t.lang]), about) if link else ""
