"""A thread comes due as a situation: a short scene, cast from the world, that any fitting ruling can settle."""

from oracle.content import situations
from oracle.content.deeds import Way
from oracle.core.audience import TABLE
from oracle.engine.state import Option, Pending, Step
from oracle.games.contract import StoryTurn, game
from oracle.story.adventure.choices import chance_of, described, test
from oracle.story.attempts import Consequence
from oracle.story.generators.draws import deal
from oracle.story.known import remember
from oracle.story.living import effects, present, telling, threads
from oracle.story.living.effects import Cast
from oracle.story.mystery.building import strangers
from oracle.story.scene_change import open_scene
from oracle.world.entities import Entity
from oracle.world.store import Running


def open_due(t: StoryTurn, *, new_scene: bool = True) -> bool:
    """Bring on the thread whose time has come, if the heroes are free to face it. Never twice running."""
    story, world = t.state.story, t.state.world
    pcs = game(t).fit_pcs(t.state)
    quest = story.quest
    engaged = world.situation or game(t).busy(t.state) or (quest and (quest.fork or quest.parts[1:] == []))
    if engaged or not pcs or world.came_due >= story.scene.number or (thread := threads.due(t)) is None:
        return False
    roles = {"hero": present.hero(t, pcs[0]).id, "thread": thread.id}
    if (person := world.get(thread.about)) and person.kind == "person" and person.status not in ("dead", "gone"):
        roles["person"] = person.id
    tags = {role: present.tags(t, world[id_]) for role, id_ in roles.items()}
    tags["thread"] |= {"written"} if thread.outcome else set()
    fitting = [id_ for id_, each in situations.listed().items() if all(one.holds(tags) for one in each.when)]
    id_ = deal(t, "situations", fitting)
    situation = situations.listed()[id_]
    if "person" not in roles and any(each.role == "person" for each in situation.arrives):
        roles["person"] = thread.about = _stranger(t).id
    scene = Cast(pc=pcs[0], roles=roles, family=id_)
    slots = scene.slots(t) | {"outcome": thread.outcome, "cause": thread.text}
    if new_scene:
        open_scene(t, telling.variant(t, "", situation.wording(t.lang).goal, slots))
    world.situation, world.came_due = Running(id=id_, pc=scene.pc, roles=roles), story.scene.number
    telling.change(t, "thread_due", thread=thread)
    telling.tell(t, telling.variant(t, id_, situation.wording(t.lang).opens, slots))
    effects.apply(t, situation.arrives, scene)
    options = [
        Option(text=_label(t, way, scene), then=Take(number=number).call()) for number, way in enumerate(situation.ways)
    ]
    question = t.word("story.adventures.which")
    t.state.put_offer(Pending(kind="situation", question=question, audience=TABLE, options=options, lasting=True))
    remind(t)
    return True


def remind(t: StoryTurn) -> None:
    options = next((each.options for each in t.state.offers if each.kind == "situation"), [])
    t.fields["options"] = [{"text": option.text, "source": "tables"} for option in options]
    for number, option in enumerate(options, 1):
        t.show("story.generators.option", number=number, text=option.text)


def _stranger(t: StoryTurn) -> Entity:
    [person] = strangers(t, 1)
    return remember(t, "people", person.name, person.role, gender=person.gender)


def _label(t: StoryTurn, way: Way, scene: Cast) -> str:
    label = telling.variant(t, "", way.wording(t.lang).label, scene.slots(t))
    if way.roll is None or way.roll == "any":
        return label
    return described(t, label, way.roll, 1 + way.hard, chance_of(t, way.roll, 1 + way.hard))


class Take(Step):
    """One of the suggested ways out of the running situation."""

    step = "world.take_way"
    number: int

    def run(self, t: StoryTurn) -> None:
        if (scene := effects.end_situation(t)) is None:
            return
        ways = situations.listed()[scene.family].ways
        way = ways[min(self.number, len(ways) - 1)]
        t.say("story.adventures.taken", label=telling.variant(t, "", way.wording(t.lang).label, scene.slots(t)))
        then = Taken(way=way, scene=scene)
        if way.roll and way.roll != "any":
            test(t, way.roll, 1 + way.hard, then)
        else:
            then.run(t)


class Taken(Consequence):
    step = "world.way_taken"
    way: Way
    scene: Cast

    def run(self, t: StoryTurn) -> None:
        wording, failed = self.way.wording(t.lang), self.outcome == "failure"
        scene = self.scene.model_copy(update={"approach": self.approach})
        scene.edge = telling.variant(t, "", wording.edge, scene.slots(t))
        telling.tell(t, telling.variant(t, scene.family, wording.failed if failed else wording.done, scene.slots(t)))
        effects.apply(t, self.way.fail if failed else self.way.do, scene)
        if self.outcome == "partial":
            effects.complicate(t, t.state.world[scene.roles["hero"]], "", scene)
