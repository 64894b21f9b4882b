"""What the ending of a written adventure gives and takes. A directed one has its goal and its situations for that."""

from oracle.games.contract import StoryTurn, game
from oracle.story.adventure import legacy
from oracle.story.generators.draws import phrase
from oracle.story.living import present, telling
from oracle.story.state import Adventure
from oracle.world import making


def settle(t: StoryTurn, quest: Adventure) -> None:
    plot, how = quest.plot, quest.how
    patron = making.called(t.state.world, plot.patron.name, t.lang, "person")
    names = {"foe": plot.villain.name, "patron": present.noun(t, patron) if patron else plot.patron.name}
    written = {"victory": plot.victory, "defeat": plot.defeat}.get(how)
    if how == "victory" and patron and "lost" in patron.properties:
        legacy.win_back(t, patron)
        telling.tell(t, phrase(t, "story.endings.patron_returns", **names))
    t.tell("story.adventures.ending", text=written or phrase(t, f"story.endings.{how}", **names))
    if patron and how == "victory" and (patron.attitude or 0) >= 0:
        legacy.bond(t, patron)
    elif patron and how in ("deal", "flight"):
        telling.shift_attitude(t, patron, -2)
    if how in ("defeat", "surrender"):
        take_a_belonging(t, plot.villain.name)
    if how == "defeat":
        scar(t)


def take_a_belonging(t: StoryTurn, villain: str) -> None:
    """What they won on the way goes before what they came with, and a weapon last."""
    pcs, world = game(t).names(t.state, "pc"), t.state.world
    present.link_sheets(t)
    carried = [each for each in world.at(present.hero(t, pcs[0]).id) if each.sheet] if pcs else []
    won = [each.id for each in legacy.marks(t, "gear")]
    for thing in sorted(carried, key=lambda each: (each.id not in won, "weapon" in present.tags(t, each)))[:1]:
        telling.tell(t, phrase(t, "story.endings.trophy", foe=villain, it=present.noun(t, thing)))
        legacy.lose(t, thing)


def scar(t: StoryTurn) -> None:
    """For a beating that no situation has worded."""
    legacy.scar(t, phrase(t, "story.endings.scars"), None)
