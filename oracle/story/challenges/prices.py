"""Passing one obstacle of a chase with no roll, at the price of an injury or of something left behind."""

from oracle.core import names
from oracle.core.errors import Refusal
from oracle.games.contract import StoryTurn, fights, game
from oracle.story.adventure import legacy, prices
from oracle.story.challenges import trials
from oracle.story.living import present
from oracle.story.next_moves import droppable
from oracle.story.state import Trial


def pay(t: StoryTurn, trial: Trial, who: str, item: str | None) -> None:
    system = game(t)
    pc, step = names.resolve(who, system.fit_pcs(t.state)), trial.path.ahead.name
    if trial.paid:
        raise Refusal("story.chase.already_paid")
    if item:
        item = names.resolve(item, system.belongings(t.state, pc))
        present.link_sheets(t)
        thing = next(each for each in t.state.world.at(present.hero(t, pc).id) if each.sheet == item)
        if item not in droppable(system, t.state, pc):
            raise Refusal("story.chase.cannot_drop", item=item)
        t.tell("story.chase.dropping", it=present.noun(t, thing), foe=trial.against)
        legacy.lose(t, thing)
    elif system.can_pay(t.state, pc, "harm"):
        t.tell("story.chase.crashing", step=step)
        system.pay(t, pc, "harm")
        prices.scar(t)
    else:
        raise Refusal("story.chase.too_hurt", pc=pc)
    trial.paid = True
    trials.clear_step(t, trial, told=True)
    if trial.status != "running" and system.fighting(t.state):  # in this game a chase is also a conflict
        fights(system).stop_fight(t, won=True)
