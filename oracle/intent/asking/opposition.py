"""Questions on what stands in the way, which the state of play settles: the foes, a chase, the road to the lair."""

from oracle.games.contract import StoryTurn
from oracle.intent.asking import recollection
from oracle.intent.asking.question import Question
from oracle.intent.asking.settled import Answer, report
from oracle.story.living import briefed, furnishing, present
from oracle.story.living.telling import line
from oracle.world.entities import Entity


def their_arms(t: StoryTurn, question: Question, _: Entity) -> Answer | None:
    """Foes are armed, so the dice must not say otherwise."""
    quest, asked = t.state.story.quest, question.others or present.foes(t)
    if not (quest and asked and asked[0].side in ("foes", "villain")):
        return None
    adversary = quest.plot.villain if asked[0].side == "villain" else quest.plot.henchmen
    said = line(t, "answers.armed_afar" if adversary.ranged else "answers.armed_close", it=asked[0])
    return (recollection.by_facet(t, question) or report(said))._replace(yes=None)


def their_distance(t: StoryTurn, question: Question, _: Entity) -> Answer | None:
    under_way, facing = t.state.story.trial, present.foes(t)
    about_them = facing and (facing[0] in question.called or (question.says("of_them") and not question.called))
    running = under_way and under_way.status == "running"
    if about_them:
        return None if running else report(line(t, "answers.close_by", it=facing[0]))
    shown = (each for each in question.called if each.kind == "thing" and briefed.entry_of(t, each))
    near = next((each for each in shown if present.is_near(t, each)), None)
    return report(line(t, "answers.in_view", it=near)) if near else None


def their_coming(t: StoryTurn, _: Question, hero: Entity) -> Answer | None:
    return report(line(t, "answers.any_minute")) if present.foes(t) else None


def their_doings(t: StoryTurn, question: Question, _: Entity) -> Answer | None:
    one = next((each for each in question.others if present.is_near(t, each) and briefed.entry_of(t, each)), None)
    return report(furnishing.lasting(t, one, "looks")) if one and question.says("activity") else None


def weak_point(t: StoryTurn, question: Question, _: Entity) -> Answer | None:
    quest = t.state.story.quest
    if quest is None or any(each.side != "villain" for each in question.others):
        return None
    villain = quest.plot.villain
    if any(villain.flaw in f"{each.told} {each.use}" for each in quest.edges):
        return report(line(t, "answers.weak_point", name=villain.name, flaw=villain.flaw))
    return None


def the_lair(t: StoryTurn, question: Question, _: Entity) -> Answer | None:
    """The way there is a part of the adventure, and no ten-minute walk."""
    quest = t.state.story.quest
    if not quest or "case" in quest.parts or t.state.story.open_case or quest.part == "showdown":
        return None
    lair = next((each for each in question.named if each.name == quest.plot.lair.name), None)
    key = "answers.in_view" if quest.part in ("lull", "lair") else "answers.far_off"
    return report(line(t, key, it=lair)) if lair and lair is not present.here(t) else None


def routes(t: StoryTurn, _: Question, hero: Entity) -> Answer | None:
    quest = t.state.story.quest
    return report(line(t, "answers.routes")) if quest and quest.part == "road" and quest.fork else None


def getting_past(t: StoryTurn, question: Question, hero: Entity) -> Answer | None:
    return with_my_means(t, question, hero) if present.foes(t) else None


def way_out(t: StoryTurn, _: Question, hero: Entity) -> Answer | None:
    """No scene is a dead end, so the dice must not make it one."""
    here = present.here(t)
    if not (t.state.story.quest and here and present.foes(t)):
        return None
    return report(f"{furnishing.lasting(t, here, 'looks')} {line(t, 'answers.run_for_it')}".strip())


def with_my_means(t: StoryTurn, _: Question, hero: Entity) -> Answer | None:
    """What the hero can do with their own gear is for a check to say, and not for a coin."""
    return report(line(t, "answers.worth_a_try")) if t.state.story.quest else None


def foes(t: StoryTurn, _: Question, hero: Entity) -> Answer | None:
    under_way = t.state.story.trial
    chasing = [under_way.against] if under_way and under_way.status == "running" and under_way.kind == "chase" else []
    names = chasing or [present.noun(t, each) for each in present.foes(t)]
    return report(line(t, "answers.facing", names=names)) if names else None


def trial(t: StoryTurn, question: Question, hero: Entity) -> Answer | None:
    """Only the signs already seen: how many steps the danger has left is the GM's secret."""
    under_way = t.state.story.trial
    if under_way is None or under_way.status != "running" or under_way.kind == "negotiation":
        return None
    if question.says("counting") and question.says("of_pursuers"):
        return None  # how many cars, and not how many obstacles
    stage = "worse" if under_way.peril.done else "calm"
    last = under_way.peril.reached[-1].name if under_way.peril.done else ""
    danger = line(t, f"answers.{under_way.kind}_{stage}", step=last) if under_way.kind != "journey" else ""
    ahead = line(t, "answers.still_ahead", names=[each.name for each in under_way.path.steps[under_way.path.done :]])
    return report(f"{danger} {ahead}".strip())


def honest(t: StoryTurn, question: Question, _: Entity) -> Answer | None:
    """No adventure has a false patron, so the dice must not make one."""
    if len(asked := question.others) != 1:
        return None
    keys = {"patron": "honest", "foes": "no_trust", "villain": "no_trust"}
    key = "own_reasons" if "contact" in asked[0].properties else keys.get(asked[0].side or "")
    return report(line(t, f"answers.{key}", it=asked[0])) if key else None
