"""Opening the scenes of a directed adventure."""

from oracle.content import situations
from oracle.content.briefings import Briefing
from oracle.content.situation import Situation
from oracle.core.grammar import capitalised
from oracle.engine.state import Step
from oracle.games.contract import StoryTurn, game
from oracle.story.adventure import progress, showdown
from oracle.story.director import dealing, outcomes, roles, staging, ways
from oracle.story.living import briefed, placing, telling
from oracle.story.scene_change import open_scene
from oracle.story.state import PROGRESS_NEEDED, Staged


class Next(Step):
    step = "director.next"

    def run(self, t: StoryTurn) -> None:
        quest, direction = roles.directed(t)
        if quest.how:
            if "aftermath" in direction.beats or not _open_one(t, ["aftermath"]):
                progress.end(t)
        elif not _open_one(t, dealing.pressing_beats(t)):
            Finale().run(t)


class Finale(Step):
    step = "director.finale"

    def run(self, t: StoryTurn) -> None:
        quest, direction = roles.directed(t)
        quest.parts = []
        if not _open_one(t, ["finale"]):  # the campaign excludes them all
            quest.part, direction.scene = "showdown", None
            open_scene(t, quest.plot.goal, quest.plot.lair.name)
            briefed.cast_adversary(t, "villain", arrives=True)
        showdown.begin(t, quest, unready=max(0, PROGRESS_NEEDED - direction.progress))


class Brief(Step):
    """Work out the scene's briefing, which few turns need, and leave it in the turn under that key."""

    step = "director.brief"
    key: str

    def run(self, t: StoryTurn) -> None:
        scene = roles.directed(t)[1].scene
        if scene and (situation := situations.find(t.state.setup.universe, scene.id)):
            t.worked_out[self.key] = Briefing.model_validate(staging.briefing(t, scene.id, situation, scene.roles))


def open_first(t: StoryTurn) -> None:
    quest, direction = roles.directed(t)
    if not _open_one(t, ["opening"]):
        direction.beats.append("opening")
        open_scene(t, quest.plot.goal, t.state.world[direction.cast["home"]].name, first=True)


def _open_one(t: StoryTurn, beats: list[str]) -> bool:
    """A less pressing beat with a fresh situation comes before one that would repeat."""
    needed = [each for each in beats[:1] if each == "dilemma"]
    tries = [(beat, again) for group in (needed, beats) for again in (False, True) for beat in group]
    for beat, again in tries:
        if dealt := dealing.deal(t, beat, again=again):
            stage(t, *dealt)
            return True
    return False


def stage(t: StoryTurn, id_: str, situation: Situation, cast: dict[str, str]) -> None:
    quest, direction = roles.directed(t)
    wording, finale = situation.wording(t.lang), situation.beat == "finale"
    if not game(t).fit_pcs(t.state):
        game(t).respite(t)
    place = staging.place_of(t, situation, cast)
    cast["here"] = place.id
    staging.cast_props(t, situation, cast)
    goal = capitalised(roles.fill(t, wording.goal, cast))
    open_scene(t, goal, first=situation.beat == "opening")
    place.properties = sorted({*place.properties, "listed"})
    placing.enter(t, place)
    t.state.story.scene.place = place.name
    staging.gather(t, situation, cast)
    quest.part = "showdown" if finale else situation.beat
    direction.beats.append(situation.beat)
    direction.scene = Staged(id=id_, roles=cast, obstacle=situation.obstacle)
    progress.record(t, t.word("story.adventures.scene_deed", goal=goal))
    telling.tell(t, roles.fill(t, wording.opens, cast, id_))
    outcomes.apply(t, situation.arrives, wording)
    ways.offer(t, situation, cast)
