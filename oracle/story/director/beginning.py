"""Beginning a directed adventure, from a premise or from the loose ends of the last."""

from itertools import pairwise
from typing import Any

from oracle.content.plot import Lair, Patron, Plot
from oracle.content.premise import Premise
from oracle.core.grammar import capitalised
from oracle.engine.state import Step
from oracle.games.contract import StoryTurn
from oracle.story.adventure.interlude import make_way
from oracle.story.director import casting, goals, roles, scenes, sequels
from oracle.story.generators.draws import phrase
from oracle.story.known import remember
from oracle.story.living import present
from oracle.story.state import Adventure, Direction, Story
from oracle.world.entities import Entity

# A written plot's texts. The first three need the cast to be worded, and situations take the place of the others.
_TEXTS = ("title", "hook", "goal", "lead", "revelation", "showdown", "victory", "defeat")


class Begin(Step):
    step = "director.begin"
    premise: Premise

    def run(self, t: StoryTurn) -> None:
        make_way(t, self.premise.hero)
        t.state.story.legacy.motifs = self.premise.motifs
        _begin(t, sequels.Sequel(self.premise, own=list(self.premise.cast()) if self.premise.text else []))


class Sequel(Step):
    step = "director.sequel"

    def run(self, t: StoryTurn) -> None:
        make_way(t)
        _begin(t, sequels.grow(t))


def _begin(t: StoryTurn, sequel: sequels.Sequel) -> None:
    story, premise, own, reckoning = t.state.story, sequel.premise, sequel.own, sequel.reckoning
    present.link_sheets(t)
    cast, ats = casting.cast(t, premise)
    ids = {role: one.id for role, one in cast.items()}
    own += ["foes"] * ("villain" in own and "foes" not in own)
    direction = Direction(kind=premise.kind, cast=ids, ats=ats, own=own, motifs=premise.motifs, reckoning=reckoning)
    direction.angle, direction.about = premise.angle, premise.about
    ally, lair = cast["ally"], cast["lair"]
    blank: dict[str, Any] = dict.fromkeys(_TEXTS, "")
    plot = Plot(
        **blank,
        choices=[],
        patron=Patron(name=ally.name, role=ally.text),
        villain=casting.adversary(t, cast["villain"]),
        henchmen=casting.adversary(t, cast["foes"]),
        mystery=f"scene {story.scene.number}",
        lair=Lair(name=lair.name, at="", text=lair.text),
    )
    quest = Adventure(plot=plot, direction=direction, parts=["lair", "showdown"], villain_known=True)
    story.adventure, story.tension = quest, Story().tension
    about = ids | sequel.about
    told = [goals.linked(t, sequel.link, about), *_introductions(t, direction), goals.draw_plan(t, direction)]
    written = {
        "title": premise.title or capitalised(goals.said(t, direction, "title")),
        "goal": premise.goal or goals.said(t, direction, "goal"),
        "hook": _summary(t, told, cast),
        "lair": Lair(name=lair.name, at=roles.at(t, lair.id), text=lair.text),
    }
    quest.plot = plot.model_copy(update=written)
    if sequel.hint:
        t.say("story.adventures.hook", text=goals.linked(t, sequel.hint, about))
    t.say("story.adventures.title", title=quest.plot.title)
    t.say("story.adventures.hook", text=quest.plot.hook)
    remember(t, "threads", quest.plot.goal)
    scenes.open_first(t)
    t.fields["adventure"] = quest.public()


def _introductions(t: StoryTurn, direction: Direction) -> list[str]:
    """How things stand. Those whom the player has not met or named are introduced by what they are."""
    world, cast = t.state.world, direction.cast
    met = {id_ for past in t.state.story.legacy.past for id_ in past.cast.values()}
    names, said = roles.slots(t, cast), dict[str, str]()
    for role in ("villain", "stake", "ally"):
        one = world[cast[role]]
        described = (
            one.kind == "person" and one.text[:1].islower() and not (one.fact("faced") or "bond" in one.properties)
        )
        if one.id not in met and described and (role not in direction.own or one.name[:1].isupper()):
            text = one.text.rstrip(".")
            if role == "villain" and role not in direction.own and "leader" not in one.properties:
                said[role] = phrase(t, "story.director.risen", who=names[role], text=text)
            else:
                said[role] = t.word(f"story.director.meet_{role}", who=names[role], text=text)
    return [said.pop("villain", ""), goals.said(t, direction, "brief"), *said.values()]


def _summary(t: StoryTurn, told: list[str], cast: dict[str, Entity]) -> str:
    """The villain is not named again at the start of a sentence, if the one before spoke of nobody else."""
    villain = present.noun(t, cast["villain"])
    name, others = capitalised(villain), [cast[role].name for role in ("ally", "stake")]
    told = [each for each in told if each]
    joined = told[:1]
    for before, part in pairwise(told):
        last = before.rpartition(". ")[2]
        follows = last.startswith(name) and not any(each in last for each in others)
        if follows and part.startswith(f"{name} "):
            part = t.word("story.director.he", who=villain) + part.removeprefix(name)
        joined.append(part)
    return " ".join(joined)
