"""An adventure's progress and its ending. Edges make the showdown easier, and setbacks make it harder."""

from oracle.core.errors import Refusal
from oracle.games.contract import StoryTurn
from oracle.story.attempts import TENSEST
from oracle.story.generators.draws import phrase
from oracle.story.known import forget, remember
from oracle.story.state import Adventure, Prize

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
    if shown:
        plot = quest.plot
        sign = phrase(t, "story.adventures.setbacks", patron=plot.patron.name, foe=plot.henchmen.name)
        t.tell("story.adventures.told", text=sign)


def finish(t: StoryTurn, *, won: bool) -> None:
    quest = quest_of(t)
    plot, villain = quest.plot, quest.plot.villain.name
    ending = "defeat" if not won else "costly_victory" if quest.setbacks >= COSTLY else "victory"
    t.say(f"story.adventures.{ending}", title=plot.title)
    t.tell("story.adventures.ending", text=plot.victory if won else plot.defeat)
    record(t, t.word(f"story.adventures.{ending}", title=plot.title))
    if ending == "costly_victory":
        foe = plot.henchmen.name
        t.tell("story.adventures.price", foe=foe)
        remember(t, "threads", t.word("story.adventures.grudge", foe=foe))
    unfinished = t.word("story.adventures.unfinished", foe=villain)
    if won:
        forget(t, "threads", unfinished)
    else:
        remember(t, "threads", unfinished)
    close(t, "won" if won else "lost")
    t.fields["ending"] = ending
    t.show("story.adventures.go_on")


def close(t: StoryTurn, status: str) -> None:
    quest = quest_of(t)
    forget(t, "threads", quest.plot.goal)
    t.state.story.adventure = quest.model_copy(update={"status": status, "fork": None, "playing": "", "parts": []})
    t.state.withdraw(*(each for each in t.state.offers if each.lasting))
    t.fields["adventure"] = t.state.story.adventure.public()
