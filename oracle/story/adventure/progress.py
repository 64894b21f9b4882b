"""An adventure's progress and its ending. Edges make the showdown easier, and setbacks make it harder."""

from oracle.core.errors import Refusal
from oracle.games.contract import StoryTurn, game, run_step
from oracle.story.adventure import legacy, prices
from oracle.story.attempts import TENSEST
from oracle.story.generators.draws import phrase
from oracle.story.known import forget, remember
from oracle.story.state import Adventure, Direction, Prize

MOST_DEEDS = 24
COSTLY = 3  # with this many setbacks, a victory leaves the henchmen holding a grudge


def quest_of(t: StoryTurn) -> Adventure:
    if (quest := t.state.story.quest) is None:
        raise Refusal("story.adventures.no_adventure")
    return quest


def record(t: StoryTurn, deed: str) -> None:
    """Keep a line for the recap."""
    deeds = quest_of(t).deeds
    deeds[:] = [*deeds, deed][-MOST_DEEDS:]


def gain(t: StoryTurn, edge: Prize) -> None:
    quest_of(t).edges.append(edge)
    t.say("story.adventures.edge", edge=edge.name)
    t.tell("story.adventures.told", text=edge.told)
    record(t, t.word("story.adventures.edge", edge=edge.name))


def set_back(t: StoryTurn, *, shown: bool = True) -> None:
    quest, story = quest_of(t), t.state.story
    quest.setbacks += 1
    story.tension = min(TENSEST, story.tension + 1)
    key = "story.adventures.setback" if quest.setbacks > 1 else "story.adventures.first_setback"
    t.say(key, before=quest.setbacks - 1, after=quest.setbacks)
    record(t, t.word("story.adventures.setback_deed"))
    if quest.direction:
        _show_the_plan(t, quest, quest.direction)
    elif shown:
        plot = quest.plot
        sign = phrase(t, "story.adventures.setbacks", patron=plot.patron.name, foe=plot.henchmen.name)
        t.tell("story.adventures.told", text=sign)


def _show_the_plan(t: StoryTurn, quest: Adventure, direction: Direction) -> None:
    """Each setback is a step of the villain's plan, and the last one takes what the plan was after."""
    target = t.state.world.get(direction.cast.get(direction.takes))
    if target is None or "lost" in target.properties:  # there is nothing left for the plan to take
        return
    if direction.plan_shown < min(quest.setbacks, len(direction.plan)) and not quest.how:
        t.tell("story.adventures.told", text=direction.plan[direction.plan_shown])
        direction.plan_shown += 1
        if direction.plan_shown == len(direction.plan):
            legacy.lose(t, target)


def finish(t: StoryTurn, how: str) -> None:
    """The outcome is decided. A directed adventure still has its aftermath to play."""
    quest = quest_of(t)
    quest.how, quest.fork, quest.moves = how, None, []
    t.state.withdraw(*(each for each in t.state.offers if each.kind == "way"))
    if quest.directed:
        run_step(t, "director.decided")
    else:
        prices.settle(t, quest)
        end(t)


def end(t: StoryTurn) -> None:
    quest = quest_of(t)
    plot, won = quest.plot, quest.how in ("victory", "deal")
    costly = quest.setbacks >= COSTLY or quest.how == "deal"
    ending = "defeat" if not won else "costly_victory" if costly else "victory"
    said = "story.adventures." + (ending if quest.how in ("victory", "defeat") else f"ended_by_{quest.how}")
    t.say(said, title=plot.title)
    record(t, t.word(said, title=plot.title))
    if costly and quest.how == "victory" and not quest.directed:  # a directed one is paid for along the way
        foe = plot.henchmen.name
        t.tell("story.adventures.price", foe=foe)
        prices.scar(t)
        remember(t, "threads", t.word("story.adventures.grudge", foe=foe))
    unfinished = t.word("story.adventures.unfinished", foe=plot.villain.name)
    if quest.how == "victory":
        forget(t, "threads", unfinished)
    else:
        remember(t, "threads", unfinished)
    game(t).advance(t, won=won)
    close(t, "won" if won else "lost")
    t.fields.update(ending=ending, ended_by=quest.how)
    t.show("story.adventures.go_on")


def close(t: StoryTurn, status: str) -> None:
    quest = quest_of(t)
    forget(t, "threads", quest.plot.goal)
    legacy.file_away(t, quest)
    quest.direction = quest.direction if quest.directed else None
    t.state.story.adventure = quest.model_copy(update={"status": status, "fork": None, "playing": "", "parts": []})
    t.state.withdraw(*(each for each in t.state.offers if each.lasting))
    t.fields["adventure"] = t.state.story.adventure.public()
