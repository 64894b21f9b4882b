"""What the hero learns from people, from clues and by thinking."""

from oracle.content import briefings
from oracle.core.grammar import capitalised
from oracle.games.contract import StoryTurn
from oracle.story.generators.draws import allowed, deal, draw_text, name_for
from oracle.story.living import briefed, furnishing, present, telling
from oracle.story.living.telling import line, say, tell
from oracle.world import making
from oracle.world.entities import Entity, Fact

MOST_RECALLED = 5


def clue(t: StoryTurn, one: Entity) -> bool:
    """Something telling about a place or a thing, if any is left. While a case is open, a lead on its board instead."""
    if t.state.story.open_case:
        say(t, "looking.lead", lead=lead(t))
        return True
    if t.state.story.quest:
        return _clue_to_the_plot(t, one)
    fits = one.side != "hero" and furnishing.offered(t, one, "clues", own=True)
    subject = one if fits else present.here(t)
    told = sum(each.relation == "clue" for each in subject.facts) if subject else t.state.world.count % 3
    if entry := furnishing.picked(t, subject, "clues", told):
        said = furnishing.filled(t, entry.text, subject)
        tell(t, said)
        telling.learn(t, subject or one, Fact(relation="clue", text=said))
        telling.change(t, "clue", it=subject or line(t, "told.this_place"))
    return entry is not None


def _clue_to_the_plot(t: StoryTurn, one: Entity) -> bool:
    """A motif's clue belongs to some other story. An adventure shows its own things, and then its own trail."""
    if not notice_something(t):
        _keep(t, one, "plot_clue")
    return True


def notice_something(t: StoryTurn, key: str = "stands_out") -> bool:
    """One of the briefing's things in this place that the hero has not looked at yet."""
    written = [briefed.entity(t, each) for each in briefed.entries_here(t)]
    things = (each for each in [*written, *present.things(t)] if each.kind == "thing" and briefed.entry_of(t, each))
    if unseen := next((each for each in things if each.at == t.state.world.here and not each.fact("looks")), None):
        say(t, f"looking.{key}", it=unseen, text=furnishing.lasting(t, unseen, "looks"))
        t.state.world.name(unseen)
    return unseen is not None


def habits(t: StoryTurn, one: Entity) -> None:
    """What a long watch shows of those who are watched."""
    if t.state.story.quest and not t.state.story.open_case:
        _keep(t, one, "habits")
    else:
        clue(t, one)


def _keep(t: StoryTurn, one: Entity, key: str) -> None:
    assert t.state.story.quest
    said = line(t, f"looking.{key}", foes=t.state.story.quest.plot.henchmen.name, place=trail(t))
    tell(t, said)
    telling.learn(t, present.here(t) or one, Fact(relation="clue", text=said))


def want(t: StoryTurn, person: Entity) -> None:
    """What someone is after. It says nothing of a suspect's guilt."""
    entry = briefed.entry_of(t, person)
    if isinstance(entry, briefings.Person) and entry.wants:
        said = line(t, "looking.would_say", who=person, text=entry.wants)
    else:
        said = line(t, "looking.wants", who=person, text=want_of(t, person))
    tell(t, said)
    telling.learn(t, person, Fact(relation="want", text=said))
    telling.change(t, "understood", who=person)


def want_of(t: StoryTurn, person: Entity) -> str:
    person.want = person.want or draw_text(t, "wants")
    return person.want


def secret(t: StoryTurn, person: Entity) -> None:
    """Their own secret comes out. Those who have a part in the plot give away only what they want."""
    if (
        person.side
        or person.plural
        or "by_hand" in person.properties
        or person.fact("secret")
        or not present.company(t)
    ):
        want(t, person)
        return
    said = line(t, "looking.secret", who=person, text=person.secret or draw_text(t, "secrets"))
    person.secret = ""
    tell(t, said)
    telling.learn(t, person, Fact(relation="secret", text=said), announce=True)


def recall(t: StoryTurn, one: Entity) -> None:
    """What is already known of it, or of the story so far."""
    world, quest = t.state.world, t.state.story.quest
    if one.side != "hero":
        facts = [
            each.text for each in one.facts if each.audience == "table" and each.relation not in ("holds", "looks")
        ]
        entry = briefed.entry_of(t, one)
        about = entry.about if isinstance(entry, briefings.Person | briefings.Thing) else ""
        heard = [sentence for sentence in world.prose if any(word in sentence for word in one.name.split() if word[3:])]
        tell(
            t,
            " ".join(facts[-MOST_RECALLED:] or heard[-2:])
            or (telling.quoted(t, about) if about else furnishing.lasting(t, one, "looks")),
        )
        return
    if quest:
        say(t, "looking.goal", goal=quest.plot.goal[0].lower() + quest.plot.goal[1:])
    learnt = [
        fact.text for each in world.find("kind:person", 12) for fact in each.facts if fact.relation.startswith("lore")
    ]
    tell(t, " ".join(learnt[-MOST_RECALLED:]))
    if threads := [each.name for each in world.find("thread:open", 4) if each.shown_to("table") and each.due]:
        say(t, "looking.threads", names=threads)
    say(t, "looking.lead", lead=lead(t))


def lead(t: StoryTurn, apart: str = "") -> str:
    """Where to look next. It is the same whoever is guilty, and it names nothing that the players have yet to earn."""
    if (case := t.state.story.open_case) and case.ahead:
        leads = [each.lead for each in case.ahead.accesses if each.lead and each.kind != "divination"]
        if leads := allowed(t, [each for each in leads if not (apart and apart in each)]):
            return deal(t, "talk_leads", leads).rstrip(".")
    return line(t, "looking.the_files") if case else trail(t)


def trail(t: StoryTurn) -> str:
    """The place that the story is heading for."""
    story, found = t.state.story, briefed.briefing(t)
    if story.quest and story.quest.direction and story.quest.fork and found:  # the lair can wait for this scene
        listed: list[briefings.Person | briefings.Thing] = [*found.people, *found.things]
        shown = [each for each in listed if each.where == "opening"]
        return next((each.name for each in reversed(shown)), found.opening.name)
    if story.quest and found and ("case" in story.quest.parts or story.open_case):
        return found.case.name
    if story.quest and "case" not in story.quest.parts and not story.open_case:
        return story.quest.plot.lair.name
    return name_for(t, "place")


def lore(t: StoryTurn, person: Entity) -> None:
    """Something that this person knows and has not said yet."""
    tell(t, telling.quoted(t, confide(t, person)))


def known_to(t: StoryTurn, person: Entity | None) -> list[tuple[str, briefings.Lore]]:
    """Their part of the briefing's lore, each entry with the relation that keeps it. None is the oracle."""
    found, story = briefed.briefing(t), t.state.story
    if found is None or story.adventure is None:
        return []
    sides = {"suspect": ["suspects"], None: ["contact" if person and "contact" in person.properties else "other"]}
    groups = (
        ["patron", "other", "gm", *["suspects"] * bool(story.open_case)]
        if person is None
        else sides.get(person.side, [person.side])
    )
    numbered = [(f"lore {story.adventure.plot.mystery} {each.key or at}", each) for at, each in enumerate(found.lore)]
    known = [
        (relation, each)
        for relation, each in numbered
        if (each.speaker == person.name if person and each.speaker else each.by in groups) and allowed(t, [each])
    ]
    # A passer-by has none of it: `other` is whoever else the briefing names.
    return known if person is None or person.side or briefed.entry_of(t, person) else []


def keep_lore(t: StoryTurn, person: Entity | None, relation: str, entry: briefings.Lore) -> None:
    quest = t.state.story.adventure
    subject = person or next(
        (each for each in t.state.world.find("kind:person") if quest and each.name == quest.plot.patron.name), None
    )
    if subject and not subject.fact(relation):
        only_repeats = bool(entry.said) and entry.said in entry.fact and entry.said != entry.fact
        fact = Fact(relation=relation, text=entry.fact, source=subject.id)
        telling.learn(t, subject, fact, announce=bool(person) and not only_repeats)


def confide(t: StoryTurn, person: Entity) -> str:
    """The next thing that they have to tell: the adventure's lore, then their trade's gossip, then a lead."""
    for relation, entry in known_to(t, person):
        if not person.fact(relation) and ("whether" not in entry.asks or not entry.answer):
            keep_lore(t, person, relation, entry)
            return entry.said
    told = sum(each.relation == "says" for each in person.facts)
    if told < 2 and not person.side and (gossip := furnishing.picked(t, person, "says", told)):
        said = furnishing.filled(t, gossip.text, person)
        telling.learn(t, person, Fact(relation="says", text=telling.quoted(t, said), source=person.id))
        return said
    return capitalised(line(t, "looking.try", lead=lead(t, person.name)))


def whereabouts(t: StoryTurn, one: Entity) -> None:
    place = next((each for each in t.state.world.holders(one) if each.kind == "place"), None)
    place = None if t.state.world.is_concealed(one) else place
    say(t, "looking.is_at" if place else "looking.is_missing", it=one, place=place or "")
    if "sought" in one.properties and t.state.story.quest and not t.brief.beats[1:]:
        idea(t, one)


def overheard(t: StoryTurn, hero: Entity) -> None:
    """Someone out of sight lets something slip."""
    if t.state.story.quest and not t.state.story.open_case:
        _keep(t, hero, "overheard")
        return
    place = present.here(t)
    told = sum(each.relation == "overheard" for each in (place or hero).facts)
    if entry := furnishing.picked(t, making.entity("person", "?", t.lang), "says", told + t.state.story.scene.number):
        tell(t, said := telling.quoted(t, furnishing.filled(t, entry.text, None)))
        telling.learn(t, place or hero, Fact(relation="overheard", text=said))


def idea(t: StoryTurn, _: Entity) -> None:
    say(t, "looking.lead", lead=lead(t))


def rumour(t: StoryTurn, hero: Entity) -> None:
    """Someone who belongs in this place turns up, and tells what they know."""
    met = furnishing.unused(t, present.here(t), "people") or furnishing.unused(t, None, "people")
    if not met:
        clue(t, hero)
        return
    person = furnishing.bring(t, met[0], "person", t.state.world.here)
    t.state.world.name(person)
    telling.change(t, "arrives", who=person)
    say(t, "looking.says", who=person, text=confide(t, person))


def advice(t: StoryTurn, person: Entity) -> None:
    tell(t, telling.quoted(t, capitalised(line(t, "looking.try", lead=lead(t, person.name)))))
