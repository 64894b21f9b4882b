"""The outcome of a directed adventure: its goal is met or missed, and a defeat takes something named."""

from oracle.engine.state import Step
from oracle.games.contract import StoryTurn, game
from oracle.story.adventure import legacy, prices
from oracle.story.director import cares, goals, outcomes, roles
from oracle.story.living import placing, present, telling
from oracle.story.state import Direction
from oracle.world.entities import Entity


class Decided(Step):
    step = "director.decided"

    def run(self, t: StoryTurn) -> None:
        quest, direction = roles.directed(t)
        situation, how, scene = outcomes.running(t), quest.how, direction.scene
        if situation and scene and situation.beat == "finale" and how in ("victory", "defeat"):
            wording = situation.wording(t.lang)
            telling.tell(t, roles.fill(t, wording.settled if how == "victory" else wording.failed, scene.roles))
        won = how in ("victory", "deal")
        telling.tell(t, goals.said(t, direction, how if won else "defeat"))
        quest.parts = []
        prize = t.state.world.get(direction.cast.get(goals.PRIZES.get(direction.kind, "")))
        (_win if won else _lose)(t, direction, how, prize)
        if not game(t).fit_pcs(t.state):
            game(t).respite(t)


def _win(t: StoryTurn, direction: Direction, how: str, prize: Entity | None) -> None:
    world, hero = t.state.world, present.hero(t, roles.lead_pc(t))
    if how == "victory":
        legacy.tag(world[direction.cast["token"]], without=("sought",))
        legacy.win_back(t, world[direction.cast["lair"]])
        for person in present.foes(t):
            person.status = "beaten"
    if prize:
        legacy.win_back(t, prize)
        if prize.kind == "thing":
            placing.move(t, prize, hero)


def _lose(t: StoryTurn, direction: Direction, how: str, prize: Entity | None) -> None:
    """If the goal was about nothing of the heroes' own, they lose what is dearest to them, unless they ran."""
    if prize and direction.kind != "heist":
        legacy.tag(prize, without=("captive",))
        legacy.lose(t, prize)
    elif how != "flight":
        for dear in cares.dearest(t, direction)[:1]:
            taking = goals.written(t, "any")[f"takes_{dear.kind}"]
            telling.tell(t, roles.fill(t, taking, direction.cast | {"it": dear.id}, "takes"))
            legacy.lose(t, dear)
    placing.get_away(t)
    if how == "flight":
        telling.shift_attitude(t, t.state.world[direction.cast["ally"]], -2)
    elif how == "defeat":
        prices.scar(t)
