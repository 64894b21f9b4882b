"""Questions that the sheet or the state of play settles: health, gear, company, a chase, the goal."""

import re
from collections.abc import Callable

from oracle.content import briefings
from oracle.core.audience import TABLE
from oracle.core.names import fold
from oracle.games.contract import Fights, StoryTurn, game
from oracle.intent.asking import opposition, recollection
from oracle.intent.asking.question import Question, stems, vocabulary
from oracle.intent.asking.settled import Answer, report
from oracle.story.generators.draws import allowed, universe_of
from oracle.story.living import briefed, furnishing, learning, looking, present, senses, telling
from oracle.story.living.telling import line
from oracle.world import making
from oracle.world.entities import Entity

# What a scene may have written an answer to. The hero's own affairs come before anything written.
_OF_THE_SCENE = (
    *("their_arms", "their_distance", "their_doings", "way_out", "getting_past", "the_lair", "routes", "alone"),
    *("deadline", "honest", "amiss", "situation", "company"),
)


def of_the_hero(t: StoryTurn, question: Question) -> Answer | None:
    return _first(t, question, [each for each in vocabulary(t.lang)["standing"] if each not in _OF_THE_SCENE])


def answer(t: StoryTurn, question: Question) -> Answer | None:
    return _first(t, question, [each for each in vocabulary(t.lang)["standing"] if each in _OF_THE_SCENE])


def _first(t: StoryTurn, question: Question, names: list[str]) -> Answer | None:
    patterns, hero = vocabulary(t.lang)["standing"], question.finder.hero
    fitting = (each for each in names if re.search(patterns[each], question.plain))
    return next(filter(None, (_READINGS[each](t, question, hero) for each in fitting)), None) if hero else None


def as_told(t: StoryTurn, way: str, one: Entity) -> str:
    """What one of the hero's ways of learning would tell, taken back out of the narration."""
    before = len(t.brief.beats)
    senses.learn(t, way, one)
    said = " ".join(each.prose for each in t.brief.beats[before:])
    del t.brief.beats[before:]
    return said


def _health(t: StoryTurn, question: Question, one: Entity) -> Answer | None:
    card = next((each for each in game(t).cards(t.state, TABLE) if each.name == one.sheet), None)
    if card is None or not card.gauges:
        return None
    gauge, left = card.gauges[0], card.gauges[0].value
    if isinstance(t.system, Fights):  # some games count bruises apart from wounds
        left = t.system.health(t.state).get(card.name, left)
    grade = "unhurt" if left >= gauge.most else "grazed" if 3 * left >= 2 * gauge.most else "hurt"
    grade = "badly_hurt" if 3 * left < gauge.most else grade
    whose = "you" if one.side == "hero" else "other"
    said = line(t, f"answers.{whose}_{grade}", it=one)
    figures = line(t, "answers.gauge", label=gauge.label, left=left, most=gauge.most)
    if question.says("being_well"):
        return report(f"{said} {figures}", grade in ("unhurt", "grazed"))
    if question.says("being_grave"):
        return report(f"{said} {figures}", grade in ("hurt", "badly_hurt"))
    return report(f"{said} {figures}", grade != "unhurt" if question.says("being_hurt") else None)


def _their_health(t: StoryTurn, question: Question, _: Entity) -> Answer | None:
    return next((_health(t, question, each) for each in question.others or present.foes(t)), None)


def _gear(t: StoryTurn, _: Question, hero: Entity) -> Answer:
    return report(as_told(t, "belongings", hero))


def _armed(t: StoryTurn, _: Question, hero: Entity) -> Answer:
    arms = [each for each in t.state.world.at(hero.id) if "weapon" in present.tags(t, each)]
    return report(line(t, "looking.carrying", names=arms), True) if arms else report(as_told(t, "belongings", hero))


def _carried(t: StoryTurn, question: Question, hero: Entity) -> Answer | None:
    held = [each for each in t.state.world.at(hero.id) if each.shown_to(TABLE)]
    noun = question.noun()
    if noun is None or len(question.stems - stems(noun.typed, t.lang)) > 0:
        return None
    meant = question.finder.known(noun)
    asked = [each for each in held if each is meant or any(word.endswith(noun.head) for word in each.words)]
    if asked:
        return report(line(t, "looking.carrying", names=asked), True)
    if t.state.story.quest and meant and meant.kind == "thing" and not noun.indefinite and not noun.mine:
        return report(line(t, "answers.not_yours", it=meant), False)
    match = making.match_of(noun.typed, t.lang, "thing") if t.state.story.quest and meant is None else None
    properties = set(match.motif.properties) if match and furnishing.exists_here(t, match.motif.id) else set()
    everyday = "portable" in properties and not properties & {"weapon", "valuable", "key", "magic", "readable"}
    return report(line(t, "answers.among_your_things"), True) if everyday else None


def _place(t: StoryTurn, _: Question, hero: Entity) -> Answer:
    if (here := present.here(t)) is None:
        return report(line(t, "looking.nowhere"))
    quest, entry = t.state.story.quest, briefed.entry_of(t, here)
    ats = {each.name: each.at for each in universe_of(t).places}
    ats |= {quest.plot.lair.name: quest.plot.lair.at} if quest else {}
    at = entry.at if isinstance(entry, briefings.Place) else ats.get(here.name)
    return report(line(t, "answers.you_are_at", at=at) if at else line(t, "answers.your_place", place=here))


def _company(t: StoryTurn, _: Question, hero: Entity) -> Answer:
    people = [looking.with_status(t, each) for each in present.people(t)][: looking.MOST_SHOWN]
    return report(line(t, "looking.people" if people else "looking.nobody", names=people))


def _alone(t: StoryTurn, question: Question, hero: Entity) -> Answer | None:
    """With nobody in sight, whether someone lurks is still for the dice."""
    return report(_company(t, question, hero).text) if present.people(t) else None


def _with_me(t: StoryTurn, question: Question, hero: Entity) -> Answer | None:
    people, ready = question.others, universe_of(t).hero
    pets = [each.typed for each in question.words[1:] if each.typed.istitle() and each.typed in ready.concept.split()]
    if pets and not people and ready.name == hero.name:
        return report(line(t, "answers.with_you", it=pets[0]), True)
    if question.asks != "whether" or len(people) != 1 or question.rest - stems(vocabulary(t.lang)["staying"], t.lang):
        return None
    [one] = people
    if present.is_near(t, one):
        return report(line(t, "answers.with_you", it=one), True) if one.at else None
    place = next((each for each in t.state.world.holders(one) if each.kind == "place"), None)
    return report(line(t, "looking.is_at" if place else "looking.is_missing", it=one, place=place or ""), False)


def _my_mount(t: StoryTurn, question: Question, _: Entity) -> Answer | None:
    """What the player says of their own means of travel is true, until the story has put it elsewhere."""
    one = question.subject() if t.state.story.quest else None
    return report(line(t, "answers.mount", it=one), True) if one and present.is_near(t, one) else None


def _goal(t: StoryTurn, _: Question, hero: Entity) -> Answer | None:
    quest = t.state.story.quest
    return report(line(t, "looking.goal", goal=quest.plot.goal[0].lower() + quest.plot.goal[1:])) if quest else None


def _next_move(t: StoryTurn, question: Question, hero: Entity) -> Answer | None:
    if (goal := _goal(t, question, hero)) is None:
        return None
    if pending := t.state.story.quest and t.state.story.quest.fork:
        ways = [re.sub(r" \([^()]*\)$", "", each.text) for each in pending.options]
        return report(f"{goal.text} {line(t, 'answers.ways', names=[each[0].lower() + each[1:] for each in ways])}")
    return opposition.trial(t, question, hero) or report(
        f"{goal.text} {line(t, 'looking.lead', lead=learning.lead(t))}"
    )


def _declining(t: StoryTurn, _: Question, hero: Entity) -> Answer | None:
    fork = t.state.story.quest.fork if t.state.story.quest else None
    free = fork and any(vocabulary(t.lang)["riskless"] in each.text for each in fork.options)
    return report(line(t, "answers.declining")) if free else None


def _amiss(t: StoryTurn, _: Question, hero: Entity) -> Answer | None:
    said = as_told(t, "clue", hero) if t.state.story.quest else ""
    return report(said) if said else None


def _gossip(t: StoryTurn, _: Question, hero: Entity) -> Answer | None:
    said = as_told(t, "overheard", hero) if t.state.story.quest else ""
    return report(line(t, "answers.gossip", text=said)) if said else None


def _sheet(t: StoryTurn, _: Question, hero: Entity) -> Answer:
    return report(line(t, "answers.sheet"))


def _gear_use(t: StoryTurn, question: Question, hero: Entity) -> Answer | None:
    one = next((each for each in question.called if each.sheet and each.at == hero.id), None)
    return report(line(t, "answers.gear_use", it=one)) if one else None


def _captive(t: StoryTurn, question: Question, _: Entity) -> Answer | None:
    """Nobody who is here, untied, with no foe left standing, is a prisoner."""
    one = next((each for each in question.others if present.is_near(t, each) and not present.is_foe(each)), None)
    free = one and one.status != "bound" and not present.foes(t) and t.state.story.quest
    return report(line(t, "answers.with_you", it=one), False) if free else None


def _chances(t: StoryTurn, _: Question, hero: Entity) -> Answer:
    return report(line(t, "answers.chances"))


def _memory(t: StoryTurn, question: Question, _: Entity) -> Answer | None:
    return report(line(t, "answers.memory")) if t.state.story.quest and not question.others else None


def _so_far(t: StoryTurn, _: Question, hero: Entity) -> Answer | None:
    return report(as_told(t, "recall", hero)) if t.state.story.quest else None


def _patron(t: StoryTurn, _: Question, hero: Entity) -> Answer | None:
    patron = t.state.story.quest.plot.patron if t.state.story.quest else None
    return report(line(t, "answers.person", it=patron.name, role=patron.role)) if patron else None


def _attitude(t: StoryTurn, question: Question, _: Entity) -> Answer | None:
    """How someone treats the hero is plain to see. It says nothing of their guilt."""
    one = next((each for each in question.others if present.is_near(t, each)), None)
    if one is None:
        return None
    return report(line(t, "answers.attitude", it=one, attitude=telling.attitude_word(t, one)))


def _self(t: StoryTurn, question: Question, hero: Entity) -> Answer | None:
    ready, skills = universe_of(t).hero, [each.name for each in game(t).skills(t.state, hero.sheet)]
    said = [line(t, "answers.good_at", names=skills)] if skills else []
    if ready.name == hero.name and allowed(t, [f"{ready.concept} {ready.motivation}"]):
        said.insert(0, line(t, "answers.you_are", name=ready.name, concept=ready.concept, motivation=ready.motivation))
    if question.says("powers") and (gear := [each for each in t.state.world.at(hero.id) if each.sheet]):
        said.append(line(t, "answers.relying_on", names=gear))
    return report(" ".join(said)) if said else None


def _at_that_place(t: StoryTurn, question: Question, hero: Entity) -> Answer | None:
    here, places = present.here(t), [each for each in question.named if each.kind == "place"]
    return report(_place(t, question, hero).text, here in places) if here and places else None


def _demeanour(t: StoryTurn, question: Question, _: Entity) -> Answer | None:
    """How someone seems is there to be seen."""
    one = next((each for each in question.others if present.is_near(t, each)), None)
    if one is None or not (briefed.entry_of(t, one) or one.side == "suspect"):
        return None
    seen = furnishing.lasting(t, one, "looks")
    return report(f"{seen} {line(t, 'answers.attitude', it=one, attitude=telling.attitude_word(t, one))}".strip())


def _the_proof(t: StoryTurn, _: Question, hero: Entity) -> Answer | None:
    case = t.state.story.case
    proof = making.called(t.state.world, t.word("story.cases.proof"), t.lang)
    cache = t.state.world.get(proof.at) if proof else None
    return report(recollection.sentences(case.truth)[-1]) if case and cache and cache.kind == "thing" else None


def _that_one(t: StoryTurn, question: Question, _: Entity) -> Answer | None:
    world = t.state.world
    latest = [each for each in map(world.get, world.named) if each and each.shown_to(TABLE)] + present.people(t)
    latest = [*(present.foes(t) if question.stems else []), *latest]  # "these men" are the foes
    fitting = (each for each in latest if each.side != "hero" and (each.kind == "person") == (question.asks == "who"))
    return next((report(said) for each in fitting if (said := recollection.portrait(t, each))), None)


def _deadline(t: StoryTurn, question: Question, hero: Entity) -> Answer | None:
    quest, goal = t.state.story.quest, _goal(t, question, hero)
    if quest is None or goal is None:
        return None
    hurry = vocabulary(t.lang)["in_a_hurry"]
    pressing = [each for each in recollection.sentences(quest.plot.hook) if re.search(hurry, fold(each))]
    unhurried = "" if re.search(hurry, fold(goal.text)) else line(t, "answers.no_deadline")
    return report(pressing[-1] if pressing else f"{goal.text} {unhurried}".strip())


def deadline(t: StoryTurn, question: Question) -> Answer | None:
    return _deadline(t, question, question.finder.hero) if question.finder.hero else None


def _situation(t: StoryTurn, question: Question, hero: Entity) -> Answer | None:
    ahead = _next_move(t, question, hero)
    return ahead and report(f"{recollection.lately(t)} {ahead.text}".strip())


def _supplies(t: StoryTurn, question: Question, hero: Entity) -> Answer | None:
    """No game counts them, so they last until the story says otherwise."""
    lost = any(each.kind == "thing" and each.at != hero.id for each in question.named)
    return report(line(t, "answers.supplies"), True) if t.state.story.quest and not lost else None


def _to_hand(t: StoryTurn, _: Question, hero: Entity) -> Answer | None:
    furnishing.furnish(t, present.here(t))
    things = present.things(t)[: looking.MOST_SHOWN]
    return report(f"{line(t, 'looking.things', names=things)} {as_told(t, 'belongings', hero)}") if things else None


def _edges(t: StoryTurn, _: Question, hero: Entity) -> Answer:
    quest = t.state.story.quest
    edges = [*(each.name for each in (quest.edges if quest else [])), *t.state.world.edges]
    return report(line(t, "answers.edges" if edges else "answers.no_edge", names=edges))


_READINGS: dict[str, Callable[[StoryTurn, Question, Entity], Answer | None]] = {
    each.__name__.lstrip("_"): each
    for each in (
        *(_health, _their_health, _gear, _armed, _carried, _place, _company, _alone),
        *(_with_me, _my_mount, _goal, _next_move, _declining, _amiss, _gossip, _sheet),
        *(_chances, _memory, _so_far, _patron, _attitude, _self, _at_that_place, _demeanour),
        *(_gear_use, _captive),
        *(_the_proof, _that_one, _deadline, _situation, _supplies, _to_hand, _edges),
        *(opposition.their_arms, opposition.their_distance, opposition.their_coming, opposition.their_doings),
        *(opposition.weak_point, opposition.the_lair, opposition.routes, opposition.getting_past),
        *(opposition.way_out, opposition.with_my_means, opposition.foes, opposition.trial),
        opposition.honest,
    )
}
