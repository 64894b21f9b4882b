"""What stands in the heroes' way in this scene, and how a success of their own settles it."""

from oracle.content import motifs, situations
from oracle.core.inflections import singular
from oracle.games.contract import StoryTurn
from oracle.story.adventure import progress
from oracle.story.adventure.choices import Way
from oracle.story.known import forget
from oracle.story.living import present, telling
from oracle.story.state import Prize
from oracle.world.entities import Entity

# The kinds of success that settle each scene of an adventure. Any success at all settles `trouble`.
_OBSTACLES = {
    "hook": "trouble",
    "event": "trouble",
    "contact": "person",
    "errand": "foes spying",
    "ambush": "foes",
    "road": "journey",
    "lull": "spying",
    "lair": "foes barrier",
    "showdown": "trouble",
}
_THEM = ("them", "eux", "leur")


def kinds(t: StoryTurn) -> set[str]:
    """None, if nothing waits to be settled."""
    quest, running = t.state.story.quest, t.state.world.situation
    if running and running.id in situations.listed():
        return set(situations.listed()[running.id].obstacle.split())
    if not (quest and quest.fork):
        return set()
    if quest.direction and quest.direction.scene and quest.part != "showdown":
        return set(quest.direction.scene.obstacle.split())
    if present.foes(t) and quest.part in ("hook", "road", "lull"):
        return {"foes"}
    return set(_OBSTACLES.get(quest.part, "trouble").split())


def yields_to(t: StoryTurn, success: str) -> bool:
    """`success` names kinds between slashes, as in the effect `settle hero foes/barrier`."""
    return bool(kinds(t) & {"trouble", *success.split("/")})


def is_directed(t: StoryTurn) -> bool:
    """Whether one of the director's scenes waits to be settled. Walking out of it has a price."""
    quest = t.state.story.quest
    return bool(quest and quest.fork and quest.direction and quest.direction.scene and quest.part != "showdown")


def in_showdown(t: StoryTurn) -> bool:
    quest = t.state.story.quest
    return bool(quest and quest.fork and quest.part == "showdown")


def is_cornered(t: StoryTurn) -> bool:
    """Whether the foes would stop someone who simply walked off. Those who only watch would not."""
    quest, world, foes = t.state.story.quest, t.state.world, present.foes(t)
    closing_in = "pressed" in world.failed or any(each.fact("attacked") or each.fact("threat") for each in foes)
    lying_in_wait = bool(world.situation or (quest and quest.part in ("ambush", "pressure", "lair", "showdown")))
    return bool(foes and kinds(t) and (closing_in or lying_in_wait))


def ways(t: StoryTurn) -> list[Way]:
    """The options of the adventure's open choice."""
    quest = t.state.story.quest
    calls = [each.then for each in quest.fork.options] if quest and quest.fork else []
    return [Way.model_validate(each.args) for each in calls if each.step == Way.step]


def close_choice(t: StoryTurn, deed: str = "") -> None:
    """The heroes have found their own way, so the suggested ones go."""
    if (quest := t.state.story.quest) and quest.fork:
        t.state.withdraw(quest.fork)
        quest.fork = None
        if deed:
            progress.record(t, deed)
    t.state.world.dawdled = 0


def overcome(t: StoryTurn, prize: Prize, deed: str, *, against: Entity | None) -> None:
    """It is worth as much as the menu's best: an edge for the showdown. The hook's own reward is kept where it fits."""
    quest, options = progress.quest_of(t), ways(t)
    called = {*against.words, *_THEM} if against and quest.part == "hook" else set()
    alike = [each for each in options if called & {singular(word, t.lang) for word in motifs.words_of(each.label)}]
    same = [each.prize for each in alike if each.play == prize.approach]
    close_choice(t, deed)
    telling.change(t, "settled")
    # What the option tells of its reward is about the option's own deed, which the heroes did not do.
    progress.gain(t, next(filter(None, same), prize).model_copy(update={"told": prize.told}))
    for each in options:
        forget(t, "threads", each.settles)
    for person in present.foes(t):  # they may still be spoken to, until the heroes move on
        person.status = "passed"
