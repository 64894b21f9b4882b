"""What comes of a directed scene: its effects, and its end."""

from collections.abc import Iterable
from typing import get_args

from oracle.content import situations
from oracle.content.situation import Gains, Situation
from oracle.core.tracks import Approach
from oracle.engine.state import Step
from oracle.games.contract import Staging, StoryTurn, game
from oracle.story.adventure import legacy, progress
from oracle.story.director import casting, roles
from oracle.story.generators.draws import deal
from oracle.story.living import effects, present, telling, threads
from oracle.story.state import PROGRESS_NEEDED, Prize
from oracle.world.entities import Entity
from oracle.world.rules import Effect

DELAYS_PER_SETBACK = 2
_PLAN = [Effect(verb="plan")]


def running(t: StoryTurn) -> Situation | None:
    quest = t.state.story.quest
    scene = quest.direction.scene if quest and quest.direction else None
    return situations.find(t.state.setup.universe, scene.id) if scene else None


def apply(t: StoryTurn, listed: Iterable[Effect], gains: Gains, approach: Approach | None = None) -> None:
    """`gains` names the edge and the scar, unless it leaves that to the situation."""
    _, direction = roles.directed(t)
    situation, pc = running(t), roles.lead_pc(t)
    assert direction.scene and situation
    cast, usual = direction.scene.roles, situation.wording(t.lang)
    scene = effects.Cast(pc=pc, roles=cast | {"hero": present.hero(t, pc).id}, family=direction.scene.id)
    for effect in listed:
        if effect.verb == "edge":
            named = gains if gains.edge else usual
            name = roles.fill(t, named.edge, cast)
            use = roles.fill(t, named.use, cast) or telling.line(t, "told.edge_used", edge=name)
            progress.gain(t, Prize(name=name, use=use, approach=approach or deal(t, "edges", get_args(Approach))))
        elif effect.verb == "scar":
            legacy.scar(t, roles.fill(t, gains.scar or usual.scar, cast), approach)
        elif effect.verb == "play":
            if effect.value.partition(" ")[0] in game(t).procedures(t.state):
                stage(t, effect.value, t.state.story.scene.goal, t.state.world[cast["foes"]], approach)
        elif one := scene.entity(t, effect.role):
            _apply(t, effect, one, scene)


def _apply(t: StoryTurn, effect: Effect, one: Entity, scene: effects.Cast) -> None:
    """The effects that only an adventure has are played here, and the others as any deed's are."""
    match effect.verb:
        case "progress":
            _progress(t, int(effect.value or 1))
        case "plan":
            _plan(t, int(effect.value or 1))
        case "pay" if effect.value == "setback":
            _plan(t, 1)
        case "lose":
            legacy.lose(t, one)
        case "bond":
            legacy.bond(t, one)
        case "gear":
            legacy.gear(t, scene.pc, one)
        case "rest":
            game(t).respite(t)
        case "end":
            progress.finish(t, effect.value)
        case "open":
            name = telling.line(t, f"threads.{effect.value}_with", who=one)
            cause = t.word("story.director.cause", at=roles.at(t, scene.roles["here"]))
            threads.open_(t, name, effect.value, about=one, cause=cause)
        case _:
            effects.apply(t, [effect], scene)
            legacy.tag(one, without=("sought",) if (effect.verb, effect.value) == ("move", "hero") else ())


def stage(t: StoryTurn, play: str, label: str, against: Entity, approach: Approach | None) -> None:
    name, _, argument = play.partition(" ")
    place, foe = t.state.story.scene.place, casting.adversary(t, against)
    game(t).stage(t, Staging(name, argument, roles.lead_pc(t), label, place, foe, approach))


def _progress(t: StoryTurn, by: int) -> None:
    quest, direction = roles.directed(t)
    before, direction.progress = direction.progress, max(0, min(PROGRESS_NEEDED, direction.progress + by))
    if direction.progress != before and not quest.how:
        t.say("story.director.progress", done=direction.progress, total=PROGRESS_NEEDED)


def _plan(t: StoryTurn, by: int) -> None:
    quest, _ = roles.directed(t)
    for _step in range(0 if quest.how else by):
        progress.set_back(t)
    if by < 0 < quest.setbacks:
        before, quest.setbacks = quest.setbacks, max(0, quest.setbacks + by)
        t.say("story.adventures.setback", before=before, after=quest.setbacks)


def close_scene(t: StoryTurn, outcome: str) -> None:
    """Whoever stood in the way no longer does. They may be spoken to until the heroes move on."""
    quest, direction = roles.directed(t)
    assert direction.scene
    direction.scene.outcome = outcome
    for person in present.foes(t):
        person.status = "passed"
    if quest.part == "aftermath":
        progress.end(t)


class Over(Step):
    """The scene has ended by the player's own deed, and by none of its ways."""

    step = "director.over"
    outcome: str
    approach: Approach | None = None

    def run(self, t: StoryTurn) -> None:
        _, direction = roles.directed(t)
        if (situation := running(t)) is None or direction.scene is None or direction.scene.outcome:
            return
        wording = situation.wording(t.lang)
        said, listed = {
            "success": (wording.settled, situation.settled),
            "failure": (wording.failed, situation.failed or _PLAN),
            "left": (wording.left, situation.left),
        }[self.outcome]
        if self.outcome == "success":
            telling.change(t, "settled")
        telling.tell(t, roles.fill(t, said, direction.scene.roles))
        apply(t, listed, wording, self.approach)
        close_scene(t, self.outcome)


class Delay(Step):
    """The heroes wait or rest of their own accord, and the villain does not."""

    step = "director.delay"

    def run(self, t: StoryTurn) -> None:
        quest, direction = roles.directed(t)
        direction.delays += 1
        if direction.delays % DELAYS_PER_SETBACK == 0 and quest.part != "showdown":
            _plan(t, 1)
